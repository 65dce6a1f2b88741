"""A game that was corrected on one device while it changed on another."""

from dataclasses import replace

import pytest

from scorekeeper.engine.entry import changes
from scorekeeper.engine.scoring.game import Sub
from tests.store.merging.devices import settle
from tests.support.records import game_of

A, B, C, D = "7 6/7 6", "5 6/6 7", "4 8/4 9", "3 3/8 5"


@pytest.fixture
def game(here, there):
    game_id = there.play(there.start(), A, B, A)
    here.take(there)
    return game_id


def correct(device, number, text, **more):
    (stored,) = device.stored()
    hand = replace(game_of(text).hands[0], **more)
    device.enter(stored.id, lambda stored: changes.correct_hand(stored.game, number, hand))


def holds(device, *hands):
    return [stored.game.hands for stored in device.stored()] == [game_of(*hands).hands]


@pytest.mark.parametrize("last", ["here", "there"])
def test_corrections_to_two_hands_are_both_kept_without_a_question(here, there, game, last):
    for correction in [(here, 1, C), (there, 3, D)][:: 1 if last == "there" else -1]:
        correct(*correction)
    assert (here.take(there).differences, holds(here, C, B, D)) == ([], True)
    for one, other in ((here, there), (there, here), (here, there)):
        assert one.take(other).differences == []
    settle(here, there)
    assert holds(there, C, B, D)


def test_two_devices_that_merge_at_once_end_up_with_one_log(here, there, game):
    correct(here, 1, C), correct(there, 3, D)
    mine, theirs = here.file(), there.file()
    here.shelf.merge_file(theirs), there.shelf.merge_file(mine)
    assert holds(here, C, B, D)
    assert here.stored()[0].stamps == there.stored()[0].stamps


@pytest.mark.parametrize(("keep", "hands"), [(False, (C, B, A, D)), (True, (C, B, A))])
def test_a_correction_outlasts_play_that_went_on_elsewhere(here, there, game, keep, hands):
    there.play(game, D), correct(here, 1, C)
    here.players.rename("ann", "Anne")
    (difference,) = here.shelf.merge_file(there.file(), {game: keep}).differences
    assert holds(here, *hands)
    assert (difference.here.own_lines[1:], difference.corrections[0][:17]) == ([], "Hand 1 corrected:")


@pytest.mark.parametrize(("keep", "first"), [(True, C), (False, D)])
def test_only_a_hand_that_both_corrected_is_up_to_the_choice(here, there, game, keep, first):
    correct(here, 1, C), correct(here, 2, C), correct(there, 1, D), correct(there, 3, D)
    (difference,) = here.shelf.merge_file(there.file(), {game: keep}).differences
    assert holds(here, first, C, D)
    assert [line[:6] for side in (difference.here, difference.there) for line in side.own_lines] == ["Hand 1"] * 2


def test_a_carried_correction_that_is_undone_stays_undone(here, there, game):
    correct(there, 3, D), correct(here, 1, C)
    here.take(there), here.undo(game)
    settle(here, there)
    assert (holds(here, C, B, A), holds(there, C, B, A)) == (True, True)


@pytest.mark.parametrize("keep", [False, True])
@pytest.mark.parametrize(
    ("upset", "hands"),
    [
        (lambda device, game: device.enter(game, lambda now: changes.remove_hand(now.game, 1, was_dealt=False)), 2),
        (lambda device, game: (device.undo(game), device.undo(game), device.play(game, D, D)), 3),
        (lambda device, game: device.set_up(game, table=game_of(nil=50).table), 3),
    ],
    ids=["a hand removed", "undone past it", "other rules"],
)
def test_nothing_is_carried_once_a_hand_may_mean_something_else(here, there, game, upset, hands, keep):
    correct(here, 2, C), upset(there, game), correct(there, 1, D)
    expected = (here if keep else there).stored()[0].game
    here.shelf.merge_file(there.file(), {game: keep})
    assert ([stored.game for stored in here.stored()], there.hands()) == ([expected], [hands])


def test_a_hand_that_seats_a_substitute_is_left_to_the_choice(here, there, game):
    correct(here, 2, C, subs=(Sub(0, "Eve"),)), there.play(game, D)
    here.take(there)
    assert holds(here, A, B, A, D)
