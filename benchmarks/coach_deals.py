"""Seeded deals and simulated hands, shared by the coach's benchmark and its fitting."""

import random
from collections.abc import Sequence

from scorekeeper.coach import Situation, suggest_bid
from scorekeeper.coach.position import FOUR_COACHES, Player, Position
from scorekeeper.coach.view import SEATS
from scorekeeper.engine.cards import Card
from scorekeeper.engine.rules.bids import NIL, Bid, Bids
from scorekeeper.engine.rules.table import Table
from tests.support import deals

Deal = tuple[tuple[Card, ...], ...]

# The two ranges are disjoint. Weights are fitted and rules of thumb are tried on TUNING seeds only;
# HELD_OUT seeds are for the published figures and nothing else.
TUNING = range(1_000_000)
HELD_OUT = range(1_000_000, 2_000_000)


def deal(table: Table, seed: int, hand: int = 0) -> Deal:
    return tuple(map(tuple, deals.deal(random.Random(f"{seed}/{hand}"), table)))


def bid_round(table: Table, hands: Deal, leader: int, totals: tuple[int, ...] = (), bags: tuple[int, ...] = ()) -> Bids:
    """The coach bids for each seat in turn, hearing the earlier bids."""
    bids: list[Bid | None] = [None] * SEATS
    for place in range(SEATS):
        seat = table.left_of(leader, place)
        suggestion = suggest_bid(table, hands[seat], Situation(seat, tuple(bids), totals, bags))
        bids[seat] = NIL if suggestion.is_nil else Bid("number", suggestion.bid)
    return tuple(bids)


def tricks_taken(
    table: Table,
    hands: Deal,
    leader: int,
    bids: Bids = (),
    bags: tuple[int, ...] = (),
    players: Sequence[Player] = FOUR_COACHES,
) -> tuple[int, ...]:
    return Position(table, hands, leader, bids=bids, bags=bags).played_out(players).taken(table)
