"""Creates tournaments, loads them, and changes each together with its games, wholly or not at all."""

import datetime
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlite_utils import Database

from scorekeeper.formats.tournament.writer import write_event
from scorekeeper.store.database.connection import Connections
from scorekeeper.store.database.links import issue_event_links
from scorekeeper.store.entries import IMPORTER, TOURNAMENT, EntryRow, Stamp, StoredEvent, StoredGame
from scorekeeper.store.errors import NoSuchEvent, StoreError
from scorekeeper.store.fingerprints import FROM_A_FILE
from scorekeeper.store.streams import Streams, new_id
from scorekeeper.store.summaries import refresh_event_summary
from scorekeeper.tournaments.clock import keep_time
from scorekeeper.tournaments.event import CLUB_NIGHT, Event
from scorekeeper.tournaments.log import Patch, PatchKind, TournamentEntry
from scorekeeper.tournaments.stages import EventError

from .match_games import MatchGames

_EVENTS_IN_MEMORY = 8


@dataclass(frozen=True)
class Change:
    event: Event
    """As it is to be."""
    text: str
    step: PatchKind = PatchKind.CHANGE
    carried: tuple[tuple[str, str], ...] = ()
    """The keys of a match that it drops, and of a new one that takes over its score."""


@dataclass(frozen=True)
class EventSummary:
    id: str
    title: str
    day: datetime.date | None
    teams: int
    state: str
    finished: bool
    noun: str

    @property
    def entrant(self) -> str:
        return "player" if self.noun == CLUB_NIGHT else "team"


class Events(Streams[StoredEvent]):
    def __init__(self, connections: Connections, match_games: MatchGames) -> None:
        super().__init__(connections, StoredEvent, _EVENTS_IN_MEMORY)
        self._match_games = match_games

    def listed(self, *, binned: bool = False) -> list[EventSummary]:
        """The latest first."""
        sql = "SELECT id, title, day, teams, state, finished, noun FROM events WHERE binned = ? ORDER BY number DESC"
        return [
            EventSummary(event_id, title, datetime.date.fromisoformat(day) if day else None, *rest)
            for event_id, title, day, *rest in self._db.rows(sql, [binned])
        ]

    def load(self, event_id: str, *, even_if_binned: bool = False) -> StoredEvent:
        sql = "SELECT version, last_key FROM events WHERE id = ? AND (? OR NOT binned)"
        for version, last_key in self._db.rows(sql, [event_id, even_if_binned]):
            return self._load(event_id, version, last_key)
        raise NoSuchEvent

    def on_time(self, stored: StoredEvent) -> StoredEvent:
        """Nothing runs between requests, so whoever looks first after the clock has run out calls time."""
        if stored.alarm is not None and stored.alarm <= time.time():
            # If the disk is full, the page can still be shown.
            with suppress(StoreError), self._db.writing():
                stored = self.load(stored.id)
                return self._write(stored, Change(stored.event, "Time was called"), new_id(), TOURNAMENT)
        return stored

    def history(self, event_id: str) -> list[Stamp]:
        """Returns its entries, the latest first."""
        return list(reversed(self.load(event_id).stamps))

    def create(self, event: Event, origin: str, author: str) -> str:
        """A second request with the same `origin` gets the same tournament."""
        with self._db.writing() as db:
            if existing := self._id_where("origin", origin):
                self.set_binned(existing, False)
                return existing
            entry = TournamentEntry(Patch.between(Event(), event), f"The {event.noun} was set up")
            return self._append(self._start_event(db, {"origin": origin}), [entry], new_id(), author).id

    def import_event(self, event: Event, identity: str) -> str:
        """Stores a file's tournament, without its games."""
        with self._db.writing() as db:
            empty = self._start_event(db, {"origin": FROM_A_FILE + identity, "identity": identity})
            entry = TournamentEntry(Patch.between(Event(), event), f"The {event.noun} was imported")
            return self._append(empty, [entry], new_id(), IMPORTER).id

    def copy_in(self, row: dict[str, Any], entries: Sequence[EntryRow]) -> str:
        """Stores a backup's tournament with its history, and without its games. `row` is for the table of events."""
        with self._db.writing() as db:
            return self.append_rows(self._start_event(db, row), entries).id

    def change(self, event_id: str, key: str, author: str, make: Callable[[StoredEvent], Change]) -> StoredEvent:
        """Makes the change that `make` gives, unless `key` is already stored."""
        with self._db.writing():
            stored = self.on_time(self.load(event_id))
            if stored.version_of(key):
                return stored
            return self._write(stored, make(stored), key, author)

    def record_of(self, event_id: str) -> str:
        stored = self.load(event_id)
        return write_event(stored.event, self._match_games.all(event_id), stored.identity)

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
        patch = Patch.between(old.event, keep_time(old.event, change.event, time.time()), change.step)
        if not (patch.parts or patch.matches):
            return old
        with self._db.writing():
            stored = self._append(old, [TournamentEntry(patch, change.text)], key, author)
            self._match_games.follow(old.event, stored, patch)
            for dropped, new in change.carried:
                self._match_games.carry_over(old.event, stored, dropped, new)
        return stored

    def _start_event(self, db: Database, row: dict[str, Any]) -> StoredEvent:
        empty = self._start(db, row)
        issue_event_links(db, empty.id)
        return empty

    def _save_summary(self, db: Database, stored: StoredEvent) -> None:
        refresh_event_summary(db, stored)
