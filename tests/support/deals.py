"""Random deals and legal play, for the benchmarks and the tests."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from scorekeeper.engine.cards import Card
from scorekeeper.engine.play.legal import legal_cards, spades_broken
from scorekeeper.engine.play.tricks import Play, Shown, Trick
from scorekeeper.engine.rules.table import Table

Cheat = Callable[[int, int, Sequence[Card], Sequence[Card], Sequence[Card]], Card | None]
"""Given the trick's number, the seat, its cards, the trick so far and the legal cards."""


def deal(rng: random.Random, table: Table, each: int | None = None) -> list[list[Card]]:
    cards = list(table.deck.cards) * table.deck.packs
    rng.shuffle(cards)
    each = each or table.tricks
    return [cards[seat * each : (seat + 1) * each] for seat in range(table.size)]


def claim_of(hands: Sequence[Sequence[Card]], leader: int, trick: tuple[Card, ...], broken: bool, claimer: int) -> Play:
    shows = tuple(Shown(seat, tuple(held)) for seat, held in enumerate(hands))
    return Play((Trick(leader, trick),) if trick else (), shows, claimer, leader, broken)


def random_play(rng: random.Random, table: Table, dealer: int, cheat: Cheat | None = None) -> Play:
    """A whole hand of legal cards, except where `cheat` returns one."""
    hands, tricks, leader = deal(rng, table), list[Trick](), table.left_of(dealer)
    for number in range(1, table.tricks + 1):
        trick = Trick(leader, (), number, True)
        broken = spades_broken(table, (done.cards for done in tricks))
        for place in range(table.size):
            seat = table.left_of(leader, place)
            legal = legal_cards(table, hands[seat], trick.cards, broken)
            card = (cheat(number, seat, hands[seat], trick.cards, legal) if cheat else None) or rng.choice(legal)
            hands[seat].remove(card)
            trick = replace(trick, cards=(*trick.cards, card))
        tricks.append(trick)
        leader = trick.winner(table)
    return Play(tuple(tricks))
