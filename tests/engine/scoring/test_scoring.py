import random

import pytest

import scorekeeper
from scorekeeper.engine.rules.bids import NIL, Bid
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game, Hand
from scorekeeper.engine.scoring.scoresheet import score_game
from tests.support.records import cases, record, sheet_of

SIX = "Players: Ann, Ben, Cal, Dee, Eli, Fay"
THREE = "Players: Ann, Ben, Cal\nRule: teams = solo"


@pytest.mark.parametrize(("text", "expect"), cases("scoring", "house_rules"))
def test_worked_cases(text, expect):
    result = scorekeeper.score(text)
    assert {key: result[key] for key in expect} == expect


@pytest.mark.parametrize(
    ("hand", "settings", "totals", "bags"),
    [
        ("8 5/6 7", {"set_scoring": "zero"}, (0, 52), (0, 2)),
        ("4 5/8 5/Penalty: Ann, renege", {"renege": "set", "set_scoring": "zero"}, (-40, 50), (0, 0)),
        ("4 5/8 5/Penalty: Ann, renege", {"renege": "set", "set_scoring": "short"}, (-40, 50), (0, 0)),
        ("10 2/11 2/Penalty: Ann, renege", {"renege": "set", "ten_set": 150}, (-150, 20), (0, 0)),
        ("1 13/2 11/Penalty: Ann, renege", {}, (-10, 130), (0, 0)),
        ("1 14/2 11/Penalty: Ann, renege", {}, (-10, -140), (0, 0)),
        ("7 7/8 5/Penalty: Ann, renege", {"renege": "lose 3"}, (-70, -70), (0, 0)),
        ("1 12/1 12/Penalty: Ann, renege/Penalty: Ben, table_talk", {}, (10, -120), (0, 0)),
        ("4 3 nil 5/5 3 0 5/Penalty: Cal, table_talk", {"table_talk": "points 5"}, (136, 80), (1, 0)),
        ("4 3 nil 5/5 3 0 5/Penalty: Ben, renege", {}, (141, -80), (1, 0)),
        ("nil 5 nil 5/0 7 0 6/Penalty: Ann, renege", {}, (0, 103), (0, 3)),
        ("9 4/9 4", {"ten_made": 200, "ten_set": 300}, (90, 40), (0, 0)),
        ("10 4/9 4", {"ten_made": 200}, (-100, 40), (0, 0)),
        ("10 3/10 3", {"ten_set": 300}, (100, 30), (0, 0)),
        ("10 3/10 3", {"ten_made": 0}, (0, 30), (0, 0)),
        ("b10 3/10 3", {"ten_made": 150, "blind_min": 6}, (150, 30), (0, 0)),
        ("7 b6/8 5", {"blind_min": 6, "blind_set": 10, "set_scoring": "zero"}, (71, -60), (1, 0)),
        ("8 4/13 0", {"boston_points": 250}, (85, -40), (5, 0)),
        ("13 4/13 0", {"boston_points": 250, "ten_made": 200}, (250, -40), (0, 0)),
        ("8 1/12 1", {"boston_points": 250, "boston_needs_bid": "no"}, (84, 10), (4, 0)),
        ("14 4/13 0", {"boston_points": 250, "boston_needs_bid": "no"}, (-140, -40), (0, 0)),
        ("13 4/13 0/Penalty: Ann, renege", {"boston_points": 250, "renege": "points 5"}, (125, -40), (0, 0)),
        ("13 4/13 0/Adjust: Ann, 5, style", {"boston_points": 250}, (255, -40), (0, 0)),
        ("13 1/12 1/Penalty: Ben, renege", {"boston_points": 250}, (130, -10), (0, 0)),
        ("/13 0", {"first_hand_bids_itself": "yes", "boston_points": 250}, (130, 0), (0, 0)),
        ("/13 0", {"first_hand_bids_itself": "yes", "boston_points": 250, "boston_needs_bid": "no"}, (250, 0), (0, 0)),
        ("/8 5/Penalty: Ann, renege", {"first_hand_bids_itself": "yes"}, (50, 80), (0, 0)),
        ("/10 3", {"first_hand_bids_itself": "yes", "board": 4, "set_scoring": "short"}, (100, -10), (0, 0)),
        ("8 5/8 5/Penalty: Ann, renege", {"renege": "give 0"}, (80, 50), (0, 0)),
        ("4 3 nil 5/5 3 0 5", {"nil": 0}, (41, 80), (1, 0)),
        ("4 5/8 5", {"bag_points": -10}, (0, 50), (4, 0)),
        ("4 5/8 5", {"bag_limit": 2, "bag_penalty": 7}, (30, 50), (0, 0)),
        ("0 5 0 5/1 7 0 5", {"nil": "off"}, (1, 102), (1, 2)),
        ("3 3 nil 3/5 3 2 3", {"failed_nil_tricks": "bags"}, (-66, 60), (4, 0)),
        ("3 3/ /Thrown in/Penalty: Ann, renege/Adjust: Ben, 7, why not", {}, (0, 7), (0, 0)),
        ("//Thrown in/Penalty: Ann, renege", {"renege": "points 50"}, (-50, 0), (0, 0)),
        ("5 6 6/7 6 4/Penalty: Ann, renege", {"header": THREE}, (-50, 60, -60), (0, 0, 0)),
        ("nil 1 nil 1 nil 1/0 4 0 2 0 2", {"header": SIX, "teams": "trios"}, (600, 35), (0, 5)),
        ("nil 1 nil 1 1 1/0 3 0 2 1 2", {"header": SIX, "teams": "trios"}, (210, 34), (0, 4)),
    ],
)
def test_one_hand(hand, settings, totals, bags):
    sheet = sheet_of(hand, **settings)
    assert (sheet.totals, sheet.standing.bags) == (totals, bags)


