"""What a phone shows while its taps wait, and what it asks when they meet another phone's."""

import pytest
from playwright.sync_api import expect

from tests.support.records import game_of


@pytest.fixture
def phones(new_phone, start):
    """One that is offline and one that is not, in a new game."""
    game = start()
    away, present = new_phone(game), new_phone(game)
    away.page.context.set_offline(True)
    return away, present


def reconnect(phone):
    phone.page.context.set_offline(False)


def test_old_totals_give_way_to_the_waiting_hands(new_phone, start):
    phone = new_phone(start("7 6/7 6"))
    phone.page.route("**/taps", lambda route: route.abort())
    phone.tap(4, 3)
    phone.sees("This score may be out of date")
    phone.tap("Nil", 5, 2, 0, 3)
    expect(phone.page.locator(".totals")).to_have_text(
        "Ann & Cal ? Ben & Dee ? No score until these are saved", use_inner_text=True
    )
    rows = [
        "2 bid 8, took 2 not yet saved ? bid 4+Nil, took 11 not yet saved ?",
        "3 bid 3 not yet saved – not yet saved",
    ]
    expect(phone.page.locator("#waiting li")).to_have_text(rows, use_inner_text=True)
    for page, totals in (("/", ".game-link .points"), (f"{phone.page.url}/history", ".strip .points")):
        phone.page.goto(page)
        phone.no_longer_sees(phone.page.locator(totals).first)


def test_a_hands_score_shows_before_the_answer_and_does_not_outlast_an_undo_that_cannot_be_sent(new_phone, start):
    phone = new_phone(start("7 6/7 6", "3 3 3 3"))
    phone.page.route("**/taps", lambda route: None)
    key = phone.page.get_by_role("button", name="9", exact=True)
    at_once = "key => (key.click(), [...document.querySelectorAll('.score')].map(score => score.textContent))"
    assert key.evaluate(at_once) == ["133", "0"]
    phone.sees("No score until")
    phone.tap("Undo")
    phone.totals_are(70, 60)
    expect(phone.page.locator(".score").first).to_be_visible()


def test_a_wide_screen_does_not_give_the_old_score_away_as_points_to_go(new_phone, start):
    game = start("5 6 5/6 6 5", header="Players: Ann, Ben, Cal", teams="solo")
    laptop = new_phone(game, viewport={"width": 1366, "height": 768}, is_mobile=False)
    laptop.sees("449 to go")
    laptop.page.context.set_offline(True)
    laptop.tap(5, 5, 5, 6, 6)
    laptop.sees("No score")
    laptop.no_longer_sees(laptop.page.get_by_text("449 to go"))


def test_totals_go_when_an_undo_reopens_a_scored_hand(new_phone, start):
    phone = new_phone(start())
    phone.tap(4, 3, 2, 4, 6)
    phone.totals_are(60, 70)
    phone.page.context.set_offline(True)
    phone.tap("Undo")
    phone.no_longer_sees(phone.page.locator(".score").first)
    expect(phone.page.locator(".row:not(.head) > i").locator("visible=true")).to_have_text(["1"])


def test_use_mine_replaces_one_hand_keeps_the_rest_and_tells_the_other_phone(phones):
    away, present = phones
    away.tap(4, 3, 2, 4, 9)
    present.tap(4, 3, 2, 4, 6, 3, 3, 3, 3, 7)
    present.totals_are(121, 130)
    reconnect(away)
    expect(away.page.locator("#clash mark")).to_have_text(["9", "6", "4", "7"])
    away.tap("Use mine")
    for phone in phones:
        phone.totals_are(124, -10)
        expect(phone.page.locator("#notes")).to_contain_text("Hand 1 corrected: tricks Ann & Cal 9")


def test_each_hand_that_differs_has_its_own_answer(phones):
    away, present = phones
    away.tap(4, 3, 2, 4, 9, 3, 3, 3, 3, 6, 2, 2, 2, 2, 7)
    present.tap(4, 3, 2, 4, 6, 3, 3, 3, 3, 7)
    present.totals_are(121, 130)
    reconnect(away)
    away.sees("Hand 1: which is right?")
    away.tap("Use theirs")
    away.sees("Hand 2: which is right?")
    away.tap("Use mine")
    present.totals_are(163, 173)


def test_the_question_goes_when_the_other_phone_puts_its_hand_right(phones):
    away, present = phones
    away.tap(4, 3, 2, 4, 9, 5)
    present.tap(4, 3, 2, 4, 6)
    present.totals_are(60, 70)
    reconnect(away)
    away.sees("Hand 1: which is right?")
    # Both taps go at once. After the Undo alone, the other phone's hand would fit and move the keypad on.
    present.page.context.set_offline(True)
    present.tap("Undo", 9)
    reconnect(present)
    away.sees("Hand 2: Ben bid 5")
    away.no_longer_sees(away.page.locator("#clash"))


