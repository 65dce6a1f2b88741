from dataclasses import replace

import pytest

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.log.game_log import GameLog, entries_for
from scorekeeper.engine.log.keypad import AskKind, aimed, allowed_keys, next_ask, tap
from scorekeeper.engine.scoring.scoresheet import score_game
from tests.support.records import PLAYERS, game_of
from tests.support.tables import random_log

JOKERS = f"Rules: jokers\n{PLAYERS}"
SUICIDE = f"Rules: suicide\n{PLAYERS}"
MIRRORS = f"Rules: mirrors\n{PLAYERS}"


def tapped(game, keys):
    """The game after the keys, and who was asked for each."""
    log, asked = GameLog.replay(entries_for(game, "")), []
    for key in keys.split():
        ask = next_ask(log.game)
        asked.append(f"{ask.kind} {ask.subject(game.table)}")
        log = log.add(tap(log.game, ask, key))
    return log.game, asked


def open_keys(game):
    return " ".join(allowed_keys(game, next_ask(game), score_game(game).totals))


def test_an_ordinary_hand_is_five_taps_and_always_asks_the_first_team():
    game, asked = tapped(game_of("7 6/7 6"), "3 4 2 3 8")
    assert asked == ["bid Ben", "bid Cal", "bid Dee", "bid Ann", "tricks Ann & Cal"]
    assert game == game_of("7 6/7 6", "3 3 4 2/8 5")


def test_a_nil_adds_one_tap():
    game, asked = tapped(game_of(), "4 nil 3 5 6 1")
    assert asked[4:] == ["tricks Ann & Cal", "tricks Ben"]
    assert game == game_of("4 nil 3 5/6 1 - 6")


def test_tricks_by_player_infer_the_last():
    game, _ = tapped(replace(game_of(), tricks_by_player=True), "3 3 3 3 2 5 1")
    assert game.hands[0].took == (2, 5, 1, 5)


def test_team_bidding_is_three_taps_with_a_way_to_add_a_nil():
    assert tapped(game_of(bidding="team"), "7 6 8")[0] == game_of("7 6/8 5", bidding="team")
    game, asked = tapped(game_of(bidding="team"), "nil@2 4 6 5 0")
    assert asked[:3] == ["bid Ann & Cal", "bid Ann", "bid Ben & Dee"]
    assert game == game_of("4 6 nil -/5 8 0 -", bidding="team")


def test_keys_follow_the_rules():
    assert open_keys(tapped(game_of(board=4), "1 3")[0]) == "3 4 5 6 7 8 9 10 11 12 13"
    assert open_keys(tapped(game_of(board=12), "nil 3")[0]) == "0 12 13 nil bn"
    assert open_keys(tapped(game_of(double_nil="off"), "nil 3")[0]).startswith("1 2")
    assert open_keys(tapped(game_of(), "nil 3 3 3 2")[0]) == "0 1 2"
    assert tapped(game_of(header=JOKERS), "10")[1] == ["tricks Ann & Cal"]
    assert "b6" in open_keys(game_of("/10 3", header=JOKERS))
    assert "b6" not in open_keys(game_of("/7 6", header=JOKERS))


@pytest.mark.parametrize(
    ("keys", "why"), [("14", "a hand has 13"), ("3 3 3 3 14", "only have taken 13 tricks"), ("-", "dash")]
)
def test_refused_taps_say_why(keys, why):
    with pytest.raises(GameError, match=why):
        tapped(game_of(), keys)


THREE_PAIRS = {"header": "Players: Ann, Ben, Cal, Dee, Eve, Fay"}
TRIOS = {**THREE_PAIRS, "teams": "trios"}


@pytest.mark.parametrize(
    ("bids", "options", "keys", "took"),
    [
        ("4 3 nil 5", {}, "0", (0, 13, 0, None)),
        ("4 nil 3 5", {}, "13", (13, 0, None, 0)),
        ("nil nil 3 5", {}, "0 2", (0, 2, 0, 11)),
        ("3 3 3 3", {"teams": "solo"}, "7 6", (7, 6, 0, 0)),
        ("1 1 1 nil 1 1", THREE_PAIRS, "8 1", (7, 0, 0, 1, None, None)),
        ("nil 1 nil 1 1 1", TRIOS, "2 2", (2, 6, 0, None, 0, None)),
    ],
)
def test_a_count_that_can_only_be_zero_is_not_asked_for(bids, options, keys, took):
    assert tapped(game_of(bids, **options), keys)[0].hand(1).took == took


