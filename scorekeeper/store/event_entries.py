"""One tournament's rows of the `event_entries` table, read into a log and added to."""

import secrets
from dataclasses import dataclass
from functools import cached_property

from sqlite_utils import Database

from scorekeeper.tournaments.clock import next_alarm
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.log import Entry, Log, Step
from scorekeeper.tournaments.stages import MOST_TABLES
from scorekeeper.tournaments.standings import champion
from scorekeeper.tournaments.telling.rounds import now_playing

from . import event_codec
from .entries import now

WATCHING = 0
"""In place of a table's number, for the watch link."""


@dataclass(frozen=True, eq=False)
class StoredEvent:
    id: str
    log: Log
    last_key: str

    @property
    def event(self) -> Event:
        return self.log.event

    @cached_property
    def alarm(self) -> float | None:
        return next_alarm(self.event)


def add_event(db: Database, origin: str, created: str, event_id: str = "") -> StoredEvent:
    """With no entries yet."""
    event_id = event_id or secrets.token_hex(6)
    db.execute("INSERT INTO events (id, origin, created) VALUES (?, ?, ?)", [event_id, origin, created])
    issue_event_links(db, event_id)
    return StoredEvent(event_id, Log(), "")


def issue_event_links(db: Database, event_id: str) -> None:
    """Every table that it could come to have gets its link now, so that a restore never loses one."""
    links = [(secrets.token_urlsafe(18), event_id, number) for number in range(WATCHING, MOST_TABLES + 1)]
    db.conn.executemany("INSERT INTO event_links (token, event, table_number) VALUES (?, ?, ?)", links)


def read_event_entries(db: Database, event_id: str) -> StoredEvent:
    sql = "SELECT key, text, step, patch FROM event_entries WHERE event = ? ORDER BY version"
    stored = StoredEvent(event_id, Log(), "")
    for key, text, step, patch in db.execute(sql, [event_id]).fetchall():
        stored = StoredEvent(event_id, stored.log.add(Entry(event_codec.decode(patch), text, Step(step))), key)
    return stored


def append_event_entry(db: Database, stored: StoredEvent, entry: Entry, key: str, author: str) -> StoredEvent:
    stored = StoredEvent(stored.id, stored.log.add(entry), key)
    row = [stored.id, stored.log.version, key, now(), author, entry.text, entry.step, event_codec.encode(entry.patch)]
    db.execute("INSERT INTO event_entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
    refresh_event_summary(db, stored)
    return stored


def refresh_event_summary(db: Database, stored: StoredEvent) -> None:
    event, winner = stored.event, champion(stored.event)
    cached = {
        "version": stored.log.version,
        "last_key": stored.last_key,
        "title": event.title,
        "day": event.date.isoformat() if event.date else "",
        "teams": len(event.teams),
        "state": f"Champions: {event.names[winner]}" if winner else now_playing(event),
        "finished": event.is_over,
    }
    db.execute(f"UPDATE events SET {' = ?, '.join(cached)} = ? WHERE id = ?", [*cached.values(), stored.id])


def rebuild_event_summaries(db: Database) -> None:
    for (event_id,) in db.execute("SELECT id FROM events").fetchall():
        refresh_event_summary(db, read_event_entries(db, event_id))
