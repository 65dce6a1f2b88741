"""How likely a hand is to make Nil, with a partner who covers and opponents who attack."""

import math
from collections.abc import Iterator, Mapping

from scorekeeper.engine.cards import SPADES, Card

from .holding import Holding
from .weights import NIL_LOG_ODDS

# A longer holding outlasts the other players' trumps too often to be worth weighing.
_MOST_TRUMPS = 3
_CARDS_THAT_MATTER = 4
_REAL_HARM = -0.5

Factor = tuple[Card | None, str]
"""A card, or None for a feature of the hand, and the key to its fitted weight."""


def is_nil_conceivable(holdings: Mapping[str, Holding]) -> bool:
    trumps = holdings[SPADES]
    return not trumps.sure_tricks and len(trumps.cards) <= _MOST_TRUMPS


def trump_factors(holdings: Mapping[str, Holding]) -> list[Factor]:
    trumps = holdings[SPADES]
    return [(None, "any trumps" if trumps.cards else "no trumps"), *_card_factors(trumps, "trump")]


def side_factors(holdings: Mapping[str, Holding]) -> list[Factor]:
    factors: list[Factor] = [(None, "any side suits")]
    for holding in holdings.values():
        if holding.suit != SPADES and holding.suit_size:
            factors += _card_factors(holding, "side")
            if len(holding.cards) <= 2:
                factors.append((None, f"{len(holding.cards)} in suit"))
    return factors


def _card_factors(holding: Holding, name: str) -> Iterator[Factor]:
    """A card is as safe as its rank, on a scale of 13, and the lower cards that can be played before it."""
    for lower in range(min(len(holding.cards), _CARDS_THAT_MATTER)):
        rank = round(12 * holding.places[-1 - lower] / max(1, holding.suit_size - 1)) + 1
        yield holding.cards[-1 - lower], f"{name} {rank} over {lower}"


def nil_chance(holdings: Mapping[str, Holding]) -> float:
    """Trumps and side suits must each get through: safe side suits cannot make up for a high trump."""
    if not is_nil_conceivable(holdings):
        return 0.0
    return _chance(trump_factors(holdings)) * _chance(side_factors(holdings))


def _chance(factors: list[Factor]) -> float:
    return 1 / (1 + math.exp(-sum(NIL_LOG_ODDS.get(kind, 0.0) for _, kind in factors)))


def nil_dangers(holdings: Mapping[str, Holding]) -> list[Card]:
    """The cards that do a Nil most harm, worst first."""
    factors = trump_factors(holdings) + side_factors(holdings)
    harm = {card: NIL_LOG_ODDS.get(kind, 0.0) for card, kind in factors if card}
    return sorted((card for card in harm if harm[card] < _REAL_HARM), key=harm.__getitem__)
