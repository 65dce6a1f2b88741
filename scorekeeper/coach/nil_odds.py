"""How likely a hand is to make Nil, with a partner who covers and opponents who attack."""

import math
from collections.abc import Mapping

from ..engine.cards import SPADES, Card
from .holding import Holding
from .weights import NIL_LOG_ODDS

ANY_HAND = "any hand"
MOST_TRUMPS = 3
"""A longer holding outlasts the other players' trumps too often to be worth weighing."""


def is_nil_conceivable(holdings: Mapping[str, Holding]) -> bool:
    trumps = holdings[SPADES]
    return not trumps.sure_tricks and len(trumps.cards) <= MOST_TRUMPS


def nil_factors(holdings: Mapping[str, Holding]) -> list[tuple[Card | None, str]]:
    """Each card that bears on a Nil, or None for a feature of the hand, with the key to its fitted weight."""
    factors: list[tuple[Card | None, str]] = [(None, ANY_HAND)]
    for holding in holdings.values():
        is_trump = holding.suit == SPADES
        if not is_trump and holding.suit_size and len(holding.cards) <= 2:
            factors.append((None, f"{len(holding.cards)} in suit"))
        # A card is as safe as the number of lower ones that can be played before it.
        for lower, (card, place) in enumerate(reversed(list(zip(holding.cards, holding.places, strict=True)))):
            rank = round(12 * place / max(1, holding.suit_size - 1)) + 1
            if is_trump:
                factors.append((card, f"trump {rank} over {lower}"))
            elif lower < 4:
                factors.append((card, f"side {rank} over {lower}"))
    return factors


def nil_chance(holdings: Mapping[str, Holding]) -> float:
    if not is_nil_conceivable(holdings):
        return 0.0
    return 1 / (1 + math.exp(-sum(NIL_LOG_ODDS.get(kind, 0.0) for _, kind in nil_factors(holdings))))


def nil_dangers(holdings: Mapping[str, Holding]) -> list[Card]:
    """The cards that do a Nil most harm, worst first."""
    harm = {card: NIL_LOG_ODDS.get(kind, 0.0) for card, kind in nil_factors(holdings) if card}
    return sorted((card for card in harm if harm[card] < -0.5), key=harm.__getitem__)
