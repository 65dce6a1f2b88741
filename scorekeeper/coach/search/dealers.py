"""Deals cards at random within exact limits on who may hold what."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from .bits import Cards, each

Shares = tuple[int, ...]
"""How many cards for each holder."""


class Dealer:
    """Deals cards to holders that each have room for so many, and may hold only some. Every such deal is as likely.

    Cards that the same holders may have form a group. Each group is shared out in turn, weighting a share by the number
    of deals that it leaves, so a deal never runs into a dead end.
    """

    def __init__(self, cards: Cards, room: Shares, allowed: Sequence[Cards]) -> None:
        groups: dict[tuple[bool, ...], list[Cards]] = {}
        for card in each(cards):
            groups.setdefault(tuple(bool(card & mask) for mask in allowed), []).append(card)
        # The freest group comes last, where it simply fills the room that is left.
        self._groups = sorted(groups.items(), key=lambda group: sum(group[0]))
        self._room = room
        self.allowed = allowed
        self._options: dict[tuple[int, Shares], tuple[list[Shares], list[int]]] = {}
        self.possible_deals = self._ways(0, room) if sum(room) == cards.bit_count() else 0
        self.can_deal = self.possible_deals > 0

    def deal(self, chance: Callable[[], float]) -> list[Cards]:
        hands = [0] * len(self._room)
        room = self._room
        for index, (_, cards) in enumerate(self._groups):
            options, ways = self._options[index, room]
            shares = options[_pick(ways, chance)]
            shuffled = sorted(cards, key=lambda _: chance())
            start = 0
            for holder, share in enumerate(shares):
                if share:
                    hands[holder] += sum(shuffled[start : start + share])
                    start += share
            room = _less(room, shares)
        return hands

    def _ways(self, index: int, room: Shares) -> int:
        """How many deals there are of the groups from `index` on."""
        if index == len(self._groups):
            return 1
        if (index, room) not in self._options:
            may_hold, cards = self._groups[index]
            options = list(_shares(len(cards), tuple(free * may for free, may in zip(room, may_hold, strict=True))))
            ways = (_arrangements(shares) * self._ways(index + 1, _less(room, shares)) for shares in options)
            self._options[index, room] = options, list(accumulate(ways))
        running = self._options[index, room][1]
        return running[-1] if running else 0


class SpadeDealer:
    """A dealer that also gives each holder a number of spades within its count. Every such deal is as likely.

    It picks a split of the spades, weighted by the deals that have it, and then deals spades and side suits apart.
    """

    def __init__(
        self, cards: Cards, room: Shares, allowed: Sequence[Cards], spades: Cards, counts: Sequence[range]
    ) -> None:
        self.allowed = allowed
        self._splits: list[tuple[Dealer, Dealer]] = []
        most = tuple(min(free, count[-1]) for free, count in zip(room, counts, strict=True))
        for shares in _shares((cards & spades).bit_count(), most):
            if all(share in count for share, count in zip(shares, counts, strict=True)):
                of_spades = Dealer(cards & spades, shares, allowed)
                of_the_rest = Dealer(cards & ~spades, _less(room, shares), allowed)
                self._splits.append((of_spades, of_the_rest))
        self._ways = list(accumulate(first.possible_deals * second.possible_deals for first, second in self._splits))
        self.can_deal = any(self._ways)

    def deal(self, chance: Callable[[], float]) -> list[Cards]:
        of_spades, of_the_rest = self._splits[_pick(self._ways, chance)]
        return list(map(int.__or__, of_spades.deal(chance), of_the_rest.deal(chance)))


def _pick(running_totals: Sequence[int], chance: Callable[[], float]) -> int:
    """A place in the list, each as likely as what it adds to the total."""
    return bisect_right(running_totals, running_totals[-1] * int(chance() * 2**30) >> 30)


def _less(room: Shares, shares: Shares) -> Shares:
    return tuple(map(int.__sub__, room, shares))


def _shares(cards: int, most: Shares) -> Iterator[Shares]:
    if not most:
        yield ()
        return
    for first in range(max(0, cards - sum(most[1:])), min(cards, most[0]) + 1):
        for rest in _shares(cards - first, most[1:]):
            yield first, *rest


def _arrangements(shares: Shares) -> int:
    return math.factorial(sum(shares)) // math.prod(map(math.factorial, shares))
