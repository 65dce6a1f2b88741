"""Sheets of scores alone, where only the figures tell hands from totals."""

from collections import Counter

import pytest

import scorekeeper
from scorekeeper import FormatError
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.formats.reader import read_game, read_record_or_sheet
from tests.support.score_pads import random_pad

POINTS, TOTALS = "Us points,Them points", "Us total,Them total"
EACH = "71,50 52,70 -60,81 60,62 80,41"
RUNNING = "71,50 123,120 63,201 123,263 203,304"


def sheet(header, rows, *, numbered=False):
    lines = [f"{number},{row}" if numbered else row for number, row in enumerate(rows.split(), 1)]
    return "\n".join([f"Hand,{header}" if numbered else header, *lines])


@pytest.mark.parametrize("last", ["213,304", "203,204", "213,314", "103,294"])
def test_an_unlabelled_sum_with_a_slip_is_the_final_score(last):
    result = scorekeeper.score(sheet(POINTS, f"{EACH} {last}"))
    assert (result["totals"], "final score differs" in result["audit"]["text"]) == ([203, 304], True)
    assert "Row 7" in result["warnings"][0]


def test_a_large_wrong_sum_does_not_make_running_totals_of_the_hands():
    with pytest.raises(FormatError, match="points or the running total"):
        read_game(sheet("Us,Them", f"{EACH} 50,80 60,70 50,60 373,514"))


@pytest.mark.parametrize(
    ("header", "rows", "totals"),
    [
        (POINTS, f"{EACH} 151,60", [354, 364]),
        (POINTS, "61,60 62,50 151,70", [274, 180]),
        (TOTALS, "60,50 120,121 180,190", [180, 190]),
        (f"{POINTS},{TOTALS}", "50,60,50,60 50,70,100,130 100,30,200,160", [200, 160]),
    ],
)
def test_a_last_hand_stays_a_hand(header, rows, totals):
    assert scorekeeper.score(sheet(header, rows))["totals"] == totals


def test_an_ordinary_last_hand_that_is_one_teams_sum_is_kept_with_a_warning():
    result = scorekeeper.score(sheet(POINTS, "60,70 -60,80 50,81 50,70"))
    assert (result["totals"], "Row 5 was read as a hand" in result["warnings"][0]) == ([100, 301], True)


@pytest.mark.parametrize(
    ("text", "row"),
    [
        (sheet(POINTS, "71,50 52,70 123,120 -60,81 63,201"), 4),
        (sheet(POINTS, "71,50 71,50 52,70 123,120"), 5),
        (sheet(POINTS, "71,50 52,70 133,120 -60,81 73,211 60,62 133,263"), 4),
        (sheet(TOTALS, "71,50 52,70 123,120 -60,81 63,201", numbered=True), 4),
        (sheet(POINTS, "71,50 52,70 -60,81 63,201 60,62"), 5),
        (
            sheet(f"Us bid,Us won,Them bid,Them won,{POINTS}", "7,8,5,5,71,50 5,6,7,7,51,70 ,,,,122,120 7,8,5,5,71,50"),
            4,
        ),
    ],
)
def test_totals_between_the_hands_are_not_added_as_hands(text, row):
    with pytest.raises(FormatError, match=f"Row {row}: .*total so far"):
        read_game(text)


@pytest.mark.parametrize(("header", "rows"), [(POINTS, RUNNING), (TOTALS, EACH), ("Us score,Them score", EACH)])
def test_figures_that_could_be_points_or_totals_are_refused_with_the_headings_that_settle_it(header, rows):
    with pytest.raises(FormatError, match=r'Row 3: .*points or the running total.*"Us hand points" or "Us running'):
        read_game(sheet(header, rows, numbered=True))


@pytest.mark.parametrize(("words", "totals"), [("hand points", [194, 170]), ("running total", [123, 120])])
def test_those_headings_are_never_doubted(words, totals):
    assert scorekeeper.score(sheet(f"Us {words},Them {words}", "71,50 123,120"))["totals"] == totals


def test_a_total_row_that_adds_up_running_totals_does_not_make_points_of_them():
    with pytest.raises(FormatError, match="points or the running total"):
        read_game(sheet(TOTALS, RUNNING, numbered=True) + "\nTotal,583,938")


def test_a_column_of_totals_shows_what_the_one_beside_it_holds():
    swapped = sheet(f"{POINTS},{TOTALS}", "71,50,71,50 122,120,51,70 42,172,-80,52")
    assert scorekeeper.score(swapped)["totals"] == [42, 172]


def test_no_heading_leads_to_a_wrong_total_and_an_answer_leads_to_the_right_one():
    asked = Counter()
    pads = [random_pad(seed) for seed in range(200)]
    for pad in pads:
        found = read_record_or_sheet(pad.text, {})
        if found.open_columns:
            asked[pad.heading] += 1
            answer = {f"kind{column.index}": "total" if pad.holds_totals else "points" for column in found.open_columns}
            found = read_record_or_sheet(pad.text, answer)
        assert list(score_game(found.reading().game).totals) == pad.totals, pad.text
    assert asked["plain"] == 0
    assert asked["right"] < sum(pad.heading == "right" for pad in pads) / 4


@pytest.mark.parametrize(
    ("header", "rows"), [(POINTS, EACH), (TOTALS, RUNNING), (POINTS, "151,70 -49,61 60,161 80,41")]
)
def test_figures_that_suit_their_heading_get_none(header, rows):
    assert ["no bags" in warning for warning in read_game(sheet(header, rows)).warnings] == [True]


@pytest.mark.parametrize("rows", [f"{RUNNING} , 61,60 123,110", "71,50 20,170 -30,290 , 61,60"])
def test_totals_that_start_afresh_after_an_empty_row_are_a_second_game(rows):
    with pytest.raises(FormatError, match=r"start over.*second game"):
        read_game(sheet("Us running total,Them running total", rows))


def test_totals_that_go_on_after_an_empty_row_are_one_game():
    assert scorekeeper.score(sheet(TOTALS, "71,50 123,120 , 63,201 123,263"))["totals"] == [123, 263]
