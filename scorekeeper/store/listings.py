"""Lists of games, read from their summaries alone."""

from collections.abc import Sequence

from scorekeeper.engine.typed import name_key

from .database.connection import Connections
from .summaries import Summary

PAGE_SIZE = 25


class Listings:
    def __init__(self, connections: Connections) -> None:
        self._db = connections

    def _summaries(self, clauses: str, parameters: Sequence[object]) -> list[Summary]:
        return [
            Summary.of_row(row) for row in self._db.rows(f"SELECT {Summary.COLUMNS} FROM games {clauses}", parameters)
        ]

    def latest(self, finished: bool, most: int) -> list[Summary]:
        """Games that were only imported come after those that somebody has entered something in."""
        clauses = "WHERE binned = 0 AND finished = ? ORDER BY last_entered DESC, dated DESC, number DESC LIMIT ?"
        return self._summaries(clauses, [finished, most])

    def last_change(self) -> str:
        """Differs whenever any game does."""
        latest = "SELECT max(updated) FROM games WHERE binned = ? AND finished = ?"
        return max(self._db.value(latest, [binned, finished]) or "" for binned in (0, 1) for finished in (0, 1))

    def with_ids(self, ids: Sequence[str]) -> list[Summary]:
        return self._summaries(f"WHERE id IN ({', '.join('?' * len(ids))}) ORDER BY number DESC", ids)

    def search(self, text: str, page: int, binned: bool = False) -> tuple[list[Summary], int]:
        """One page of the games whose players, title or date hold every word, and how many there are in all."""
        words = name_key(text).split()[:20]
        where = "WHERE binned = ?" + " AND instr(search, ?)" * len(words)
        found = self._db.value(f"SELECT count(*) FROM games {where}", [binned, *words])
        clauses = f"{where} ORDER BY day DESC, number DESC LIMIT ? OFFSET ?"
        return self._summaries(clauses, [binned, *words, PAGE_SIZE, (page - 1) * PAGE_SIZE]), found

    def all_ids(self) -> list[str]:
        return [game_id for (game_id,) in self._db.rows("SELECT id FROM games WHERE binned = 0 ORDER BY number")]

    def newest(self) -> Summary | None:
        """An imported one only if there is no other."""
        clauses = "NOT INDEXED WHERE binned = 0 AND (last_entered != '') = ? ORDER BY number DESC LIMIT 1"
        return next(iter(self._summaries(clauses, [True]) or self._summaries(clauses, [False])), None)
