"""Easy and Medium bid by a count that can be done at the table, with no regard to the score."""

import math
from collections.abc import Mapping, Sequence

from scorekeeper.coach.view import SEATS
from scorekeeper.engine.cards import SPADES, Card, card_name
from scorekeeper.engine.rules.bids import NIL, WITH_PARTNER
from scorekeeper.engine.words import count, listing

from .holding import Holding, holdings_of
from .suggestion import BidContext, Suggestion, suggestion_of

_HIGH_CARDS = 3
_MOST_TRUMPS_FOR_NIL = 3
_TAKES_THE_NIL = "In Suicide you or your partner must bid Nil, and this hand is weak enough to try it."


def easy_bid(context: BidContext, cards: Sequence[Card]) -> Suggestion:
    """Every ace, king and queen is a trick, and long spades are overlooked."""
    holdings = holdings_of(context.table.deck, cards)
    high = [card for holding in holdings.values() for card in _high_cards(holding)]
    if high:
        reason = f"High cards look like tricks: {listing([f'the {card_name(card)}' for card in high])}."
    else:
        reason = "No card is among the top three of its suit, so nothing looks like a trick."
    if context.picks_the_nil and len(high) < _HIGH_CARDS:
        return _bid(context, 0, True, [reason, _TAKES_THE_NIL])
    is_nil = not high and len(holdings[SPADES].cards) <= _MOST_TRUMPS_FOR_NIL
    return _bid(context, len(high), is_nil, [reason])


def _high_cards(holding: Holding) -> tuple[Card, ...]:
    return holding.cards[: sum(place < _HIGH_CARDS for place in holding.places)]


def medium_bid(context: BidContext, cards: Sequence[Card]) -> Suggestion:
    holdings = holdings_of(context.table.deck, cards)
    trumps = holdings[SPADES]
    side = [holding for holding in holdings.values() if holding is not trumps]
    high_trumps = _guarded(trumps, _HIGH_CARDS)
    long_trumps = max(0, len(trumps.cards) - max(high_trumps, round(trumps.suit_size / SEATS)))
    aces = sum(_guarded(holding, 1) for holding in side)
    kings = sum(_guarded(holding, 2) for holding in side) - aces
    # Spades that are not counted already can trump a suit that runs out at once.
    short = sum(len(holding.cards) <= 1 < holding.suit_size - SEATS for holding in side)
    trumping = min(short, max(0, len(trumps.cards) - high_trumps - long_trumps - 1))
    parts = {
        count(high_trumps, "high spade"): high_trumps,
        f"{count(long_trumps, 'long spade')}, to outlast the others'": long_trumps,
        f"the top card of {count(aces, 'side suit')}": aces,
        f"the second card of {count(kings, 'side suit')}, with a guard": kings / 2,
        f"{count(trumping, 'short suit')} to trump": trumping,
    }
    reasons = [f"{part}: {_tricks(tricks)}" for part, tricks in parts.items() if tricks]
    total = sum(parts.values())
    if total <= 1 and _is_low(holdings) and NIL in context.legal_bids:
        return _bid(context, 0, True, ["No suit is short of low cards to duck with, so this hand can try Nil."])
    rounding = ", and a half is rounded down" if total % 1 else ""
    reasons.append(f"The hand counts {_tricks(total)}{rounding}.")
    if context.picks_the_nil and total < context.table.tricks / SEATS and not (high_trumps or long_trumps):
        return _bid(context, 0, True, [*reasons, _TAKES_THE_NIL])
    if trumps.sure_tricks > total:
        reasons.append(f"Your spades are good for at least {_tricks(trumps.sure_tricks)}.")
    return _bid(context, max(trumps.sure_tricks, math.floor(total)), False, reasons)


def _tricks(number: float) -> str:
    return "half a trick" if number == 0.5 else f"{number:g} {'trick' if number == 1 else 'tricks'}"


def _guarded(holding: Holding, places: int) -> int:
    """How many cards in the suit's top `places` have a card to spare for each one above them."""
    return sum(place < min(places, len(holding.cards)) for place in holding.places)


def _is_low(holdings: Mapping[str, Holding]) -> bool:
    """Few spades and none high, and in each other suit the lowest card is low and the next is no honour."""
    trumps = holdings[SPADES]
    if len(trumps.cards) > _MOST_TRUMPS_FOR_NIL or any(place < trumps.suit_size / 3 for place in trumps.places):
        return False
    return all(
        place >= share * holding.suit_size
        for holding in holdings.values()
        for place, share in zip(reversed(holding.places), (0.45, 0.25), strict=False)
    )


def _bid(context: BidContext, tricks: int, is_nil: bool, reasons: list[str]) -> Suggestion:
    if context.partner_bid == WITH_PARTNER:
        tricks += (context.table.tricks - tricks) // (SEATS - 1)
    nearest = context.numbers_near(tricks)
    wanted = [NIL, *nearest] if is_nil and NIL in context.legal_bids else nearest
    bid, about_total = context.best_of({bid: -place for place, bid in enumerate(wanted)})
    if context.rules.bid_rule.counts_spades:
        return suggestion_of(context, bid, reasons + about_total)
    if not tricks and bid.tricks == 1 and context.rules.nil is not None and not about_total:
        reasons.append("Without Nil, the lowest bid is 1.")
    if bid.tricks < tricks and not about_total:
        reasons.append(f"Your team cannot take more than {count(context.table.tricks, 'trick')}.")
    return suggestion_of(context, bid, reasons + about_total)