def test_each_line_names_its_rule_and_reason():
    hand = "2 3 nil bn/4 5 4 0/Penalty: Ben, false_call/Adjust: Dee, -30, late"
    row = sheet_of(hand, failed_nil_tricks="bags", bag_limit=5).rows[0]
    assert [(line.team, line.rule, line.points, line.text) for score in row.scores for line in score.lines] == [
        (0, "penalty", 0, "Ben's false call brings 3 tricks, but no bags"),
        (0, "contract", 20, "Bid 2 and took 8, which counts as 7: made"),
        (0, "nil", -100, "Cal bid Nil and took 4"),
        (0, "bags", 2, "2 bags"),
        (0, "bags", 4, "4 bags from a failed Nil"),
        (0, "bag_penalty", -100, "Reached 5 bags"),
        (1, "penalty", 0, "Ben's false call costs 3 tricks"),
        (1, "adjustment", -30, "Adjustment for Dee: late"),
        (1, "set", -30, "Bid 3 and took 5, which counts as 2: set"),
        (1, "nil", 200, "Dee made blind Nil"),
    ]
    assert [(score.new_bags, score.contract) for score in row.scores] == [(6, 2), (0, 3)]


@pytest.mark.parametrize(
    ("hands", "settings", "end", "winner"),
    [
        (["7 6/7 6", "6 7/6 7"], {"hands": 2}, None, None),
        (["7 6/7 6", "6 7/6 7", "6 7/6 7"], {"hands": 2}, "hands", 1),
        (["7 6/7 6", "//Thrown in"], {"hands": 2}, None, None),
        (["8 5/7 6", "//Thrown in", "8 5/7 6"], {"sets_in_a_row_to_lose": 2}, "sets", 1),
        (["7 6/7 6", "3 3/ /Thrown in/Penalty: Ann, renege"], {"renege": "game"}, "forfeit", 1),
        (["//Thrown in/Adjust: Ben, 500, a gift"], {}, "target", 1),
        (["7 6/7 6/Penalty: Ann, renege/Penalty: Ben, renege"], {"renege": "game"}, "forfeit", 0),
        (["//Thrown in/Penalty: Ann, renege/Penalty: Ben, renege", "6 7/6 7"], {"renege": "game"}, "forfeit", 1),
        (["8 9/7 6"], {"sets_to_lose": 1}, "sets", 0),
        (["8 9/7 6"], {"floor": -50}, "floor", 0),
        (["8 5/7 6/Penalty: Ben, renege"], {"sets_to_lose": 1, "renege": "game"}, "forfeit", 0),
        (["nil 5 nil 5/0 7 0 6/Penalty: Ann, table_talk"], {"sets_to_lose": 1, "table_talk": "set"}, "sets", 1),
        (["13 1/13 0/Adjust: Ben, 900, a gift"], {"boston_wins": "yes"}, "boston", 0),
        (["13 1/13 0"], {}, None, None),
        (["bn 5 bn 5/0 7 0 6/Adjust: Ben, 900, a gift"], {}, "double_blind_nil", 0),
        (["bn 5 bn 5/0 7 0 6/Penalty: Ann, table_talk"], {"table_talk": "game"}, "forfeit", 1),
        (["bn 5 bn 5/0 7 0 6"], {"double_blind_nil_wins": "no"}, "target", 0),
        (["bn 8 8/0 8 9"], {"header": THREE}, None, None),
        (["5 5 12/7 8 2"], {"header": THREE, "floor": -100}, "floor", 1),
        (["7 6/7 6"], {"target": 71}, None, None),
        (["7 6/7 6/End: called"], {}, "called", 0),
        (["7 6/7 6", "6 7/6 7/End: called"], {}, "called", None),
        (["7 6/7 6/End: conceded, Cal"], {}, "conceded", 1),
        (["7 4 6/7 4 6/End: conceded, Ann"], {"header": THREE}, "conceded", 2),
        (["7 6/7 6/End: conceded, Ann"], {"hands": 1}, "hands", 0),
    ],
)
def test_the_end_of_the_game(hands, settings, end, winner):
    result = scorekeeper.score(record(*hands, **settings))
    assert (result["end"], result["winner"]) == (end, winner)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"sets_to_lose": 1, "sets_in_a_row_to_lose": 3}, "Ann & Cal got set 1 time."),
        ({"sets_in_a_row_to_lose": 1}, "Ann & Cal got set 1 time in a row."),
        ({"floor": -80}, "Ann & Cal fell to −80 or below."),
        ({"target": 50}, "Ben & Dee reached 50."),
        ({"hands": 1}, "The game ends after 1 hand."),
    ],
)
def test_the_reason_names_who_ended_it(settings, reason):
    assert sheet_of("8 5/7 6", **settings).outcome.reason == reason


