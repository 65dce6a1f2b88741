"""Cards as the bits of an integer, which is what makes a search affordable in Python."""

from collections.abc import Iterable
from functools import lru_cache

from scorekeeper.coach.bidding.holding import holding_of
from scorekeeper.coach.bidding.nil_odds import nil_safety
from scorekeeper.coach.bidding.trick_count import SIDE_HONOURS, count_suit, spare_trumps
from scorekeeper.engine.cards import CLUBS, SPADES, SUIT_NAMES, Card, Deck

Cards = int
"""A set of cards, or a single one. Within a suit a higher card is a higher bit, and spades are highest of all."""

HUNDREDTHS = 100


def lowest(cards: Cards) -> Cards:
    return cards & -cards


def highest(cards: Cards) -> Cards:
    """Of at least one."""
    return 1 << cards.bit_length() - 1


def over(cards: Cards) -> Cards:
    """Every bit above all of these."""
    return -1 << cards.bit_length()


def each(cards: Cards) -> list[Cards]:
    return [1 << place for place in range(cards.bit_length()) if cards >> place & 1]


class BitDeck:
    """Where each card of a deck is."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        rising = deck.cards[::-1]
        self.bit = {card: 1 << place for place, card in enumerate(rising)}
        self.all = self.cards(rising)
        self.suits = {suit: self.cards(card for card in rising if deck.suit[card] == suit) for suit in SUIT_NAMES}
        self.trumps = self.suits[SPADES]
        self.clubs = self.suits[CLUBS]
        self.side_suits = [cards for suit, cards in self.suits.items() if suit != SPADES and cards]
        self.suit_at = [0, *(self.suits[deck.suit[card]] for card in rising)]
        """A card's whole suit, by the card's `bit_length`."""
        self._honours = [
            (suit, cards, cards & ~(cards >> SIDE_HONOURS)) for suit, cards in self.suits.items() if suit != SPADES
        ]
        self._trump_counts: dict[Cards, tuple[int, int]] = {}
        self._side_counts: dict[tuple[str, Cards, int, int], int] = {}
        self._nil_safeties: dict[tuple[str, Cards], int] = {}

    def cards(self, cards: Iterable[Card]) -> Cards:
        return sum(self.bit[card] for card in cards)

    def count(self, hand: Cards) -> int:
        """Hard's count of a whole hand, in hundredths of a trick. Of a side suit only length and honours matter."""
        trumps = hand & self.trumps
        if trumps not in self._trump_counts:
            spare = spare_trumps(holding_of(self.deck, SPADES, self.named(trumps)))
            self._trump_counts[trumps] = self._count_suit(SPADES, trumps, spare), spare
        total, spare = self._trump_counts[trumps]
        for suit, cards, honours in self._honours:
            key = suit, hand & honours, (hand & cards).bit_count(), spare
            if (value := self._side_counts.get(key)) is None:
                value = self._side_counts[key] = self._count_suit(suit, hand, spare)
            total += value
        return total

    def nil_safety(self, hand: Cards) -> int:
        """How well a whole hand suits a Nil, as log-odds in hundredths."""
        total = 0
        for suit, cards in self.suits.items():
            key = suit, hand & cards
            if key not in self._nil_safeties:
                holding = holding_of(self.deck, suit, self.named(hand & cards))
                self._nil_safeties[key] = round(HUNDREDTHS * nil_safety(holding))
            total += self._nil_safeties[key]
        return total

    def _count_suit(self, suit: str, hand: Cards, spare: int) -> int:
        values = count_suit(self.deck, holding_of(self.deck, suit, self.named(hand)), spare).values()
        return sum(round(HUNDREDTHS * value) for value in values)

    def named(self, cards: Cards) -> list[Card]:
        return [card for card, bit in self.bit.items() if bit & cards]


layout_of = lru_cache(maxsize=4)(BitDeck)
