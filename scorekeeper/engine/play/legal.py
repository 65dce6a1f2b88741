"""Who leads first, and which cards may be played."""

from collections.abc import Iterable, Sequence

from scorekeeper.engine.cards import SPADES, Card
from scorekeeper.engine.rules.table import Table

from .tricks import Play, Trick


def first_leader(table: Table, dealer: int, hands: Sequence[Sequence[Card]]) -> int:
    """Returns the seat that leads first. If two hold the lowest club, it is the nearer to the dealer's left."""
    seats = table.in_turn_after(dealer)
    if table.rules.first_lead != "lowest_club":
        return seats[0]
    lowest = table.deck.lowest_club(card for held in hands for card in held)
    return next((seat for seat in seats if lowest in hands[seat]), seats[0])


def opening_club(table: Table, play: Play) -> Card | None:
    """Returns the lowest club that was dealt. Where cards stay out, that is the lowest one on record."""
    return table.deck.lowest_club(play.cards if table.spare_cards else table.deck.cards)


def breaks_spades(table: Table, trick: Trick) -> bool:
    """Whether spades may be led once these cards have been played."""
    suits = [table.deck.suit[card] for card in trick.cards]
    if SPADES not in suits or trick.is_club_round(table):
        return False
    return table.rules.spade_lead != "after_cut" or suits[0] != SPADES


def spades_broken(table: Table, tricks: Iterable[Trick]) -> bool:
    return table.rules.spade_lead == "anytime" or any(breaks_spades(table, trick) for trick in tricks)


def legal_cards(table: Table, held: Sequence[Card], trick: Sequence[Card], broken: bool) -> list[Card]:
    """Returns the cards that may be played, leaving aside the first trick's rules on clubs."""
    suit = table.deck.suit
    if trick:
        return [card for card in held if suit[card] == suit[trick[0]]] or list(held)
    if broken or table.rules.spade_lead == "anytime":
        return list(held)
    return [card for card in held if suit[card] != SPADES] or list(held)


def legal_after(table: Table, finished: Sequence[Trick], held: Sequence[Card], trick: Sequence[Card]) -> list[Card]:
    """Returns the cards that may be played after the `finished` tricks, in any trick."""
    opening = "" if finished else table.rules.first_lead
    owes_a_club = opening == "all_clubs" or (opening == "lowest_club" and not trick)
    if owes_a_club and (lowest := table.deck.lowest_club(held)):
        return [lowest]
    return list(held) if opening == "all_clubs" else legal_cards(table, held, trick, spades_broken(table, finished))
