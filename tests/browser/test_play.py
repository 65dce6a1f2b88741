from playwright.sync_api import expect

from tests.support.tables import NAMES


def seat(phone, players=4, shape=None, rules=None):
    phone.follow("New game")
    if shape:
        phone.page.select_option("[name=shape]", shape)
        phone.idle()
    if rules:
        phone.page.check(f"[name=rules][value={rules}]")
        phone.idle()
    for number, name in enumerate(NAMES[:players], 1):
        phone.page.get_by_label(f"Name in seat {number}").fill(name)


def test_a_whole_game_with_nil_a_bag_penalty_an_undo_and_a_correction(new_phone):
    phone = new_phone()
    seat(phone)
    phone.tap("Start the game", 4, 3, "Nil", 5)
    phone.sees("12 of 13 bid")
    phone.tap(5, 0)
    phone.totals_are(141, 80)
    phone.tap(2, 1, 3, 2, 10)
    phone.sees("8 of 10 bags")
    phone.tap(2, 3, 1, 2, 9, "Undo", 8)
    phone.totals_are(113, 80)

    phone.follow("Hand 3")
    phone.sees("Reached 10 bags")
    phone.page.get_by_label("Bid for Ann").select_option("6")
    phone.tap("Save the correction")
    phone.totals_are(258, 80)
    phone.tap(1, "Blind Nil", 2, 8, 9, 0)
    phone.sees("Ann & Cal win")
    phone.totals_are(539, 111)
    expect(phone.page.get_by_role("img", name="total after each hand")).to_be_visible()
    phone.tap("Rematch")
    phone.totals_are(0, 0)
    phone.follow("Home")
    phone.sees("Latest results")


def test_keys_stay_put_and_nothing_scrolls(new_phone, start):
    phone = new_phone(start(*["7 6/7 6", "6 7/6 7"] * 6, target=2000))
    places = "[...document.querySelectorAll('.keys button')].map(key => key.getBoundingClientRect().toJSON())"
    before = phone.page.evaluate(places)
    saved = int(phone.page.locator("#plan span").get_attribute("data-version"))
    for version, key in enumerate((3, "Nil", 4, 2, 7, 0), saved + 1):
        phone.tap(key)
        # The keys are measured once the server's answer has been drawn.
        expect(phone.page.locator("#plan span")).to_have_attribute("data-version", str(version))
        expect(phone.page.locator("body")).not_to_contain_class("ahead")
        assert phone.page.evaluate(places) == before
    assert all(key["bottom"] <= 844 and min(key["width"], key["height"]) >= 48 for key in before)
    assert phone.page.evaluate("document.documentElement.scrollHeight") == 844


def test_a_double_tap_a_refresh_and_the_back_button_change_nothing(new_phone, start):
    phone = new_phone(start())
    phone.page.get_by_role("button", name="4", exact=True).dblclick()
    phone.page.reload()
    phone.follow("Settle it")
    phone.page.go_back()
    phone.sees("Bid for Ben")
    phone.tap(3, 3, 3, 7)
    phone.totals_are(70, 60)


def test_by_touch_with_a_misdeal_and_an_undo_of_the_winning_tap(new_phone, start):
    phone = new_phone(start(hands=1))
    phone.page.get_by_text("Menu").tap()
    phone.tap("Throw in hand 1")
    phone.sees("thrown in")
    for key in "33337":
        phone.page.get_by_role("button", name=key, exact=True).tap()
    phone.sees("Ann & Cal win")
    phone.tap("Undo")
    phone.sees("Tricks for Ann & Cal")
    phone.tap("Redo")
    phone.totals_are(61, 60)


def test_the_keyboard(new_phone, start):
    phone = new_phone(start())
    for key in ("9", "u", "1", "0", "n", "1", "Enter", "2", "1", "1", "0"):
        phone.page.keyboard.press(key)
    phone.totals_are(110, 120)


def test_with_scripts_off(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.follow("New game")
    phone.tap("Start the game", 4, 3, "Nil", 5, 6, "Undo", 5, 0)
    phone.totals_are(141, 80)


def test_a_jokers_game(new_phone):
    phone = new_phone()
    seat(phone, rules="jokers")
    phone.tap("Start the game", 10)
    phone.sees("1 of 3 sets")
    expect(phone.page.get_by_role("button", name="3", exact=True)).to_be_disabled()
    phone.page.get_by_text("Blind…").click()
    phone.tap("Blind 6")
    phone.no_longer_sees(phone.page.get_by_text("Blind…"))
    phone.tap(5, 6)
    phone.totals_are(150, 80)
    phone.tap(13, 4, 13)
    phone.sees("a Boston")


def test_three_handed_cutthroat_under_edited_rules(new_phone):
    phone = new_phone()
    seat(phone, 3, "3-solo")
    phone.tap("Change the rules")
    phone.page.get_by_label("How many bags bring a penalty?").fill("")
    for heading in ("More rules", "Bags"):
        phone.page.locator("summary", has_text=heading).click()
    phone.no_longer_sees(phone.page.get_by_label("How many points does that penalty cost?"))
    phone.page.get_by_label("What score wins?").fill("100")
    phone.page.keyboard.press("Tab")
    phone.sees("The game ends when a player reaches 100")
    phone.tap("Start the game", 5, 6, "Nil", 7, 10)
    phone.totals_are(52, 64, 100)
    phone.sees("Cal wins")


def test_three_pairs(new_phone):
    phone = new_phone()
    seat(phone, 6, "6-pairs", "casual")
    phone.tap("Start the game", 2, 1, 3, "Nil", 1, 2, 2, 3, 0)
    phone.totals_are(120, 21, -50)
    phone.tap(1, 2, "Nil", 2, 1, 3, 3, 3, 0)
    phone.totals_are(250, 51, -80)
    phone.sees("Ann & Dee win")


def test_a_previewed_ruling_cannot_be_applied_once_its_form_says_something_else(new_phone, start):
    phone = new_phone(f"{start('7 6/7 6')}/ruling?seat=0&offence=false_call")
    phone.page.get_by_label("Who").select_option("Dee")
    expect(phone.page.locator("#offer button.primary")).to_be_disabled()
    phone.tap("See what it does to the score", "Apply the penalty")
    phone.totals_are(70, -60)


def test_replaying_and_stepping_back(new_phone):
    phone = new_phone("/settle/replay")
    phone.pick("AH KH 2S TH QD JD")
    phone.tap("Undo")
    phone.sees("Seat 4 to play")
    phone.tap("Last trick")
    expect(phone.page.locator(".felt .wins .card")).to_have_accessible_name("2 of spades")
