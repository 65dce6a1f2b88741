"""The types of value that a setting can hold, and how each is read from text and written back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar

from scorekeeper.engine.cards import Card, parse_cards
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.typed import LARGEST_NUMBER, did_you_mean, parse_number, tidy
from scorekeeper.engine.words import listing, quoted

from .prices import PenaltyKind, Price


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


@dataclass(frozen=True, kw_only=True)
class Tricks(Number):
    """A number of tricks. `Table` refuses one above the tricks in a hand."""

    noun: str


@dataclass(frozen=True)
class Points(Number):
    """What something in a hand earns or costs."""


@dataclass(frozen=True)
class OneOf:
    widget: ClassVar[str] = "choice"
    options: Mapping[Any, str]
    """Each value, with the words that offer it in a form."""

    @property
    def choices(self) -> dict[str, str]:
        """The options as they are written."""
        return {self.write(value): label for value, label in self.options.items()}

    @property
    def accepts(self) -> str:
        return listing(list(self.choices), "or")

    def read(self, text: str) -> Any:
        word = re.sub(r"[ -]", "_", text.lower())
        for value in self.options:
            if self.write(value) == word:
                return value
        raise ScorekeeperError(f"It must be {self.accepts}, not {quoted(text)}.{did_you_mean(word, self.choices)}")

    def write(self, value: Any) -> str:
        return str(value)


class YesNo(OneOf):
    def __init__(self) -> None:
        super().__init__({True: "Yes", False: "No"})

    def read(self, text: str) -> bool:
        synonyms = {"on": "yes", "true": "yes", "off": "no", "false": "no"}
        return bool(super().read(synonyms.get(text.lower(), text)))

    def write(self, value: bool) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True)
class Cards:
    widget: ClassVar[str] = "cards"
    accepts: ClassVar[str] = "a list of cards, or none"
    examples: Mapping[str, str]

    def read(self, text: str) -> tuple[Card, ...]:
        return () if text.lower() in ("none", "off") else parse_cards(text)

    def write(self, value: tuple[Card, ...]) -> str:
        return " ".join(value) or "none"


@dataclass(frozen=True)
class Prices:
    widget: ClassVar[str] = "price"
    kinds: ClassVar[Mapping[str, str]] = {
        PenaltyKind.GIVE: "Give tricks to the other team",
        PenaltyKind.LOSE: "Lose tricks",
        PenaltyKind.RAISE: "Need more tricks",
        PenaltyKind.POINTS: "Lose points",
        PenaltyKind.SET: "Be set",
        PenaltyKind.AWARD: "Be set, and the others get their bid",
        PenaltyKind.GAME: "Forfeit the game",
    }
    when_off: str = ""
    """The words that offer "off", if it may be."""

    @property
    def choices(self) -> dict[str, str]:
        return {"off": self.when_off, **self.kinds} if self.when_off else dict(self.kinds)

    @property
    def accepts(self) -> str:
        kinds = [f"{kind} N" if kind.has_amount else kind for kind in PenaltyKind]
        return listing([*kinds, "off"] if self.when_off else kinds, "or")

    def read(self, text: str) -> Price | None:
        if self.when_off and text.lower() == "off":
            return None
        word, _, amount = tidy(text.lower()).partition(" ")
        if word not in self.kinds or bool(amount) != PenaltyKind(word).has_amount:
            raise ScorekeeperError(f"It must be {self.accepts}, not {quoted(text)}.")
        return Price(PenaltyKind(word), Number().read(amount) if amount else None)

    def write(self, value: Price | None) -> str:
        return "off" if value is None else str(value)


SettingType = Number | OneOf | Cards | Prices


class BidRule(StrEnum):
    FREE = "free"
    SUICIDE = "suicide"
    WHIZ = "whiz"
    MIRRORS = "mirrors"

    @property
    def counts_spades(self) -> bool:
        """Whether a number says how many spades the bidder was dealt."""
        return self in (BidRule.WHIZ, BidRule.MIRRORS)


class TeamShape(StrEnum):
    PAIRS = "pairs"
    SOLO = "solo"
    TRIOS = "trios"

    @property
    def size(self) -> int:
        return {TeamShape.SOLO: 1, TeamShape.PAIRS: 2, TeamShape.TRIOS: 3}[self]


def teams_possible(players: int) -> tuple[TeamShape, ...]:
    """The ways this many players can form teams, the usual way first."""
    usual_first = (TeamShape.PAIRS, TeamShape.TRIOS, TeamShape.SOLO)
    return tuple(shape for shape in usual_first if players % shape.size == 0 and players > shape.size)
