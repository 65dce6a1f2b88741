import json
import random
import re

import pytest
from playwright.sync_api import expect

from scorekeeper.engine.log import keypad
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.formats.summaries import team_bid
from scorekeeper.store.entries import StoredGame
from scorekeeper.web.game.keypad_view import keypad_of
from tests.support import ROOT
from tests.support.records import game_of
from tests.support.tables import new_log, random_ask, random_key


def chip(phone, name):
    phone.page.get_by_role("button", name=re.compile(f"^{name}")).click()


@pytest.mark.parametrize("how", ["online", "offline", "without scripts"])
def test_a_bid_out_of_turn_a_changed_bid_and_the_other_teams_tricks_cost_a_tap_each(new_phone, start, games, how):
    game = start()
    phone = new_phone(game, java_script_enabled=how != "without scripts")
    phone.page.context.set_offline(how == "offline")
    chip(phone, "Cal")
    phone.tap("Blind Nil")
    phone.sees("Bid for Ann")
    phone.tap(4, 3)
    chip(phone, "Ann")
    phone.sees("New bid for Ann")
    phone.tap(5)
    phone.sees("Bid for Dee")
    phone.tap(2)
    phone.tap("Other team's tricks")
    phone.sees("Tricks for Ben & Dee")
    phone.tap(7, 0)
    phone.page.context.set_offline(False)
    phone.totals_are(251, 52)
    assert games.load(game.split("/")[2]).game == game_of("5 3 bn 2/6 7 0 -")


@pytest.mark.parametrize("how", ["online", "offline", "reloaded", "without scripts"])
def test_undo_asks_again_for_the_figure_that_it_took_back(new_phone, start, games, how):
    game = start()
    phone = new_phone(game, java_script_enabled=how != "without scripts")
    phone.page.context.set_offline(how == "offline")
    chip(phone, "Cal")
    phone.tap(4, 3, 4, 2)
    chip(phone, "Ben")
    phone.tap(1, "Other team's tricks", 5)
    if how == "reloaded":
        phone.sees("Ben & Dee took 5")
        phone.page.reload()
    for question in ("Tricks for Ben & Dee", "New bid for Ben", *(f"Bid for {name}" for name in ("Dee", "Ben", "Ann"))):
        phone.tap("Undo")
        expect(phone.page.locator("#question")).to_have_text(question)
    phone.tap("Undo")
    phone.sees("Bid for Cal")
    phone.tap(5, 3, 4, 2, "Other team's tricks", 5, "Undo", 6)
    phone.page.context.set_offline(False)
    phone.totals_are(-80, 60)
    assert games.load(game.split("/")[2]).game == game_of("3 4 5 2/7 6")


def test_undoing_the_winning_tap_asks_for_the_same_team_but_only_that_once(new_phone, start):
    phone = new_phone(start("7 6", hands=1))
    phone.tap("Other team's tricks", 5)
    phone.sees("Ann & Cal win")
    phone.tap("Undo")
    phone.sees("Undone")
    phone.page.wait_for_load_state()
    phone.sees("Tricks for Ben & Dee")
    phone.tap("Cancel")
    phone.page.reload()
    phone.sees("Tricks for Ann & Cal")


def test_a_team_finishes_its_bid_after_a_nil_and_the_bid_shows_as_the_teams(new_phone, start):
    phone = new_phone(start(bidding="team"))
    phone.page.get_by_text("Nil…").click()
    phone.tap("Nil for Ann")
    phone.sees("Bid for Cal")
    phone.tap(4, 7)
    expect(phone.page.locator(".chip b")).to_have_text(["Nil", "team 7", "4", "team 7"])


@pytest.mark.parametrize("scripts", [True, False])
def test_once_the_bids_are_in_a_tap_on_any_bid_still_changes_that_bid(new_phone, start, games, scripts):
    game = start("3 3 3 3")
    phone = new_phone(game, java_script_enabled=scripts)
    chip(phone, "Dee")
    phone.sees("New bid for Dee")
    phone.tap("Cancel")
    phone.sees("Tricks for Ann & Cal")
    for _ in range(2):
        chip(phone, "Ben")
        phone.sees("New bid for Ben")
    phone.tap(4)
    phone.sees("Hand 1: Ben changed to 4")
    assert games.load(game.split("/")[2]).game == game_of("3 4 3 3")


@pytest.mark.parametrize("scripts", [True, False])
def test_with_more_than_two_teams_the_tricks_out_of_turn_are_chosen_by_name(new_phone, start, scripts):
    phone = new_phone(start("3 3 3 3", teams="solo"), java_script_enabled=scripts)
    phone.page.get_by_text("Another player's tricks").click()
    phone.tap("For Dee")
    phone.sees("Tricks for Dee")
    phone.tap(9, 4)
    phone.totals_are(31, -30, -30, 36)


def test_a_hand_that_bids_itself_has_no_bid_to_tap(new_phone, start):
    phone = new_phone(start(first_hand_bids_itself="yes"))
    expect(phone.page.locator(".chip:disabled")).to_have_count(4)
    phone.tap("Other team's tricks", 8)
    phone.totals_are(50, 80)
    expect(phone.page.locator(".chip:enabled")).to_have_count(4)


