"""A bid that leaves nothing to weigh, which is the same at every level."""

from scorekeeper.engine.rules.bids import WITH_PARTNER, Bid
from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.words import count

from .suggestion import BidContext, Suggestion


def forced_bid(context: BidContext) -> Suggestion | None:
    """None where the seat has a choice."""
    rule = context.rules.bid_rule
    bid, *others = context.legal_bids
    if bid == WITH_PARTNER:
        reason = f"Your partner's {context.partner_bid} is the team's whole bid, so you add nothing to it."
        return Suggestion(0, False, (reason,), is_with_partner=True)
    if others:
        return None
    if rule.counts_spades:
        return Suggestion(bid.tricks, bid.is_nil, (_about_spades(context, bid),))
    if rule == BidRule.SUICIDE and bid.is_nil:
        return Suggestion(0, True, ("Your partner bid a number, so in Suicide you must bid Nil.",))
    return None


def _about_spades(context: BidContext, bid: Bid) -> str:
    spades = context.table.deck.spades_in(context.cards)
    if spades != bid.tricks:
        return f"You hold no spades, but these rules do not allow Nil beside your partner's bid, so bid {bid}."
    held = count(spades, "spade") if spades else "no spades"
    return f"The bid is your count of spades, and you hold {held}."
