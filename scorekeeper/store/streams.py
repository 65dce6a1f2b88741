"""Creates, loads and appends to streams. Games and tournaments are both kept this way."""

import re
import secrets
import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from cachetools import LRUCache
from sqlite_utils import Database

from .database.connection import Connections
from .entries import AnyEntry, EntryRow, Stream, now

Stored = TypeVar("Stored", bound=Stream)


def new_id() -> str:
    return secrets.token_hex(6)


class Streams(ABC, Generic[Stored]):
    """The latest to be used stay in memory, since replaying a long log for every tap would be felt."""

    def __init__(self, connections: Connections, kind: type[Stored], most_in_memory: int) -> None:
        self._db = connections
        self._kind = kind
        self._loaded: LRUCache[str, Stored] = LRUCache(most_in_memory)
        self._loaded_lock = threading.Lock()

    @abstractmethod
    def _save_summary(self, db: Database, stored: Stored) -> None:
        """Rewrites all that is kept about a stream besides its entries."""

    @property
    def has_any_in_memory(self) -> bool:
        return bool(self._loaded)

    def rows(self, stream_id: str) -> list[EntryRow]:
        with self._db.reading() as db:
            return self._kind.rows(db, stream_id)

    def is_binned(self, stream_id: str) -> bool:
        return bool(self._db.value(f"SELECT binned FROM {self._kind.TABLE} WHERE id = ?", [stream_id]))

    def with_identity(self, identity: str) -> str | None:
        """Returns the id of the stream that has this identity, whether or not it is in the bin."""
        return self._id_where("identity", identity)

    def with_alias(self, alias: str) -> str | None:
        """Returns the id of the stream that another device may know by this identity."""
        sql = "SELECT stream FROM aliases WHERE kind = ? AND alias = ?"
        found: str | None = self._db.value(sql, [self._kind.OWNER, alias])
        return found

    def add_aliases(self, stream_id: str, aliases: Sequence[str]) -> None:
        """An alias that another stream has stays with that one."""
        with self._db.writing() as db:
            rows = [{"kind": self._kind.OWNER, "alias": alias, "stream": stream_id} for alias in aliases]
            db.table("aliases").insert_all(rows, ignore=True)

    def append_rows(self, stored: Stored, rows: Sequence[EntryRow]) -> Stored:
        """Adds entries from a backup, as they are."""
        with self._db.writing() as db:
            return self._keep(db, stored.append_rows(db, rows))

    def _id_where(self, column: str, value: str) -> str | None:
        sql = f"SELECT id FROM {self._kind.TABLE} WHERE {column} = ? ORDER BY binned, number"
        found: str | None = self._db.value(sql, [value])
        return found

    def _start(self, db: Database, row: dict[str, Any]) -> Stored:
        """Adds a stream with no entries. `row` has its origin, and may have its identity and the id to try for."""
        stream_id = row.get("id") or row.get("identity", "")
        if not re.fullmatch("[0-9a-f]{12}", stream_id) or self._id_where("id", stream_id):
            stream_id = new_id()
        row = {"identity": stream_id, "created": now(), **row, "id": stream_id}
        if self._id_where("origin", row["origin"]):
            row["origin"] += f"+{stream_id}"
        db.table(self._kind.TABLE).insert(row)
        return self._kind(stream_id, row["identity"])

    def _load(self, stream_id: str, version: int, last_key: str) -> Stored:
        """`version` and `last_key` are from its row. The key tells a restored stream from one of the same length."""
        stored = self._in_memory(stream_id)
        if stored and (stored.version, stored.last_key) == (version, last_key):
            return stored
        # A change is in memory just before it is on disk. Waiting for it is quicker than replaying the log.
        with self._db.without_writers(), self._db.reading() as db:
            stored = self._in_memory(stream_id)
            sql = f"SELECT version, last_key FROM {self._kind.TABLE} WHERE id = ?"
            if stored and (stored.version, stored.last_key) == db.execute(sql, [stream_id]).fetchone():
                return stored
            return self._remember(self._kind.read(db, stream_id))

    def _append(self, stored: Stored, entries: Sequence[AnyEntry], key: str, author: str) -> Stored:
        with self._db.writing() as db:
            return self._keep(db, stored.append(db, entries, key, author))

    def _keep(self, db: Database, stored: Stored) -> Stored:
        self._save_summary(db, stored)
        return self._remember(stored)

    def _in_memory(self, stream_id: str) -> Stored | None:
        with self._loaded_lock:
            return self._loaded.get(stream_id)

    def _remember(self, stored: Stored) -> Stored:
        with self._loaded_lock:
            self._loaded[stored.id] = stored
        return stored
