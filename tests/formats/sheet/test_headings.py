"""Columns and rows that say little: a team's name alone, a date, a title, one pair."""

import datetime

import pytest

import scorekeeper
from scorekeeper import FormatError
from scorekeeper.formats.reader import read_game
from tests.support.sheets import SIDE_BY_SIDE, with_columns

BY_TEAM = "Us bid,Us won,Them bid,Them won"
HAND = "7,8,5,5"


@pytest.mark.parametrize("headings", ["Us,Them", "Team 1,Team 2", "Ann+Cal,Ben+Dee", "Us score,Them score"])
@pytest.mark.parametrize("figures", [("71,50", "222,120", "142,182"), ("71,50", "151,70", "-80,62")])
def test_a_column_headed_by_a_team_holds_its_scores_and_is_audited(headings, figures):
    reading = read_game("Partners: Ann & Cal\n" + with_columns(SIDE_BY_SIDE, headings, *figures))
    assert (reading.game.table.labels, reading.audit.hand) == (("Ann & Cal", "Ben & Dee"), 3)


@pytest.mark.parametrize(
    "text",
    [
        f"Aces bid,Aces won,Kings bid,Kings won,Aces,Kings\n{HAND},71,60",
        "Teams: Aces, Kings\nA bid,A won,B bid,B won,C bid,C won,D bid,D won,Aces,Kings\n4,5,3,3,3,3,2,2,71,60",
        "Round,Ann,Cal,Us tricks,Us,Ben,Dee,Them tricks,Them\n1,4,3,8,71,3,2,5,60",
        "Hand,Aces hand,Aces total,Kings hand,Kings total\n1,71,71,50,60",
    ],
)
def test_a_team_heads_its_scores_in_other_layouts(text):
    assert "the sheet has 60" in read_game(text).audit.text


def test_a_column_headed_by_a_team_that_holds_no_figures_is_not_read():
    assert 'The column "Us" was not read.' in read_game(f"{BY_TEAM},Us,Them\n{HAND},happy,sad").warnings


@pytest.mark.parametrize(
    "text",
    [
        f"Date,{BY_TEAM}\n2020-05-01,{HAND}\n,{HAND}\n1 May 2020,{HAND}\nFinal score: 213-150",
        f"{BY_TEAM},Date\n{HAND},2020-05-01 19:30\n{HAND},2020-05-01 19:45",
        "Date,Team,Bid,Tricks\n2020-05-01,Us,7,8\n2020-05-01,Them,5,5",
        f"Date: 2020-05-01\nDate,{BY_TEAM}\n2020-05-01,{HAND}",
    ],
)
def test_one_date_in_a_column_is_the_games(text):
    reading = read_game(text)
    assert (reading.game.date, reading.warnings) == (datetime.date(2020, 5, 1), ())


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (f"Date,{BY_TEAM}\n03/04/2021,{HAND}", "not a clear date"),
        (f"Date: 2020-05-01\nDate,{BY_TEAM}\n2020-05-02,{HAND}", "differs from the Date row"),
        (f"Hand,Date,{BY_TEAM}\n1,2020-05-01,{HAND}\n2,2020-05-02,{HAND}", "read as one game"),
    ],
)
def test_a_date_that_cannot_be_kept_gets_a_warning(text, why):
    assert why in read_game(text).warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        f"Date,{BY_TEAM}\n2020-05-01,{HAND}\n2020-05-08,{HAND}",
        f"Date,{BY_TEAM}\n1/5/20,{HAND}\n8/5/20,{HAND}",
        "Date,Us score,Them score\n2020-01-05,512,340\n2020-02-09,288,503",
    ],
)
def test_dates_that_change_are_several_games(text):
    with pytest.raises(FormatError, match=r'Row 3: "Date" changes here.*second game'):
        read_game(text)


@pytest.mark.parametrize("game", [SIDE_BY_SIDE, "Players: A, B, C, D\nHand 1\nBids: 7 5\nTook: 8 5"])
@pytest.mark.parametrize(
    "title",
    [
        "Nil is 50 and we play to 300",
        "House rules: nil is 50; no bag penalty",
        "Lake house,,first to 300",
        "Friday (no bags)",
        "50 for a nil",
        "Nils are worth 50",
    ],
)
def test_talk_of_rules_is_never_taken_for_a_title(title, game):
    with pytest.raises(FormatError, match='of its own, like "Rule: nil = 50" or "Rule: target = 300"'):
        read_game(f"{title}\n{game}")


@pytest.mark.parametrize("row", ["Rules: nil is 50", "Title: Friday,we play to 300"])
def test_talk_of_rules_after_a_keyword_gets_the_same_cure(row):
    with pytest.raises(FormatError, match="Rule: nil = 50"):
        read_game(f"{row}\n{SIDE_BY_SIDE}")


@pytest.mark.parametrize("title", ["Thanksgiving 1998", "Boston 12 May", "Grandma rules", "We won 510 to 320"])
def test_a_title_that_is_not_kept_says_so(title):
    reading = read_game(f"{title}\n{BY_TEAM}\n{HAND}")
    assert (reading.game.title, "not kept" in reading.warnings[0], "Title: " in reading.warnings[0]) == ("", True, True)


@pytest.mark.parametrize("points", [171, -29, 271])
@pytest.mark.parametrize("below", ["\n{HAND},{points},50", "\n{HAND}\nFinal,,,,{points},50"])
def test_a_nil_that_bids_by_team_cannot_show_is_named_by_the_audit(points, below):
    text = read_game(f"{BY_TEAM},Us points,Them points" + below.format(HAND=HAND, points=points)).audit.text
    assert ("Nil that the sheet does not show" in text, "each player a bid" in text) == (True, True)


def test_no_nil_is_suspected_where_each_player_bid():
    assert "Nil" not in read_game(with_columns(SIDE_BY_SIDE, "Us,Them", "171,50", "322,120", "242,172")).audit.text


@pytest.mark.parametrize("header", [",Hand 1,Hand 2,Total", ",1,2,Total", "Round,1,2,Total"])
def test_hands_across_the_page_need_no_heading_for_the_teams(header):
    rows = "\nUs,71,51,122\nThem,50,70,120"
    assert read_game(header + rows) == read_game("Team,1,2,Total" + rows)


@pytest.mark.parametrize("row", ["Partners: Ann and Cal", "Teams: dee & ben", "Partners,Ann/Cal"])
def test_one_pair_settles_four_players(row):
    result = scorekeeper.score(f"{row}\n{SIDE_BY_SIDE}")
    assert (result["teams"], result["totals"], result["warnings"]) == (["Ann & Cal", "Ben & Dee"], [142, 172], [])
