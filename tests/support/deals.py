"""Random legal play, and claims."""

import random
from collections.abc import Callable, Sequence

from scorekeeper.engine.cards import Card
from scorekeeper.engine.play.dealing import deal
from scorekeeper.engine.play.legal import first_leader
from scorekeeper.engine.play.position import Position
from scorekeeper.engine.play.tricks import Play, Shown, Trick
from scorekeeper.engine.rules.table import Table

Cheat = Callable[[int, int, Sequence[Card], Sequence[Card], Sequence[Card]], Card | None]
"""Given the trick's number, the seat, its cards, the trick so far and the legal cards."""


def claim_of(hands: Sequence[Sequence[Card]], leader: int, trick: tuple[Card, ...], broken: bool, claimer: int) -> Play:
    shows = tuple(Shown(seat, tuple(held)) for seat, held in enumerate(hands))
    return Play((Trick(leader, trick),) if trick else (), shows, claimer, leader, broken)


def random_play(rng: random.Random, table: Table, dealer: int, cheat: Cheat | None = None) -> Play:
    """A whole hand of legal cards, except where `cheat` returns one."""

    def choose(now: Position) -> Card:
        asked = (len(now.finished) + 1, now.turn, now.hands[now.turn], now.trick, now.legal)
        return (cheat(*asked) if cheat else None) or rng.choice(now.legal)

    hands = deal(rng, table)
    return Position(table, hands, first_leader(table, dealer, hands)).played_out(choose)
