"""The bids that are still to come, so that a bid can be scored as part of a whole hand."""

from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.coach.view import SEATS, partner_of
from scorekeeper.engine.rules.bid_rules import implied_bid
from scorekeeper.engine.rules.bids import NIL, WITH_PARTNER, Bid, Bids
from scorekeeper.engine.rules.setting_types import BidRule

from .expected_tricks import CUSHION
from .suggestion import BidContext


class LikelyHand(NamedTuple):
    """What is supposed of a seat that has yet to bid."""

    tricks: float
    """If it bids a number."""
    spades: float
    wants_nil: bool = False


def with_likely_bids(context: BidContext, bid: Bid, hand_of: Callable[[int], LikelyHand]) -> Bids:
    """Every seat's bid. In Suicide those still to come are made in turn, as the first of a pair has the choice."""
    bids = list(context.bids_with(bid))
    is_suicide = context.rules.bid_rule == BidRule.SUICIDE
    for seat in context.table.in_turn_after(context.seat) if is_suicide else range(SEATS):
        if bids[seat] is None:
            bids[seat] = _likely_bid(context, tuple(bids), seat, hand_of(seat))
    return tuple(bids)


def _likely_bid(context: BidContext, bids: Bids, seat: int, hand: LikelyHand) -> Bid:
    rules = context.rules
    partners = bids[partner_of(seat)]
    if rules.bid_rule.counts_spades:
        spades = round(hand.spades)
        is_nil = not spades or (hand.wants_nil and rules.bid_rule == BidRule.WHIZ)
        return NIL if is_nil and rules.nil is not None else Bid("number", spades)
    if rules.bid_rule == BidRule.SUICIDE:
        if implied_bid(context.table, bids, seat) or (hand.wants_nil and partners is None):
            return NIL
        return Bid("number", max(1, rules.board, round(hand.tricks - 2 * CUSHION)))
    if partners and partners.kind == "blind":
        return WITH_PARTNER
    has_board = partners and not (partners.is_nil and rules.nil_waives_board)
    least = rules.board - partners.tricks if partners and has_board else 0
    return Bid("number", max(1, least, round(hand.tricks - CUSHION)))
