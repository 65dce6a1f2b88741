"""How a hand may end, from its count and the other bids, and so what each bid is worth."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from scorekeeper.coach.stakes import Taken
from scorekeeper.coach.view import SEATS
from scorekeeper.engine.cards import SPADES
from scorekeeper.engine.rules.bids import BLIND_NIL, NIL, WITH_PARTNER, Bid, Bids, nil_seats
from scorekeeper.engine.rules.passing import cards_traded
from scorekeeper.engine.rules.setting_types import BidRule

from .expected_tricks import CUSHION, WORTH_OF_A_PASSED_CARD, expected_spades, expected_tricks
from .holding import Holding, holdings_of
from .likely_bids import LikelyHand, with_likely_bids
from .nil_odds import chance_after_passing, kept_hand_chance, nil_chance, unchosen_nil_chance
from .passes import hard_pass
from .suggestion import BidContext

# The cushion that a partner who has yet to bid is trusted to leave.
_PARTNERS_CUSHION = 0.65
# The standard deviation of a team's tricks about their forecast, in a hand of 13.
_SPREAD = 1.1
_SPREAD_BESIDE_A_DASH = 1.4
_SPREAD_UNDER_A_BID_RULE = 1.5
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
        self._is_free = context.rules.bid_rule == BidRule.FREE
        self._is_suicide = context.rules.bid_rule == BidRule.SUICIDE
        self._spades = expected_spades(context)
        self.cards_from_a_nil = 0 if self._is_suicide else context.cards_traded(Bid("number", 1))
        """Those that add to the count. In Suicide the partner's cards are in the forecast already."""
        self.expected = expected_tricks(context, count + WORTH_OF_A_PASSED_CARD * self.cards_from_a_nil)
        """For each seat, if this one bids a number."""
        self.nil_chance = self._own_nil_chance(holdings)

    def _own_nil_chance(self, holdings: Mapping[str, Holding]) -> float:
        context = self._context
        deck = context.table.deck
        size = context.cards_traded(NIL)
        if not size and not self._is_suicide:
            partner = None if context.partner_is_nil else round(self.expected[context.partner] - CUSHION)
            return nil_chance(holdings, partner)
        passed = hard_pass(deck, context.cards, size, is_bidder=True)
        kept = holdings_of(deck, [card for card in context.cards if card not in passed])
        average_partner = (context.table.tricks - self._count) / (SEATS - 1)
        cover = average_partner if self._is_suicide else self.expected[context.partner]
        return kept_hand_chance(kept, size, cover - context.table.tricks / SEATS)

    @property
    def tricks_to_bid(self) -> float:
        """This seat's own, and those of a partner who left the bid to it."""
        seat = self._context.seat
        partner = self._context.partner
        return self.expected[seat] + (self.expected[partner] if self._context.partner_bid == WITH_PARTNER else 0)

    def prospect(self, bid: Bid) -> Prospect:
        context = self._context
        stakes = self._context.stakes
        bids = with_likely_bids(context, bid, lambda seat: LikelyHand(self.expected[seat], self._spades[seat]))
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
        if context.partner_bid is None and self._is_free:
            # Whatever the partner turns out to hold, its bid will follow.
            likely = max(1, round(self.expected[context.partner] - CUSHION))
            mean += min(1, likely + _PARTNERS_CUSHION - self.expected[context.partner])
        spread = self._spread * math.sqrt(context.table.tricks / 13)
        least = min(left, self._sure) if context.seat in ours else 0
        mean = min(left, max(least, mean))
        weights = [(math.exp(-(((tricks - mean) / spread) ** 2) / 2), tricks) for tricks in range(least, left + 1)]
        whole = math.fsum(weight for weight, _ in weights)
        return [(weight / whole, tricks) for weight, tricks in weights]

    @property
    def _spread(self) -> float:
        if not self._is_free:
            return _SPREAD_UNDER_A_BID_RULE
        return _SPREAD_BESIDE_A_DASH if self._context.partner_bid == WITH_PARTNER else _SPREAD

    def _nil_made(self, seat: int, bids: Bids) -> float:
        context = self._context
        if seat == context.seat:
            return max(0, 1 - _MORE_FAILURES * (1 - self.nil_chance)) if self._is_free else self.nil_chance
        return chance_after_passing(self._made_as_dealt(seat, bids), cards_traded(context.table, bids, seat))

    def _made_as_dealt(self, seat: int, bids: Bids) -> float:
        """For another seat's Nil, if it passed no cards."""
        context = self._context
        if self._is_suicide and context.bids[seat] is None:
            strength = self._count - context.table.tricks / SEATS if seat == context.partner else 0
            return unchosen_nil_chance(strength)
        usual = _BLIND_NIL_MADE if bids[seat] == BLIND_NIL else _NIL_MADE
        if seat != context.partner:
            return usual
        cover = 0 if bids[context.seat] == NIL else _COVER_OF_A_TRICK * self._count
        return min(_BEST_COVERED, _NIL_MADE_ALONE + cover) * usual / _NIL_MADE
