"""Shuffling and dealing."""

import random

from scorekeeper.engine.cards import Card
from scorekeeper.engine.rules.table import Table

Deal = tuple[tuple[Card, ...], ...]
"""Each seat's cards."""


def deal(shuffler: random.Random, table: Table, each: int | None = None) -> Deal:
    """A whole hand for every seat, unless `each` is given. Spare cards stay out."""
    cards = list(table.deck.cards) * table.deck.packs
    shuffler.shuffle(cards)
    each = each or table.tricks
    return tuple(tuple(cards[seat * each : (seat + 1) * each]) for seat in range(table.size))
