"""Checks and copies whole database files."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database

from scorekeeper.store.errors import DamagedDatabase, StoreError, plain_errors

from .migrations import migrations

_TABLES = {"games", "entries"}


def _read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def inspect_file(path: Path, *, thorough: bool = False) -> bool:
    """Refuses a damaged or newer database without writing to it. Returns whether it holds our tables yet."""
    with plain_errors(path), _read_only(path) as connection:
        db = Database(connection, execute_plugins=False)
        try:
            verdict = db.execute("PRAGMA integrity_check(1)" if thorough else "PRAGMA quick_check(1)").fetchone()[0]
        except UnicodeDecodeError:
            verdict = "unreadable schema"
        if verdict != "ok":
            raise DamagedDatabase(path)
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
    partial = target.with_name(f"{target.name}.partial")
    try:
        with plain_errors(target):
            partial.unlink(missing_ok=True)
            partial.touch(mode=0o600)
            with _read_only(source) as original, closing(sqlite3.connect(partial)) as copy:
                original.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
            partial.replace(target)
    finally:
        if partial.exists():
            partial.unlink()


def overwrite_database(source: Path, target: Path) -> None:
    """In one transaction, so that a running server sees either all the old games or all the new."""

    def give_up_if_locked(status: int, remaining: int, total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise StoreError("Another program has locked the database. Close it, then restore again.")

    with plain_errors(target), _read_only(source) as original, closing(sqlite3.connect(target)) as live:
        original.backup(live, progress=give_up_if_locked)
