"""How a hand may end, from its count and the other bids, and so what each bid is worth."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from scorekeeper.coach.stakes import Taken
from scorekeeper.coach.view import SEATS, partner_of
from scorekeeper.engine.cards import SPADES
from scorekeeper.engine.rules.bids import BLIND_NIL, NIL, WITH_PARTNER, Bid, Bids, nil_seats

from .holding import Holding
from .nil_odds import nil_chance
from .suggestion import BidContext

CUSHION = 0.5
"""How many tricks more than its bid a hand is taken to be worth."""
# The cushion that a partner who has yet to bid is trusted to leave.
_PARTNERS_CUSHION = 0.65
# The standard deviation of a team's tricks about their forecast, in a hand of 13.
_SPREAD = 1.1
_SPREAD_BESIDE_A_DASH = 1.4
# A hand that has not bid is this many times as uncertain as one that has.
_DOUBT_WITHOUT_A_BID = 6
_NIL_MADE = 0.8
_BLIND_NIL_MADE = 0.4
# A partner's Nil with no cover at all, and what each trick of this hand's count adds.
_NIL_MADE_ALONE = 0.6
_COVER_OF_A_TRICK = 0.06
_BEST_COVERED = 0.92
# A Nil's odds come from a partner who never forgets to cover, and from opponents who attack by rule of thumb.
_MORE_FAILURES = 1.55
_NEGLIGIBLE = 0.003


@dataclass(frozen=True)
class Prospect:
    points: float
    worth: float
    made: float
    """The chance that the team makes its contract."""


class BidForecast:
    def __init__(self, context: BidContext, holdings: Mapping[str, Holding], count: float) -> None:
        self._context = context
        self._count = count
        self._sure = holdings[SPADES].sure_tricks
        self.expected = _expected_tricks(context, count)
        """For each seat, if this one bids a number."""
        partner = None if context.partner_is_nil else round(self.expected[context.partner] - CUSHION)
        self.nil_chance = nil_chance(holdings, partner)

    @property
    def tricks_to_bid(self) -> float:
        """This seat's own, and those of a partner who left the bid to it."""
        seat = self._context.seat
        partner = self._context.partner
        return self.expected[seat] + (self.expected[partner] if self._context.partner_bid == WITH_PARTNER else 0)

    def prospect(self, bid: Bid) -> Prospect:
        context = self._context
        stakes = self._context.stakes
        bids = with_likely_bids(context, bid, self.expected.__getitem__)
        points = worth = made = whole = 0.0
        for chance, taken in self._endings(bids):
            result = stakes.weigh(bids, taken)
            whole += chance
            points += chance * result.points
            worth += chance * result.worth
            made += 0 if result.is_set else chance
        # Rounding hides the last digits, in which one machine's `exp` may differ from another's.
        return Prospect(round(points / whole, 4), round(worth / whole, 4), round(made / whole, 4))

    def _endings(self, bids: Bids) -> Iterator[tuple[float, Taken]]:
        """A failed Nil is given one trick, and one seat of each team stands for the rest of the team's."""
        context = self._context
        nils = nil_seats(bids, range(SEATS))
        ours = [seat for seat in (context.seat, context.partner) if seat not in nils]
        theirs = [seat for seat in context.table.teams[1 - context.team] if seat not in nils]
        made = [self._nil_made(seat, bids) for seat in nils]
        for failures in product((0, 1), repeat=len(nils)):
            likelihood = math.prod(1 - odds if failed else odds for odds, failed in zip(made, failures, strict=True))
            left = max(0, context.table.tricks - sum(failures))
            for chance, tricks in self._our_tricks(bids, ours, theirs, left):
                if likelihood * chance < _NEGLIGIBLE:
                    continue
                taken = dict(zip(nils, failures, strict=True))
                taken |= dict.fromkeys(ours[:1], tricks) | dict.fromkeys(theirs[:1], left - tricks)
                yield likelihood * chance, tuple(taken.get(seat, 0) for seat in range(SEATS))

    def _our_tricks(self, bids: Bids, ours: list[int], theirs: list[int], left: int) -> list[tuple[float, int]]:
        """The chance of each share of `left` tricks for the seats `ours`, against the seats `theirs`."""
        context = self._context
        if not ours or not theirs:
            return [(1.0, left if ours else 0)]
        unclaimed = left - math.fsum(self.expected[seat] for seat in ours + theirs)
        mean = math.fsum(self.expected[seat] for seat in ours) + unclaimed * len(ours) / len(ours + theirs)
        if context.partner_bid is None:
            # Whatever the partner turns out to hold, its bid will follow.
            likely = max(1, round(self.expected[context.partner] - CUSHION))
            mean += min(1, likely + _PARTNERS_CUSHION - self.expected[context.partner])
        spread = _SPREAD_BESIDE_A_DASH if context.partner_bid == WITH_PARTNER else _SPREAD
        spread *= math.sqrt(context.table.tricks / 13)
        least = min(left, self._sure) if context.seat in ours else 0
        mean = min(left, max(least, mean))
        weights = [(math.exp(-(((tricks - mean) / spread) ** 2) / 2), tricks) for tricks in range(least, left + 1)]
        whole = math.fsum(weight for weight, _ in weights)
        return [(weight / whole, tricks) for weight, tricks in weights]

    def _nil_made(self, seat: int, bids: Bids) -> float:
        context = self._context
        if seat == context.seat:
            return max(0, 1 - _MORE_FAILURES * (1 - self.nil_chance))
        usual = _BLIND_NIL_MADE if bids[seat] == BLIND_NIL else _NIL_MADE
        if seat != context.partner:
            return usual
        cover = 0 if bids[context.seat] == NIL else _COVER_OF_A_TRICK * self._count
        return min(_BEST_COVERED, _NIL_MADE_ALONE + cover) * usual / _NIL_MADE


