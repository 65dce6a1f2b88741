"""Creates tournaments, loads them, and changes each together with its games, wholly or not at all."""

import datetime
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from cachetools import LRUCache

from scorekeeper.store.database.connection import Connections
from scorekeeper.store.entries import TOURNAMENT, Stamp, StoredGame, now
from scorekeeper.store.errors import NoSuchEvent, StoreError
from scorekeeper.store.event_entries import StoredEvent, add_event, append_event_entry, read_event_entries
from scorekeeper.tournaments.clock import keep_time
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.log import Entry, Patch, Step
from scorekeeper.tournaments.stages import EventError

from .match_games import MatchGames

_EVENTS_IN_MEMORY = 8


@dataclass(frozen=True)
class Change:
    event: Event
    """As it is to be."""
    text: str
    step: Step = Step.CHANGE
    carried: tuple[tuple[str, str], ...] = ()
    """The keys of a match that it drops, and of a new one that takes over its score."""


@dataclass(frozen=True)
class Listed:
    id: str
    title: str
    day: datetime.date | None
    teams: int
    state: str
    finished: bool


class Events:
    def __init__(self, connections: Connections, match_games: MatchGames) -> None:
        self._db, self._match_games = connections, match_games
        self._loaded: LRUCache[str, StoredEvent] = LRUCache(_EVENTS_IN_MEMORY)
        self._loaded_lock = threading.Lock()

    def listed(self, *, binned: bool = False) -> list[Listed]:
        """The latest first."""
        sql = "SELECT id, title, day, teams, state, finished FROM events WHERE binned = ? ORDER BY number DESC"
        return [
            Listed(event_id, title, datetime.date.fromisoformat(day) if day else None, *rest)
            for event_id, title, day, *rest in self._db.rows(sql, [binned])
        ]

    def load(self, event_id: str) -> StoredEvent:
        if stored := self._in_memory(event_id):
            return stored
        # A change is in memory just before it is on disk. Waiting for it is quicker than replaying the log.
        with self._db.without_writers(), self._db.reading() as db:
            return self._in_memory(event_id) or self._remember(read_event_entries(db, event_id))

    def on_time(self, stored: StoredEvent) -> StoredEvent:
        """Nothing runs between requests, so whoever looks first after the clock has run out calls time."""
        if stored.alarm is not None and stored.alarm <= time.time():
            # If the disk is full, the page can still be shown.
            with suppress(StoreError), self._db.writing():
                stored = self.load(stored.id)
                return self._write(stored, Change(stored.event, "Time was called"), secrets.token_hex(6), TOURNAMENT)
        return stored

    def history(self, event_id: str) -> list[Stamp]:
        sql = "SELECT key, at, author, text FROM event_entries WHERE event = ? ORDER BY version DESC"
        return [Stamp(*row) for row in self._db.rows(sql, [event_id])]

    def create(self, event: Event, origin: str, author: str, text: str = "The tournament was set up") -> str:
        """A second request with the same `origin` gets the same tournament."""
        with self._db.writing() as db:
            if existing := self._db.value("SELECT id FROM events WHERE origin = ?", [origin]):
                self.set_binned(existing, False)
                return str(existing)
            entry = Entry(Patch.between(Event(), event), text)
            empty = add_event(db, origin, now())
            return self._remember(append_event_entry(db, empty, entry, secrets.token_hex(6), author)).id

    def change(self, event_id: str, key: str, author: str, make: Callable[[StoredEvent], Change]) -> StoredEvent:
        """Makes the change that `make` gives, unless `key` is already stored."""
        with self._db.writing():
            stored = self.on_time(self.load(event_id))
            if self._db.value("SELECT 1 FROM event_entries WHERE event = ? AND key = ?", [event_id, key]):
                return stored
            return self._write(stored, make(stored), key, author)

    def game_of(self, event_id: str, match_key: str) -> StoredGame:
        if game := self._match_games.of_match(event_id, match_key):
            return game
        with self._db.writing():
            stored = self.load(event_id)
            match = stored.event.matches.get(match_key)
            if match is None or match.is_locked:
                raise EventError("That match is no longer to be played.")
            return self._match_games.open(stored, match)

    def set_binned(self, event_id: str, binned: bool) -> None:
        with self._db.writing() as db:
            db.execute("UPDATE events SET binned = ?1 WHERE id = ?2 AND binned != ?1", [binned, event_id])

    def _write(self, old: StoredEvent, change: Change, key: str, author: str) -> StoredEvent:
        patch = Patch.between(old.event, keep_time(old.event, change.event, time.time()))
        if not (patch.parts or patch.matches):
            return old
        with self._db.writing() as db:
            stored = append_event_entry(db, old, Entry(patch, change.text, change.step), key, author)
            self._match_games.follow(old.event, stored, patch)
            for dropped, new in change.carried:
                self._match_games.carry_over(old.event, stored, dropped, new)
        return self._remember(stored)

    def _in_memory(self, event_id: str) -> StoredEvent | None:
        rows = self._db.rows("SELECT version, last_key FROM events WHERE id = ? AND NOT binned", [event_id])
        if not rows:
            raise NoSuchEvent
        with self._loaded_lock:
            stored = self._loaded.get(event_id)
        return stored if stored and (stored.log.version, stored.last_key) == rows[0] else None

    def _remember(self, stored: StoredEvent) -> StoredEvent:
        with self._loaded_lock:
            self._loaded[stored.id] = stored
        return stored
