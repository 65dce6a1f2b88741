"""A backup's tournaments. Two copies of one that have parted cannot be joined, so both are kept."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlite_utils import Database

from scorekeeper.store.event_entries import add_event, read_event_entries, refresh_event_summary
from scorekeeper.store.fingerprints import another_origin

_ROWS = "SELECT version, key, at, author, text, step, patch FROM event_entries WHERE event = ? ORDER BY version"
_SAME_LOG = "SELECT event FROM event_entries WHERE version = 1 AND key = ? AND at = ?"


@dataclass(frozen=True)
class EventArrival:
    text: str
    source: tuple[str, str, str]
    """Its id, origin and time of creation in the backup."""
    home: str | None
    """The copy here that it continues, or is part of."""
    rows: list[tuple[Any, ...]]
    games: dict[str, str]
    """By their matches' keys, their ids in the backup."""


def events_to_add(here: Database, there: Database) -> list[EventArrival]:
    listed = there.execute("SELECT id, origin, created FROM events WHERE NOT binned ORDER BY number").fetchall()
    return [_arrival(here, there, source) for source in listed]


def _arrival(here: Database, there: Database, source: tuple[str, str, str]) -> EventArrival:
    # Read now, so that a damaged entry stops the merge and not the tournament's page.
    title, rows = read_event_entries(there, source[0]).event.title, there.execute(_ROWS, source[:1]).fetchall()
    games = dict(there.execute("SELECT match, game FROM event_games WHERE event = ?", source[:1]).fetchall())
    same_log = here.execute(_SAME_LOG, rows[0][1:3]).fetchall()
    copies = {copy: here.execute(_ROWS, [copy]).fetchall() for (copy,) in same_log}
    for copy, own in sorted(copies.items(), key=lambda each: -len(each[1])):
        if own[: len(rows)] == rows[: len(own)]:
            return EventArrival(f"The tournament “{title}”, with later entries", source, copy, rows[len(own) :], games)
    how = "which went two ways: both copies are kept" if copies else "which is new here"
    return EventArrival(f"The tournament “{title}”, {how}", source, None, rows, games)


def add_arrival(db: Database, arrival: EventArrival, homes: Mapping[str, str]) -> None:
    """`homes` has the id here of each game in the backup. A game belongs to one tournament, which is its first."""
    event_id = arrival.home or _new_event(db, *arrival.source)
    rows = [(event_id, *row) for row in arrival.rows]
    db.conn.executemany("INSERT INTO event_entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
    stored = read_event_entries(db, event_id)
    refresh_event_summary(db, stored)
    # Where each copy has opened a game of its own for a match, the one that goes with the later entries counts.
    for match, game in arrival.games.items():
        if arrival.rows:
            db.execute("DELETE FROM event_games WHERE event = ? AND match = ?", [event_id, match])
        db.execute("INSERT OR IGNORE INTO event_games VALUES (?, ?, ?, 1)", [homes[game], event_id, match])
    db.execute("UPDATE event_games SET locked = 1 WHERE event = ?", [event_id])
    unlocked = [(event_id, key) for key, match in stored.event.matches.items() if not match.is_locked]
    db.conn.executemany("UPDATE event_games SET locked = 0 WHERE event = ? AND match = ?", unlocked)


def _new_event(db: Database, event_id: str, origin: str, created: str) -> str:
    is_taken = db.execute("SELECT 1 FROM events WHERE id = ? OR origin = ?", [event_id, origin]).fetchone()
    if is_taken or not re.fullmatch("[0-9a-f]{12}", event_id):
        return add_event(db, another_origin(origin), created).id
    return add_event(db, origin, created, event_id).id