@pytest.mark.parametrize(
    ("hand", "settings", "lines"),
    [
        ("4 13/0 13", {"boston_points": 250}, [("boston", "Boston: all 13 tricks")]),
        ("3 10/3 10", {"ten_made": 200}, [("ten", "Bid 10 and took 10: made (10 for 200)")]),
        ("7 b6/7 6", {"blind_min": 6}, [("blind", "Bid blind 6 and took 6: made")]),
        (
            "/9 4",
            {"first_hand_bids_itself": "yes", "board": 4},
            [("contract", "The first hand bids itself: 4 tricks: made")],
        ),
        (
            "/10 3",
            {"first_hand_bids_itself": "yes", "board": 4},
            [("set", "The first hand bids itself: 3 tricks, under the board of 4: set")],
        ),
        (
            "7 6/7 6/Penalty: Ben, renege",
            {"renege": "set"},
            [("penalty", "Ben's renege is an automatic set"), ("set", "Bid 6 and took 6: set by penalty")],
        ),
        (
            "//Thrown in/Penalty: Ben, renege",
            {},
            [("penalty", "Ben's renege costs nothing, because the hand was thrown in")],
        ),
        ("//Thrown in/Penalty: Ben, renege", {"renege": "game"}, [("penalty", "Ben's renege forfeits the game")]),
        (
            "6 nil 7 nil/6 0 7 0",
            {},
            [("nil", "Ben made Nil"), ("nil", "Dee made Nil"), ("double_nil", "Double Nil bonus")],
        ),
        (
            "6 nil 7 nil/6 0 7 0/Penalty: Ben, renege",
            {"renege": "points 5"},
            [("penalty", "Ben's renege costs 5 points"), ("nil", "Ben bid Nil and reneged"), ("nil", "Dee made Nil")],
        ),
    ],
)
def test_the_second_teams_explanation(hand, settings, lines):
    explained = scorekeeper.score(record(hand, **settings))["hands"][0]["lines"]
    assert [(line["rule"], line["text"]) for line in explained if line["team"] == 1] == lines


