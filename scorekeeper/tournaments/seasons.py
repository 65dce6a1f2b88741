"""A season: the club nights that carry its name. Each night holds the season's settings, so they travel with it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from scorekeeper.engine.rules.table import LONGEST_NAME, check_text
from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import alphabetical

from .stages import EventError, check_within

_MOST_NIGHTS = 366


class NightWorth(StrEnum):
    """What a night gives a player."""

    PLACES = "places"
    """A point for playing, and one for each player who finished behind them."""
    WINS = "wins"
    POINTS = "points"


@dataclass(frozen=True)
class Season:
    name: str
    best: int | None = None
    """How many of a player's nights count. With None, all do."""
    least: int | None = None
    """How many nights it takes to qualify."""
    worth: NightWorth = NightWorth.PLACES
    is_over: bool = False
    next: str = ""
    """The name of the season that follows it, if one does."""

    def __post_init__(self) -> None:
        if not name_key(self.name):
            raise EventError("Give the season a name.")
        if name_key(self.next) == name_key(self.name):
            raise EventError("The next season needs a name of its own.")
        for name in (self.name, self.next):
            check_text(name, "A season's name", LONGEST_NAME, "season")
        check_within(self.best, 1, _MOST_NIGHTS, "The number of nights that count")
        check_within(self.least, 1, _MOST_NIGHTS, "The number of nights to qualify")

    def the_next(self) -> "Season":
        """It starts from this one's settings."""
        return replace(self, name=self.next, is_over=False, next="")


@dataclass(frozen=True)
class Finish:
    """How one player did on one night."""

    name: str
    place: int
    """Those who tied share one."""
    ahead_of: int
    wins: int
    points: int

    def worth(self, worth: NightWorth) -> int:
        by_worth = {NightWorth.PLACES: 1 + self.ahead_of, NightWorth.WINS: self.wins, NightWorth.POINTS: self.points}
        return by_worth[worth]


@dataclass(frozen=True)
class NightSummary:
    """What is kept of a club night, so that a season can be shown without replaying its nights."""

    season: Season | None
    players: list[str]
    finishes: list[Finish]
    """Empty until the night is over."""


@dataclass(frozen=True)
class NightScore:
    night: int
    """Its number among the season's nights, from 0."""
    finish: Finish
    points: int
    counts: bool


@dataclass(frozen=True)
class SeasonLine:
    name: str
    place: int | None
    """None until they have qualified. Equal totals share a place."""
    total: int
    scores: list[NightScore]
    nights_short: int


def season_table(season: Season, nights: Sequence[Sequence[Finish]]) -> list[SeasonLine]:
    """Returns those who have qualified, best first, and then the others. `nights` are in the order of play."""
    by_player = defaultdict[str, dict[int, Finish]](dict)
    for night, finishes in enumerate(nights):
        for finish in finishes:
            by_player[name_key(finish.name)][night] = finish
    all_scores = [_scores(season, finishes) for finishes in by_player.values()]
    least = season.least or 1
    qualified = [_total(scores) for scores in all_scores if len(scores) >= least]
    lines = []
    for scores in all_scores:
        total = _total(scores)
        short = max(0, least - len(scores))
        place = None if short else 1 + sum(other > total for other in qualified)
        lines.append(SeasonLine(scores[-1].finish.name, place, total, scores, short))
    return sorted(lines, key=lambda line: (line.place is None, -line.total, alphabetical(line.name)))


def _scores(season: Season, finishes: dict[int, Finish]) -> list[NightScore]:
    points = {night: finish.worth(season.worth) for night, finish in finishes.items()}
    counted = sorted(points, key=points.__getitem__, reverse=True)[: season.best]
    return [NightScore(night, finish, points[night], night in counted) for night, finish in finishes.items()]


def _total(scores: Sequence[NightScore]) -> int:
    return sum(score.points for score in scores if score.counts)
