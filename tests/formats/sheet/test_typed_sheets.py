"""What a typed sheet shows about partners, hands with only points, final scores and second games."""

import json

import pytest

import scorekeeper
from scorekeeper import FormatError
from scorekeeper.engine.scoring.game import LONGEST_NOTE
from scorekeeper.formats.audit import Audit
from scorekeeper.formats.reader import read_game
from tests.support import ROOT
from tests.support.records import game_of
from tests.support.sheets import SIDE_BY_SIDE, with_columns

CASES = [json.loads(line) for line in (ROOT / "tests/cases/sheets.jsonl").read_text("utf-8").split("\n") if line]
PLAYERS = "Ann bid,Ann tricks,Ben bid,Ben tricks,Cal bid,Cal tricks,Dee bid,Dee tricks"
TOTALS = f"{PLAYERS},Ann & Cal total,Ben & Dee total"
HAND, BLANK = "4,5,3,3,nil,0,5,5", "," * 7
TRICKS_BY_TEAM = "Ann,Cal,Us tricks,Us points,Ben,Dee,Them tricks,Them points\n"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_cases(case):
    if case.get("refused"):
        with pytest.raises(FormatError, match="second game"):
            scorekeeper.score(case["record"])
    else:
        result = scorekeeper.score(case["record"])
        assert {key: result[key] for key in case["expect"]} == case["expect"]
        assert result["warnings"] or not case.get("warns")


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{above}\n{SIDE_BY_SIDE}"
            for above in (
                "Teams,Ann & Cal,Ben & Dee",
                "Team 1,Ann,Cal\nTeam 2,Ben,Dee",
                "Us:,Ann & Cal,,Them:,Ben & Dee",
                "Friday: Ann and Cal vs Ben and Dee",
                "Aces: Ann & Cal\nKings: Ben & Dee",
            )
        ),
        SIDE_BY_SIDE + "Final: Ben & Dee 172, Ann & Cal 142",
        *(
            f"Partners: Ann & Cal\n{SIDE_BY_SIDE}{below}"
            for below in ("Final,142,172", "Final score: 172-142", "Winner: Ben & Dee")
        ),
    ],
)
def test_partners_come_from_what_the_sheet_shows(text):
    result = scorekeeper.score(text)
    assert (result["teams"], result["totals"]) == (["Ann & Cal", "Ben & Dee"], [142, 172])
    assert not any("partners" in warning or "differ" in warning for warning in result["warnings"])


@pytest.mark.parametrize("above", ["", "At Ann & Cal\n"])
def test_where_nothing_names_the_partners_the_columns_are_seats_with_a_warning(above):
    result = scorekeeper.score(above + with_columns(SIDE_BY_SIDE, "Us total,Them total", "71,50", "222,120", "142,172"))
    assert "read as Ann & Ben against Cal & Dee" in result["warnings"][0]
    assert (result["totals"], result["audit"]["hand"]) == ([272, 61], 2)


def test_a_players_row_that_the_layout_contradicts_stands_with_a_warning():
    result = scorekeeper.score(f"Players: Ann, Cal, Ben, Dee\n{TRICKS_BY_TEAM}4,3,8,71,3,2,5,50")
    assert "read as Ann & Ben against Cal & Dee" in result["warnings"][0]


def test_the_score_tells_how_a_nil_went_when_tricks_are_by_team():
    reading = read_game(TRICKS_BY_TEAM + "nil,7,8,171,3,2,5,50\nnil,7,8,-29,3,2,5,50")
    assert [hand.took for hand in reading.game.hands] == [(0, 5, 8, None), (1, 5, 7, None)]
    assert ["Hand 2's score shows a failed Nil" in warning for warning in reading.warnings] == [True]


@pytest.mark.parametrize(
    ("text", "points"),
    [
        (f"{TOTALS}\n{HAND},141,80\n{BLANK},200,150\n{HAND},341,230", [[141, 80], [59, 70], [141, 80]]),
        (f"{PLAYERS},Us score,Them score\n{HAND},141,80\n{HAND},141,80\n{BLANK},59,70", [[141, 80]] * 2 + [[59, 70]]),
        ("Round,Us,Them\n0,0,0\n1,71,50\n2,122,120\nFinal,122,120", [[71, 50], [51, 70]]),
        ("Round,Us,Them\n1,71,50\n2,51,(70)\nTotal,122,-20", [[71, 50], [51, -70]]),
        ("Round,Us points,Us bags,Them points,Them bags\n1,46,6,30,0\n2,45,5,40,0", [[46, 30], [45, 40]]),
    ],
)
def test_rows_with_only_a_score_are_hands(text, points):
    result = scorekeeper.score(text)
    assert [hand["points"] for hand in result["hands"]] == points