@pytest.mark.parametrize(
    ("choice", "totals"), [("Keep both: mine was played first", (105, 110)), ("Drop all of these taps", (60, 70))]
)
def test_two_different_hands_can_both_be_kept_or_mine_dropped(phones, choice, totals):
    away, present = phones
    away.tap(2, 2, 2, 2, 9)
    present.tap(4, 3, 2, 4, 6)
    present.totals_are(60, 70)
    reconnect(away)
    away.page.get_by_text("They are two different hands").click()
    away.tap(choice)
    away.no_longer_sees(away.page.locator("#clash"))
    away.totals_are(*totals)


def test_a_hand_played_after_the_rematch_goes_to_the_new_game_on_both_phones(new_phone, start):
    game = start(target=100)
    away, present = new_phone(game), new_phone(game)
    away.page.context.set_offline(True)
    away.tap(5, 2, 5, 2, 10, 3, 3, 3, 3, 6)
    present.tap(5, 2, 5, 2, 10, "Rematch")
    present.sees("Wins so far: Ann & Cal 1")
    reconnect(away)
    away.tap("Put it in the next game")
    for phone in (away, present):
        phone.totals_are(60, 61)
    assert away.page.url == present.page.url


def test_two_people_who_tap_the_same_bid_a_second_apart_enter_it_once(new_phone, start, games):
    game = start()
    quick, slow = new_phone(game), new_phone(game)
    slow.page.clock.set_fixed_time(0)
    quick.tap(4)
    slow.sees("Bid for Ben")
    slow.page.clock.set_fixed_time(1)
    slow.tap(4)
    slow.sees("Already entered: Ann bid 4")
    assert games.load(game.split("/")[2]).game == game_of("4 ? ? ?")
    slow.page.clock.set_fixed_time(2)
    slow.tap(4)
    quick.sees("Hand 1: Ben bid 4")


def test_a_scorer_who_is_a_second_behind_another_enters_nothing(new_phone, start, games):
    game = start()
    quick, slow = new_phone(game), new_phone(game)
    slow.page.clock.install()
    slow.page.clock.pause_at(2**32)
    for key, prompt, late_key in ((4, "Bid for Ben", "5"), (2, "Bid for Cal", "4"), ("Undo", "Bid for Ben", "Undo")):
        quick.tap(key)
        slow.sees(prompt)
        slow.page.clock.run_for(1200)
        slow.page.get_by_role("button", name=late_key, exact=True).tap(force=True)
    slow.page.clock.resume()
    slow.tap(3)
    quick.sees("Hand 1: Ben bid 3")
    assert games.load(game.split("/")[2]).game == game_of("4 3 ? ?")


def test_a_correction_stands_out_on_the_other_phones_until_the_next_hand_is_scored(new_phone, start):
    game = start("3 3 3 3/6 7")
    other, fixer = new_phone(game), new_phone(f"{game}/hands/1?correct=1")
    fixer.page.locator("[name=bid0]").select_option("4")
    fixer.page.locator("[name=bid0]").evaluate("field => field.form.requestSubmit()")
    notice = other.page.get_by_role("alert").get_by_text("Hand 1 corrected: Ann's bid 3 → 4")
    expect(notice).to_be_in_viewport()
    other.tap(3, 3, 3, 3, 6)
    other.totals_are(-10, 122)
    expect(notice).to_have_count(0)


def test_a_tap_made_while_others_are_being_merged_is_not_lost(new_phone, start, games):
    game = start()
    slow, quick, held = new_phone(game), new_phone(game), []
    slow.page.route("**/taps", lambda route: held.append(route), times=1)
    slow.tap(4, 3, 2)
    quick.page.get_by_role("button", name="Dee").click()
    quick.tap(5)
    quick.sees("Hand 1: Dee bid 5")
    slow.sees("kept on this phone")
    held[0].continue_()
    slow.sees("Tricks for Ann & Cal")
    assert games.load(game.split("/")[2]).game == game_of("4 3 2 5")


def test_taps_stay_on_the_phone_while_the_file_of_games_is_gone(new_phone, start, tmp_path):
    game = start()
    phone, board = new_phone(game), new_phone(f"{game}/board")
    (tmp_path / "data/scorekeeper.db").rename(tmp_path / "moved.db")
    board.sees("deleted or moved")
    phone.tap(4, 3, 2, 4, 6)
    phone.sees("deleted or moved")
    phone.sees("5 taps are kept on this phone")
    (tmp_path / "moved.db").rename(tmp_path / "data/scorekeeper.db")
    phone.totals_are(60, 70)
    board.no_longer_sees(board.page.locator("#offline"))


def test_a_phone_whose_link_was_replaced_is_not_told_to_keep_tapping(new_phone, start, store):
    game = start()
    host = new_phone(f"{game}/share?show=keep")
    phone = new_phone(link="/join/" + store.links.of_game(game.split("/")[2])["keep"])
    host.page.get_by_text("Need to shut somebody out?").locator("visible=true").click()
    host.tap("Replace this link")
    phone.sees("may have been replaced")
    expect(phone.page.locator("#aside")).to_be_empty()
