"""Opens the database, lets one writer at a time into it, and refuses writes if it is taken away."""

import datetime
import logging
import os
import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from scorekeeper.store.errors import DatabaseGone, plain_errors

from .files import connect, copy_database
from .folder import DataFolder, Reason, number_old_backups
from .links import issue_missing_links, lacks_links, put_noted_links_into
from .migrations import migrations, upgrade
from .startup import check_before_use, prepare_to_start_empty, warn_of_missing_games


def note_change(db: Database) -> None:
    """Sets a mark that differs after every write. Times cannot tell that, since a clock can be wrong."""
    db.execute("UPDATE last_change SET mark = ?, at = ?", [secrets.token_hex(8), datetime.datetime.now().isoformat()])


class Connections:
    """One connection for each thread, kept open."""

    def __init__(self, folder: DataFolder, *, write_ahead: bool = True) -> None:
        """Without `write_ahead`, readers wait for a writer, but the one file is whole after every commit."""
        self.folder = folder
        self._local = threading.local()
        self._opened: list[Database] = []
        self._writer = threading.RLock()
        number_old_backups(folder)
        in_use = check_before_use(folder)
        if not folder.database.exists():
            prepare_to_start_empty(folder)
        warn_of_missing_games(folder)
        with plain_errors(folder.database):
            self._local.db = self._connect("rwc")
            self._db().execute(f"PRAGMA journal_mode = {'WAL' if write_ahead else 'DELETE'}")
            self._db().table_names()  # The first read makes the write-ahead log.
            self._file = folder.database.stat()
            self._log = Path(f"{folder.database.resolve()}-wal")
            self._has_log = self._log.exists()
            if in_use and migrations.pending(self._db()):
                logging.getLogger(__name__).warning("Upgrading the stored games. With thousands, this takes a minute.")
                copy_database(folder.database, folder.new_backup(Reason.MIGRATION))
            if migrations.pending(self._db()):
                with self.writing() as db:
                    upgrade(db)
            # Somebody may have put a downloaded backup in the database's place.
            if lacks_links(self._db()):
                with self.writing(is_news=False) as db:
                    put_noted_links_into(db, folder)
                    issue_missing_links(db)

    def _connect(self, mode: str) -> Database:
        db = Database(connect(self.folder.database, mode), execute_plugins=False)
        self._opened.append(db)
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA synchronous = FULL")
        return db

    def _db(self) -> Database:
        if not hasattr(self._local, "db"):
            self.require_in_place()
            self._local.db = self._connect("rw")
        db: Database = self._local.db
        return db

    @property
    def is_in_place(self) -> bool:
        """Whether what is written now would be found after a restart."""
        try:
            lost_its_log = self._has_log and not self._log.exists()
            return os.path.samestat(self._file, self.folder.database.stat()) and not lost_its_log
        except OSError:
            return False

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
    def writing(self, *, is_news: bool = True) -> Iterator[Database]:
        """A transaction that holds the write lock from its start, so that what it reads cannot go stale.

        Only news moves the mark that backups and live pages watch.
        """
        with self._writer, plain_errors(self.folder.database):
            db = self._db()
            if db.conn.in_transaction:
                yield db
                return
            self.require_in_place()
            db.conn.execute("BEGIN IMMEDIATE")
            try:
                changes = db.conn.total_changes
                yield db
                if is_news and db.conn.total_changes != changes:
                    note_change(db)
                db.conn.commit()
            finally:
                db.conn.rollback()
            self.require_in_place()

    @contextmanager
    def without_writers(self) -> Iterator[None]:
        with self._writer:
            yield

    def require_in_place(self) -> None:
        if not self.is_in_place:
            raise DatabaseGone

    def copy_to(self, target: Path) -> None:
        copy_database(self.folder.database, target)

    def close(self) -> None:
        while self._opened:
            self._opened.pop().close()
