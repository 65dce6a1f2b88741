"""Everybody's ratings, worked out from the games. They are never stored.

The last answer stays in memory beside the games that it came from. After any write those are read again, and rated
from the first that differs. So no write has to know about ratings, and none can leave them out of date.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field

from scorekeeper.stats.ratings import RatedPlayer, RatingHistory, best_first

from .careers import Careers
from .circles import Circle
from .database.connection import Connections
from .summaries import PLAYER

Rater = Callable[[list[str], RatingHistory, int], RatingHistory]
"""Does what `rate_rows` does, perhaps in another process."""

# A `FinishedGame`, as JSON.
_GAME = """json_array(
    dated, json_array_length(summary, '$.players'), json_extract(summary, '$.totals'),
    json_extract(summary, '$.winner'), json_extract(summary, '$.hands'),
    json((SELECT json_group_array(json_array(team, who)) FROM results INDEXED BY results_by_game
        WHERE results.game = games.number AND kind = ?)))"""


def rate_rows(rows: list[str], earlier: RatingHistory, kept: int) -> RatingHistory:
    """Returns the history of the first `kept` games of `earlier`, followed by the games in these rows."""
    from scorekeeper.stats.rate_games import FinishedGame, rate_games

    games = (FinishedGame(*json.loads(row)) for row in rows)
    return rate_games(games, earlier, kept)


@dataclass(frozen=True)
class _LastRatings:
    mark: str | None = None
    """The database's, which differs after every write."""
    rows: list[str] = field(default_factory=list)
    history: RatingHistory = field(default_factory=RatingHistory)
    players: list[RatedPlayer] = field(default_factory=list)


class Ratings:
    def __init__(self, connections: Connections, careers: Careers) -> None:
        self._db = connections
        self._careers = careers
        self._last = dict.fromkeys(Circle, _LastRatings())

    def are_offered(self) -> bool:
        """Whether other pages link to them. Somebody who only keeps score at home has no tournament or club night."""
        return bool(self._db.value("SELECT 1 FROM events WHERE NOT binned LIMIT 1"))

    def players(self, circle: Circle = Circle.FAMILY, rate: Rater = rate_rows) -> list[RatedPlayer]:
        """Returns everybody who has finished a game, best first."""
        last = self._last[circle]
        # The mark is read first. If a write comes in the middle of this, the next call sees another mark.
        mark = self._db.value("SELECT mark FROM last_change")
        if mark == last.mark:
            return last.players
        rows = self._rows(circle)
        history = last.history
        if rows != last.rows:
            kept = _shared_start(rows, last.rows)
            history = rate(rows[kept:], history, kept)
        players = best_first(self._careers.ranking(PLAYER, circle), history)
        self._last[circle] = _LastRatings(mark, rows, history, players)
        return players

    def _rows(self, circle: Circle) -> list[str]:
        """The finished games, in the same order as on a player's card."""
        sql = f"""SELECT {_GAME} FROM games WHERE finished AND NOT binned AND {circle.holds("games.number")}
            ORDER BY day, created, number"""
        return [row for (row,) in self._db.rows(sql, [PLAYER])]


def _shared_start(rows: list[str], others: list[str]) -> int:
    """Returns how many rows the two lists have in common before they first differ."""
    for place, (row, other) in enumerate(zip(rows, others, strict=False)):
        if row != other:
            return place
    return min(len(rows), len(others))