def test_every_count_that_is_asked_for_has_more_than_one_possible_answer():
    asked = 0
    for seed in range(60):
        for step in random_log(seed).steps[1:]:
            ask = next_ask(step.game)
            if not ask.is_bid:
                asked += 1
                assert len(allowed_keys(step.game, ask, ())) > 1
    assert asked > 500


def changed(game, seat, key):
    """The game after a tap on that seat's bid and then a key, and what the entry says."""
    entry = tap(game, aimed(game, AskKind.BID, seat), key)
    return GameLog.replay(entries_for(game, "")).add(entry).game, entry.text


def test_in_suicide_a_number_makes_the_partners_bid_nil():
    game, asked = tapped(game_of(header=SUICIDE), "5 nil 6 7 0 1")
    assert asked[:4] == ["bid Ann", "bid Ben", "bid Dee", "tricks Ann & Cal"]
    assert game == game_of("5 nil nil 6/7 1 0 5", header=SUICIDE)
    assert open_keys(game_of(header=SUICIDE)) == "0 4 5 6 7 8 9 10 11 12 13 nil bn"


def test_in_mirrors_the_last_bid_is_the_rest_of_the_spades():
    assert tapped(game_of(header=MIRRORS), "4 3 2 7")[0] == game_of("4 3 2 4/7 6", header=MIRRORS)
    assert tapped(game_of(header=MIRRORS), "4 3 6")[0] == game_of("4 3 6 nil", header=MIRRORS)
    jokers = {"header": MIRRORS, "top_trumps": "BJ LJ", "removed": "2C 2H"}
    assert tapped(game_of(**jokers), "4 3 2")[0] == game_of("4 3 2 6", **jokers)
    assert "bn" not in open_keys(game_of(header=MIRRORS))


def test_in_mirrors_a_last_bid_that_is_not_known_is_asked_for():
    assert tapped(game_of(header=MIRRORS), "6 5 4 1")[1][-1] == "bid Dee"
    three = game_of(header="Rules: mirrors\nPlayers: Ann, Ben, Cal", teams="solo")
    assert tapped(three, "4 4 4")[1][-1] == "bid Cal"


@pytest.mark.parametrize(
    ("header", "before", "seat", "key", "after", "text"),
    [
        (MIRRORS, "4 3 2 4", 0, "5", "5 3 2 3", "Ann changed to 5, so Dee bids 3"),
        (MIRRORS, "4 3 2 4", 3, "3", "4 3 2 3", "Dee changed to 3"),
        (MIRRORS, "4 3 2 3", 0, "5", "5 3 2 3", "Ann changed to 5"),
        (MIRRORS, "4 3 2 4", 1, "9", "4 9 2 ?", "Ben changed to 9"),
        (SUICIDE, "5 6 nil nil", 0, "4", "4 6 nil nil", "Ann changed to 4"),
        (SUICIDE, "5 6 nil nil", 0, "nil", "nil 6 ? nil", "Ann changed to Nil"),
        (SUICIDE, "5 6 nil nil", 2, "bn", "5 6 bn nil", "Cal changed to blind Nil"),
        (SUICIDE, "5 6 bn nil", 0, "7", "7 6 bn nil", "Ann changed to 7"),
        (SUICIDE, "5 6 nil nil", 2, "2", "5 6 2 nil", "Cal changed to 2"),
        (SUICIDE, "nil ? ? ?", 0, "5", "5 ? nil ?", "Ann changed to 5, so Cal bids Nil"),
        (SUICIDE, "nil 6 5 nil", 2, "nil", "nil 6 nil nil", "Cal changed to Nil"),
    ],
    ids=lambda value: str(value).splitlines()[0],
)
def test_any_bid_can_be_changed_and_only_one_that_followed_from_it_moves(header, before, seat, key, after, text):
    assert changed(game_of(before, header=header), seat, key) == (game_of(after, header=header), f"Hand 1: {text}")
