"""Wins and losses, who has the best of them, and how many games a claim needs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from scorekeeper.engine.words import alphabetical, listing

ENOUGH_GAMES = 3
"""No rate, average or title is given on fewer."""
_MOST_NAMED = 3

Item = TypeVar("Item")


@dataclass(frozen=True)
class Record:
    """A player's or a partnership's finished games."""

    who: str
    """The keys of its names, one to a line."""
    name: str
    games: int
    won: int
    lost: int

    @property
    def drawn(self) -> int:
        return self.games - self.won - self.lost

    @property
    def figures(self) -> str:
        """Returns wins, losses and any draws, with dashes between them."""
        return f"{self.won}–{self.lost}" + (f"–{self.drawn}" if self.drawn else "")

    @property
    def percent(self) -> int | None:
        """Of its games that it won. None until there are enough."""
        return percent(self.won, self.games) if self.games >= ENOUGH_GAMES else None

    @property
    def merit(self) -> tuple[int, bool, int]:
        """More wins are better, and then fewer games for them, but any game beats none."""
        return self.won, self.games > 0, -self.games


@dataclass(frozen=True)
class Award:
    icon: str
    """Its name in templates/shared/icons.html."""
    label: str
    """Like "Best partner"."""
    answer: str
    """Like "Cal"."""
    text: str
    game: str = ""
    """The id of the one game that it is for."""


def percent(part: int, whole: int) -> int:
    """Only all is 100, and only none is 0."""
    rounded = (200 * part + whole) // (2 * whole)
    return min(max(rounded, 1), 99) if 0 < part < whole else rounded


def ranked(records: Iterable[Record]) -> list[Record]:
    by_name = sorted(records, key=lambda record: alphabetical(record.who))
    return sorted(by_name, key=lambda record: record.merit, reverse=True)


def best(items: Sequence[Item], merit: Callable[[Item], tuple[float, ...]]) -> list[Item]:
    """Returns all that tie for the best."""
    merits = list(map(merit, items))
    most = max(merits, default=None)
    return [item for item, its_merit in zip(items, merits, strict=True) if its_merit == most]


def best_by_rate(records: Sequence[Record]) -> list[Record]:
    """Of those with enough games and a win, returns who won the greatest share. More games break a tie."""
    proven = [record for record in records if record.games >= ENOUGH_GAMES and record.won]
    return best(proven, lambda record: (record.won / record.games, record.games))


def longest_streak(results: str) -> int:
    """Returns the most wins in a row. `results` has W, L or D for each game."""
    return max(map(len, results.replace("D", "L").split("L")))


def named(names: Iterable[str]) -> str:
    """Returns "Ann", "Ann and Cal" or "Ann, Ben and 3 more"."""
    in_order = sorted(set(names), key=alphabetical)
    if len(in_order) > _MOST_NAMED:
        shown = _MOST_NAMED - 1
        in_order = [*in_order[:shown], f"{len(in_order) - shown} more"]
    return listing(in_order)
