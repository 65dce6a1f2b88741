"""Finds a sitting's games, and the sittings on either side of it."""

import datetime
from dataclasses import dataclass

from scorekeeper.stats.night import Night, PlayerResult, night_of
from scorekeeper.stats.sittings import Sitting, TimedGame, sittings_of

from .database.connection import Connections
from .summaries import PLAYER

_DAYS_AROUND = 3
"""No sitting is looked for further off than this."""


@dataclass(frozen=True)
class FoundNight:
    day: datetime.date
    games: list[str]
    """The family's, in the order of play."""
    tournament_games: list[str]
    earlier: str | None
    later: str | None
    """A game of the next sitting."""

    @property
    def any_game(self) -> str | None:
        """What an address names the night by."""
        return next(iter(self.games + self.tournament_games), None)


class Nights:
    def __init__(self, connections: Connections) -> None:
        self._db = connections

    def of_game(self, game_id: str) -> FoundNight | None:
        dated = self._db.value("SELECT dated FROM games WHERE id = ? AND NOT binned", [game_id])
        if not dated:
            return None
        day = datetime.date.fromisoformat(dated)
        nearby = self._near(day)
        return next((self._found(day, nearby, each) for each in nearby if game_id in each.games), None)

    def on_day(self, day: datetime.date) -> FoundNight:
        """The last that began on that day; failing that, the one that ran into it."""
        nearby = self._near(day)
        if begun := [each for each in nearby if each.day == day]:
            return self._found(day, nearby, begun[-1])
        game = self._db.value("SELECT id FROM games WHERE binned = 0 AND dated = ?", [day.isoformat()])
        return (game and self.of_game(game)) or self._found(day, nearby, Sitting(day, []))

    def latest(self, today: datetime.date) -> FoundNight:
        sql = "SELECT max(dated) FROM games WHERE binned = 0 AND dated <= ?"
        dated = self._db.value(sql, [today.isoformat()])
        return self.on_day(datetime.date.fromisoformat(dated) if dated else today)

    def tally(self, found: FoundNight) -> Night:
        """The wins in the family's games, from the same results as the players' statistics."""
        sql = """SELECT name, results.finished, won, lost FROM games CROSS JOIN results INDEXED BY results_by_game
            WHERE id = ? AND game = number AND kind = ? AND (results.finished OR hands)"""
        games = []
        for game_id in found.games:
            games.append([PlayerResult(*row) for row in self._db.rows(sql, [game_id, PLAYER])])
        return night_of(games)

    def _near(self, day: datetime.date) -> list[Sitting]:
        sql = """SELECT id, dated, played_from, played_until FROM games
            WHERE binned = 0 AND dated BETWEEN ? AND ? ORDER BY number"""
        time = datetime.datetime.fromisoformat
        return sittings_of(
            [
                TimedGame(game, datetime.date.fromisoformat(dated), (time(began), time(until)) if began else None)
                for game, dated, began, until in self._db.rows(sql, _window(day))
            ]
        )

    def _found(self, day: datetime.date, nearby: list[Sitting], sitting: Sitting) -> FoundNight:
        nearby = nearby if sitting.games else sorted([*nearby, sitting], key=lambda each: each.day)
        place = nearby.index(sitting)
        first, last = _window(day)
        beyond = """SELECT id FROM games WHERE binned = 0 AND dated != '' AND dated {0} ?
            ORDER BY dated {1}, played_from {1} LIMIT 1"""
        earlier = nearby[place - 1].games[0] if place else self._db.value(beyond.format("<", "DESC"), [first])
        following = nearby[place + 1 :]
        later = following[0].games[0] if following else self._db.value(beyond.format(">", "ASC"), [last])
        sql = "SELECT game FROM games CROSS JOIN event_games ON game = id WHERE binned = 0 AND dated BETWEEN ? AND ?"
        in_tournaments = {game for (game,) in self._db.rows(sql, [first, last])}
        games = [game for game in sitting.games if game not in in_tournaments]
        tournament_games = [game for game in sitting.games if game in in_tournaments]
        return FoundNight(sitting.day, games, tournament_games, earlier, later)


def _window(day: datetime.date) -> list[str]:
    ends = (max(day.toordinal() - _DAYS_AROUND, 1), min(day.toordinal() + _DAYS_AROUND, datetime.date.max.toordinal()))
    return [datetime.date.fromordinal(end).isoformat() for end in ends]
