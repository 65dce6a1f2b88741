"""Opens the database, lets one writer at a time into it, and refuses writes if it is taken away."""

import datetime
import logging
import os
import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from scorekeeper.store.errors import DamagedDatabase, DatabaseGone, GroupFull, NeedsUpgrade, StoreError, plain_errors

from .files import check_format, connect, copy_database, inspect_file, opened
from .folder import DataFolder, Reason, number_old_backups
from .links import issue_missing_links, lacks_links, put_noted_links_into
from .migrations import migrations, upgrade
from .startup import check_before_use, prepare_to_start_empty, warn_of_missing_games

_MOST_IDLE = 2
_LARGEST_QUICK_CHECK = 2 * 1024 * 1024
"""Looking for damage reads the whole file, at 7 ms a megabyte."""
_FOUND_DAMAGED = "This group's file is damaged, so that was not saved. Tell whoever runs this site."
_UPGRADING = "Upgrading the stored games. With thousands, this takes a minute."


def note_change(db: Database) -> None:
    """Sets a mark that differs after every write. Times cannot tell that, since a clock can be wrong."""
    db.execute("UPDATE last_change SET mark = ?, at = ?", [secrets.token_hex(8), datetime.datetime.now().isoformat()])


class Connections:
    """Lends each thread a connection for as long as it reads or writes, and keeps a few open in between."""

    def __init__(
        self, folder: DataFolder, *, write_ahead: bool = True, largest: int | None = None, may_be_slow: bool = True
    ) -> None:
        """Without `write_ahead`, readers wait for a writer, but the one file is whole after every commit.

        A write that would leave the database over `largest` bytes raises `GroupFull`. Without `may_be_slow`, one of
        an earlier format raises `NeedsUpgrade`, and a large one is looked over for damage only before its first write.
        """
        self.folder = folder
        self.largest = largest
        self._lent = threading.local()
        self._idle: list[Database] = []
        self._writer = threading.RLock()
        number_old_backups(folder)
        self._is_checked = may_be_slow or not _is_large(folder.database)
        in_use = check_before_use(folder) if self._is_checked else _check_format_alone(folder.database)
        if not folder.database.exists():
            prepare_to_start_empty(folder)
        warn_of_missing_games(folder)
        try:
            with plain_errors(folder.database):
                self._open(write_ahead)
                self._bring_up_to_date(in_use, may_be_slow)
        except BaseException:
            self.close()
            raise

    def _open(self, write_ahead: bool) -> None:
        db = self._connect("rwc")
        self._idle.append(db)
        db.execute(f"PRAGMA journal_mode = {'WAL' if write_ahead else 'DELETE'}")
        db.table_names()  # The first read makes the write-ahead log.
        self._file = self.folder.database.stat()
        self._log = Path(f"{self.folder.database.resolve()}-wal")
        self._has_log = self._log.exists()

    def _bring_up_to_date(self, in_use: bool, may_be_slow: bool) -> None:
        with self.reading() as db:
            if migrations.pending(db):
                if not may_be_slow:
                    raise NeedsUpgrade
                if in_use:
                    logging.getLogger(__name__).warning(_UPGRADING)
                    copy_database(self.folder.database, self.folder.new_backup(Reason.MIGRATION))
                with self.writing(is_limited=False):
                    upgrade(db)
            # Somebody may have put a downloaded backup in the database's place.
            if lacks_links(db):
                with self.writing(is_news=False, is_limited=False):
                    put_noted_links_into(db, self.folder)
                    issue_missing_links(db)

    def _connect(self, mode: str) -> Database:
        db = Database(connect(self.folder.database, mode), execute_plugins=False)
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA synchronous = FULL")
        return db

    def _borrow(self) -> Database:
        try:
            return self._idle.pop()
        except IndexError:
            self.require_in_place()
            return self._connect("rw")

    def _give_back(self, db: Database) -> None:
        if len(self._idle) < _MOST_IDLE:
            self._idle.append(db)
        else:
            db.close()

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
            if db := getattr(self._lent, "db", None):
                yield db
                return
            db = self._lent.db = self._borrow()
            try:
                yield db
            finally:
                self._lent.db = None
                self._give_back(db)

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self.reading() as db:
            return db.execute(sql, parameters).fetchall()

    def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    @contextmanager
    def writing(self, *, is_news: bool = True, is_limited: bool = True) -> Iterator[Database]:
        """A transaction that holds the write lock from its start, so that what it reads cannot go stale.

        Only news moves the mark that backups and live pages watch.
        """
        with self._writer, self.reading() as db:
            if db.conn.in_transaction:
                yield db
                return
            self.require_in_place()
            if not self._is_checked:
                self._check_for_damage()
            db.conn.execute("BEGIN IMMEDIATE")
            try:
                changes = db.conn.total_changes
                yield db
                if is_news and db.conn.total_changes != changes:
                    note_change(db)
                if is_limited and self.largest is not None and _size_of(db) > self.largest:
                    raise GroupFull(self.largest)
                db.conn.commit()
            finally:
                db.conn.rollback()
            self.require_in_place()

    def _check_for_damage(self) -> None:
        try:
            inspect_file(self.folder.database)
        except DamagedDatabase:
            raise StoreError(_FOUND_DAMAGED) from None
        self._is_checked = True

    @contextmanager
    def without_writers(self) -> Iterator[None]:
        with self._writer:
            yield

    def require_in_place(self) -> None:
        if not self.is_in_place:
            raise DatabaseGone

    def copy_to(self, target: Path) -> None:
        copy_database(self.folder.database, target)

    def rest(self) -> None:
        """Keeps one connection, and none of the file's pages, which the system caches too. Each may hold 2 MB."""
        # Another thread may borrow one at any moment.
        with suppress(IndexError):
            kept = self._idle.pop()
            kept.execute("PRAGMA shrink_memory")
            self._idle.insert(0, kept)
            while len(self._idle) > 1:
                self._idle.pop().close()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


def _is_large(database: Path) -> bool:
    with plain_errors(database):
        return database.exists() and database.stat().st_size > _LARGEST_QUICK_CHECK


def _check_format_alone(database: Path) -> bool:
    with opened(database) as db:
        return check_format(db, database)


def _size_of(db: Database) -> int:
    size: int = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]
    return size
