"""Checks and copies whole database files."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath

from sqlite_utils import Database

from scorekeeper.store.errors import DamagedDatabase, StoreError, plain_errors
from scorekeeper.whole_files import PRIVATE, replacing

from .migrations import migrations

SECONDS_TO_WAIT = 2.0
_TABLES = {"games", "entries"}


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses a URI that names a host, so a network share's host goes in the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """Only the mode "rwc" makes a file where there is none."""
    uri = f"{sqlite_uri(path.resolve())}?mode={mode}"
    connection = sqlite3.connect(uri, SECONDS_TO_WAIT, uri=True, check_same_thread=False)
    # On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore this.
    connection.execute("PRAGMA fullfsync = ON")
    return connection


def _read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(connect(path, "ro"))


@contextmanager
def opened(path: Path, mode: str = "ro") -> Iterator[Database]:
    with plain_errors(path), closing(connect(path, mode)) as connection:
        yield Database(connection, execute_plugins=False)


def inspect_file(path: Path, *, thorough: bool = False) -> bool:
    """Refuses a damaged or newer database without writing to it. Returns whether it holds our tables yet."""
    with opened(path) as db:
        try:
            verdict = db.execute("PRAGMA integrity_check(1)" if thorough else "PRAGMA quick_check(1)").fetchone()[0]
        except UnicodeDecodeError:
            verdict = "unreadable schema"
        if verdict != "ok":
            raise DamagedDatabase(path)
        return check_format(db, path)


def check_format(db: Database, path: Path) -> bool:
    """Refuses a newer database, or another program's. Returns whether it holds our tables yet."""
    tables = set(db.table_names()) - {"_sqlite_migrations"}
    applied = {migration.name for migration in migrations.applied(db)}
    known = {migration.name for migration in migrations.pending(Database(memory=True, execute_plugins=False))}
    if applied - known:
        raise StoreError(
            f"{path} was written by a newer Scorekeeper. It has not been changed. Update Scorekeeper to open it."
        )
    if (tables or applied) and not (applied and tables >= _TABLES):
        raise DamagedDatabase(path)
    return bool(applied)


def copy_database(source: Path, target: Path) -> None:
    """Through SQLite, since a copy of the file alone misses rows that are still in the write-ahead log."""
    with (
        plain_errors(target),
        _read_only(source) as original,
        replacing(target, PRIVATE) as partial,
        closing(connect(partial)) as copy,
    ):
        # A copy that fails is thrown away, so it needs no journal, and can leave none behind.
        copy.execute("PRAGMA journal_mode = OFF")
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def overwrite_database(source: Path, target: Path) -> None:
    """In one transaction, so that a running server sees either all the old games or all the new."""

    def give_up_if_locked(status: int, remaining: int, total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise StoreError("Another program has locked the database. Close it, then restore again.")

    with plain_errors(target), _read_only(source) as original, closing(connect(target)) as live:
        original.backup(live, progress=give_up_if_locked)


def move_database(source: Path, target: Path) -> None:
    """With its write-ahead log, which would damage any other database that took its name."""
    with plain_errors(source):
        for suffix in ("-wal", "-shm", ""):
            part = Path(f"{source}{suffix}")
            if part.exists():
                part.replace(f"{target}{suffix}")
