"""Dates and names as phones and spreadsheets write them."""

import datetime
import random

import pytest

from scorekeeper import FormatError, score
from scorekeeper.formats.reader import read_game
from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.store.summaries import PLAYER
from tests.support.records import PLAYERS, game_of, record

SHEET = "Hand,Us bid,Us tricks,Them bid,Them tricks\n1,7,8,5,5\n"


def in_a_record(date):
    return read_game(f"Date: {date}\n{PLAYERS}").game.date


def in_a_row(date):
    return read_game(f'Date,"{date}"\n{SHEET}').game.date


def in_a_column(date):
    headings, hand = SHEET.splitlines()
    return read_game(f'Date,{headings}\n"{date}",{hand}').game.date


def in_an_event(date):
    return read_event(f"Date: {date}\nStage: round robin\nTeam: Aces\nTeam: Kings").event.date


@pytest.mark.parametrize("read", [in_a_record, in_a_row, in_a_column, in_an_event])
@pytest.mark.parametrize(
    "date",
    [
        *("2026-12-18", "2026/12/18", "12/18/2026", "12/18/26", "12-18-26", "18.12.2026", "18.12.26", "18/12/2026"),
        *("18-Dec-26", "18Dec2026", "Dec. 18th, 2026", "Friday, December 18, 2026", "Fri 12/18/26", "20261218"),
        *("12/18/2026 19:30", "12/18/2026 7:30:00 PM", "2026-12-18T19:30:00Z", "December 18, 2026 at 7pm"),
    ],
)
def test_a_date_that_can_mean_one_day_is_read(read, date):
    assert read(date) == datetime.date(2026, 12, 18)


@pytest.mark.parametrize("read", [in_a_record, in_a_row, in_an_event])
@pytest.mark.parametrize(
    ("date", "cause"),
    [
        ("03/04/2026", "could be March 4, 2026 or April 3, 2026"),
        ("26-12-18", "could be December 26, 2018 or December 18, 2026"),
        ("12/18", "with its year"),
        ("13/18/2026", "with its year"),
        ("2/30/2026", "with its year"),
    ],
)
def test_any_other_date_is_refused_with_the_cause(read, date, cause):
    with pytest.raises(FormatError, match=cause):
        read(date)


def test_no_date_is_read_as_another_day():
    rng = random.Random(1)
    for _ in range(200):
        day = datetime.date(2000, 1, 1) + datetime.timedelta(rng.randrange(15_000))
        for written in (f"{day.month}/{day.day}/{day:%y}", f"{day:%d.%m.%Y}"):
            if day.day > 12 or day.day == day.month:
                assert in_a_record(written) == day
            else:
                with pytest.raises(FormatError, match="could be"):
                    in_a_record(written)


@pytest.mark.parametrize("apostrophe", "’‘ʼ`´′")
def test_every_apostrophe_names_the_same_player(apostrophe):
    header = f"Players: Ann, O'Neil, Cal, Dee\nDealer: O{apostrophe}Neil"
    assert game_of(header=header).dealer == 1


def test_a_sheets_headings_and_a_result_may_differ_in_their_apostrophes():
    sheet = "Hand,Jo's crew bid,Jo’s crew tricks,Them bid,Them tricks\n1,7,8,5,5\n"
    assert score(sheet)["totals"] == [71, 50]
    event = read_event("Stage: round robin\nTeam: Jo's\nTeam: Kings\nResult: Jo’s, 350, Kings, 200").event
    assert event.is_over


def test_the_statistics_have_one_player_for_both_apostrophes(store):
    for name in ("O'Neil", "O’Neil"):
        store.games.import_game(game_of("7 6/7 6", header=f"Players: Ann, Ben, Cal, {name}"))
    assert len(store.careers.ranking(PLAYER)) == 4


def test_an_old_record_whose_substitute_differs_by_an_apostrophe_still_opens():
    text = record("7 6/7 6", "7 6/7 6/Sub: O'Neil, O’Neil", header="Players: Ann, Ben, Cal, O'Neil")
    assert score(text)["totals"] == [140, 120]


def test_an_old_game_that_seats_both_spellings_still_opens(store):
    game = game_of("7 6/7 6", header="Players: De'Andre, De’Andre, Cal, Dee\nDealer: De’Andre")
    game_id, _ = store.games.import_game(game)
    assert store.games.load(game_id).game.dealer == 1
