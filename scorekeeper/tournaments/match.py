"""A match: its sides, its place in the draw, and its result."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from scorekeeper.engine.rules.table import check_text

from .stages import EventError

LONGEST_VENUE = 80
NOBODY = ""
"""In a bracket, the opponent of a team with a bye. Also the winner of a match for which neither team showed."""
_BETWEEN_PARTNERS = "\n"
"""No name can hold it."""
_AFTER_EVERY_ROUND = 1000


def entrants_in(side: str) -> list[str]:
    """A side of a match is a team's key or, in a mixer, the keys of two people. Returns those keys."""
    return side.split(_BETWEEN_PARTNERS)


def side_made_of(entrants: Sequence[str]) -> str:
    return _BETWEEN_PARTNERS.join(entrants)


class BracketSide(StrEnum):
    MAIN = "round"
    THIRD = "third"
    """The game for third place. Its round is the final's."""
    LOSERS = "losers"
    FINAL = "final"
    """Only in double elimination, like the losers' side."""


@dataclass(frozen=True)
class MatchPlace:
    side: BracketSide
    round: int
    number: int

    @property
    def wave(self) -> int:
        """Rises with the order of play, in which the two sides of a bracket take turns."""
        if self.side == BracketSide.MAIN:
            return 2 * self.round - 2
        if self.side == BracketSide.THIRD:
            return 2 * self.round - 3
        return self.round + (1 if self.side == BracketSide.LOSERS else _AFTER_EVERY_ROUND)


@dataclass(frozen=True)
class MatchResult:
    winner: str
    """`NOBODY` if neither team showed."""
    scores: tuple[int, ...] = (0, 0)
    """In the order of the match's teams."""

    @property
    def was_played(self) -> bool:
        """If not, it is a bye or a forfeit."""
        return any(self.scores)


NEITHER_SHOWED = MatchResult(NOBODY)


@dataclass(frozen=True)
class Appointment:
    """When and where a league's match is played."""

    day: datetime.date | None = None
    hour: datetime.time | None = None
    venue: str = ""

    def __post_init__(self) -> None:
        check_text(self.venue, "A place", LONGEST_VENUE, "venue")
        if self.day and not 1900 <= self.day.year <= 8000:
            raise EventError(f"The year {self.day.year} cannot be right.")


@dataclass(frozen=True)
class Report:
    """The scores that one team typed in. They count once the other team confirms them."""

    team: str
    results: tuple[MatchResult, ...]
    """Of its match's game, and of any that followed."""
    instead_of: tuple[MatchResult, ...] = ()
    """What the other team had sent, if these dispute it."""


@dataclass(frozen=True)
class Match:
    """One game between two sides. In a match of several games, each has a `Match` of its own."""

    key: str
    """The same whenever these teams are drawn to meet at this point, so a game outlasts a redraw that keeps them."""
    stage: int
    place: MatchPlace
    teams: tuple[str, ...]
    """Its sides. One alone has a Swiss bye, or sits out a mixer's round."""
    table: int | None = None
    result: MatchResult | None = None
    is_unlocked: bool = False
    """The result stands while the table corrects its game."""
    kept_in: str | None = None
    """The team that goes on in a bracket despite a correction, if the organizer let the draw stand."""
    game: int = 1
    moved: Appointment | None = None
    report: Report | None = None

    @property
    def first_game(self) -> str:
        """The key of the first game of its match."""
        return self.key.partition("-")[0]

    @property
    def entrants(self) -> list[str]:
        return [entrant for side in self.teams for entrant in entrants_in(side)]

    def side_with(self, entrant: str) -> str:
        return next(side for side in self.teams if entrant in entrants_in(side))

    def next_game(self) -> "Match":
        number = self.game + 1
        return Match(f"{self.first_game}-{number}", self.stage, self.place, self.teams, game=number, moved=self.moved)

    @property
    def is_bye(self) -> bool:
        return len(self.teams) == 1

    @property
    def is_locked(self) -> bool:
        return self.result is not None and not self.is_unlocked

    @property
    def was_played(self) -> bool:
        return self.result is not None and self.result.was_played

    @property
    def goes_on(self) -> str | None:
        return self.kept_in or (self.result.winner if self.result else None)

    @property
    def losers(self) -> tuple[str, ...]:
        """Both teams, if neither showed."""
        if self.result is None:
            return ()
        return tuple(team for team in self.teams if team != self.result.winner)

    @property
    def round_key(self) -> str:
        return f"{self.stage} {self.place.side} {self.place.round}"

    def other(self, team: str) -> str:
        return self.teams[0] if team == self.teams[-1] else self.teams[-1]

    def score_of(self, team: str) -> int:
        return self.result.scores[self.teams.index(team)] if self.result else 0
