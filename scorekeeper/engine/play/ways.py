"""The ways in which one book can have been played.

A seat and a suit make one bit, so that "Cal played a heart" and "Cal failed to follow hearts" meet in one `&`.
"""

from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import NamedTuple

from scorekeeper.engine.cards import SUIT_NAMES
from scorekeeper.engine.rules.table import Table

from .books import Book, Fact, LedTo, Played
from .tricks import Trick

_SUIT_PLACES = {suit: place for place, suit in enumerate(SUIT_NAMES)}


def bit(seat: int, suit: str) -> int:
    return 1 << (seat * len(_SUIT_PLACES) + _SUIT_PLACES[suit])


def bits(seats: Iterable[int], suits: Iterable[str] = SUIT_NAMES) -> int:
    return sum({bit(seat, suit) for seat in seats for suit in suits})


class Way(NamedTuple):
    trick: Trick
    winner: int
    plays: int
    """The suit that each seat played."""
    fails: int
    """The suit led, for each seat that did not follow it."""
    meets: int
    """A bit for each of the facts that it bears out."""


def ways_of(table: Table, book: Book, leader: int, opens: bool, facts: Sequence[Fact]) -> list[Way]:
    suit = table.deck.suit
    concerned = [(1 << place, fact) for place, fact in enumerate(facts) if fact.card in book.cards]
    ways = []
    for cards in (book.cards,) if book.in_order else dict.fromkeys(permutations(book.cards)):
        trick = Trick(leader, cards, 1 if opens else None)
        led, plays, fails = trick.led(table), 0, 0
        for seat, card in trick.seats(table):
            plays |= bit(seat, suit[card])
            if suit[card] != led:
                fails |= bit(seat, led)
        meets = sum(flag for flag, fact in concerned if _holds(table, trick, fact))
        ways.append(Way(trick, trick.winner(table), plays, fails, meets))
    return ways


def _holds(table: Table, trick: Trick, fact: Fact) -> bool:
    match fact:
        case Played(card, seat):
            return (seat, card) in trick.seats(table)
        case LedTo(suit=suit):
            return trick.led(table) == suit
    return trick.cards[0] == fact.card
