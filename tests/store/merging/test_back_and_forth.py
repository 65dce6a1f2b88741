"""Two stores that play and merge at random. A title tells each game, and a note each hand."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from scorekeeper.engine.entry import changes
from scorekeeper.engine.errors import ScorekeeperError
from tests.store.merging.devices import settle
from tests.support.records import game_of

_AT_THE_TABLE = {"start": 2, "play": 9, "correct": 4, "undo": 2, "set up": 1, "next": 1}
_ACTIONS = _AT_THE_TABLE | {"rename": 2, "delete": 1, "record": 3, "merge": 4}


def titles(device, binned=False):
    return Counter(stored.game.title for stored in device.stored(binned))


def hands_of(games):
    return {hand.notes for game in games for hand in game.hands}


def every_copy(device):
    return [*device.stored(), *device.stored(binned=True)]


def merge_and_check(here, there, choices=None):
    live, known = titles(here), titles(here) + titles(here, binned=True)
    standing = hands_of(stored.game for side in (here, there) for stored in every_copy(side))
    plan = here.shelf.merge_file(there.file(), choices)
    assert all(update.after.sheet.game in [stored.game for stored in here.stored()] for update in plan.updates)
    assert standing <= hands_of(step.game for stored in every_copy(here) for step in stored.log.steps)
    assert titles(here) == live + Counter(titles(there).keys() - known.keys())
    assert not here.connections.rows(
        "SELECT 1 FROM games WHERE rematch_of NOT NULL AND NOT binned GROUP BY rematch_of HAVING count(*) > 1"
    )
    before = here.everything()
    assert (here.take(there).changes_anything, here.everything()) == (False, before)


def act(chance, here, there, step):
    (action,) = chance.choices([*_ACTIONS], [*_ACTIONS.values()])
    hand = f"{chance.choice(['7 6/7 6', '5 6/6 7'])}/Note: {step}"
    if action == "merge":
        choices = {stored.id: chance.random() < 0.5 for stored in there.stored() if chance.random() < 0.5}
        merge_and_check(here, there, choices)
    elif action == "start" or not here.stored():
        here.play(here.start(f"Game {step}"), hand)
    else:
        with suppress(ScorekeeperError):
            change(chance, action, here, there, step, hand)


def change(chance, action, here, there, step, hand):
    stored = chance.choice(here.stored())
    match action:
        case "play":
            here.play(stored.id, hand)
        case "correct":
            number = chance.randint(1, len(stored.game.hands))
            here.enter(stored.id, lambda now: changes.correct_hand(now.game, number, game_of(hand).hands[0]))
        case "undo" if len(stored.game.hands) > 1:
            here.undo(stored.id)
        case "set up":
            here.set_up(stored.id, dealer=chance.randrange(4))
        case "rename":
            here.players.rename(chance.choice(stored.game.everybody).lower(), f"Name{step}")
        case "delete":
            here.games.set_binned(stored.id, True)
        case "next" if not here.games.status(stored.id).rematch:
            here.set_up(next_id := here.rematch(stored.id), title=f"Game {step}")
            here.play(next_id, hand)
        # Importing a record of a game that is there already makes a double without any merge.
        case "record" if all(copy.game.title != stored.game.title for copy in every_copy(there)):
            there.take_record(here, stored.id)


@pytest.mark.parametrize("seed", range(25))
def test_no_hand_is_lost_no_game_counts_twice_and_it_settles(here, there, seed):
    chance = random.Random(seed)
    for step in range(70):
        act(chance, *chance.sample([here, there], 2), step)
    merge_and_check(here, there)
    merge_and_check(there, here)
    settle(here, there)
