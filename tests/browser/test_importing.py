from playwright.sync_api import expect

from tests.support.sheets import SIDE_BY_SIDE


def test_one_tap_changes_the_partners_of_a_sheet(new_phone):
    phone = new_phone("/import")
    phone.page.get_by_label("Or paste one").fill(f"Rule: target = 150\n{SIDE_BY_SIDE}")
    phone.tap("Preview")
    expect(phone.page.get_by_text("Ann & Ben won")).to_be_visible()
    phone.tap("Ann & Cal against Ben & Dee")
    expect(phone.page.get_by_text("Ann & Cal won")).to_be_visible()
    expect(phone.page.get_by_text("Ann & Ben won")).to_be_hidden()
    phone.tap("Store 1 game")
    phone.totals_are(222, 120)


def test_a_sheet_is_answered_and_changed_without_scripts(new_phone):
    page = new_phone("/import", java_script_enabled=False).page
    page.get_by_label("Or paste one").fill("Round,Us,Them\n1,71,50\n2,122,120")
    page.get_by_role("button", name="Preview").tap()
    page.get_by_role("button", name="Points for each hand").tap()
    expect(page.get_by_role("row", name="Us")).to_contain_text("193")
    page.get_by_text("Us: points for the hand").tap()
    page.get_by_role("button", name="running total").tap()
    expect(page.get_by_role("row", name="Them")).to_contain_text("120")
    expect(page.get_by_role("button", name="Store 1 game")).to_be_visible()
