"""Players and partnerships across games: their statistics, and renaming them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.log.game_log import Entry, Rename
from scorekeeper.engine.log.rename import renamed
from scorekeeper.engine.rules.table import is_unnamed
from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import alphabetical
from scorekeeper.stats.tallies import Tally

from . import codec
from .database.connection import Connections
from .database.folder import Reason
from .entries import RENAMER, StoredEvent, StoredGame
from .games import Games
from .streams import new_id
from .summaries import PLAYER, TALLY_COLUMNS
from .tournaments.events import Change, Events

_SUMS = ", ".join(f"{'max' if column == 'comeback' else 'sum'}({column})" for column in TALLY_COLUMNS)


@dataclass(frozen=True)
class WinsAndLosses:
    who: str
    name: str
    games: int
    won: int
    lost: int


@dataclass(frozen=True)
class Career:
    name: str
    tally: Tally
    results: str
    """W, L or D for each finished game, oldest first."""
    opponents: list[WinsAndLosses]
    """How this side did against each."""

    def longest(self, result: str) -> int:
        return max((len(list(run)) for letter, run in groupby(self.results) if letter == result), default=0)

    @property
    def streak(self) -> int:
        return len(self.results) - len(self.results.rstrip(self.results[-1:]))


class Players:
    def __init__(self, connections: Connections, games: Games, events: Events) -> None:
        self._db = connections
        self._games = games
        self._events = events

    def recent_names(self) -> list[str]:
        sql = "SELECT name, max(game) AS last FROM results WHERE kind = ? GROUP BY who ORDER BY last DESC LIMIT 100"
        return [name for name, _ in self._db.rows(sql, [PLAYER])]

    def latest_game(self, kind: str, who: str) -> str:
        sql = "SELECT id FROM games WHERE number = (SELECT max(game) FROM results WHERE kind = ? AND who = ?)"
        return str(self._db.value(sql, [kind, who]))

    def ranking(self, kind: str) -> list[WinsAndLosses]:
        """Of those who have finished a game, or played a hand that was bid."""
        # With max() in the query, SQLite takes the name from the latest game.
        sql = """SELECT who, name, sum(finished), sum(won), sum(lost), max(game)
            FROM results WHERE kind = ? GROUP BY who HAVING sum(finished) OR sum(hands)"""
        ranked = [WinsAndLosses(*row[:5]) for row in self._db.rows(sql, [kind])]
        return sorted(ranked, key=lambda each: (-each.won, not each.games, each.games, alphabetical(each.who)))

    def name_of(self, kind: str, who: str) -> str:
        """As it was spelt in the latest game; empty if there is no such side."""
        sql = "SELECT name FROM results WHERE kind = ? AND who = ? ORDER BY game DESC LIMIT 1"
        return self._db.value(sql, [kind, who]) or ""

    def career(self, kind: str, who: str) -> Career | None:
        mine = "FROM results WHERE kind = ? AND who = ?"
        name = self.name_of(kind, who)
        if not name:
            return None
        # Games from a backup are numbered as they arrived, which need not be the order of play.
        in_order = """SELECT won, lost FROM results CROSS JOIN games ON number = game
            WHERE kind = ? AND who = ? AND results.finished ORDER BY results.day, created, number"""
        results = self._db.rows(in_order, [kind, who])
        opponents = """SELECT them.who, count(*) AS games, sum(us.won), sum(them.won)
            FROM results AS us CROSS JOIN results AS them INDEXED BY results_by_game
            WHERE us.kind = ? AND us.who = ? AND us.finished AND them.game = us.game AND them.kind = us.kind
            AND them.team != us.team GROUP BY them.who ORDER BY games DESC"""
        return Career(
            name,
            Tally(*self._db.rows(f"SELECT {_SUMS} {mine}", [kind, who])[0]),
            "".join("W" if won else "L" if lost else "D" for won, lost in results),
            [
                WinsAndLosses(other, self.name_of(kind, other), *figures)
                for other, *figures in self._db.rows(opponents, [kind, who])
            ],
        )

    def check_rename(self, who: str, name: str) -> None:
        if not name or is_unnamed(name):
            raise ScorekeeperError("Give the player a name.")
        for stored in self._games_of(who, name):
            _renamed(who, name, stored)

    def rename(self, who: str, name: str) -> int:
        """Renames a player in every game, or merges two if the name is taken. Returns how many games changed."""
        with self._db.without_writers():
            other = name_key(name) != who and self.name_of(PLAYER, name_key(name))
            name = other or name
            self.check_rename(who, name)
            if other:
                self._db.copy_to(self._db.folder.new_backup(Reason.MERGE))
            with self._db.writing():
                changed = 0
                for stored in self._games_of(who, name):
                    key = new_id()
                    self._games.append(stored.id, stored.version, key, RENAMER, partial(_renamed, who, name))
                    changed += 1
                for listed in self._events.listed():
                    self._events.change(listed.id, new_id(), RENAMER, partial(_in_the_teams, who, name))
                self._rename_waiting(who, name)
                return changed

    def respell_waiting_lists(self) -> None:
        """Applies every past rename again, since a list from another device can still have an old name."""
        sql = "SELECT change FROM entries WHERE author = ? GROUP BY change ORDER BY max(at)"
        for (text,) in self._db.rows(sql, [RENAMER]):
            change = codec.decode(text)
            if isinstance(change, Rename) and not self.name_of(PLAYER, change.key):
                self._rename_waiting(change.key, change.name)

    def _rename_waiting(self, who: str, name: str) -> None:
        for game_id, waiting in self._db.rows("SELECT id, waiting FROM games WHERE waiting != '[]'"):
            names = json.loads(waiting)
            if who in map(name_key, names):
                renamed_list = (name if name_key(each) in (who, name_key(name)) else each for each in names)
                self._games.set_waiting(game_id, list(dict.fromkeys(renamed_list)))

    def _games_of(self, who: str, name: str) -> Iterator[StoredGame]:
        """Those in which the player is not yet spelt as `name`."""
        sql = "SELECT id FROM games WHERE number IN (SELECT game FROM results WHERE kind = ? AND who = ?) OR binned"
        for (game_id,) in self._db.rows(sql, [PLAYER, who]):
            stored = self._games.load(game_id)
            people = set(stored.game.everybody) - stored.game.table.placeholders
            if any(name_key(player) == who and player != name for player in people):
                yield stored


def _renamed(who: str, name: str, stored: StoredGame) -> Entry:
    game = stored.game
    old = next(player for player in stored.game.everybody if name_key(player) == who)
    tables = (game.table, *(row.table for row in stored.sheet.rows))
    if name_key(name) != who and any(set(map(name_key, table.players)) >= {who, name_key(name)} for table in tables):
        raise ScorekeeperError(f"{old} and {name} have sat at the same table, so they cannot be one person.")
    renamed(game, {who: name})  # It refuses a name that this table cannot have.
    return Entry(Rename(who, name), f"Name {old} → {name}")


def _in_the_teams(who: str, name: str, stored: StoredEvent) -> Change:
    teams = (
        replace(team, players=tuple(name if name_key(player) == who else player for player in team.players))
        for team in stored.event.teams
    )
    return Change(replace(stored.event, teams=tuple(teams)), f"A player is now called {name}")
