"""A hand in progress. It holds every seat's cards, and shows a player only its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from scorekeeper.engine.cards import Card
from scorekeeper.engine.play.tricks import Play, Trick
from scorekeeper.engine.rules.bids import Bids
from scorekeeper.engine.rules.table import Table

from .playing.player import choose_card
from .view import SEATS, Choice, SeatView

Player = Callable[[SeatView], Choice]
FOUR_COACHES = (choose_card,) * SEATS


@dataclass(frozen=True)
class Position:
    table: Table
    hands: tuple[tuple[Card, ...], ...]
    """What each seat still holds; empty where that is not known."""
    leader: int
    finished: tuple[Trick, ...] = ()
    trick: tuple[Card, ...] = ()
    bids: Bids = ()
    bags: tuple[int, ...] = ()

    @property
    def turn(self) -> int:
        return self.table.left_of(self.leader, len(self.trick))

    @property
    def is_over(self) -> bool:
        return len(self.finished) == self.table.tricks

    def view(self) -> SeatView:
        seat = self.turn
        return SeatView(self.table, seat, self.hands[seat], self.finished, self.trick, self.bids, self.bags)

    def after(self, card: Card) -> "Position":
        hands = list(self.hands)
        hands[self.turn] = tuple(held for held in hands[self.turn] if held != card)
        cards = (*self.trick, card)
        if len(cards) < SEATS:
            return replace(self, hands=tuple(hands), trick=cards)
        done = Trick(self.leader, cards, number=len(self.finished) + 1, follows=True)
        leader = done.winner(self.table)
        return replace(self, hands=tuple(hands), leader=leader, finished=(*self.finished, done), trick=())

    def played_out(self, players: Sequence[Player] = FOUR_COACHES) -> Play:
        position = self
        while not position.is_over:
            position = position.after(players[position.turn](position.view()).card)
        return Play(position.finished)
