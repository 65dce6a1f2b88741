"""The scorecard fills its page, whatever the game."""

import datetime

import pytest

from scorekeeper.printing import documents
from scorekeeper.stats.night import night_of
from tests.support.paper import print_out
from tests.support.records import sheet_of
from tests.support.tables import NAMES

HANDS = {
    2: ("6 6/7 6", "8 4/6 7"),
    3: ("5 5 nil/9 8 0", "6 6 5/5 6 6"),
    4: ("4 3 nil 5/5 3 0 5", "4 3 3 3/3 3 3 4"),
    5: ("2 2 2 nil 3/2 3 2 0 3", "3 2 2 1 2/2 2 2 2 2"),
    6: ("1 2 1 nil 2 1/1 3 1 0 2 1", "2 1 2 1 1 1/1 1 2 2 1 1"),
}
LONG = " Featherstone-Haugh"


def game(hands, players=4, teams="pairs", surname="", *, is_over=True):
    header = "Players: " + ", ".join(name + surname for name in NAMES[:players])
    played = [HANDS[players][number % 2] for number in range(hands)]
    return sheet_of(*played, header=header, teams=teams, target="off", floor="off", hands=hands if is_over else 40)


@pytest.mark.parametrize(
    ("paper", "sheet"),
    [
        pytest.param("a4", game(0, is_over=False), id="not begun"),
        pytest.param("letter", game(2, is_over=False), id="in play"),
        pytest.param("a4", game(1, 2, "solo"), id="one hand"),
        pytest.param("a4", game(3), id="three hands"),
        pytest.param("letter", game(5, surname=LONG), id="five hands"),
        pytest.param("letter", game(12, 3, "solo"), id="three alone"),
        pytest.param("letter", game(12, 6, "trios", LONG), id="trios"),
        pytest.param("a4", game(13, 4, "solo"), id="four alone"),
        pytest.param("letter", game(18, 6, surname=LONG), id="three pairs"),
        pytest.param("a4", game(19, 5, "solo"), id="five alone"),
        pytest.param("letter", game(26), id="26 hands"),
        pytest.param("letter", game(26, 6, "solo", LONG), id="the fullest"),
    ],
)
def test_it_fills_one_page_in_type_that_can_be_read_and_with_little_ink(paper, sheet):
    (page,) = print_out(documents.scorecard(sheet), paper)
    assert page.widest_gap < (20 if sheet.standing.hands_scored else 40)
    assert page.smallest_type >= 7
    assert page.ink < 0.1


def test_it_tells_the_result_and_the_story():
    hands = ("4 3 3 3/3 3 3 4", "5 3 nil 4/5 4 0 4", "4 3 3 3/4 3 3 3")
    (page,) = print_out(documents.scorecard(sheet_of(*hands, hands=3)))
    for part in ("Ben & Dee win, 192 to 150", "Cal made Nil", "−70 set"):
        assert part in page.text


def test_each_scorecard_of_a_night_has_a_page_of_its_own():
    sheets = [game(3), game(26), game(1, is_over=False)]
    _, *cards = print_out(documents.game_night(datetime.date(2026, 12, 18), night_of([]), [], sheets, []))
    assert [page.widest_gap < 20 for page in cards] == [True, True, True]


def test_a_nights_scorecard_that_is_too_long_for_its_page_loses_nothing():
    sheet = sheet_of(*[f"7 6/7 6/Note: {'so it went ' * 25}"] * 26, target="off", floor="off")
    _, *cards = print_out(documents.game_night(datetime.date(2026, 12, 18), night_of([]), [], [sheet], []))
    text = " ".join(page.text for page in cards)
    assert (len(cards), text.count("so it went"), text.count("+70 ")) == (2, 26 * 25, 27)
