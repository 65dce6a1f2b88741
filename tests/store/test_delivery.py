"""Two phones tap at random from the same page, and the second delivers late."""

import random

import pytest

from scorekeeper.engine.entry.merging import UNDO, Tap
from scorekeeper.store.delivery import deliver
from tests.support.tables import new_log, random_key


def random_taps(rng, log, name, count):
    taps = []
    for index in range(count):
        ask, key = random_key(rng, log.game)
        taps.append(Tap(f"{name}{index}", ask, UNDO if log.can_undo and rng.random() < 0.15 else key))
        log = log.add(taps[-1].entry(log))
    return taps, log


@pytest.mark.parametrize("choice", ["replace", "add"])
def test_whatever_is_chosen_happens_once_and_nothing_happens_unasked(store, choice):
    chosen = 0
    for seed in range(80):
        rng = random.Random(seed)
        game = store.games.create(new_log(rng).game, str(seed), "host")

        def send(base, taps, answer=("", -1), game=game):
            return deliver(store, game, base, taps, "host", answer)

        shared, start = random_taps(rng, store.games.load(game).log, "shared", rng.randrange(6))
        send(1, shared)
        theirs, their_log = random_taps(random.Random(seed), start, "theirs", rng.randint(1, 12))
        mine, my_log = random_taps(random.Random(seed + seed % 3), start, "mine", rng.randint(1, 12))
        send(start.version, theirs)

        receipt = send(start.version, mine)
        if receipt.clash is None:
            assert store.games.load(game).game in (their_log.game, my_log.game), seed
            continue
        assert store.games.load(game).version == their_log.version
        if choice in receipt.clash.choices:
            chosen += 1
            assert send(start.version, mine, (choice, their_log.version)).done == len(mine)
            merged = store.games.load(game).game
            assert send(start.version, mine, (choice, their_log.version)).done == len(mine)
            assert store.games.load(game).game == merged
            finished = tuple(hand for hand in their_log.game.hands if hand.is_finished)
            assert merged == my_log.game if choice == "replace" else merged.hands[: len(finished)] == finished, seed
    assert chosen > 0
