"""Cards being tapped in. They live in the page's own fields, apart from any evidence or cards kept with a hand.

Each tap is one `do` field. A request may carry several, and sending it again changes nothing.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from flask import request

from scorekeeper.engine.cards import Card, card_name, parse_card, parse_cards
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.play.checks import check_play, places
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


@dataclass(frozen=True)
class Key:
    card: Card
    left: int
    """How many more times it can be tapped, as far as the phone can tell by itself."""
    state: str = ""
    refusal: str = ""


class Picker(ABC):
    def __init__(self, dispute: Dispute, *names: str) -> None:
        self.dispute = dispute
        self.table = dispute.table
        self.fields = {name: request.values.get(name, "").strip() for name in (*names, "rest")}
        self.is_fresh = not any(name in request.values for name in (*names, "do"))
        self.is_resumed = False
        self.error = ""

    @property
    @abstractmethod
    def play(self) -> Play:
        """The cards so far."""

    @property
    @abstractmethod
    def prompt(self) -> str: ...

    @property
    @abstractmethod
    def tray(self) -> list[Slot]: ...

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
        try:
            self.tap(action, argument)
            self.check()
        except ScorekeeperError as error:
            self.error = str(error)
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

    def cards(self, name: str) -> tuple[Card, ...]:
        return parse_cards(self.fields[name])

    def put(self, name: str, cards: Iterable[Card]) -> None:
        self.fields[name] = " ".join(cards)

    def choice(self, name: str, options: int) -> int | None:
        return next((option for option in range(options) if str(option) == self.fields[name]), None)

    def seat(self, name: str) -> int | None:
        return self.choice(name, self.table.size)


def slots(cards: Sequence[Card], size: int = 0, prompt: str = "", earlier: Sequence[Card] = ()) -> list[Slot]:
    """Those of the book before, then the cards, then empty places up to `size`."""
    empty = [Slot(prompt=prompt)] * (size - len(cards))
    return [*(Slot(card, is_earlier=True) for card in earlier), *(Slot(card, prompt=prompt) for card in cards), *empty]
