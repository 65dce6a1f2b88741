"""Cards, and the deck that a table plays with."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from .errors import ScorekeeperError
from .words import quoted

Card = str
"""Rank then suit, as in "AS" and "TH", or a joker: "BJ" or "LJ"."""

RANKS = "23456789TJQKA"
SPADES = "S"
CLUBS = "C"
SUIT_NAMES = {"S": "spade", "H": "heart", "C": "club", "D": "diamond"}
SUIT_SYMBOLS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
JOKERS = {"BJ": "big joker", "LJ": "little joker"}
PACK = tuple(rank + suit for suit in SUIT_NAMES for rank in reversed(RANKS))

_RANK_NAMES = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_SYMBOLS_TO_LETTERS = str.maketrans("♠♥♣♦♤♡♧♢❤", "SHCDSHCDH", "\ufe0e\ufe0f")


@lru_cache(maxsize=512)
def parse_card(text: str) -> Card:
    spelling = text.upper().translate(_SYMBOLS_TO_LETTERS).replace("10", "T")
    for card in (spelling, spelling[::-1]):
        if card in PACK:
            return card
    if spelling in JOKERS:
        return spelling
    raise ScorekeeperError(f"{quoted(text)} is not a card. Write cards like AS, 10H, 7D, BJ or LJ.")


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(parse_card(word) for word in re.split(r"[\s,;]+", text) if word)


def card_name(card: Card) -> str:
    """The card as it is said aloud: "queen of hearts"."""
    if card in JOKERS:
        return JOKERS[card]
    return f"{_RANK_NAMES.get(card[0], card[0])} of {SUIT_NAMES[card[1]]}s"


class Deck:
    """Which cards are in play, the suit each belongs to, and how they rank."""

    def __init__(self, packs: int, top_trumps: tuple[Card, ...], removed: tuple[Card, ...]) -> None:
        self.packs = packs
        plain = [card for card in PACK if card not in removed and card not in top_trumps]
        self.cards = (*top_trumps, *plain)
        """One of each card: suit by suit, highest first."""
        self.size = packs * len(self.cards)
        self.suit = dict.fromkeys(top_trumps, SPADES) | {card: card[1] for card in plain}
        self.spades = packs * self.spades_in(self.cards)
        self.rank = {card: RANKS.index(card[0]) for card in plain}
        self.rank |= {card: len(RANKS) + place for place, card in enumerate(reversed(top_trumps))}

    def spades_in(self, cards: Iterable[Card]) -> int:
        """How many of the cards are spades, as the top trumps all are."""
        return sum(self.suit[card] == SPADES for card in cards)

    def beats(self, card: Card, best: Card) -> bool:
        """Whether `card`, played later, takes the trick from `best`. Of identical cards the later wins."""
        if self.suit[card] == self.suit[best]:
            return self.rank[card] >= self.rank[best]
        return self.suit[card] == SPADES

    def winning_place(self, trick: Sequence[Card]) -> int:
        best = 0
        for place in range(1, len(trick)):
            if self.beats(trick[place], trick[best]):
                best = place
        return best

    def lowest_club(self, cards: Iterable[Card]) -> Card | None:
        return min((card for card in cards if self.suit[card] == CLUBS), key=self.rank.__getitem__, default=None)

    def sorted(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        return tuple(sorted(cards, key=self.cards.index))


deck_of = lru_cache(maxsize=64)(Deck)
