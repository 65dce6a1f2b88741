"""Expert's bid, and what each bid is worth."""

import math
import random
import statistics
from collections.abc import Sequence
from itertools import islice

from scorekeeper.coach.bidding.expected_tricks import team_tricks
from scorekeeper.coach.bidding.forced_bid import forced_bid
from scorekeeper.coach.bidding.hard_bid import BidComparison, hard_bid
from scorekeeper.coach.bidding.likely_bids import LikelyHand, with_likely_bids
from scorekeeper.coach.bidding.suggestion import BidContext, Situation, Suggestion, suggestion_of
from scorekeeper.coach.stakes import HandResult, Taken
from scorekeeper.coach.view import SEATS, SeatView
from scorekeeper.engine.cards import Card
from scorekeeper.engine.rules.bids import WITH_PARTNER, Bid, Bids
from scorekeeper.engine.rules.passing import exchanges
from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.rules.table import Table

from .bits import HUNDREDTHS, Cards, layout_of, lowest
from .deals import Hands, sampled_deals
from .evidence import Evidence
from .passes import after_exchange
from .playout import Playout
from .race import race

_PLAYOUTS_FOR_A_BID = 600
_DEALS_FOR_VALUES = 160
_NUMBERS_PLAYED_OUT = 3
_HANDS_FOR_A_BLIND_BID = 200
# A bid that Hard puts this many points behind its own is not tried.
_HOPELESS = 30
# How much Hard's forecast counts beside the playouts, which are fewer than one would like.
_TRUST_IN_THE_FORECAST = 0.5
# As log-odds in hundredths. In Suicide a hand need only be safer than an unseen partner's.
_SAFE_ENOUGH_FOR_NIL = {BidRule.WHIZ: -100, BidRule.SUICIDE: -380}


def expert_bid(context: BidContext, cards: Sequence[Card]) -> Suggestion:
    weighing = BidComparison(context, cards)
    search = _BidSearch(context, cards)
    usual, about_total = context.best_of(weighing.worths)
    head_starts = {
        bid: _TRUST_IN_THE_FORECAST * worth
        for bid, worth in weighing.worths.items()
        if bid == usual or (worth > weighing.worths[usual] - _HOPELESS and not context.breaks_total(bid))
    }
    bid = race(head_starts, search.worth, search.deals, _PLAYOUTS_FOR_A_BID)
    if bid == usual:
        deciding = about_total or weighing.about_score(bid)
    else:
        deciding = [f"By rule of thumb this is a bid of {usual}, but {bid} did better when the coach played it out."]
    return suggestion_of(context, bid, weighing.reasons(bid, deciding))


def values_of_bids(context: BidContext, cards: Sequence[Card], also: Bid | None) -> dict[Bid, float]:
    """Only the likeliest numbers are played out. Any other is scored on the tricks of the nearest of them."""
    search = _BidSearch(context, cards)
    bids = dict.fromkeys(filter(None, (*context.legal_bids, also)))
    worths = {} if WITH_PARTNER in bids or forced_bid(context) else BidComparison(context, cards).worths
    likely = sorted((bid for bid in worths if bid.is_figure), key=worths.__getitem__)[-_NUMBERS_PLAYED_OUT:]
    plans = {
        bid: min(likely, key=lambda plan: abs(plan.tricks - bid.tricks)) if bid.is_figure and likely else bid
        for bid in bids
    }
    points: dict[Bid, list[float]] = {bid: [] for bid in bids}
    for deal in islice(search.deals, _DEALS_FOR_VALUES):
        taken = {plan: search.taken(search.all_bids(plan, deal), deal) for plan in dict.fromkeys(plans.values())}
        for bid, plan in plans.items():
            points[bid].append(context.stakes.points(search.all_bids(bid, deal), taken[plan]))
    return {bid: round(math.fsum(results) / len(results), 1) for bid, results in points.items()}


def cost_of_bidding_blind(table: Table, situation: Situation, bid: Bid) -> float:
    """In points, against looking and bidding as Hard, over any cards that the seat might have had.

    It is nothing if the gamble gave the better chance of winning the game.
    """
    dealer = random.Random(0)
    points = []
    worth = []
    for _ in range(_HANDS_FOR_A_BLIND_BID):
        cards = dealer.sample(table.deck.cards, table.tricks)
        context = BidContext(table, cards, situation)
        search = _BidSearch(context, cards)
        deal = next(search.deals)
        after_looking = forced_bid(context) or hard_bid(context, cards)
        seen = search.result(after_looking.as_bid, deal)
        blind = search.result(bid, deal)
        points.append(seen.points - blind.points)
        worth.append(seen.worth - blind.worth)
    return round(statistics.fmean(points), 1) if math.fsum(worth) > 0 else 0.0


class _BidSearch:
    def __init__(self, context: BidContext, cards: Sequence[Card]) -> None:
        self._context = context
        self._layout = layout_of(context.table.deck)
        self._view = SeatView(context.table, context.seat, tuple(cards), bids=context.bids)
        self._evidence = Evidence(self._view, self._layout)
        self._playouts: dict[Bids, Playout] = {}
        self._first_bidder = _first_bidder(context)
        self.deals = sampled_deals(self._view, self._layout, self._evidence)

    def worth(self, bid: Bid, deal: Hands) -> int:
        return round(self.result(bid, deal).worth)

    def result(self, bid: Bid, deal: Hands) -> HandResult:
        bids = self.all_bids(bid, deal)
        return self._context.stakes.weigh(bids, self.taken(bids, deal))

    def all_bids(self, bid: Bid, deal: Hands) -> Bids:
        return with_likely_bids(self._context, bid, lambda seat: self._likely_hand(deal[seat]))

    def _likely_hand(self, hand: Cards) -> LikelyHand:
        """A seat that has yet to bid goes by its count, and under a bid rule by how safe a Nil looks."""
        layout = self._layout
        rule = self._context.rules.bid_rule
        tricks = layout.count(hand) / HUNDREDTHS
        spades = (hand & layout.trumps).bit_count()
        if rule == BidRule.SUICIDE:
            tricks = team_tricks(self._context.table, tricks)
        wants_nil = rule in _SAFE_ENOUGH_FOR_NIL and layout.nil_safety(hand) >= _SAFE_ENOUGH_FOR_NIL[rule]
        return LikelyHand(tricks, spades, wants_nil)

    def taken(self, bids: Bids, deal: Hands) -> Taken:
        if bids not in self._playouts:
            self._playouts[bids] = Playout(self._view, bids, self._layout, self._evidence)
        for exchange in exchanges(self._context.table, bids):
            deal = after_exchange(self._layout, deal, exchange)
        club = lowest(sum(deal) & self._layout.clubs) if self._context.rules.first_lead == "lowest_club" else 0
        leader = next((seat for seat in range(SEATS) if deal[seat] & club), self._first_bidder)
        return self._playouts[bids].run(deal, leader, club)


def _first_bidder(context: BidContext) -> int:
    """Without a dealer, those who have bid are taken to have done so in turn."""
    if (dealer := context.situation.dealer) is not None:
        return (dealer + 1) % SEATS
    return (context.seat - sum(bid is not None for bid in context.bids)) % SEATS