def test_the_audit_does_not_vouch_for_hands_that_it_cannot_check():
    assert "cannot check 1 hand" in read_game(f"{TOTALS}\n{HAND},141,80\n{BLANK},200,150").audit.text
    assert read_game(f"{TOTALS}\n{BLANK},141,80\n{BLANK},200,150").audit is None


@pytest.mark.parametrize(
    ("text", "hand", "why"),
    [
        (f"Hand,{TOTALS}\n1,{HAND},141,80\nFinal,{BLANK},114,80", 1, "look swapped"),
        (f"Hand,{TOTALS}\n1,{HAND}\n2,{HAND}\nTotal,{BLANK},141,160", 2, "hand 1 was left out"),
        (f"{TOTALS}\n{HAND}\nFinal score: 141 to 90", 1, "the sheet has 90 for Ben & Dee"),
        ("Hand,Team,Bid,Tricks,Score\n1,Us,7,8,71\n1,Them,5,5,50\nFinal,Us,,,81\nFinal,Them,,,50", 1, "81 for Us"),
        ("Us bid,Us won,Us points,Them bid,Them won,Them points\n7,8,71,5,5,50\n7,8,71,5,5,60", 2, "first differ"),
        ("Hand,Us points,Us total,Them points,Them total\n1,71,71,50,50\n2,51,132,70,120", 2, "132 for Us"),
    ],
)
def test_final_scores_and_points_are_audited_too(text, hand, why):
    audit = scorekeeper.score(text)["audit"]
    assert (audit["hand"], why in audit["text"]) == (hand, True), audit


def test_a_long_finding_still_fits_in_a_note():
    (note,) = Audit("x" * 900, 1, 0).noted_in(game_of("7 6/7 6")).hands[0].notes
    assert len(note) == LONGEST_NOTE


@pytest.mark.parametrize(
    ("text", "row", "cause"),
    [
        (f"Friday,,nil = 50\n{PLAYERS}\n{HAND}", 1, "line of its own"),
        (f"Friday night (bag limit = 5)\n{PLAYERS}\n{HAND}", 1, "row of its own"),
        (f"Friday,Target,300\n{PLAYERS}\n{HAND}", 1, "Rule: target = 300"),
        (f"{PLAYERS},Rule: nil = 50\n{HAND}", 1, "line of its own"),
        (f"Game 1\n{PLAYERS}\n{HAND}\nGame 2\n{HAND}", 4, "second game"),
        (f"Hand,{PLAYERS}\n1,{HAND}\n\nHand,{PLAYERS}\n1,{HAND}", 5, "second game"),
        (f"{PLAYERS}\n{HAND}\n{PLAYERS.replace('Ann', 'Eve')}\n{HAND}", 3, "second game"),
        (f"{TOTALS}\n{HAND},141,80\n{HAND},282,160\n{HAND},141,80", 4, "second game"),
        ("Game,Team,Bid,Tricks\n1,Us,7,8\n1,Them,5,5\n2,Us,7,8\n2,Them,5,5", 4, "second game"),
        ("Hand,Team,Bid,Tricks\n1,Us,7,8\n1,Them,5,5\n2,Us,7,8", 4, 'no row for "Them"'),
        ("Hand,Team,Bid,Tricks\n1,Us,4+nil,8\n1,Them,5,5", 2, "Nil belongs to one player"),
        ("Team" + ",Score" * 7 + "\nUs" + ",1" * 7 + "\nThem" + ",1" * 7, 1, "too many for one game"),
        ("Round,Us,Them\n1,71,50\n2,122,120", 3, "points or the running total"),
        (f"{TOTALS}\n{HAND},141,80\n{BLANK},200,", 3, "no score for Ben & Dee"),
        (TRICKS_BY_TEAM + "nil,7,8,,3,2,5,", 2, "Ann bid Nil"),
        (f"{PLAYERS}\n7,8,-,-,5,5,-,-", 2, "If these are not the partners"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_row_and_cause(text, row, cause):
    with pytest.raises(FormatError, match=f"Row {row}: .*{cause}"):
        read_game(text)
