import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.test_accessibility import VIOLATIONS
from tests.browser.test_layout import text_faults
from tests.support.host_screens import host_screens


def test_friends_score_together_from_an_empty_front_page(new_phone, new_group):
    ann = new_group()
    game = ann.page.url
    ann.page.get_by_text("Menu", exact=True).click()
    ann.follow("Invite")
    ben = new_phone(ann.page.locator("#link-member").inner_text())
    ben.follow("Continue")
    ann.follow("This game only")
    cal = new_phone(ann.page.locator("#link-watch").inner_text())
    cal.page.wait_for_url(game)
    ann.follow("Back to the game")
    ann.tap(4, 3, 3, 3, 7)
    ben.totals_are(70, 60)
    cal.totals_are(70, 60)

    ben.page.goto("/")
    ben.follow("Open")
    ben.sees("Continue")


def test_friends_on_a_finished_game_are_led_to_one_started_from_the_home_page(new_phone):
    ann = new_phone("/games/new")
    for seat, name in enumerate(("Ann", "Ben", "Cal", "Dee")):
        ann.page.fill(f"[name=player{seat}]", name)
    ann.tap("Start the game")
    ann.totals_are(0, 0)
    game = ann.page.url
    ann.page.goto(f"{game}/group/invite")
    dee = new_phone(ann.page.locator("#link-watch").inner_text())
    dee.follow("Continue")
    ann.page.goto(f"{game}/start")
    ann.page.fill("[name=points0]", "450")
    ann.page.locator("main button.primary").click()
    ann.tap(3, 3, 3, 3, 7)
    dee.totals_are(511, 60)

    ann.follow("Home")
    ann.follow("New game")
    ann.tap("Start the game")
    dee.follow("Go to the next game")
    dee.totals_are(0, 0)


def test_back_from_the_first_game_mends_it_and_makes_no_second_group(new_group, host_server):
    phone = new_group()
    phone.page.go_back()
    phone.sees("This replaces the game you just started")
    phone.page.fill("[name=player0]", "Loretta")
    phone.tap("Start the game")
    phone.sees("Loretta")
    assert len(list((host_server.data / "groups").iterdir())) == 1


def test_a_group_takes_its_makers_time_zone(new_phone):
    phone = new_phone("/games/new", timezone_id="America/Chicago")
    phone.tap("Change the rules")
    phone.sees("Your rules")
    phone.tap("Start the game")
    phone.totals_are(0, 0)
    phone.page.goto(phone.page.url.partition("/games")[0] + "/group")
    assert phone.page.get_by_label("Time zone").input_value() == "America/Chicago"


def test_send_link_hands_the_link_to_the_share_sheet(new_group):
    phone = new_group()
    phone.page.add_init_script("navigator.share = async (what) => { window.shared = what; }")
    phone.page.goto(f"{phone.page.url}/group/invite")
    phone.tap("Send link")
    assert phone.page.evaluate("window.shared") == {"url": phone.page.locator("#link-member").inner_text()}


def test_a_typed_code_adds_a_device(new_phone, new_group):
    first = new_group()
    first.follow("Home")
    first.page.get_by_role("link", name="Group", exact=True).click()
    first.follow("Add a device")
    second = new_phone()
    second.page.get_by_text("Have a code?").click()
    second.page.fill("[name=code]", first.page.locator("#code").inner_text())
    second.tap("Open")
    second.sees("Continue")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_screen_passes_axe_and_fits_a_small_phone(new_phone, scheme):
    page = new_phone(viewport={"width": 320, "height": 568}, color_scheme=scheme, reduced_motion="reduce").page
    found = {}
    for name in host_screens(page):
        page.wait_for_load_state()
        page.evaluate(Axe().axe_script)
        if faults := page.evaluate(VIOLATIONS) + text_faults(page):
            found[name] = faults
    assert found == {}
