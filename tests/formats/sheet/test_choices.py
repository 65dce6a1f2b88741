"""What the user says of a sheet's columns and partners, and the id that does not change with it."""

import pytest

from scorekeeper import FormatError
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.formats.reader import read_game, read_record_or_sheet
from tests.support.sheets import SIDE_BY_SIDE, typed_in, with_columns, workbook

ANN_AND_CAL = "Ann & Cal against Ben & Dee"


def read(text, **choices):
    return read_record_or_sheet(text, choices).reading()


def totals(text, **choices):
    return score_game(read(text, **choices).game).totals


def test_chosen_partners_are_seated_opposite_each_other_with_no_warning():
    reading = read(SIDE_BY_SIDE, partners=ANN_AND_CAL)
    assert (reading.game.table.players, reading.warnings) == (("Ann", "Ben", "Cal", "Dee"), ())
    assert totals(SIDE_BY_SIDE, partners=ANN_AND_CAL) == (142, 172)


def test_giving_one_column_to_a_team_leaves_the_other_to_the_other_team():
    text = with_columns(SIDE_BY_SIDE, "Them total,Us total", "50,71", "120,222", "172,142")
    assert "each other's columns" in read(text, partners=ANN_AND_CAL).audit.text
    assert read(text, partners=ANN_AND_CAL, whose9="team:1").audit.hand is None


def test_a_heading_that_was_not_understood_can_be_given_a_kind_and_a_player():
    text = SIDE_BY_SIDE.replace("Cal tricks", "C. trix")
    with pytest.raises(FormatError, match="no tricks column for Cal"):
        read(text)
    assert totals(text, kind4="tricks", whose4="player:Cal") == totals(SIDE_BY_SIDE)


def test_an_ignored_column_is_neither_read_nor_mentioned():
    text = with_columns(SIDE_BY_SIDE, "Ann & Cal total,Ben & Dee total", "x,1", "y,2", "z,3")
    reading = read(text, kind9="ignored", kind10="ignored")
    assert (reading.audit, reading.warnings) == (None, ())


@pytest.mark.parametrize(("last", "expected"), [("hand", (244, 240)), ("final", (122, 120))])
def test_a_last_row_that_adds_up_the_others_is_what_the_user_says(last, expected):
    assert totals("Us hand,Them hand\n71,50\n51,70\n122,120", last=last) == expected


def test_choices_that_mean_nothing_are_passed_over():
    junk = {"partners": "Al & Bo", "kind0": "bid", "kind1": "date", "kind99": "bid", "whose1": "team:7", "last": "x"}
    assert read(SIDE_BY_SIDE, **junk) == read(SIDE_BY_SIDE)


def test_a_sheet_has_one_id_however_it_is_saved_or_read():
    text = "Title: Friday, late\n" + SIDE_BY_SIDE.replace("Dee", "Muñoz")
    copies = [
        text.replace("\n", "\r\n").encode("utf-16"),
        text.replace("\n", ",,\n\n").encode("cp1252"),
        "sep=;\n" + text.replace(",", ";").replace("Friday;", "Friday,").replace(";5;", ";5.0;"),
        workbook(Game=typed_in(text)),
    ]
    ids = {read_game(copy).game.id for copy in copies} | {read(text, partners="each playing alone").game.id}
    assert ids == {read_game(text).game.id}
    assert read_game(text.replace("nil,0,5", "nil,0,4")).game.id not in ids
