"""A tournament's links: one to watch, and one for each table."""

import secrets
from dataclasses import dataclass

from scorekeeper.store.database.connection import Connections
from scorekeeper.store.database.link_notes import note_links


@dataclass(frozen=True)
class EventLink:
    event: str
    table: int


class EventLinks:
    def __init__(self, connections: Connections) -> None:
        self._db = connections

    def of_event(self, event_id: str) -> dict[int, str]:
        return dict(self._db.rows("SELECT table_number, token FROM event_links WHERE event = ?", [event_id]))

    def opened_by(self, token: str) -> EventLink | None:
        sql = "SELECT event, table_number FROM event_links JOIN events ON id = event WHERE token = ? AND NOT binned"
        return next((EventLink(*row) for row in self._db.rows(sql, [token])), None)

    def replace(self, event_id: str, table: int) -> None:
        token = secrets.token_urlsafe(18)
        with self._db.writing() as db:
            sql = "UPDATE event_links SET token = ? WHERE event = ? AND table_number = ?"
            db.execute(sql, [token, event_id, table])
            note_links(self._db.folder, db)
