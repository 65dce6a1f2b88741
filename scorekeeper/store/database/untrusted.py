"""Reads a database file that may be anybody's, as sqlite.org/security.html advises.

Nothing in its schema ever runs. Rows are read from plain tables alone, and go into tables that we made ourselves.
"""

import sqlite3
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from scorekeeper.store.errors import DamagedDatabase, NewerBackup, NotABackup, StoreError, plain_errors

from .files import SECONDS_TO_WAIT, sqlite_uri
from .migrations import migrations

_LIMITS = {
    sqlite3.SQLITE_LIMIT_LENGTH: 8 * 1024 * 1024,  # One entry can hold a whole tournament.
    sqlite3.SQLITE_LIMIT_SQL_LENGTH: 100_000,
    sqlite3.SQLITE_LIMIT_COLUMN: 100,
    sqlite3.SQLITE_LIMIT_EXPR_DEPTH: 10,
    sqlite3.SQLITE_LIMIT_COMPOUND_SELECT: 3,
    sqlite3.SQLITE_LIMIT_VDBE_OP: 25_000,
    sqlite3.SQLITE_LIMIT_FUNCTION_ARG: 8,
    sqlite3.SQLITE_LIMIT_ATTACHED: 0,
    sqlite3.SQLITE_LIMIT_LIKE_PATTERN_LENGTH: 50,
    sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER: 10,
    sqlite3.SQLITE_LIMIT_TRIGGER_DEPTH: 10,
}
_SETTINGS = ("trusted_schema = OFF", "cell_size_check = ON", "mmap_size = 0", "ignore_check_constraints = ON")
_MOST_IN_A_SCHEMA = 200
_TABLE = "CREATE TABLE "
_NEVER_USED = ("CREATE INDEX ", "CREATE UNIQUE INDEX ", "CREATE TRIGGER ", "CREATE VIEW ")


class UntrustedFile:
    """Has passed SQLite's own check, and is of a format that we know."""

    def __init__(self, connection: sqlite3.Connection, name: str) -> None:
        self._connection = connection
        self._name = name
        self.tables = self._plain_tables()
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise NotABackup(name)
        self._next_migration = self._first_missing_migration()
        if not self.tables >= {"games", "entries"}:
            raise NotABackup(name)

    def rows(self, table: str, columns: Iterable[str]) -> sqlite3.Cursor:
        return self._select(", ".join(f"[{column}]" for column in columns), table)

    def count(self, table: str) -> int:
        found: int = self._select("count(*)", table).fetchone()[0]
        return found

    def copy_into(self, empty: Database, tables: Iterable[str] | None = None) -> None:
        """Gives an empty database our own schema of the file's format, and the rows of these tables, or of all."""
        migrations.apply(empty, stop_before=self._next_migration)
        ours = set(empty.table_names()) - {migrations.migrations_table}
        for table in sorted(ours if tables is None else ours.intersection(tables)):
            columns = [column.name for column in empty.table(table).columns]
            empty.execute(f"DELETE FROM {table}")
            insert = f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})"
            empty.conn.executemany(insert, self.rows(table, columns))
        empty.conn.commit()

    def _select(self, what: str, table: str) -> sqlite3.Cursor:
        if table not in self.tables:
            raise NotABackup(self._name)
        return self._connection.execute(f"SELECT {what} FROM {table} NOT INDEXED")

    def _plain_tables(self) -> set[str]:
        """Comes even before SQLite's check, which would run a virtual table or a generated column."""
        sql = "SELECT name, sql FROM sqlite_master WHERE sql NOT NULL"
        schema = self._connection.execute(sql).fetchmany(_MOST_IN_A_SCHEMA + 1)
        if len(schema) > _MOST_IN_A_SCHEMA:
            raise NotABackup(self._name)
        tables = set()
        for name, statement in schema:
            if str(statement).startswith(_TABLE) and not self._has_generated_columns(str(name)):
                tables.add(name)
            elif not str(statement).startswith(_NEVER_USED):
                raise NotABackup(self._name)
        return tables

    def _has_generated_columns(self, table: str) -> bool:
        quoted = table.replace("'", "''")
        return any(is_hidden for *_, is_hidden in self._connection.execute(f"PRAGMA table_xinfo('{quoted}')"))

    def _first_missing_migration(self) -> str | None:
        with closing(Database(memory=True, execute_plugins=False)) as empty:
            known = [migration.name for migration in migrations.pending(empty)]
        rows = self.rows(migrations.migrations_table, ["migration_set", "name"]).fetchmany(_MOST_IN_A_SCHEMA)
        applied = {name for migration_set, name in rows if migration_set == migrations.name}
        if applied - set(known):
            raise NewerBackup(self._name)
        if known[0] not in applied:
            raise NotABackup(self._name)
        return next((name for name in known if name not in applied), None)


@contextmanager
def opened_warily(path: Path, name: str) -> Iterator[UntrustedFile]:
    """The file is never written to. A refusal calls it by `name`, so that it need not give the path away."""
    if not path.is_file():
        raise StoreError(f"{name}: there is no such file.")
    try:
        with plain_errors(Path(name)), closing(_connect(path)) as connection:
            yield UntrustedFile(connection, name)
    except (DamagedDatabase, sqlite3.Error, UnicodeDecodeError):
        raise NotABackup(name) from None


def _connect(path: Path) -> sqlite3.Connection:
    path = path.resolve()
    # A file that is not called immutable can be left with a log beside it. One that has a log is not whole without it.
    has_a_log = Path(f"{path}-wal").exists() or Path(f"{path}-journal").exists()
    uri = f"{sqlite_uri(path)}?mode=ro&immutable={int(not has_a_log)}"
    connection = sqlite3.connect(uri, SECONDS_TO_WAIT, uri=True)
    for limit, most in _LIMITS.items():
        connection.setlimit(limit, most)
    if sys.version_info >= (3, 12):
        connection.setconfig(sqlite3.SQLITE_DBCONFIG_DEFENSIVE, True)
        connection.setconfig(sqlite3.SQLITE_DBCONFIG_ENABLE_TRIGGER, False)
        connection.setconfig(sqlite3.SQLITE_DBCONFIG_ENABLE_VIEW, False)
    for setting in _SETTINGS:
        connection.execute(f"PRAGMA {setting}")
    connection.set_authorizer(_only_reading)
    return connection


def _only_reading(action: int, _table: str | None, column: str | None, _schema: str | None, inside: str | None) -> int:
    """`inside` names the view or the trigger that asks. For a function, `column` is its name."""
    is_reading = action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_PRAGMA)
    is_counting = action == sqlite3.SQLITE_FUNCTION and column == "count"
    return sqlite3.SQLITE_OK if (is_reading or is_counting) and inside is None else sqlite3.SQLITE_DENY
