"""A deal, and a hand in progress with every seat's cards."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace

from scorekeeper.engine.cards import Card
from scorekeeper.engine.rules.table import Table

from .legal import legal_after
from .tricks import Play, Trick

Deal = tuple[tuple[Card, ...], ...]
"""Each seat's cards."""


def deal(shuffler: random.Random, table: Table, each: int | None = None) -> Deal:
    """A whole hand for every seat, unless `each` is given. Spare cards stay out."""
    cards = list(table.deck.cards) * table.deck.packs
    shuffler.shuffle(cards)
    each = each or table.tricks
    return tuple(tuple(cards[seat * each : (seat + 1) * each]) for seat in range(table.size))


@dataclass(frozen=True)
class Position:
    table: Table
    hands: Deal
    """What each seat still holds; empty where that is not known."""
    leader: int
    finished: tuple[Trick, ...] = ()
    trick: tuple[Card, ...] = ()

    @property
    def turn(self) -> int:
        return self.table.left_of(self.leader, len(self.trick))

    @property
    def is_over(self) -> bool:
        return len(self.finished) == self.table.tricks

    @property
    def legal(self) -> list[Card]:
        return legal_after(self.table, self.finished, self.hands[self.turn], self.trick)

    def after(self, card: Card) -> "Position":
        """The card stands even if it is not legal, as it does at a table."""
        seat = self.turn
        held = list(self.hands[self.turn])
        if card in held:
            held.remove(card)
        hands = (*self.hands[:seat], tuple(held), *self.hands[seat + 1 :])
        cards = (*self.trick, card)
        if len(cards) < self.table.size:
            return replace(self, hands=hands, trick=cards)
        done = Trick(self.leader, cards, number=len(self.finished) + 1, follows=True)
        return Position(self.table, hands, done.winner(self.table), (*self.finished, done))

    def played_out(self, choose: Callable[["Position"], Card]) -> Play:
        position = self
        while not position.is_over:
            position = position.after(choose(position))
        return Play(position.finished)
