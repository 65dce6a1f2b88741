"""Opens the database, and lets one writer at a time into it."""

import logging
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sqlite_utils import Database

from scorekeeper.store.errors import DamagedDatabase, StoreError, plain_errors

from .files import copy_database, inspect_file
from .folder import DataFolder
from .migrations import migrations, upgrade

SECONDS_TO_WAIT = 2.0


class Connections:
    """One connection for each thread, kept open."""

    def __init__(self, folder: DataFolder) -> None:
        self.folder = folder
        self._local = threading.local()
        self._opened: list[Database] = []
        self._writer = threading.RLock()
        in_use = check_before_use(folder)
        with plain_errors(folder.database):
            if in_use and migrations.pending(self._db()):
                logging.getLogger(__name__).warning("Upgrading the stored games. With thousands, this takes a minute.")
                copy_database(folder.database, folder.new_backup("before-migration"))
            self._db().execute("PRAGMA journal_mode = WAL")
            if migrations.pending(self._db()):
                with self.writing() as db:
                    upgrade(db)

    def _db(self) -> Database:
        db: Database | None = getattr(self._local, "db", None)
        if db is None:
            connection = sqlite3.connect(self.folder.database, timeout=SECONDS_TO_WAIT, check_same_thread=False)
            db = self._local.db = Database(connection, execute_plugins=False)
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA synchronous = FULL")
            self._opened.append(db)
        return db

    @contextmanager
    def reading(self) -> Iterator[Database]:
        with plain_errors(self.folder.database):
            yield self._db()

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self.reading() as db:
            return db.execute(sql, parameters).fetchall()

    def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """A transaction that holds the write lock from its start, so that what it reads cannot go stale."""
        with self._writer, plain_errors(self.folder.database):
            db = self._db()
            if db.conn.in_transaction:
                yield db
                return
            db.conn.execute("BEGIN IMMEDIATE")
            try:
                yield db
                db.conn.commit()
            finally:
                db.conn.rollback()

    def close(self) -> None:
        while self._opened:
            self._opened.pop().close()


def check_before_use(folder: DataFolder) -> bool:
    """Whether the folder has a database in use. One that cannot be trusted is refused, with the way out."""
    backups = folder.backups()
    try:
        if not folder.database.exists():
            return False
        if backups and not folder.database.stat().st_size:
            raise DamagedDatabase(folder.database)
        return inspect_file(folder.database)
    except DamagedDatabase as error:
        sound = [backup for backup in backups if not backup.name.endswith("-damaged.db")]
        command = f'scorekeeper restore "{sound[-1] if sound else "BACKUP"}" --data "{folder.path}"'
        way_out = f"To go back to {'the latest' if sound else 'a'} backup, run: {command}"
        raise StoreError(f"{error}\n{way_out}\nTo start afresh instead, move that file somewhere else.") from None
