"""Random deals of the unseen cards that fit what a seat has seen."""

import math
import random
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, count

from scorekeeper.coach.bidding.forecast import tricks_promised
from scorekeeper.coach.view import SEATS, SeatView
from scorekeeper.engine.rules.bids import NIL

from .bits import HUNDREDTHS, BitDeck, Cards, each
from .evidence import Evidence

Shares = tuple[int, ...]
"""How many cards for each holder."""
Hands = list[Cards]
"""Each seat's cards."""

# One deal in this many allows for a player with other habits.
_ODD_DEAL = 6
# Of this many deals, the one that suits the bids best is kept.
_TRIES = 4
_CLOSE_ENOUGH = 70**2
_MOST_FOR_NIL = 120
# Nine in ten of the hands on which Hard bids Nil are at least this safe, against about one hand in 25 of the others.
_SAFE_ENOUGH_FOR_NIL = 0
_MOST_SWAPS_TRIED = 30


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
        self.can_deal = sum(room) == cards.bit_count() and self._ways(0, room) > 0

    def deal(self, chance: Callable[[], float]) -> list[Cards]:
        hands = [0] * len(self._room)
        room = self._room
        for index, (_, cards) in enumerate(self._groups):
            options, ways = self._options[index, room]
            shares = options[bisect_right(ways, ways[-1] * int(chance() * 2**30) >> 30)]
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


def sampled_deals(view: SeatView, layout: BitDeck, evidence: Evidence) -> Iterator[Hands]:
    """The same view gives the same deals, in any process."""
    held = layout.cards(view.held)
    chance = random.Random(f"{view.seat} {held} {evidence.played}").random
    lawful = _dealer(view, layout, evidence, evidence.cannot_hold)
    if not lawful.can_deal:
        # Somebody has reneged.
        lawful = _dealer(view, layout, evidence, [0] * SEATS)
    usual = _dealer(view, layout, evidence, list(map(int.__or__, evidence.cannot_hold, evidence.would_not_hold)))
    promises = _promises(view)
    nils = [seat for seat, bid in enumerate(view.bids) if bid == NIL and seat != view.seat and not evidence.taken[seat]]
    for number in count(1):
        dealer = usual if usual.can_deal and number % _ODD_DEAL else lawful
        tried = []
        for _ in range(_TRIES):
            hands = dealer.deal(chance)[:SEATS]
            tried.append((_misfit(layout, hands, evidence.played, promises), hands))
            if tried[-1][0] <= _CLOSE_ENOUGH:
                break
        hands = min(tried)[1]
        if dealer is usual:
            others = [seat for seat in range(SEATS) if hands[seat] and seat not in nils]
            for seat in nils:
                _make_nil_likely(layout, hands, seat, others, evidence.played[seat], dealer, chance)
        hands[view.seat] = held
        yield hands


def _make_nil_likely(
    layout: BitDeck,
    hands: Hands,
    seat: int,
    others: list[int],
    played: Cards,
    dealer: Dealer,
    chance: Callable[[], float],
) -> None:
    """Swaps cards between `seat` and `others` until its hand is one that a player would bid Nil on.

    Such hands are too rare to find by dealing again. A Nil that is dealt an ordinary hand fails half the time however
    it is covered, and that luck hides what a cover is worth.
    """
    safety = layout.nil_safety(hands[seat] | played)
    own = each(hands[seat])
    theirs = [(other, card) for other in others for card in each(hands[other] & dealer.allowed[seat])]
    for _ in range(_MOST_SWAPS_TRIED):
        if safety >= _SAFE_ENOUGH_FOR_NIL or not own or not theirs:
            return
        given = own[int(chance() * len(own))]
        other, taken = theirs[int(chance() * len(theirs))]
        swapped = given | taken
        new_safety = layout.nil_safety(hands[seat] ^ swapped | played)
        if new_safety > safety and given & dealer.allowed[other]:
            safety = new_safety
            hands[seat] ^= swapped
            hands[other] ^= swapped
            own.remove(given)
            theirs.remove((other, taken))


def _dealer(view: SeatView, layout: BitDeck, evidence: Evidence, lacks: Sequence[Cards]) -> Dealer:
    """Its holders are the seats, of which the view's own gets nothing, and then the cards that stay out."""
    table = view.table
    unseen = layout.all & ~layout.cards(view.held) & ~sum(evidence.played)
    room = [table.tricks - cards.bit_count() for cards in evidence.played]
    room[view.seat] = 0
    room.append(unseen.bit_count() - sum(room))
    return Dealer(unseen, tuple(room), [~cards if free else 0 for cards, free in zip((*lacks, 0), room, strict=True)])


def _promises(view: SeatView) -> list[tuple[int, int, int]]:
    """Each other seat that has bid, with the least and the most count that fits."""
    promises = []
    for seat, bid in enumerate(view.bids):
        if seat != view.seat and (tricks := tricks_promised(view.bids, seat)) is not None:
            middle = round(HUNDREDTHS * tricks)
            promises.append((seat, 0, _MOST_FOR_NIL) if bid == NIL else (seat, middle, middle))
    return promises


def _misfit(layout: BitDeck, hands: Hands, played: Sequence[Cards], promises: list[tuple[int, int, int]]) -> int:
    misfit = 0
    for seat, least, most in promises:
        counted = layout.count(hands[seat] | played[seat])
        misfit += max(0, least - counted, counted - most) ** 2
    return misfit
