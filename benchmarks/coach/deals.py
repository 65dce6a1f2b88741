"""Seeded deals and simulated hands, shared by the coach's benchmark and its fitting."""

import random
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from scorekeeper.coach.playing.player import play_rest
from scorekeeper.engine.play import position
from scorekeeper.engine.play.position import Deal, Position
from scorekeeper.engine.rules.bids import Bids
from scorekeeper.engine.rules.table import Table

# The two ranges are disjoint. Weights are fitted and rules of thumb are tried on TUNING seeds only;
# HELD_OUT seeds are for the published figures and nothing else.
TUNING = range(1_000_000)
HELD_OUT = range(1_000_000, 2_000_000)

T = TypeVar("T")


def deal(table: Table, seed: int, hand: int = 0) -> Deal:
    return position.deal(random.Random(f"{seed}/{hand}"), table)


def tricks_taken(table: Table, hands: Deal, leader: int, bids: Bids = ()) -> tuple[int, ...]:
    return play_rest(Position(table, hands, leader), bids).taken(table)


def on_every_core(work: Callable[[int], T], seeds: range) -> list[T]:
    with ProcessPoolExecutor() as pool:
        return list(pool.map(work, seeds, chunksize=1 + len(seeds) // 200))
