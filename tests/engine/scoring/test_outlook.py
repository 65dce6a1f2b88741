import pytest

from scorekeeper.engine.scoring.outlook import outlook
from tests.support.records import sheet_of


@pytest.mark.parametrize(
    ("hands", "total_bid", "needs"),
    [
        (["3 3 3 3"], "12 of 13 bid", ("500 to go", "500 to go")),
        (
            ["//Thrown in/Adjust: Ann, 438, x", "6 8"],
            "14 of 13 bid",
            ("Wins the game with 8 or more tricks", "500 to go"),
        ),
        (
            ["1 3/9 4/Adjust: Ann, 432, x", "6 7"],
            "13 of 13 bid",
            ("Wins the game with 6 to 7 tricks", "469 to go"),
        ),
        (
            ["//Thrown in/Adjust: Ben, 380, x", "3 nil 3 4"],
            "10 of 13 bid",
            ("500 to go", "Wins the game with 4 or more tricks and the Nil"),
        ),
    ],
)
def test_what_each_team_needs(hands, total_bid, needs):
    view = outlook(sheet_of(*hands))
    assert (view.total_bid, view.needs) == (total_bid, needs)


def test_a_lead_that_cannot_be_caught():
    view = outlook(sheet_of("//Thrown in/Adjust: Ann, 400, x", "6 7", hands=1))
    assert view.needs == ("Wins the game with any number of tricks", "")


def test_a_game_just_begun_is_not_said_to_hang_on_the_other_teams_nil():
    assert outlook(sheet_of("nil 6 5 bn")).needs == ("500 to go", "500 to go")
