"""A hand before the play, described in terms that hold for any deck."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.engine.cards import JOKERS, PACK, SPADES, SUIT_NAMES, Card, Deck, card_name
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import count, quoted


@dataclass(frozen=True)
class Holding:
    """A player's cards in one suit, highest first."""

    suit: str
    cards: tuple[Card, ...]
    places: tuple[int, ...]
    """For each card, how many cards of the deck's suit outrank it: 0 for an ace or the top trump."""
    suit_size: int

    @property
    def sure_tricks(self) -> int:
        """Tricks that these cards take however the rest lie: each missing higher trump stops one at most."""
        if self.suit != SPADES:
            return 0
        return max([0, *(held + 1 - (place - held) for held, place in enumerate(self.places))])

    @property
    def is_all_lowest(self) -> bool:
        """Whether others hold some of the suit, and all of theirs are higher."""
        return not self.places or 0 < self.places[0] == self.suit_size - len(self.places)


def holding_of(deck: Deck, suit: str, cards: Sequence[Card]) -> Holding:
    whole = [card for card in deck.cards if deck.suit[card] == suit]
    places = tuple(place for place, card in enumerate(whole) if card in cards)
    return Holding(suit, tuple(whole[place] for place in places), places, len(whole))


def holdings_of(deck: Deck, cards: Sequence[Card]) -> dict[str, Holding]:
    return {suit: holding_of(deck, suit, cards) for suit in SUIT_NAMES}


def check_hand(table: Table, cards: Sequence[Card]) -> None:
    for index, card in enumerate(cards):
        if card not in table.deck.suit:
            raise ScorekeeperError(f"{_described(card)} is not in the deck under these rules.")
        if card in cards[:index]:
            raise ScorekeeperError(f"{_described(card)} is given twice, and the deck has only one.")
    if len(cards) != table.tricks:
        raise ScorekeeperError(f"A hand has {count(table.tricks, 'card')}, and you gave {len(cards)}.")


def _described(card: Card) -> str:
    if card in PACK or card in JOKERS:
        return f"The {card_name(card)} ({card})"
    return quoted(card)
