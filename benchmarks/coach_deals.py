"""Seeded deals and simulated hands, shared by the coach's benchmark and its fitting."""

import random

from scorekeeper.coach.playing.player import play_rest
from scorekeeper.engine.play import dealing
from scorekeeper.engine.play.dealing import Deal
from scorekeeper.engine.play.position import Position
from scorekeeper.engine.rules.bids import Bids
from scorekeeper.engine.rules.table import Table

# The two ranges are disjoint. Weights are fitted and rules of thumb are tried on TUNING seeds only;
# HELD_OUT seeds are for the published figures and nothing else.
TUNING = range(1_000_000)
HELD_OUT = range(1_000_000, 2_000_000)


def deal(table: Table, seed: int, hand: int = 0) -> Deal:
    return dealing.deal(random.Random(f"{seed}/{hand}"), table)


def tricks_taken(table: Table, hands: Deal, leader: int, bids: Bids = ()) -> tuple[int, ...]:
    return play_rest(Position(table, hands, leader), bids).taken(table)
