from playwright.sync_api import expect

from scorekeeper.engine.rules.settings import Rules
from tests.support.practicing import after_bids, keep

PASSING = Rules(nil_pass=2)
HELD = "AS KS 4S KH 7H 3H QC 8C 2C JD 9D 5D 2D"
PLACES = """all => all.map((each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    return [x, y, width, height];
})"""


def at_the_table(new_phone, store, bids, **options):
    keep(store, "quick", after_bids(PASSING, bids, HELD))
    return new_phone("/practice/quick/table", **options)


def test_a_nil_bidder_passes_sees_what_came_back_and_plays_the_hand(new_phone, store):
    phone = at_the_table(new_phone, store, "? 3 5 nil")
    phone.tap("Nil")
    phone.sees("Pick 2 cards below")
    keys = phone.page.locator(".fan button, .bids button, .tools > *")
    before = keys.evaluate_all(PLACES)
    phone.tap("ace of spades", "king of spades")
    phone.sees("Pass 2 cards to Ruth")
    assert keys.evaluate_all(PLACES) == before
    phone.tap("Pass 2 cards to Ruth")
    phone.sees("Gus and Ida traded 2 cards.")
    phone.page.reload()
    expect(phone.page.locator(".fan .new")).to_have_count(2)
    expect(phone.page.locator(".traded .mini")).to_have_count(4)
    phone.tap("Undo")
    phone.sees("Pick 2 cards below")
    phone.tap("Hint", "Pass 2 cards to Ruth")
    phone.practice()
    phone.follow("Replay the hand")
    expect(phone.page.locator(".passed-on")).to_have_count(4)


def test_the_partner_passes_back_by_keyboard(new_phone, store):
    phone = at_the_table(new_phone, store, "5 3 nil 4")
    card = phone.page.locator('[value="pick:2C"]')
    card.press("Enter")
    expect(card).to_have_attribute("aria-pressed", "true")
    expect(card).to_be_focused()
    phone.page.get_by_role("button", name="Hint").press("Enter")
    expect(phone.page.get_by_role("button", name="Pass 2 cards to Ruth")).to_be_focused()
    phone.page.keyboard.press("Enter")
    expect(phone.page.locator(".fan button")).to_have_count(13)
    expect(phone.page.locator(".fan button:enabled:not(.barred)").first).to_be_focused()


def test_cards_are_passed_without_scripts(new_phone, store):
    phone = at_the_table(new_phone, store, "nil 3 5 4", java_script_enabled=False)
    for value in ("pick:AS", "pick:KS", "pass:AS KS", "on"):
        with phone.page.expect_navigation():
            phone.page.locator(f'[value="{value}"]').press("Enter")
    expect(phone.page.locator(".fan .new")).to_have_count(2)