def tricks_promised(bids: Bids, seat: int) -> float | None:
    """What a seat's bid says its hand is worth. A blind bid says nothing, and a team's figure is shared."""
    bid = bids[seat]
    partners = bids[partner_of(seat)]
    if bid == WITH_PARTNER:
        return partners.tricks / 2 + CUSHION if partners and partners.kind == "number" else None
    if bid is None or bid.is_blind:
        return None
    return (bid.tricks / 2 if partners == WITH_PARTNER else bid.tricks) + CUSHION


def _expected_tricks(context: BidContext, count: float) -> list[float]:
    """Tricks that nobody claims, or that are claimed twice, go mostly to the hands of which least is known."""
    tricks = context.table.tricks
    nils = nil_seats(context.bids, range(SEATS))
    # The count already allows for average cards in the other hands.
    average = (tricks - count) / (SEATS - 1)
    claims = []
    doubts = []
    for seat in range(SEATS):
        claim = count if seat == context.seat else 0.0 if seat in nils else tricks_promised(context.bids, seat)
        claims.append(average if claim is None else claim)
        doubts.append(0 if seat in nils else _DOUBT_WITHOUT_A_BID if claim is None else 1)
    unclaimed = tricks - math.fsum(claims)
    return [max(0.0, claim + unclaimed * doubt / sum(doubts)) for claim, doubt in zip(claims, doubts, strict=True)]


def with_likely_bids(context: BidContext, bid: Bid, tricks_of: Callable[[int], float]) -> Bids:
    """Every seat's bid, where those still to come are numbers for hands worth `tricks_of` each seat."""
    bids = list(context.bids_with(bid))
    rules = context.rules
    for seat in range(SEATS):
        if bids[seat] is None:
            partners = bids[partner_of(seat)]
            has_board = partners and not (partners.is_nil and rules.nil_waives_board)
            least = rules.board - partners.tricks if partners and has_board else 0
            number = Bid("number", max(1, least, round(tricks_of(seat) - CUSHION)))
            bids[seat] = WITH_PARTNER if partners and partners.kind == "blind" else number
    return tuple(bids)