def test_bags_are_carried_through_hands_that_score_nothing():
    rows = sheet_of("4 5/7 6", "//Thrown in", "3 3").rows
    assert [(row.number, row.before.bags, [score.bags for score in row.scores]) for row in rows[1:]] == [
        (2, (3, 1), [3, 1]),
        (3, (3, 1), [3, 1]),
    ]


def test_a_stopped_game_says_how_it_ended():
    sheets = [sheet_of(f"//Thrown in/End: {end}") for end in ("called", "conceded, Cal")]
    assert [(sheet.outcome.headline(sheet.table), sheet.outcome.reason) for sheet in sheets] == [
        ("A tie", "Time was called."),
        ("Ben & Dee won", "Ann & Cal conceded."),
    ]


def test_the_first_scored_hand_bids_itself_even_after_a_misdeal():
    assert sheet_of("//Thrown in", "/7 6", "7 6/7 6", first_hand_bids_itself="yes").totals == (140, 120)


def test_unfinished_and_late_hands_are_kept_but_not_counted():
    result = scorekeeper.score(record("4 6/7 6", "7 6/7 6", "7 6", hands=1))
    assert [(hand["counted"], hand["points"], hand["totals"], hand["bags"]) for hand in result["hands"]] == [
        (True, [43, 60], [43, 60], [3, 0]),
        *[(False, [0, 0], [43, 60], [3, 0])] * 2,
    ]
    assert result["warnings"] == [
        f"Hand {number} comes after the end of the game and is not counted." for number in (2, 3)
    ]


def test_a_ruling_on_an_unfinished_hand_is_not_dropped_in_silence():
    sheet = sheet_of("6 7/6 7", "7 6//Adjust: Ben, -50, late/End: called")
    assert sheet.warnings == ("The adjustment of −50 for Ben (late) counts once hand 2 is scored or thrown in.",)


@pytest.mark.parametrize(
    ("hands", "warned"),
    [
        (["7 1 7 1/10 3"], "bid 14 of 13"),
        (["7 1 6 1/10 3"], None),
        (["bn 3 3 3/0 4 5 4"], "without being 100 behind"),
        (["//Thrown in/Adjust: Ann, -99, x", "b6 3/7 6"], "without being 100 behind"),
        (["//Thrown in/Adjust: Ann, -100, x", "b6 3/7 6"], None),
    ],
)
def test_bids_that_stand_with_a_warning(hands, warned):
    warnings = sheet_of(*hands, blind_deficit=100, blind_min=6).warnings
    assert [warned in warning for warning in warnings] == ([True] if warned else [])


def test_the_deal_passes_left_and_can_be_moved():
    sheet = sheet_of("7 6/7 6", "//Thrown in", "7 6/7 6/Dealer: Ann", "7 6/7 6")
    assert [row.dealer for row in sheet.rows] + [sheet.game.dealer_of(5)] == [3, 0, 0, 1, 2]


def test_single_hands_score_as_in_openspiel():
    from tests.support.openspiel import random_hands

    table = Table(rules=Rules(double_nil="separate"))
    for bids, play, took, scores in random_hands(random.Random(1), 300):
        hand = Hand(tuple(Bid("number", bid) if bid else NIL for bid in bids), took)
        assert list(score_game(Game(table, 3, (hand,))).totals) == scores, (bids, took, play)
