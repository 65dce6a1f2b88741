"""A host's groups and its pocket edition are all one site to a browser, and a game's id can be in several of them."""

import shutil

from playwright.sync_api import expect

from tests.support.hosted import GroupVisitor


def twin_games(host_server):
    """Returns the owner's link and the game's address, in each of two groups that hold the same game."""
    visitor = GroupVisitor(host_server.port)
    game = visitor.new_group()
    link = visitor.group_links()["owner"]
    group_id = game.split("/")[2]
    groups = host_server.data / "groups"
    shutil.copytree(groups / group_id, groups / "bbbbbbbb")
    return link, game, link.replace(group_id, "bbbbbbbb"), game.replace(group_id, "bbbbbbbb")


def test_a_waiting_tap_stays_with_its_own_group(new_phone, host_server):
    link, game, other_link, other_game = twin_games(host_server)
    phone = new_phone(link)
    phone.sees("Continue")
    phone.page.goto(game)
    phone.page.route(f"**{game}/taps", lambda route: route.abort())
    phone.tap(5)
    phone.sees("1 tap is kept on this phone")

    phone.page.goto(other_link)
    phone.sees("Continue")
    phone.page.wait_for_load_state()
    expect(phone.page.locator("#kept-taps")).to_be_empty()
    phone.page.goto(other_game)
    phone.tap(3, 3, 3, 3, 7)
    phone.totals_are(61, 60)

    phone.page.goto(link)
    phone.sees("This phone holds taps that are not yet saved")
    assert not [key for key in phone.page.evaluate("Object.keys(localStorage)") if key.startswith("scorekeeper")]


def test_drafts_are_kept_for_each_group_apart(new_group):
    phone = new_group()
    root = phone.page.locator("html").get_attribute("data-root")
    phone.page.goto(f"{phone.page.url}/settle/trick")
    phone.pick("AS")
    assert phone.page.evaluate("Object.keys(localStorage)") == [f"{root}/scorekeeper-drafts"]
