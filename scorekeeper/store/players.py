"""Players' names across games: suggesting, renaming and merging them."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.log.game_log import Entry, Rename
from scorekeeper.engine.log.rename import renamed
from scorekeeper.engine.rules.table import is_unnamed
from scorekeeper.engine.typed import name_key
from scorekeeper.tournaments.event import CLUB_NIGHT

from . import codec
from .careers import Careers
from .circles import Circle
from .database.connection import Connections
from .database.folder import Reason
from .entries import RENAMER, StoredEvent, StoredGame
from .games import Games
from .streams import new_id
from .summaries import PLAYER
from .tournaments.events import Change, Events


class Players:
    def __init__(self, connections: Connections, careers: Careers, games: Games, events: Events) -> None:
        self._db = connections
        self._careers = careers
        self._games = games
        self._events = events

    def recent_names(self, circle: Circle = Circle.FAMILY) -> list[str]:
        sql = f"""SELECT name, max(game) AS last FROM results WHERE kind = ? AND {circle.holds("game")}
            GROUP BY who ORDER BY last DESC LIMIT 100"""
        return [name for name, _ in self._db.rows(sql, [PLAYER])]

    def check_rename(self, who: str, name: str, circle: Circle) -> None:
        if not name or is_unnamed(name):
            raise ScorekeeperError("Give the player a name.")
        for stored in self._games_of(who, name, circle):
            _renamed(who, name, stored)
        for listed in self._events.listed() if circle == Circle.FAMILY else ():
            if listed.noun == CLUB_NIGHT:
                _in_the_teams(who, name, self._events.load(listed.id))

    def rename(self, who: str, name: str, circle: Circle = Circle.FAMILY) -> int:
        """Renames a player in the circle's games, or merges two if the name is taken. Returns how many changed."""
        with self._db.without_writers():
            other = name_key(name) != who and self._careers.name_of(PLAYER, name_key(name), circle)
            name = other or name
            self.check_rename(who, name, circle)
            if other:
                self._db.copy_to(self._db.folder.new_backup(Reason.MERGE))
            with self._db.writing():
                changed = 0
                for stored in self._games_of(who, name, circle):
                    key = new_id()
                    self._games.append(stored.id, stored.version, key, RENAMER, partial(_renamed, who, name))
                    changed += 1
                if circle == Circle.FAMILY:
                    self._rename_waiting(who, name)
                for listed in self._events.listed():
                    if (listed.noun == CLUB_NIGHT) == (circle == Circle.FAMILY):
                        self._events.change(listed.id, new_id(), RENAMER, partial(_in_the_teams, who, name))
                return changed

    def respell_waiting_lists(self) -> None:
        """Applies every past rename again, since a list from another device can still have an old name."""
        sql = """SELECT change FROM entries WHERE author = ? AND game NOT IN (SELECT game FROM event_games)
            GROUP BY change ORDER BY max(at)"""
        for (text,) in self._db.rows(sql, [RENAMER]):
            change = codec.decode(text)
            if isinstance(change, Rename) and not self._careers.name_of(PLAYER, change.key):
                self._rename_waiting(change.key, change.name)

    def _rename_waiting(self, who: str, name: str) -> None:
        for game_id, waiting in self._db.rows("SELECT id, waiting FROM games WHERE waiting != '[]'"):
            names = json.loads(waiting)
            if who in map(name_key, names):
                renamed_list = (name if name_key(each) in (who, name_key(name)) else each for each in names)
                self._games.set_waiting(game_id, list(dict.fromkeys(renamed_list)))

    def _games_of(self, who: str, name: str, circle: Circle) -> Iterator[StoredGame]:
        """Those in which the player is not yet spelled as `name`."""
        sql = f"""SELECT id FROM games WHERE {circle.holds("number")}
            AND (number IN (SELECT game FROM results WHERE kind = ? AND who = ?) OR binned)"""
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
        raise ScorekeeperError(f"{old} and {name} have played at the same table, so they can't be the same person.")
    renamed(game, {who: name})  # It refuses a name that this table cannot have.
    return Entry(Rename(who, name), f"Name {old} → {name}")


def _in_the_teams(who: str, name: str, stored: StoredEvent) -> Change:
    event = stored.event
    if event.is_mixer:
        people = {name_key(person.name): person for person in event.teams}
        if name_key(name) != who and {who, name_key(name)} <= people.keys():
            both = f"{people[who].name} and {name}"
            raise ScorekeeperError(f"{both} came to the same club night, so they can't be the same person.")
        renamed_event = event.with_team(replace(people[who], name=name)) if who in people else event
        return Change(renamed_event, f"A player is now called {name}")
    teams = (
        replace(team, players=tuple(name if name_key(player) == who else player for player in team.players))
        for team in stored.event.teams
    )
    return Change(replace(stored.event, teams=tuple(teams)), f"A player is now called {name}")