def test_a_team_that_took_none_is_not_asked_for_its_nil(new_phone, start):
    phone = new_phone(start("4 3 nil 5"))
    phone.page.context.set_offline(True)
    phone.tap(0)
    phone.sees("First bid: Ben")
    phone.tap(2)
    phone.page.context.set_offline(False)
    phone.totals_are(60, 85)


def test_taps_from_when_the_keypad_asked_for_known_zeros_arrive_as_they_were_meant(new_phone, start, games):
    """One zero was undone and given again, one team's 0 was changed, and the last Nil is still being asked for."""
    game_id = start(floor="off").split("/")[2]
    phone = new_phone()
    kept = (ROOT / "tests/fixtures/waiting-taps-with-zeros.json").read_text("utf-8")
    phone.page.evaluate("([key, box]) => localStorage.setItem(key, box)", [f"scorekeeper:{game_id}", kept])
    phone.page.goto(f"/games/{game_id}")
    phone.sees("Hand 5")
    hands = ("4 3 nil 5/0 13 0 -", "nil nil 2 3/0 3 0 10", "3 3 nil 3/6 7 0 -", "nil 3 3 3/0 13 0 -")
    assert games.load(game_id).game == game_of(*hands, floor="off")


def test_a_slip_noticed_just_after_scoring_is_fixed_in_that_hand(new_phone, start, games):
    game = start("4 3 nil 5")
    phone = new_phone(game)
    phone.tap(5, 0)
    phone.totals_are(141, 80)
    phone.page.get_by_text("Menu").click()
    phone.follow("Fix hand 1")
    phone.page.get_by_label("Tricks for Cal").fill("1")
    phone.tap("Save the correction")
    phone.page.get_by_label("Ann took 4, not 5").check()
    phone.tap("Save hand 1")
    phone.sees("Hand 1 corrected")
    assert games.load(game.split("/")[2]).game == game_of("4 3 nil 5/4 8 1 -")


def test_an_offline_phone_says_when_the_last_hand_is_behind_it(new_phone, start):
    phone = new_phone(start("3 3 3 3", hands=1))
    phone.page.context.set_offline(True)
    phone.tap(7)
    phone.sees("Hand 2 counts only after a tie")


def test_an_aim_is_dropped_when_another_phone_answers_it(new_phone, start):
    game = start()
    mine, theirs = new_phone(game), new_phone(game)
    for phone in (mine, theirs):
        chip(phone, "Cal")
    theirs.tap(6)
    mine.sees("Cal bid 6 (another phone)")
    mine.sees("Bid for Ann")


def test_bids_that_break_the_total_can_be_thrown_in_or_played(new_phone, start):
    phone = new_phone(start(least_total_bid=10))
    phone.tap(2, 2, 2, 2)
    phone.sees("must be at least 10")
    phone.tap("Throw it in")
    phone.sees("First bid: Ben")
    phone.tap(2, 2, 2, 2, 7)
    phone.totals_are(43, 42)
    expect(phone.page.locator(".pad .notice")).to_have_count(0)
    phone.follow("Hand 2, with a warning")
    phone.sees("The hand stands")


@pytest.mark.parametrize("how", ["online", "offline", "without scripts"])
def test_suicide_and_mirrors_fill_in_the_bids_that_are_known(new_phone, start, games, how):
    for rule, keys, totals, played in (
        ("suicide", (5, "Nil", 6, 7, 0, 0), (152, 160), "5 nil nil 6/7 0 0 6"),
        ("mirrors", (4, 3, 2, 7), (61, -70), "4 3 2 4/7 6"),
    ):
        game = start(bid_rule=rule)
        phone = new_phone(game, java_script_enabled=how != "without scripts")
        phone.page.context.set_offline(how == "offline")
        phone.tap(6, "Undo", *keys)
        phone.page.context.set_offline(False)
        phone.totals_are(*totals)
        assert games.load(game.split("/")[2]).game == game_of(played, bid_rule=rule)


@pytest.mark.parametrize("offline", [False, True])
@pytest.mark.parametrize(
    ("rule", "called", "bids"),
    [
        ("mirrors", (3, 3, 4, 3), "3 3 4 3"),
        ("suicide", (5, "Nil", "Nil", 6), "5 nil nil 6"),
        ("suicide", (5, 4, 0, 0), "5 4 nil nil"),
        ("suicide", ("Nil", 5, 4, 0), "nil 5 4 nil"),
    ],
)
def test_a_filled_in_bid_that_is_tapped_anyway_is_not_taken_for_the_next_figure(
    new_phone, start, games, rule, called, bids, offline
):
    game = start(bid_rule=rule)
    phone = new_phone(game)
    phone.page.context.set_offline(offline)
    phone.tap(*called)
    phone.sees("Tricks for Ann & Cal")
    phone.page.context.set_offline(False)
    phone.sees("filled in")
    assert games.load(game.split("/")[2]).game == game_of(bids, bid_rule=rule)


