"""Lists of games, read from their summaries alone."""

import datetime
import math
from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.engine.typed import name_key
from scorekeeper.stats.sittings import LONGEST_BREAK

from .database.connection import Connections
from .entries import now
from .summaries import Summary, side_key

PAGE_SIZE = 25


@dataclass(frozen=True)
class PageOfGames:
    games: list[Summary]
    count: int
    """On all the pages."""
    page: int
    pages: int


class Listings:
    def __init__(self, connections: Connections) -> None:
        self._db = connections

    def _summaries(self, clauses: str, parameters: Sequence[object]) -> list[Summary]:
        return [
            Summary.of_row(row) for row in self._db.rows(f"SELECT {Summary.COLUMNS} FROM games {clauses}", parameters)
        ]

    def latest(self, finished: bool, most: int) -> list[Summary]:
        """Games that were only imported come after those that somebody has entered something in."""
        clauses = "WHERE binned = 0 AND finished = ? AND {} ORDER BY last_entered DESC, dated DESC, number DESC LIMIT ?"
        # What was entered "in the future" had a wrong clock, and must not stay on top until that day comes.
        entered, misdated, imported = (
            self._summaries(clauses.format(when), [finished, *limits, most])
            for when, limits in (
                ("last_entered BETWEEN '0' AND ?", [now()]),
                ("last_entered > ?", [now()]),
                ("last_entered = ''", []),
            )
        )
        return [*entered, *misdated, *imported][:most]

    def in_play(self) -> Summary | None:
        """The unfinished game that was last played here, unless a later night has finished another.

        One that was only imported is in play on the day of its date.
        """
        for game in self.latest(False, 1):
            last_entered = self._db.value("SELECT last_entered FROM games WHERE id = ?", [game.id])
            if not last_entered:
                return game if game.is_dated and game.day == datetime.date.today() else None
            night_over = datetime.datetime.fromisoformat(last_entered) + LONGEST_BREAK
            sql = """SELECT 1 FROM games INDEXED BY games_by_entry WHERE binned = 0 AND finished = 1
                AND last_entered BETWEEN ?1 AND ?2 AND played_from > ?1 LIMIT 1"""
            return None if self._db.value(sql, [night_over.isoformat(), now()]) else game
        return None

    def last_change(self) -> str:
        """Differs whenever any game does."""
        mark: str = self._db.value("SELECT mark FROM last_change")
        return mark

    def with_ids(self, ids: Sequence[str]) -> list[Summary]:
        return self._summaries(f"WHERE id IN ({', '.join('?' * len(ids))}) ORDER BY number DESC", ids)

    def search(self, text: str, page: int, binned: bool = False, side: Sequence[str] = ()) -> PageOfGames:
        """One page of the games whose players, title or date hold every word. Past the last page, the last.

        `side` narrows them to one player's, or one partnership's.
        """
        words = name_key(text).replace(",", " ").split()[:20]
        where = "WHERE binned = ?" + " AND instr(search, ?)" * len(words)
        parameters = [binned, *words]
        if side:
            where += " AND number IN (SELECT game FROM results WHERE kind = ? AND who = ?)"
            parameters += side_key(side)
        count = self._db.value(f"SELECT count(*) FROM games {where}", parameters)
        pages = max(1, math.ceil(count / PAGE_SIZE))
        page = min(page, pages)
        clauses = f"{where} ORDER BY day DESC, created DESC, number DESC LIMIT ? OFFSET ?"
        return PageOfGames(
            self._summaries(clauses, [*parameters, PAGE_SIZE, (page - 1) * PAGE_SIZE]), count, page, pages
        )

    def all_ids(self) -> list[str]:
        return [game_id for (game_id,) in self._db.rows("SELECT id FROM games WHERE binned = 0 ORDER BY number")]

    def newest(self) -> Summary | None:
        """An imported one only if there is no other, and never a tournament's."""
        clauses = """NOT INDEXED WHERE binned = 0 AND (last_entered != '') = ?
            AND id NOT IN (SELECT game FROM event_games) ORDER BY number DESC LIMIT 1"""
        return next(iter(self._summaries(clauses, [True]) or self._summaries(clauses, [False])), None)
