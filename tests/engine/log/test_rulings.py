import pytest

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.log import changes
from scorekeeper.engine.scoring.game import Adjustment
from tests.support.records import game_of

LATE = Adjustment(0, -5, "late")


def with_rulings(number):
    return game_of("7 6/7 6" + "/Adjust: Ann, -5, late" * number)


def test_a_hand_takes_only_so_many_rulings_as_each_entry_stores_them_all():
    assert len(changes.add_ruling(with_rulings(49), 1, LATE).change.hand.rulings) == 50
    with pytest.raises(GameError, match="50 rulings"):
        changes.add_ruling(with_rulings(50), 1, LATE)


def test_a_hand_that_came_with_more_can_still_be_changed():
    assert len(changes.withdraw_ruling(with_rulings(80), 1, 0).change.hand.rulings) == 79
