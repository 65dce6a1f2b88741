"""A small tournament, with an organizer, two phones, a slip, a spectator and a TV."""

import re

from playwright.sync_api import expect

from tests.support.events import event_of

A_BIG_HAND = 6, 1, 7, 1, 13


def link_shown(page, show):
    page.goto(f"{page.url.partition('?')[0]}?table={show}")
    return re.search(r"/join/\S+", page.locator("pre").inner_text())[0]


def test_two_phones_and_a_slip_reach_a_champion(new_phone):
    desk = new_phone()
    desk.follow("Tournament")
    desk.page.get_by_label("Name", exact=True).fill("Lodge night")
    desk.page.get_by_label("Teams One per line").fill("1. Aces: Ann, Cal\n2. Kings\n3. Queens\n4. Jacks (Ben & Dee)")
    desk.page.get_by_label("Lose once").check()
    expect(desk.page.get_by_role("textbox", name="Everyone plays")).to_have_count(0)
    desk.page.get_by_label("minutes a round").fill("40")
    desk.page.locator("[name=rules]").select_option("casual")
    desk.sees("A quick game to 250")
    desk.tap("Check the teams", "See the plan")
    desk.sees("2 rounds and 3 games")
    desk.follow("Invite")
    watch, table = link_shown(desk.page, 0), link_shown(desk.page, 1)
    aces, spectator, tv = new_phone(link=table), new_phone(link=watch), new_phone(link=watch)
    aces.sees("No match at this table yet")
    spectator.page.get_by_label("Find my team").select_option("Kings")
    tv.follow("TV page")

    desk.follow("Back to the tournament")
    desk.tap("Start the tournament", "Start the clock")
    spectator.sees("Table 2, vs Queens")
    aces.tap("Keep score for Aces vs Jacks")
    jacks = new_phone(link=table)
    expect(aces.page.get_by_role("timer")).to_have_text(re.compile(r"^(40:00|39:\d\d)$"))
    aces.tap(*A_BIG_HAND)
    jacks.totals_are(130, -20)
    expect(tv.page.locator(".tables .points").first).to_have_text("130")

    aces.tap(1)
    desk.tap("Call time")
    aces.sees("Finish hand 2")
    aces.tap("Undo", 3, 3, 3, 3, 6)
    jacks.sees("Aces win")
    aces.tap("Agree for Aces")
    jacks.sees("Waiting for Jacks to agree")
    jacks.tap("Agree for Jacks")
    aces.sees("Final, against the winner of Kings vs Queens")
    jacks.sees("Knocked out")

    desk.follow("Table 2")
    desk.page.get_by_label("Kings", exact=True).fill("260")
    desk.page.get_by_label("Queens", exact=True).fill("-30")
    desk.tap("Save the result")
    desk.sees("Kings beat Queens, 260 to −30")
    spectator.sees("Table 1, vs Aces")
    aces.tap("Keep score for Aces")
    aces.tap(*A_BIG_HAND, 1, 7, 1, 6, 13, "Agree for Kings", "Agree for Aces")
    aces.sees("Champions!")
    expect(tv.page.locator(".champions .name")).to_have_text("Aces")
    spectator.sees("Finished 2nd")


def test_an_open_keypad_is_sent_on_when_its_match_is_called_off(new_phone, store):
    event = store.events.create(event_of("single elimination", 4), "new", "host")
    phone, desk = new_phone(link=f"/join/{store.event_links.of_event(event)[1]}"), new_phone(f"/events/{event}")
    phone.tap(3, "Undo")
    phone.sees("First bid: Aces · 1")
    desk.follow("Table 1")
    desk.page.get_by_role("button", name="Jacks did not show").click()
    phone.sees("called that match off")


def test_taps_that_waited_through_a_call_of_time_all_count(new_phone, store):
    event = store.events.create(event_of("single elimination", 2), "new", "host")
    phone, desk = new_phone(link=f"/join/{store.event_links.of_event(event)[1]}"), new_phone(f"/events/{event}")
    phone.page.context.set_offline(True)
    phone.tap(*A_BIG_HAND, 3, 3)
    desk.page.get_by_label("min", exact=True).fill("30")
    desk.tap("Start the clock", "Call time")
    desk.sees("Time!")
    phone.page.context.set_offline(False)
    phone.sees("Finish hand 2")
    phone.totals_are(130, -20)


def test_the_tv_takes_turns_and_is_never_cut_off(new_phone, store):
    event = store.events.create(event_of("swiss, 3 rounds", 27), "new", "host")
    tv = new_phone(viewport={"width": 1920, "height": 1080}, is_mobile=False).page
    tv.clock.install()
    tv.goto(f"/events/{event}/tv")
    seen = set()
    for _ in range(2):
        boxes = tv.locator(".name:visible").evaluate_all("all => all.map(each => each.getBoundingClientRect().bottom)")
        assert max(boxes) <= 1080
        seen.update(tv.locator(".tables .name:visible").all_inner_texts())
        tv.clock.run_for(8000)
    assert len(seen) == 26
