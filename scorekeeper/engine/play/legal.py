"""Which cards may be played."""

from collections.abc import Iterable, Sequence

from scorekeeper.engine.cards import SPADES, Card
from scorekeeper.engine.rules.table import Table


def breaks_spades(table: Table, trick: Sequence[Card]) -> bool:
    """Whether spades may be led once these cards have been played to a trick."""
    suits = [table.deck.suit[card] for card in trick]
    if table.rules.spade_lead == "after_cut":
        return SPADES in suits and suits[0] != SPADES
    return SPADES in suits


def spades_broken(table: Table, tricks: Iterable[Sequence[Card]]) -> bool:
    return table.rules.spade_lead == "anytime" or any(breaks_spades(table, trick) for trick in tricks)


def legal_cards(table: Table, held: Sequence[Card], trick: Sequence[Card], broken: bool) -> list[Card]:
    suit = table.deck.suit
    if trick:
        return [card for card in held if suit[card] == suit[trick[0]]] or list(held)
    if broken or table.rules.spade_lead == "anytime":
        return list(held)
    return [card for card in held if suit[card] != SPADES] or list(held)
