"""How to lose tricks: for a Nil of one's own, or to stay clear of bags."""

from collections.abc import Sequence

from scorekeeper.coach.view import Choice
from scorekeeper.engine.cards import Card

from .deductions import Deductions


def play_own_nil(known: Deductions) -> Choice:
    card, advice = _duck(known)
    return Choice(card, f"You bid Nil: {advice}.")


def avoid_bags(known: Deductions) -> Choice:
    card, advice = _duck(known)
    return Choice(card, f"More tricks would only be bags: {advice}.")


def _duck(known: Deductions) -> tuple[Card, str]:
    if not known.view.trick:
        return surest_loser(known, known.legal), "lead the card that is likeliest to be beaten"
    if losers := known.losers:
        if known.deck.suit[losers[0]] == known.led:
            return losers[-1], "play your highest card that still loses"
        return most_dangerous(known, losers), "throw away the card that is likeliest to win later"
    if known.still_to_play:
        return known.legal[0], "play your lowest and hope that somebody beats it"
    return known.legal[-1], "this trick cannot be avoided, so spend a high card on it"


def surest_loser(known: Deductions, cards: Sequence[Card]) -> Card:
    return min(cards, key=lambda card: (not known.above(card), known.below(card), -known.above(card)))


def most_dangerous(known: Deductions, cards: Sequence[Card]) -> Card:
    """The card that is hardest to lose with: high, and with few low cards of its suit to play first."""

    def danger(card: Card) -> tuple[bool, float, int]:
        mates = known.suit_mates(card)
        # Each round of a suit draws up to three unseen cards, so a later round has fewer left to duck under.
        exposure = max(known.below(mate) - 2.5 * place for place, mate in enumerate(mates))
        return known.is_trump(card), exposure, known.below(card)

    return max(reversed(cards), key=danger)
