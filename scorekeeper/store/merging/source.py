"""A backup, opened to be merged: in today's form, and never written to."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.store.database.backups import check_backup
from scorekeeper.store.database.files import opened
from scorekeeper.store.database.migrations import migrations, upgrade
from scorekeeper.store.errors import StoreError, plain_errors


class UnreadableBackup(ScorekeeperError):
    def __init__(self) -> None:
        super().__init__("Part of that backup cannot be read, so its games cannot be added. Nothing has been changed.")


@contextmanager
def backup_to_merge(path: Path) -> Iterator[Database]:
    """SQLite's own check does not look inside an entry, so a damaged one shows only when it is used."""
    check_backup(path)
    try:
        with opened(path) as db:
            db.conn.execute("BEGIN")  # Another app may be writing to it.
            if not migrations.pending(db):
                yield db
                return
            with closing(sqlite3.connect(":memory:")) as memory, plain_errors(path):
                db.conn.backup(memory)
                upgraded = Database(memory, execute_plugins=False)
                memory.execute("BEGIN")
                upgrade(upgraded)
                yield upgraded
    except StoreError:
        raise
    except (ScorekeeperError, sqlite3.Error, ValueError, LookupError, TypeError, AttributeError) as error:
        raise UnreadableBackup from error
