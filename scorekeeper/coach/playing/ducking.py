"""How to lose tricks: for a Nil of one's own, or to stay clear of bags."""

from collections.abc import Sequence

from scorekeeper.coach.view import Choice
from scorekeeper.engine.cards import Card

from .deductions import Reading


def play_own_nil(reading: Reading) -> Choice:
    card, advice = _duck(reading)
    return Choice(card, f"You bid Nil: {advice}.")


def avoid_bags(reading: Reading) -> Choice:
    card, advice = _duck(reading)
    return Choice(card, f"More tricks would only be bags: {advice}.")


def _duck(reading: Reading) -> tuple[Card, str]:
    if not reading.view.trick:
        return surest_loser(reading, reading.legal), "lead the card that is likeliest to be beaten"
    if losers := reading.losers:
        if reading.deck.suit[losers[0]] == reading.led:
            return losers[-1], "play your highest card that still loses"
        return most_dangerous(reading, losers), "throw away the card that is likeliest to win later"
    if reading.still_to_play:
        return reading.legal[0], "play your lowest and hope that somebody beats it"
    return reading.legal[-1], "this trick cannot be avoided, so spend a high card on it"


def surest_loser(reading: Reading, cards: Sequence[Card]) -> Card:
    return min(cards, key=lambda card: (not reading.above(card), reading.below(card), -reading.above(card)))


def most_dangerous(reading: Reading, cards: Sequence[Card]) -> Card:
    """The card that is hardest to lose with: high, and with few low cards of its suit to play first."""

    def danger(card: Card) -> tuple[bool, float, int]:
        mates = reading.suit_mates(card)
        # Each round of a suit draws up to three unseen cards, so a later round has fewer left to duck under.
        exposure = max(reading.below(mate) - 2.5 * place for place, mate in enumerate(mates))
        return reading.is_trump(card), exposure, reading.below(card)

    return max(reversed(cards), key=danger)
