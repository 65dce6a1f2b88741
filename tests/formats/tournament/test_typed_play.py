"""Typed records: the worked cases, and what Closed ends."""

import pytest

from scorekeeper.formats.errors import FormatError
from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.formats.tournament.view import event_view
from tests.support.events import record_of
from tests.support.records import cases

FIRST_ROUND = "Result: Aces, 350, Queens, 100", "Result: Kings, 350, Jacks, 200"


def view(stages, teams, *lines):
    reading = read_event(record_of(stages, teams, *lines))
    assert not reading.warnings
    return event_view(reading.under_way)


@pytest.mark.parametrize(("record", "expect"), cases("standings"))
def test_the_worked_cases(record, expect):
    result = event_view(read_event(record).under_way)
    for key, wanted in expect.items():
        if key == "standings":
            for row, wanted_row in zip(result[key], wanted, strict=True):
                assert wanted_row.items() <= row.items()
        else:
            assert result[key] == wanted


@pytest.mark.parametrize("stage", ["most wins", "swiss, 3 rounds", "round robin"])
@pytest.mark.parametrize("results", [FIRST_ROUND, FIRST_ROUND[:1]])
def test_closed_ends_a_stage_with_the_results_above_it(stage, results):
    result = view([stage], 4, *results, "Closed")
    assert (result["champion"], result["next"]) == ("Aces", [])


@pytest.mark.parametrize("more", [[], ["Withdrawn: Jacks"]])
def test_a_swiss_round_that_never_began_gives_no_bye_and_no_walkover(more):
    result = view(["swiss, 3 rounds"], 5, *FIRST_ROUND, *more, "Closed")
    assert {row["team"] for row in result["standings"] if row["wins"]} == {"Aces", "Kings", "Tens"}
    assert sum(row["wins"] for row in result["standings"]) == 3


@pytest.mark.parametrize("stage", ["most wins", "swiss, 3 rounds", "round robin"])
def test_a_match_that_is_spelt_out_is_still_waited_for(stage):
    lines = [*FIRST_ROUND, "Draw: round 2.3, Aces, Kings", "Closed"]
    waiting = view([stage], 4, *lines)
    assert (waiting["champion"], waiting["next"]) == (None, [["Aces", "Kings"]])
    assert view([stage], 4, *lines, "Result: Kings, 350, Aces, 0")["champion"] == "Kings"


@pytest.mark.parametrize("stage", ["most wins", "swiss, 1 round", "swiss, 2 rounds"])
def test_closed_leads_to_the_next_stage_and_never_ends_that_one(stage):
    assert view([stage, "round robin, top 2"], 4, *FIRST_ROUND, "Closed")["next"] == [["Aces", "Kings"]]


def test_each_stage_has_its_own_closed():
    lines = [*FIRST_ROUND, "Closed", "Result: Kings, 350, Aces, 0", "Closed"]
    assert view(["most wins", "most wins, top 2"], 4, *lines)["champion"] == "Kings"


def test_a_stage_closed_before_any_result_has_no_champion():
    assert view(["most wins"], 4, "Closed")["champion"] is None


@pytest.mark.parametrize(
    ("stage", "lines", "message"),
    [
        ("single elimination", ["Result: Aces, 350, Jacks, 0", "Closed"], "bracket cannot be ended early"),
        ("most wins", [*FIRST_ROUND, "Closed", "Closed"], "already been closed"),
        ("most wins", [*FIRST_ROUND, "Closed", "Result: Aces, 350, Jacks, 0"], "already over"),
        ("most wins", [FIRST_ROUND[0], FIRST_ROUND[0]], "not due to meet"),
        ("most wins", [*FIRST_ROUND, "Losers: far side"], "under the Seeds of a double elimination"),
        ("round robin", [*FIRST_ROUND, "Waiting: Aces"], "a stage of most wins"),
    ],
)
def test_a_line_that_cannot_be_is_named(stage, lines, message):
    with pytest.raises(FormatError, match=message) as error:
        read_event(record_of([stage], 4, *lines))
    assert error.value.line == 6 + len(lines)
