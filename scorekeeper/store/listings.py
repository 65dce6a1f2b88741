"""Lists of games, read from their summaries alone."""

import datetime
import math
from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.engine.typed import name_key
from scorekeeper.local_time import local_today
from scorekeeper.stats.sittings import LONGEST_BREAK

from .circles import Circle
from .database.connection import Connections
from .entries import now
from .summaries import Summary, side_key
from .tournaments.events import Events, EventSummary

PAGE_SIZE = 25
_IS_A_MATCH = "EXISTS (SELECT 1 FROM event_games WHERE game = games.id)"


@dataclass(frozen=True)
class Search:
    """Which games to list."""

    text: str = ""
    """Every word of it is in a game's players, title or date."""
    binned: bool = False
    side: Sequence[str] = ()
    """The names of a player or a partnership."""
    circle: Circle = Circle.FAMILY
    """The one that the side is in."""
    event: str = ""

    @property
    def folds_tournaments(self) -> bool:
        return not (self.binned or self.side or self.event)


@dataclass(frozen=True)
class TournamentRow:
    """Stands in a list for a tournament's games."""

    event: EventSummary
    is_binned: bool
    games: int


@dataclass(frozen=True)
class PageOfGames:
    rows: list[Summary | TournamentRow]
    games: int
    """On all the pages, without those that a tournament's row stands for."""
    tournaments: int
    page: int
    pages: int


class Listings:
    def __init__(self, connections: Connections, events: Events) -> None:
        self._db = connections
        self._events = events

    def _summaries(self, clauses: str, parameters: Sequence[object]) -> list[Summary]:
        return [
            Summary.of_row(row) for row in self._db.rows(f"SELECT {Summary.COLUMNS} FROM games {clauses}", parameters)
        ]

    def latest(self, finished: bool, most: int, *, of_matches: bool = False) -> list[Summary]:
        """Games that were only imported come after those that somebody has entered something in."""
        clauses = f"""WHERE binned = 0 AND finished = ? AND {_IS_A_MATCH} = {of_matches:d} AND {{}}
            ORDER BY last_entered DESC, dated DESC, number DESC LIMIT ?"""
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

    def in_play(self, *, of_matches: bool = False) -> Summary | None:
        """The unfinished game that was last played here, unless a later night has finished another.

        One that was only imported is in play on the day of its date.
        """
        for game in self.latest(False, 1, of_matches=of_matches):
            last_entered = self._db.value("SELECT last_entered FROM games WHERE id = ?", [game.id])
            if not last_entered:
                return game if game.is_dated and game.day == local_today() else None
            night_over = datetime.datetime.fromisoformat(last_entered) + LONGEST_BREAK
            sql = f"""SELECT 1 FROM games INDEXED BY games_by_entry WHERE binned = 0 AND finished = 1
                AND last_entered BETWEEN ?1 AND ?2 AND played_from > ?1
                AND {_IS_A_MATCH} = {of_matches:d} LIMIT 1"""
            return None if self._db.value(sql, [night_over.isoformat(), now()]) else game
        return None

    def has_a_finished_game(self) -> bool:
        return bool(self._db.value("SELECT 1 FROM games WHERE binned = 0 AND finished = 1 LIMIT 1"))

    def last_change(self) -> str:
        """Differs whenever any game does."""
        mark: str = self._db.value("SELECT mark FROM last_change")
        return mark

    def with_ids(self, ids: Sequence[str]) -> list[Summary]:
        return self._summaries(f"WHERE id IN ({', '.join('?' * len(ids))}) ORDER BY number DESC", ids)

    def search(self, search: Search, page: int) -> PageOfGames:
        """One page of what it finds, the latest first. Past the last page, the last."""
        where, parameters = _condition(search)
        tournaments = {}
        if search.folds_tournaments:
            tournaments = self._tournaments(where, parameters)
            standing_in = ", ".join(map(str, tournaments))
            where += f" AND (+id NOT IN (SELECT game FROM event_games) OR +number IN ({standing_in}))"
        count = self._db.value(f"SELECT count(*) FROM games WHERE {where}", parameters)
        pages = max(1, math.ceil(count / PAGE_SIZE))
        page = min(page, pages)
        sql = f"""SELECT number, {Summary.COLUMNS} FROM games WHERE {where}
            ORDER BY day DESC, created DESC, number DESC LIMIT ? OFFSET ?"""
        rows: list[Summary | TournamentRow] = []
        for row in self._db.rows(sql, [*parameters, PAGE_SIZE, (page - 1) * PAGE_SIZE]):
            rows.append(tournaments.get(row[0]) or Summary.of_row(row[1:]))
        return PageOfGames(rows, count - len(tournaments), len(tournaments), page, pages)

    def tournaments_among(self, ids: Sequence[str]) -> list[TournamentRow]:
        """Returns a row for each tournament that has any of these games."""
        return list(self._tournaments(f"+id IN ({', '.join('?' * len(ids))})", ids).values())

    def _tournaments(self, where: str, parameters: Sequence[object]) -> dict[int, TournamentRow]:
        """Returns those with a game that meets the condition, each by the number of the last such game."""
        sql = f"""SELECT event, max(number), count(*) FROM event_games CROSS JOIN games ON id = game
            WHERE {where} GROUP BY event ORDER BY max(number)"""
        found = self._db.rows(sql, parameters)
        binned = {event.id: event for event in self._events.listed(binned=True)}
        events = {event.id: event for event in self._events.listed()} | binned
        return {last: TournamentRow(events[event], event in binned, games) for event, last, games in found}

    def all_ids(self) -> list[str]:
        return [game_id for (game_id,) in self._db.rows("SELECT id FROM games WHERE binned = 0 ORDER BY number")]

    def newest(self) -> Summary | None:
        """An imported one only if there is no other, and never a tournament's."""
        clauses = """NOT INDEXED WHERE binned = 0 AND (last_entered != '') = ?
            AND id NOT IN (SELECT game FROM event_games) ORDER BY number DESC LIMIT 1"""
        return next(iter(self._summaries(clauses, [True]) or self._summaries(clauses, [False])), None)

    def first(self) -> Summary | None:
        """The one stored longest ago, and never a tournament's."""
        clauses = "NOT INDEXED WHERE binned = 0 AND id NOT IN (SELECT game FROM event_games) ORDER BY number LIMIT 1"
        return next(iter(self._summaries(clauses, [])), None)


def _condition(search: Search) -> tuple[str, list[object]]:
    """Returns it as SQL on the table of games, with its parameters."""
    words = name_key(search.text).replace(",", " ").split()[:20]
    where = "binned = ?" + " AND instr(search, ?)" * len(words)
    parameters: list[object] = [search.binned, *words]
    if search.side:
        where += " AND number IN (SELECT game FROM results WHERE kind = ? AND who = ?)"
        where += f" AND {search.circle.holds('number')}"
        parameters += side_key(search.side)
    if search.event:
        where += " AND id IN (SELECT game FROM event_games WHERE event = ?)"
        parameters.append(search.event)
    return where, parameters
