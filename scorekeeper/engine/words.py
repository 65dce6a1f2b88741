"""Small pieces of English for messages."""

import datetime
import re
import unicodedata
from collections.abc import Sequence
from enum import StrEnum


class Word(StrEnum):
    """What a table calls one card from each player."""

    TRICK = "trick"
    BOOK = "book"

    @property
    def plural(self) -> str:
        return f"{self}s"

    def put_in(self, text: str) -> str:
        """Returns the text with "trick" changed to this word. Never pass it a player's name or note."""
        return re.sub(r"\b[Tt]rick(?=s?\b)", lambda found: self.title() if found[0].istitle() else self, text)


def count(number: int, noun: str) -> str:
    """Returns "1 bag" or "3 bags"."""
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


def listing(items: Sequence[str], last: str = "and") -> str:
    """Returns "Ann, Ben and Cal"."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def alphabetical(name: str) -> list[str | int]:
    """Returns a key that sorts names as a person would: Team 3 before Team 10, and Émile among the Es."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    # Text and numbers take turns in this list, so two keys never compare one with the other.
    parts = re.split(r"([0-9]+)", plain)
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]


def capitalised(text: str) -> str:
    """Returns the text with its first letter in upper case, and the rest unchanged."""
    return text[:1].upper() + text[1:]


def figure(number: int) -> str:
    """Returns the number with a real minus sign, which is easier to see across a table."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else figure(number)


def time_of_day(moment: datetime.time | datetime.datetime) -> str:
    """Returns "7:05 PM"."""
    return f"{moment.hour % 12 or 12}:{moment.minute:02} {'AM' if moment.hour < 12 else 'PM'}"


def quoted(text: str) -> str:
    """Somebody's text inside a message, cut short so that the cause stays readable."""
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'