def test_in_mirrors_a_last_bid_that_is_one_off_turns_the_keypad_to_that_bid_and_scores_nothing(new_phone, start, games):
    game = start(bid_rule="mirrors")
    phone = new_phone(game)
    phone.tap(4, 3, 2, 5)
    phone.sees("New bid for Dee")
    phone.sees("Did Dee bid 5?")
    phone.tap(5)
    phone.sees("The bids add up to 14")
    chip(phone, "Ann")
    phone.tap(3, 5)
    phone.totals_are(50, 80)
    phone.tap(4, 3, 2, 5, "Cancel", 5)
    phone.totals_are(-20, 142)
    assert games.load(game.split("/")[2]).game == game_of("3 3 2 5/5 8", "4 4 3 2/5 8", bid_rule="mirrors")


def test_tricks_that_match_the_filled_in_bid_count_on_a_second_tap_or_after_the_play(new_phone, start):
    phone = new_phone(start(bid_rule="mirrors"))
    phone.page.clock.install()
    phone.tap(3, 3, 1, 6)
    phone.sees("Already entered: Dee bid 6")
    phone.tap(6)
    phone.totals_are(42, -90)
    phone.tap(3, 3, 1)
    phone.sees("Ann's 6 is filled in")
    phone.page.clock.fast_forward(31_000)
    phone.tap(6)
    phone.totals_are(-48, -47)


def test_the_table_is_reminded_to_pass_until_it_counts_the_tricks(new_phone, start):
    phone = new_phone(start(nil_pass=2))
    phone.tap("Nil", 4, 5, 3)
    phone.sees("Ann passes 2 cards to Cal, then gets 2 back.")
    phone.tap(6)
    expect(phone.page.locator(".pad .notice")).to_have_count(0)


def test_the_page_after_taps_is_the_page_as_it_loads(new_phone, start):
    phone = new_phone(start("7 6/7 6", hands=4))
    phone.tap(3, "Nil", 4, 2, 7, 0, 3, 3, 3, 3, 7, "Undo", 8, 1)
    phone.sees("Hand 4: Dee bid 1")
    expect(phone.page.locator("body")).not_to_contain_class("ahead")
    tapped = phone.page.locator("body").aria_snapshot()
    phone.page.reload()
    assert tapped == phone.page.locator("body").aria_snapshot()


def view_of(log, ask=None):
    return keypad_of(StoredGame("", "", log=log), ask)


def test_the_offline_keypad_takes_the_same_steps_as_the_server(new_phone, start):
    steps = []
    for seed in range(150):
        rng = random.Random(seed)
        log = new_log(rng)
        for _ in range(20):
            if score_game(log.game).outcome:
                break
            ask, key = random_key(rng, log.game, random_ask(rng, log.game))
            view, entry = view_of(log, ask), keypad.tap(log.game, ask, key)
            aims = [vars(keypad.aimed(log.game, keypad.AskKind.BID, seat)) for seat in range(len(view.chips))]
            offered = [count.seat for count in view.count_buttons if count.is_offered]
            aims += [vars(keypad.aimed(log.game, keypad.AskKind.TRICKS, seat)) for seat in offered]
            expected = [vars(keypad.next_ask(log.game)), [chip.bid for chip in view.chips], aims, sorted(view.allowed)]
            expected += [view.question, view.short_question, view.state, re.split(": |, so ", entry.text)[1]]
            log = log.add(entry)
            after = {name: view_of(log).plan["position"][name] for name in ("hand", "dealer", "bids", "counts")}
            hand = log.game.hand(ask.hand)
            row = [[team_bid(hand, team), hand.tricks_of(team) if hand.took else None] for team in log.game.table.teams]
            steps.append([view.plan["table"], view.plan["position"], vars(ask), key, [*expected, after, row]])
    mismatches = """async json => {
      const {keypadSteps} = await import("/static/js/keypad-steps.js");
      return JSON.parse(json).filter(([table, position, ask, key, expected]) => {
        const steps = keypadSteps(table), tapped = steps.tap(position, ask, key), seats = [...table.players.keys()];
        const aims = [
            ...seats.map(seat => steps.aimed(position, "bid", seat)),
            ...steps.otherCounts(position, ask).map(share => steps.aimed(position, "tricks", share[0])),
        ];
        const {hand, dealer, bids, counts} = tapped.position;
        const found = [
            steps.ask(position), seats.map(seat => steps.seatBid(position, seat)), aims,
            steps.allowedKeys(position, ask).sort(), steps.question(position, ask),
            steps.shortQuestion(position, ask),
            steps.state(position), tapped.text, {hand, dealer, bids, counts},
            steps.handsOf([{...ask, key}], {past: [position], ...tapped})[0].teams.map(({bid, took}) => [bid, took]),
        ];
        return JSON.stringify(found) !== JSON.stringify(expected);
      });
    }"""
    assert sum(ask["again"] for _, _, ask, _, _ in steps) > 100
    assert new_phone(start()).page.evaluate(mismatches, json.dumps(steps))[:1] == []
