"""A club from one week to the next, and the door of a tournament."""

from dataclasses import replace

from playwright.sync_api import expect

from tests.support.events import PEOPLE, event_of


def enter_a_slip(desk, table):
    desk.follow(f"Table {table}")
    desk.page.locator("[name=score0]").fill("260")
    desk.page.locator("[name=score1]").fill("120")
    desk.tap("Save the result")
    desk.sees("260 to 120")


def test_a_phone_and_the_tv_follow_the_rounds_and_go_on_to_next_week(new_phone, store):
    desk = new_phone("/events/club-night")
    desk.page.locator("[name=guests]").fill("\n".join(PEOPLE[:4]))
    desk.page.locator("[name=rounds]").fill("2")
    desk.tap("Start the night")
    desk.sees("Round 1 of 2")
    event = store.events.listed()[0].id
    link = f"/join/{store.event_links.of_event(event)[0]}"
    phone, tv = new_phone(link=link), new_phone(link=link)
    tv.follow("TV page")
    phone.page.get_by_label("Find my name").select_option("Ann")
    phone.sees("Table 1, with")
    first_seat = phone.page.locator(".my-team b").inner_text()
    enter_a_slip(desk, 1)
    phone.sees("Round 2 of 2")
    expect(phone.page.locator(".my-team b")).not_to_have_text(first_seat)
    enter_a_slip(desk, 1)
    tv.sees("of the night")

    desk.page.goto("/events/club-night")
    desk.page.locator("[name=guests]").fill("Zed")
    desk.tap("Check last time's 4")
    expect(desk.page.locator("[name=came]:checked")).to_have_count(4)
    desk.tap("Start the night")
    tv.sees("Zed")
    phone.follow("Go to the latest night")
    phone.sees("Round 1 of 2")


def test_quick_taps_at_the_door_all_count_while_a_team_signs_up(new_phone, store):
    planned = replace(event_of("round robin", 6), fields=(), matches={}, is_signing_up=True)
    event = store.events.create(planned, "new", "host")
    door = new_phone(f"/events/{event}/check-in")
    for name in ("Here: Aces", "Paid: Aces", "Here: Kings", "Here: Tens", "Paid: Jacks"):
        door.page.get_by_role("button", name=name).click()
    door.sees("6 teams. 3 here, 2 paid.")
    team = new_phone(link=f"/join/{store.event_links.token(event, 'sign-up')}")
    team.page.get_by_label("Your name").fill("Ann")
    team.page.get_by_label("Your partner").fill("Cal")
    team.tap("Sign us up")
    door.sees("7 teams")
    for _ in range(2):
        door.page.get_by_role("button", name="Here: Kings").click()
        door.idle()
    door.page.get_by_role("button", name="Here: Ann & Cal").click()
    door.sees("7 teams. 4 here, 2 paid.")


def test_the_estimate_follows_what_is_typed(new_phone):
    desk = new_phone("/events/new")
    for name, text in (("People", "40"), ("Tables", "10"), ("Hours", "5")):
        desk.page.get_by_label(name, exact=True).fill(text)
    desk.page.get_by_label("Pools, then playoffs").check()
    desk.sees("more than your 5 hours")
    desk.page.get_by_label("minutes a round").fill("30")
    desk.page.keyboard.press("Tab")
    desk.sees("with 30 minutes a round. It takes about 4 h 40 min.")
