import json

import pytest

import scorekeeper
from scorekeeper.coach import Level
from tests.support import ROOT
from tests.support.records import PLAYERS, record

CASES = [json.loads(line) for line in (ROOT / "tests/cases/hints.jsonl").read_text("utf-8").splitlines()]
HEADER = f"{PLAYERS}\nDealer: Dee"
ANN = "Shows Ann: AS KS 8S AH 4H 2H 7C 5C 3C 2C QD 4D 3D"
BEN = "Shows Ben: QS JS 2S KH QH 3H AC KC 4C 6C AD 5D 2D"


@pytest.mark.parametrize("level", ["medium", "hard", "expert"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_cases(case, level):
    answer = scorekeeper.hint(case["record"], level)
    if "cards" in case:
        assert (list(answer), answer["card"] in case["cards"]) == (["card", "reason"], True), answer
    else:
        assert list(answer) == ["bid", "nil", "reasons"]
        assert ("nil" if answer["nil"] else answer["bid"]) in case["bids"]


@pytest.mark.parametrize("level", list(Level))
@pytest.mark.parametrize("bids", ["? ? ? ?", "3 4 3 2"])
def test_other_seats_shows_change_nothing(bids, level):
    alone, beside = (record(f"{bids}//{shows}", header=HEADER) for shows in (ANN, f"{BEN}/{ANN}"))
    assert scorekeeper.hint(alone, level) == scorekeeper.hint(beside, level)


def test_the_fourth_hand_is_not_worked_out_from_the_other_three():
    suits = {"Ben": "H", "Cal": "C", "Dee": "D"}
    shows = "/".join(f"Shows {name}: {' '.join(r + suit for r in '23456789TJQKA')}" for name, suit in suits.items())
    with pytest.raises(scorekeeper.FormatError, match="Ann is on turn"):
        scorekeeper.hint(record(f"3 3 3 3//{shows}", header=HEADER))


def test_the_score_comes_from_the_earlier_hands():
    last = "? 4 3 4//Shows Ann: JS 4S QH 9H 3H 9C 7C 4C 2C JD 8D 5D 3D"
    ahead, behind = (
        scorekeeper.hint(record(f"//Points: {points}", f"{last}/Dealer: Ann", header=HEADER), "hard")["nil"]
        for points in ("450 200", "400 450")
    )
    assert (ahead, behind) == (False, True)


@pytest.mark.parametrize(
    ("text", "level", "line", "cause"),
    [
        (record(f"//{ANN}", header=HEADER), "master", 1, "no level called"),
        (record(f"//{ANN}", header=f"Title: Solo\n{HEADER}", teams="solo"), "easy", 2, "four players"),
        (record(header=HEADER), "easy", 1, "hand in progress"),
        (record("3 3 3 3/3 3 3 4", header=HEADER), "easy", 3, "Hand 1 is over"),
        (record("//Points: 510 0", f"//{BEN}", header=HEADER), "easy", 5, "game is over"),
        (record(f"3 ? ? ?//{ANN}", header=HEADER), "easy", 3, "Ben is on turn"),
        (record(f"3 3 3 3//{BEN}/{ANN[:-3]}", header=HEADER), "easy", 6, "holds 13 cards and shows 12"),
        (record("3 3 3 3//Trick 2 (Ann): 2H 3H", header=HEADER), "easy", 5, "trick 1 is not on record"),
        (record(f"3 3 3 3//{BEN}", header=HEADER, first_lead="lowest_club"), "easy", 4, "nobody shows it"),
    ],
)
def test_a_refusal_has_its_line_and_cause(text, level, line, cause):
    with pytest.raises(scorekeeper.FormatError, match=cause) as refusal:
        scorekeeper.hint(text, level)
    assert refusal.value.line == line
