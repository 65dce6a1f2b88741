"""The cards that change hands on a Nil, one pass at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.engine.cards import Card
from scorekeeper.engine.play.position import Deal
from scorekeeper.engine.rules.bids import Bids
from scorekeeper.engine.rules.passing import exchanges
from scorekeeper.engine.rules.table import Table


@dataclass(frozen=True)
class Handover:
    """Half of a trade: the Nil bidder's pass, or the partner's pass back."""

    giver: int
    taker: int
    size: int
    cards: tuple[Card, ...]
    """Empty until the giver has chosen them."""


def handovers_of(table: Table, bids: Bids, passed: tuple[Card, ...]) -> list[Handover]:
    """Returns all that these bids call for, in order. `passed` holds the cards passed so far, in the same order."""
    handovers = []
    rest = passed
    for exchange in exchanges(table, bids):
        size = exchange.cards
        for giver, taker in ((exchange.bidder, exchange.partner), (exchange.partner, exchange.bidder)):
            handovers.append(Handover(giver, taker, size, rest[:size]))
            rest = rest[size:]
    return handovers


def hands_after(table: Table, hands: Deal, handovers: Sequence[Handover]) -> Deal:
    for each in handovers:
        hands = _moved(table, hands, each.cards, each.giver, each.taker)
    return hands


def hands_before(table: Table, hands: Deal, handovers: Sequence[Handover]) -> Deal:
    for each in reversed(handovers):
        hands = _moved(table, hands, each.cards, each.taker, each.giver)
    return hands


def _moved(table: Table, hands: Deal, cards: tuple[Card, ...], giver: int, taker: int) -> Deal:
    moved = list(hands)
    moved[giver] = tuple(card for card in hands[giver] if card not in cards)
    moved[taker] = table.deck.sorted([*hands[taker], *cards])
    return tuple(moved)
