"""A mark that differs after every write. Times cannot tell that, since a clock can be wrong."""

import datetime
import secrets

from sqlite_utils import Database


def note_change(db: Database) -> None:
    db.execute("UPDATE last_change SET mark = ?, at = ?", [secrets.token_hex(8), datetime.datetime.now().isoformat()])


def last_change(db: Database) -> tuple[str, datetime.datetime]:
    """The mark, and the local time at which it was made."""
    mark, at = db.execute("SELECT mark, at FROM last_change").fetchone()
    return mark, datetime.datetime.fromisoformat(at)
