import re

import pytest

from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.stats.story import highlights, result_line
from tests.support.records import PLAYERS, sheet_of
from tests.support.tables import random_log

EVEN = "7 6/7 6"
FIRST_TEAM_SET = "7 6/6 7"
SECOND_TEAM_SET = "7 6/8 5"
CALS_NIL = "4 3 nil 5/5 3 0 5"


def told(*hands, **options):
    return {each.title: each.text for each in highlights(sheet_of(*hands, **options))}


@pytest.mark.parametrize(
    ("hands", "options", "line"),
    [
        ([EVEN], {}, "Still playing"),
        ([EVEN], {"hands": 1}, "Ann & Cal win, 70 to 60"),
        ([FIRST_TEAM_SET], {"hands": 1}, "Ben & Dee win, 61 to −70"),
        ([EVEN], {"hands": 1, "header": f"{PLAYERS}\nTeams: Us, Them"}, "We win, 70 to 60"),
        (["5 6 6/5 7 5"], {"hands": 1, "teams": "solo", "header": "Players: Ann, Ben, Cal"}, "Ben wins with 61"),
        ([f"{EVEN}/Penalty: Ann, renege"], {"renege": "game"}, "Ben & Dee win"),
    ],
)
def test_the_result_gives_the_score_only_where_that_is_what_won(hands, options, line):
    assert result_line(sheet_of(*hands, **options)) == line


def test_a_comeback_is_told_with_the_hand_that_turned_it_and_the_nil():
    story = told(FIRST_TEAM_SET, CALS_NIL, SECOND_TEAM_SET, EVEN, hands=4)
    assert list(story.items())[:3] == [
        ("The comeback", "Down 131 going into hand 2"),
        ("Hand 3 turned it", "+71 to −60, and ahead for good"),
        ("Cal made Nil", "In hand 2"),
    ]
    assert story["2 sets"] == "Ann & Cal once, Ben & Dee once"


def test_a_lead_that_never_changed_is_no_comeback_even_after_a_misdeal():
    story = told("//Thrown in", EVEN, EVEN, EVEN, hands=3)
    assert list(story) == ["Led all the way", "Never set", "Biggest hand"]


def test_nothing_is_claimed_of_hands_that_nobody_recorded():
    from_paper = told(EVEN, EVEN, EVEN, hands=3, header=f"{PLAYERS}\nStart: 100 50")
    assert ("Led all the way" in from_paper, "Never set" in from_paper) == (False, False)
    assert "Never set" not in told(EVEN, "//Points: 70 60", EVEN, hands=3)


def test_a_nil_is_credited_to_whoever_sat_there():
    assert told(CALS_NIL, f"{CALS_NIL}/Sub: Cal, Eve")["2 Nils made"] == "Cal in hand 1 and Eve in hand 2"
    assert told(CALS_NIL, CALS_NIL, CALS_NIL)["3 Nils made"] == "All by Cal"


def test_ten_for_200_and_a_renege_are_told_and_a_teams_renege_names_no_one_player():
    story = told("10 3/10 3", f"{EVEN}/Penalty: Ben, team renege", ten_made=200)
    assert (story["10 for 200"], story["Caught reneging"]) == ("Ann & Cal, in hand 1", "Ben & Dee, in hand 2")


def test_a_boston_and_bags_are_told_in_the_tables_word():
    story = told("2 2/13 0", header=f"{PLAYERS}\nWords: books")
    assert (story["A Boston"], story["Bagged out"]) == ("Every book to Ann & Cal in hand 1", "−100 for Ann & Cal")


def test_the_comeback_and_the_turn_agree_with_the_running_totals():
    checked = 0
    for seed in range(150):
        sheet = score_game(random_log(seed).game)
        story = " ".join(f"{each.title} {each.text}" for each in highlights(sheet))
        if not sheet.outcome or sheet.outcome.winner is None:
            assert not re.search("comeback|turned it|last hand|all the way", story)
            continue
        leads = {}
        for row in sheet.rows:
            totals = list(row.before.totals)
            leads[row.number] = totals.pop(sheet.outcome.winner) - max(totals)
        if found := re.search(r"Down (\d+) going into hand (\d+)", story):
            assert -int(found[1]) == leads[int(found[2])] == min(leads.values())
            checked += 1
        if found := re.search(r"Hand (\d+) turned it", story):
            assert int(found[1]) == max(number for number, lead in leads.items() if lead <= 0)
            checked += 1
    assert checked > 10
