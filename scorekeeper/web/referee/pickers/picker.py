"""Cards being tapped in. They live in the page's own fields, apart from any evidence or cards kept with a hand.

Each tap is one `do` field. A request may carry several, and sending it again changes nothing.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from flask import request

from scorekeeper.engine.cards import Card, card_name, parse_card, parse_cards
from scorekeeper.engine.errors import GameError, ScorekeeperError
from scorekeeper.engine.play.checks import check_play, places
from scorekeeper.engine.play.replay import cards_with, place_to_trade
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.words import listing
from scorekeeper.web.referee.dispute import Dispute

_MOST_TAPS = 400


@dataclass(frozen=True)
class Slot:
    """One place in the tray above the cards."""

    card: Card | None = None
    name: str = ""
    prompt: str = ""
    """What the picker says when this place is next, for a phone whose taps are ahead of the laptop."""
    is_earlier: bool = False
    place: int | None = None
    """Where its card is in `play.cards`, if a tap on it can change it."""


@dataclass(frozen=True)
class Key:
    card: Card
    left: int
    """How many more times it can be tapped, as far as the phone can tell by itself."""
    state: str = ""
    refusal: str = ""


class Picker(ABC):
    """The field `wrong` is the place in `play.cards` of the card that the next one tapped is to replace."""

    card_fields: Sequence[str] = ()
    """The fields that hold the cards, in the order of `play.cards`."""

    def __init__(self, dispute: Dispute, *names: str) -> None:
        self.dispute = dispute
        self.table = dispute.table
        self.fields = {name: request.values.get(name, "").strip() for name in (*names, "wrong", "rest")}
        self.is_fresh = not any(name in request.values for name in (*names, "do"))
        self.is_resumed = False
        self.error = ""
        self.what_changed = ""

    @property
    @abstractmethod
    def play(self) -> Play:
        """The cards so far."""

    @property
    @abstractmethod
    def prompt(self) -> str: ...

    @abstractmethod
    def add(self, card: Card) -> None: ...

    @abstractmethod
    def undo(self) -> None: ...

    @property
    def is_draft(self) -> bool:
        """Whether the phone should bring these cards back if the page is left."""
        return bool(self.play.cards)

    def check(self) -> None:
        check_play(self.table, self.dispute.dealer, self.play)

    def clear(self) -> None:
        self.fields = dict.fromkeys(self.fields, "")

    def tap(self, action: str, argument: str) -> None:
        name, _, value = argument.partition(":")
        if action == "add":
            self.add(parse_card(argument))
        elif action == "undo":
            self.undo()
        elif action == "clear":
            self.clear()
        elif action == "set" and name in self.fields:
            self.fields[name] = value
        elif action == "resume":
            self.is_resumed = True

    @property
    def wrong(self) -> int | None:
        return self.choice("wrong", len(self.play.cards)) if self.fields["wrong"] else None

    def keeps_changing(self, action: str, argument: str) -> bool:
        """Whether a card that is being changed still is after this tap."""
        return action == "resume"

    def change_card(self, place: int, card: Card) -> None:
        """Puts the card at this place of `play.cards`. If it is entered elsewhere, the two trade places."""
        cards = iter(cards_with(self.table, self.play, place, card))
        for name in self.card_fields:
            books = self.fields[name].split("/")
            self.fields[name] = "/".join(" ".join(islice(cards, len(parse_cards(book)))) for book in books)

    def _finish_changing(self, place: int, card: Card) -> None:
        old = self.play.cards[place]
        self.fields["wrong"] = ""
        if card == old:
            return
        if card not in self.table.deck.suit:
            raise GameError(f"The {card_name(card)} is not in this deck.")
        if place_to_trade(self.table, self.play, place, card) is None:
            self.what_changed = f"The {card_name(old)} is now the {card_name(card)}."
        else:
            self.what_changed = f"The {card_name(old)} and the {card_name(card)} have traded places."
        self.change_card(place, card)

    def take_taps(self) -> None:
        """Taps made after a refused one would go to the wrong seats, so they are held back until the user says."""
        try:
            self.check()
        except ScorekeeperError as error:
            self.error = f"Those cards do not fit this table. {error}"
            self.clear()
        taps = request.values.getlist("do")[:_MOST_TAPS]
        while taps:
            do = taps.pop(0)
            if do == "release":
                taps = [*self._held_back, *taps][:_MOST_TAPS]
                self.fields["rest"] = ""
            elif do == "hold" or not self._carry_out(do):
                self.fields["rest"] = ",".join([*self._held_back, *taps][:_MOST_TAPS])
                return

    def _carry_out(self, do: str) -> bool:
        before = dict(self.fields)
        action, _, argument = do.partition(":")
        self.what_changed = ""
        try:
            wrong = self.wrong
            if wrong is not None and action == "add":
                self._finish_changing(wrong, parse_card(argument))
            elif wrong is not None and action == "undo":
                self.fields["wrong"] = ""
            else:
                if not self.keeps_changing(action, argument):
                    self.fields["wrong"] = ""
                self.tap(action, argument)
            self.check()
        except ScorekeeperError as error:
            self.error = str(error)
            self.what_changed = ""
            self.fields = before
            return False
        return True

    @property
    def _held_back(self) -> list[str]:
        return [do for do in self.fields["rest"].split(",") if do not in ("", "hold", "release")]

    @property
    def cards_held_back(self) -> list[Card]:
        named = (do.removeprefix("add:") for do in self._held_back)
        return [card for card in named if card in self.table.deck.suit]

    @property
    def keys(self) -> dict[Card, Key]:
        return self._keys(self.play)

    def _keys(self, play: Play) -> dict[Card, Key]:
        deck = self.table.deck
        found = list(places(self.table, play))
        used = Counter(place.card for place in found)
        keys = {}
        for card in deck.cards:
            wheres = listing([place.where for place in found if place.card == card])
            left = deck.packs - used[card]
            refusal = f"The {card_name(card)} is already entered{wheres and ': '}{wheres}."
            keys[card] = Key(card, left, "" if left else "gone", refusal)
        return keys

    @property
    def keys_to_change_to(self) -> dict[Card, Key]:
        return {card: Key(card, 1) for card in self.table.deck.cards}

    def places_held(self, seat: int) -> list[int]:
        """Where the cards that the seat shows are in `play.cards`."""
        holders = [shown.seat for shown in self.play.shows for _ in shown.cards]
        played = len(self.play.cards) - len(holders)
        return [place for place, holder in enumerate(holders, played) if holder == seat]

    def place_of(self, seat: int, card: Card) -> int:
        """Where this card is in `play.cards`. Of two that are alike, it is the one that the seat holds."""
        cards = self.play.cards
        held = [place for place in self.places_held(seat) if cards[place] == card]
        return held[0] if held else cards.index(card)

    def place_in_book(self, book: Sequence[Card], card: Card) -> int:
        """Where this card of a whole book is in `play.cards`. The book's cards may be given in any order."""
        cards = self.play.cards
        for start in range(0, len(cards), self.table.size):
            if sorted(cards[start : start + len(book)]) == sorted(book):
                return cards.index(card, start)
        return cards.index(card)

    def cards(self, name: str) -> tuple[Card, ...]:
        return parse_cards(self.fields[name])

    def put(self, name: str, cards: Iterable[Card]) -> None:
        self.fields[name] = " ".join(cards)

    def choice(self, name: str, options: int) -> int | None:
        return next((option for option in range(options) if str(option) == self.fields[name]), None)

    def seat(self, name: str) -> int | None:
        return self.choice(name, self.table.size)


def slots(
    cards: Sequence[Card], size: int = 0, prompt: str = "", earlier: Sequence[Card] = (), first: int | None = None
) -> list[Slot]:
    """Those of the book before, then the cards, then empty places up to `size`. `first` is the place of `cards`."""
    filled = []
    for offset, card in enumerate([*earlier, *cards], -len(earlier)):
        place = None if first is None else first + offset
        filled.append(Slot(card, prompt=prompt if offset >= 0 else "", is_earlier=offset < 0, place=place))
    return filled + [Slot(prompt=prompt)] * (size - len(cards))
