"""The cards that Easy, Medium and Hard pass on a Nil.

The bidder's always come off the top of their suits, and the partner's off the bottom.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

from scorekeeper.engine.cards import SPADES, SUIT_NAMES, Card, Deck
from scorekeeper.engine.words import listing

from .holding import Holding, holding_of, holdings_of
from .nil_odds import safety_after_passing

Passed = tuple[Card, ...]

# To Medium, a spade is as dangerous as a card of another suit that is this many ranks higher.
_RANKS_FOR_A_SPADE = 4
# What it costs to hand a card back, in ranks: for being a spade, and for each card of its suit that stays behind.
_COST_OF_A_SPADE = 7.0
_COST_OF_LENGTH = 0.25


@dataclass(frozen=True)
class Pass:
    cards: tuple[Card, ...]
    reason: str
    """One sentence with no "you" and no name, so that it serves as a hint and as a player's explanation."""


def easy_pass(deck: Deck, held: Sequence[Card], size: int, is_bidder: bool) -> Passed:
    """By rank alone, as if spades were not trumps."""
    rising = sorted(held, key=lambda card: (deck.rank[card], card))
    return tuple(rising[-size:] if is_bidder else rising[:size])


def medium_pass(deck: Deck, held: Sequence[Card], size: int, is_bidder: bool) -> Passed:
    """By rank, with spades counted higher."""

    def height(card: Card) -> tuple[int, Card]:
        return deck.rank[card] + _RANKS_FOR_A_SPADE * (deck.suit[card] == SPADES), card

    rising = sorted(held, key=height)
    return tuple(rising[-size:] if is_bidder else rising[:size])


def hard_pass(deck: Deck, held: Sequence[Card], size: int, is_bidder: bool) -> Passed:
    return passes_best_first(deck, held, size, is_bidder)[0]


def passes_best_first(deck: Deck, held: Sequence[Card], size: int, is_bidder: bool) -> list[Passed]:
    """Every way to share the pass among the suits.

    The bidder wants the safest hand for its Nil. The partner gives low cards, and keeps its spades to cover with.
    """
    holdings = holdings_of(deck, held)
    values = {}
    for suits in combinations_with_replacement(holdings, size):
        shares = Counter(suits)
        if all(share <= len(holdings[suit].cards) for suit, share in shares.items()):
            cards = _ends_of_suits(holdings, shares, is_bidder)
            values[cards] = _value_to_bidder(deck, held, cards) if is_bidder else -_cost_to_partner(holdings, cards)
    return sorted(values, key=lambda cards: -round(values[cards], 4))


def _ends_of_suits(holdings: Mapping[str, Holding], shares: Mapping[str, int], from_the_top: bool) -> Passed:
    cards: list[Card] = []
    for suit, share in shares.items():
        cards += holdings[suit].cards[:share] if from_the_top else holdings[suit].cards[-share:]
    return tuple(cards)


def _value_to_bidder(deck: Deck, held: Sequence[Card], cards: Passed) -> float:
    """Between passes that are as safe, the higher cards are of more use to the partner."""
    kept = [card for card in held if card not in cards]
    safety = sum(safety_after_passing(holding_of(deck, suit, kept)) for suit in SUIT_NAMES)
    return safety + sum(deck.rank[card] for card in cards) / 100


def _cost_to_partner(holdings: Mapping[str, Holding], cards: Passed) -> float:
    cost = 0.0
    for holding in holdings.values():
        for card, place in zip(holding.cards, holding.places, strict=True):
            if card in cards:
                cost += holding.suit_size - place
                cost += _COST_OF_A_SPADE if holding.suit == SPADES else _COST_OF_LENGTH * len(holding.cards)
    return cost


def explained(deck: Deck, cards: Passed, is_bidder: bool) -> Pass:
    """Puts the cards in the deck's order, and says what they are."""
    in_order = tuple(card for card in deck.cards if card in cards)
    end = "highest" if is_bidder else "lowest"
    parts = []
    for suit, share in Counter(deck.suit[card] for card in in_order).items():
        name = SUIT_NAMES[suit]
        parts.append(f"the {end} {name}" if share == 1 else f"the {share} {end} {name}s")
    goes = "goes" if len(cards) == 1 else "go"
    if is_bidder:
        return Pass(in_order, f"A Nil has no use for high cards, so {listing(parts)} {goes} to partner.")
    return Pass(in_order, f"Partner's Nil needs cards to duck with, so {listing(parts)} {goes} back.")
