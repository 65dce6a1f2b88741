"""The kinds of value a setting can hold, and how each is read from text and written back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from scorekeeper.engine.cards import Card, parse_cards
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.typed import LARGEST_NUMBER, did_you_mean, parse_number, tidy
from scorekeeper.engine.words import listing, quoted

from .rules import Price


@dataclass(frozen=True)
class Number:
    widget: ClassVar[str] = "number"
    least: int = 0
    most: int = LARGEST_NUMBER
    may_be_off: bool = False

    @property
    def accepts(self) -> str:
        return f"a number from {self.least:,} to {self.most:,}" + (", or off" if self.may_be_off else "")

    def read(self, text: str) -> int | None:
        if text.lower() == "off":
            if self.may_be_off:
                return None
            raise ScorekeeperError(f"It cannot be off; it must be {self.accepts}.")
        number = parse_number(text)
        if not self.least <= number <= self.most:
            raise ScorekeeperError(f"It must be {self.accepts}, not {number}.")
        return number

    def write(self, value: int | None) -> str:
        return "off" if value is None else str(value)


@dataclass(frozen=True)
class OneOf:
    widget: ClassVar[str] = "choice"
    options: Mapping[str, str]
    """Each value, with the words that offer it in a form."""

    @property
    def accepts(self) -> str:
        return listing(list(self.options), "or")

    def read(self, text: str) -> Any:
        word = re.sub(r"[ -]", "_", text.lower())
        if word not in self.options:
            hint = did_you_mean(word, self.options)
            raise ScorekeeperError(f"It must be {self.accepts}, not {quoted(text)}.{hint}")
        return word

    def write(self, value: Any) -> str:
        return str(value)


class YesNo(OneOf):
    def __init__(self) -> None:
        super().__init__({"yes": "Yes", "no": "No"})

    def read(self, text: str) -> bool:
        synonyms = {"on": "yes", "true": "yes", "off": "no", "false": "no"}
        return bool(super().read(synonyms.get(text.lower(), text)) == "yes")

    def write(self, value: bool) -> str:
        return "yes" if value else "no"


class Packs(OneOf):
    def __init__(self) -> None:
        super().__init__({"1": "One pack", "2": "Two packs"})

    def read(self, text: str) -> int:
        return int(super().read(text))


@dataclass(frozen=True)
class Cards:
    widget: ClassVar[str] = "cards"
    accepts: ClassVar[str] = "a list of cards, or none"
    examples: Mapping[str, str]

    def read(self, text: str) -> tuple[Card, ...]:
        return () if text.lower() in ("none", "off") else parse_cards(text)

    def write(self, value: tuple[Card, ...]) -> str:
        return " ".join(value) or "none"


class Penalties:
    widget: ClassVar[str] = "price"
    accepts: ClassVar[str] = "give N, lose N, points N, set or game"
    options: ClassVar[Mapping[str, str]] = {
        "give": "Give tricks to the other team",
        "lose": "Lose tricks",
        "points": "Lose points",
        "set": "Be set",
        "game": "Forfeit the game",
    }
    with_amount: ClassVar[tuple[str, ...]] = ("give", "lose", "points")

    def read(self, text: str) -> Price:
        kind, _, amount = tidy(text.lower()).partition(" ")
        if kind not in self.options or bool(amount) != (kind in self.with_amount):
            raise ScorekeeperError(f"It must be {self.accepts}, not {quoted(text)}.")
        return Price(kind, Number().read(amount) if amount else None)

    def write(self, value: Price) -> str:
        return str(value)


Kind = Number | OneOf | Cards | Penalties
