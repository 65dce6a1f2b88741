import pytest
from playwright.sync_api import expect

from tests.support import FIXTURES
from tests.support.records import game_of


def test_other_pages_follow_without_disturbing_a_form(new_phone, start):
    game = start("7 6/7 6")
    keeper, board, editor = new_phone(game), new_phone(f"{game}/board"), new_phone(f"{game}/hands/1")
    editor.page.get_by_label("Notes").fill("half a thou")
    keeper.tap(3, 4, 2, 3, 7)
    board.totals_are(140, 111)
    editor.sees("Ann & Cal 140")
    expect(editor.page.get_by_label("Notes")).to_be_focused()
    expect(editor.page.get_by_label("Notes")).to_have_value("half a thou")


def test_a_watcher_follows_the_game_and_its_rematch_without_a_keypad(new_phone, start):
    game = start(hands=1)
    keeper = new_phone(f"{game}/share")
    link = "/join/" + keeper.page.locator("#link-watch").inner_text().rpartition("/")[2]
    watcher, board = new_phone(link=link), new_phone(f"{game}/board", link=link)
    keeper.follow("Back to the game")
    keeper.tap(4, 3)
    watcher.sees("Cal to bid")
    assert [phone.page.get_by_role("button", name="3", exact=True).count() for phone in (keeper, watcher)] == [1, 0]
    keeper.tap(3, 3, 7)
    board.totals_are(70, 60)
    keeper.tap("Rematch")
    board.totals_are(0, 0)
    watcher.follow("Go to the next game")
    watcher.totals_are(0, 0)


def test_taps_outlive_the_server_and_the_tab_and_arrive_once(new_phone, start, server, games):
    game = start()
    phone = new_phone(game)
    assert not phone.page.evaluate("isSecureContext")
    server.kill()
    phone.tap(4, 3, "Nil", 5, 5, 0, 2, 3, "Undo", 4, 3, 2, 7, 1)
    phone.sees("not yet saved")
    phone.follow("Settle it")
    phone.sees("That has to wait")
    expect(phone.page.locator("body")).to_contain_class("ahead")
    context = phone.page.context
    phone.page.close()

    server.start()
    phone.page, second_tab = context.new_page(), context.new_page()
    phone.page.goto("/")
    phone.sees("not yet saved")
    phone.page.goto(game)
    second_tab.goto(game)
    phone.totals_are(202, 131)
    phone.no_longer_sees(phone.page.get_by_text("No score"))
    assert games.load(game.split("/")[2]).game == game_of("4 3 nil 5/5 8 0 -", "2 2 4 3/7 6", "? ? 1 ?")


@pytest.mark.parametrize(
    "kept", sorted(FIXTURES.glob("releases/*/waiting-taps.json")), ids=lambda path: path.parent.name
)
def test_taps_that_waited_through_an_update_arrive_and_the_keypad_carries_on(new_phone, start, games, kept):
    game_id = start().split("/")[2]
    phone = new_phone()
    phone.page.evaluate("([key, box]) => localStorage.setItem(key, box)", [f"scorekeeper:{game_id}", kept.read_text()])
    phone.page.goto(f"/games/{game_id}")
    phone.totals_are(141, 80)
    phone.sees("Bid for Cal")
    assert games.load(game_id).game == game_of("4 3 nil 5/5 8 0 -", "? 2 ? ?")


def test_a_tap_whose_answer_was_lost_is_not_doubled(new_phone, start, games):
    game = start()
    phone = new_phone(game)
    phone.page.route("**/taps", lambda route: route.abort(), times=1)
    phone.page.evaluate("""() => {
        const real = window.fetch;
        let lost = 0;
        window.fetch = async (url, options) => {
            const reply = await real(url, options);
            if (options?.method === "POST" && lost++ < 2) throw new TypeError("lost");
            return reply;
        };
    }""")
    phone.tap(4, 3, 2, 4, 6)
    phone.totals_are(60, 70)
    assert games.load(game.split("/")[2]).version == 6
