"""The settings, penalties and record lines for games that are not orderly."""

import json

import pytest

import scorekeeper
from tests.support import ROOT
from tests.support.records import PLAYERS, record

CASES = [
    json.loads(line)
    for name in ("table", "piles", "bidding")
    for line in (ROOT / f"tests/cases/{name}.jsonl").read_text("utf-8").splitlines()
]


def part_of(found, expected):
    """As much of it as is expected."""
    if isinstance(expected, dict):
        return {key: part_of(found[key], value) for key, value in expected.items()}
    if isinstance(expected, list) and len(found) == len(expected):
        return [part_of(*pair) for pair in zip(found, expected, strict=True)]
    return found


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_cases(case):
    result = getattr(scorekeeper, case["command"])(case["record"])
    assert part_of(result, case["expect"]) == case["expect"]
    assert result["warnings"] or not case.get("warns")


@pytest.mark.parametrize(
    ("hands", "settings", "totals", "bags"),
    [
        (["4 5/8 5/Penalty: Ann, renege"], {"renege": "raise 3"}, [41, 50], [1, 0]),
        (["4 7/8 5/Penalty: Ann, renege"], {"renege": "award"}, [-40, 70], [0, 0]),
        (["4 7/8 5/Penalty: Ann, renege/Penalty: Ben, renege"], {"renege": "award"}, [-40, -70], [0, 0]),
        (["4 5/8 5/Penalty: Ann, renege"] * 2, {"renege": "points 10", "second_renege": "set"}, [-6, 100], [4, 0]),
        (["4 5 nil 3/3 7 0 3"], {"nil_together": "yes"}, [-140, 82], [0, 2]),
        (["1 1/12 1"], {"bags_carry": "no"}, [-79, 10], [0, 0]),
        (["2 4 nil 3/3 5 0 5"], {"board": 4, "nil_waives_board": "yes"}, [121, 73], [1, 3]),
    ],
)
def test_scores(hands, settings, totals, bags):
    result = scorekeeper.score(record(*hands, **settings))
    assert (result["totals"], result["bags"]) == (totals, bags)


@pytest.mark.parametrize(
    ("hands", "header", "end"),
    [
        (["//Thrown in", "9 2/10 3"], PLAYERS, "first_hand"),
        (["7 6/7 6", "9 2/10 3"], PLAYERS, None),
        (["9 2/10 3"], f"{PLAYERS}\nStart: 10 10", None),
        ([], f"{PLAYERS}\nStart: 600 10", None),
    ],
)
def test_the_first_hand_minimum_is_for_the_first_scored_hand_of_a_game_begun_here(hands, header, end):
    assert scorekeeper.score(record(*hands, header=header, first_hand_minimum=4))["end"] == end


@pytest.mark.parametrize(
    ("hands", "end", "winner"),
    [
        (["7 6/7 6", "7 6//Time called"], None, None),
        (["7 6/7 6", "7 6/7 6/Time called"], "called", 0),
        (["7 6/7 6", "6 7/6 7/Time called"], None, None),
        (["7 6/7 6", "6 7/6 7/Time called", "6 7/6 7"], "called", 1),
        (["7 6/7 6", "//Thrown in/Time called"], None, None),
    ],
)
def test_time_ends_the_game_after_the_hand_unless_it_is_tied(hands, end, winner):
    result = scorekeeper.score(record(*hands))
    assert (result["end"], result["winner"]) == (end, winner)


@pytest.mark.parametrize(
    ("rule", "lines", "findings"),
    [
        ("lowest_club", "Trick 1 (Cal): 2C 5C 9C KC", []),
        ("lowest_club", "Trick 1 (Ann): 5C 2C 9C KC", [("lead_out_of_turn", 0)]),
        ("lowest_club", "Trick 1 (Ann): 5C 3C 9C KC/Shows Ann: 2C", [("not_lowest_club", 0)]),
        ("all_clubs", "Trick 1 (Ann): 5C 3C 9C KC/Shows Cal: 4C", [("not_lowest_club", 2)]),
        ("all_clubs", "Trick 1 (Ann): 5H 3C 9C KC/Shows Ann: 4C", [("renege", 0)]),
        ("all_clubs", "Trick 1 (Ann): AS 3C 9C KC/Trick: 2S 3S 4S 5S/Shows Dee: 4H", [("early_spade_lead", 3)]),
    ],
)
def test_the_referee_follows_the_first_lead(rule, lines, findings):
    (hand,) = scorekeeper.check(record(f"//{lines}", first_lead=rule))["hands"]
    assert [(found["kind"], found["seat"]) for found in hand["findings"]] == findings


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (f"{PLAYERS}\nStart: 230", "one for each team"),
        (f"{PLAYERS}\nWords: hands", "books"),
        (record("7 6/7 6/Points: 1 2"), "oints"),
        (record("//Bags: 1 0"), "oints"),
        (record("7 6/7 6/Sub: Zed, Eve"), "Nobody at this table"),
        (record("7 6/7 6/Sub: Cal, Ben"), "Ben"),
    ],
)
def test_a_line_that_cannot_be_meant_is_refused_with_its_cause(text, why):
    with pytest.raises(scorekeeper.FormatError, match=why):
        scorekeeper.score(text)
