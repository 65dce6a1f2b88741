from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect


def center(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def at_point(page, x, y):
    return page.evaluate("([x, y]) => document.elementFromPoint(x, y).className", [x, y])


def hold_time(page):
    """So that the second tap comes when the test says, however busy the machine is."""
    page.clock.install()
    page.clock.pause_at(datetime.now() + timedelta(days=1))
    page.reload()


@pytest.mark.parametrize("gap", [100, 450])
def test_the_winning_tap_twice_shows_the_winner(new_phone, start, games, gap):
    game = start("3 3 3 3", hands=1)
    page = new_phone(game).page
    hold_time(page)
    spot = center(page.get_by_role("button", name="12", exact=True))
    page.touchscreen.tap(*spot)
    expect(page.locator(".score").first).to_have_text("66")
    page.clock.run_for(40)  # The rest follows the totals by a frame.
    expect(page.get_by_text("Ann & Cal win")).to_be_visible()
    assert page.evaluate(
        "([x, y]) => document.elementsFromPoint(x, y).some(each => each.matches('.actions > *'))", spot
    )
    page.clock.run_for(gap)
    assert at_point(page, *spot) == "tap-patch"
    page.touchscreen.tap(*spot)
    page.clock.run_for(1000)
    assert (page.url.endswith(game), games.load(game.split("/")[2]).version) == (True, 3)
    assert at_point(page, *spot) != "tap-patch"


def test_delete_twice_bins_one_game(new_phone, start, store):
    for target in range(400, 406):
        start("7 6/7 6", target=target)
    page = new_phone("/history").page
    hold_time(page)
    spot = center(page.get_by_role("button", name="Delete").nth(1))
    page.touchscreen.tap(*spot)
    expect(page.get_by_text("Moved to the Trash")).to_be_visible()
    page.wait_for_load_state()  # The words can show before the new page's scripts have run.
    page.clock.run_for(250)
    assert at_point(page, *spot) == "tap-patch"
    page.touchscreen.tap(*spot)
    page.clock.run_for(1000)
    page.get_by_role("link", name="Trash").tap()
    expect(page.get_by_role("button", name="Put back")).to_have_count(1)


def test_the_menu_stays_open_and_another_key_is_never_held_up(new_phone, start):
    phone = new_phone(start())
    page = phone.page
    hold_time(page)
    for key in "4553":
        page.touchscreen.tap(*center(page.get_by_role("button", name=key, exact=True)))
    page.clock.run_for(200)
    expect(page.locator(".chip b")).to_have_text(["4", "5", "3", ""])
    page.mouse.dblclick(*center(page.get_by_text("Menu")))
    expect(page.get_by_role("link", name="Fix hand 1")).to_be_visible()
