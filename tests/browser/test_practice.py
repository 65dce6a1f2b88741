import re

from playwright.sync_api import expect

from scorekeeper.store.practice import HOST

MY_TURN = ".fan button:enabled"


def in_a_lesson(new_phone, name="follow-suit", **options):
    phone = new_phone(f"/practice/journey/{name}", **options)
    with phone.page.expect_navigation():
        phone.tap("Deal")
    return phone


def test_a_quick_game_from_the_home_page_to_its_review_and_replay(new_phone, store):
    phone = new_phone()
    phone.follow("Learn")
    phone.page.get_by_role("radio", name="Expert").check()
    phone.tap("Deal")
    phone.practice(until='.tools [value="show:last"]:enabled')
    phone.follow("Leave")
    phone.follow("Continue")
    phone.practice()
    phone.sees(re.compile(r"Bid \d+ and took \d+"))
    phone.follow("Review my play")
    phone.sees("what you could see at the time")
    phone.follow("Replay the hand")
    expect(phone.page.locator(".held .mini")).to_have_count(52)
    phone.follow("Later")
    phone.sees("Trick 2 of 13")
    phone.follow("Back to the table")
    phone.tap("Deal again")
    phone.sees("Look at my cards")
    assert store.listings.all_ids() == []


def test_a_double_tap_plays_one_card_and_no_other_moves(new_phone):
    phone = in_a_lesson(new_phone)
    phone.practice(until=MY_TURN)
    cards = phone.page.locator(".fan button")
    places = "all => Object.fromEntries(all.map((card) => [card.value, [card.offsetLeft, card.offsetTop]]))"
    before, first = cards.evaluate_all(places), phone.page.locator(f"{MY_TURN}:not(.barred)").first
    del before[first.get_attribute("value")]
    first.dblclick()
    expect(cards).to_have_count(12)
    phone.page.locator(MY_TURN).first.wait_for()
    assert cards.evaluate_all(places) == before
    phone.tap("Undo")
    expect(cards).to_have_count(13)


def test_the_others_wait_while_the_cards_gone_are_open(new_phone, store):
    phone = in_a_lesson(new_phone)
    phone.page.clock.install()
    phone.page.reload()
    phone.page.clock.pause_at(phone.page.evaluate("Date.now() / 1000 + 1"))
    expect(phone.page.locator(".played .card")).to_have_count(1)
    phone.page.get_by_role("button", name="Cards played").press("Enter")
    expect(phone.page.locator(".gone .mini")).to_have_count(1)
    version = store.practices.game(HOST, "lesson").version
    phone.page.clock.run_for(10_000)
    phone.page.get_by_role("button", name="Close").press("Enter")
    expect(phone.page.locator(".gone")).to_have_count(0)
    assert store.practices.game(HOST, "lesson").version == version
    phone.page.locator(".cloth").click(position={"x": 180, "y": 200})
    phone.page.clock.run_for(1)
    expect(phone.page.locator(".played .card")).to_have_count(2)


def test_the_game_goes_on_when_the_laptop_is_back(new_phone, server):
    phone = in_a_lesson(new_phone)
    phone.sees("Gus is playing")
    server.kill()
    phone.sees("The game goes on when it is back")
    server.start()
    phone.sees("Your turn")
    phone.no_longer_sees(phone.page.locator("#offline"))


def test_the_keyboard_keeps_its_place(new_phone):
    phone = in_a_lesson(new_phone)
    phone.practice(until=MY_TURN)
    phone.page.get_by_role("button", name="Hint").press("Enter")
    expect(phone.page.locator(".hinted")).to_be_focused()
    phone.page.keyboard.press("Enter")
    expect(phone.page.locator(".fan button")).to_have_count(12)
    expect(phone.page.locator(f"{MY_TURN}:not(.barred)").first).to_be_focused()


def test_it_plays_without_scripts(new_phone):
    phone = in_a_lesson(new_phone, java_script_enabled=False)
    phone.page.locator('[value="on"]').press("Enter")
    phone.page.locator(f"{MY_TURN}:not(.barred)").first.press("Enter")
    expect(phone.page.locator(".fan button")).to_have_count(12)


def test_only_a_card_that_was_just_played_flies_in(new_phone):
    phone = in_a_lesson(new_phone, "setting", reduced_motion="no-preference")
    phone.practice(until=MY_TURN)
    phone.page.reload()
    phone.page.evaluate("""() => {
        window.landed = [];
        addEventListener("animationstart", ({ animationName, target }) => {
            if (animationName === "land") landed.push(target.parentNode.id);
        });
    }""")
    phone.tap("Hint")
    phone.page.locator(".fan .hinted").click()
    phone.page.wait_for_function("() => landed.includes('played-0')")
    assert phone.page.evaluate("landed") == ["played-0"]
