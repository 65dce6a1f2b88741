"""A player's rating, and how it got there. `rate_games.py` works them out."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field

from scorekeeper.engine.words import alphabetical

from .records import Record

FIRST_RATING = 1500
GAMES_TO_SETTLE = 10


@dataclass(frozen=True)
class Progress:
    """One player's skill after each of their rated games. Arrays take a quarter of the memory of lists."""

    games: "array[int]" = field(default_factory=lambda: array("i"))
    """Each one's place among everybody's games, from 0."""
    mus: "array[float]" = field(default_factory=lambda: array("d"))
    """The best guess at their skill."""
    sigmas: "array[float]" = field(default_factory=lambda: array("d"))
    """How far off that guess may be."""

    def before(self, game: int) -> "Progress":
        """Returns a copy, without the game in this place or any later one."""
        kept = bisect_left(self.games, game)
        return Progress(self.games[:kept], self.mus[:kept], self.sigmas[:kept])

    def rating_after(self, games: int) -> int:
        """Until it is settled, a rating goes only part of the way to the best guess, so a lucky start tops no list."""
        if not games:
            return FIRST_RATING
        share = min(games / GAMES_TO_SETTLE, 1)
        return round(FIRST_RATING + share * (self.mus[games - 1] - FIRST_RATING))


@dataclass(frozen=True)
class RatingHistory:
    """Everybody's ratings, through a list of games."""

    days: list[str] = field(default_factory=list)
    """Each game's, like "2026-03-14". It is empty for a game with no date."""
    players: dict[str, Progress] = field(default_factory=dict)
    """By the keys of their names."""


@dataclass(frozen=True)
class RatedPlayer:
    record: Record
    """As on their card, so it counts forfeits too."""
    progress: Progress = field(default_factory=Progress)
    first_day: str = ""
    last_day: str = ""

    @property
    def rated_games(self) -> int:
        return len(self.progress.games)

    @property
    def rating(self) -> int:
        return self.progress.rating_after(self.rated_games)

    @property
    def games_to_settle(self) -> int:
        return max(GAMES_TO_SETTLE - self.rated_games, 0)

    @property
    def is_settled(self) -> bool:
        return not self.games_to_settle

    @property
    def over_time(self) -> list[int]:
        """The first rating, and then the one after each game."""
        return [self.progress.rating_after(games) for games in range(self.rated_games + 1)]


def best_first(records: Iterable[Record], history: RatingHistory) -> list[RatedPlayer]:
    """Returns those who have finished a game."""
    players = []
    for record in records:
        if progress := history.players.get(record.who):
            first_day = history.days[progress.games[0]]
            last_day = history.days[progress.games[-1]]
            players.append(RatedPlayer(record, progress, first_day, last_day))
        elif record.games:
            players.append(RatedPlayer(record))
    return sorted(players, key=lambda player: (-player.rating, -player.rated_games, alphabetical(player.record.who)))
