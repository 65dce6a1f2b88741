"""What a host keeps about a group besides its games. It is in the group's own file, so a copy of that file is whole.

A laptop's database has none, and neither has a downloaded backup.
"""

from dataclasses import asdict, dataclass
from pathlib import Path

from sqlite_utils import Database

from .database.connection import Connections
from .database.files import opened
from .errors import DamagedDatabase

_HAS_SCORED = """SELECT 1 FROM games WHERE finished OR json_extract(summary, '$.hands') > 0
    UNION ALL SELECT 1 FROM events WHERE NOT binned"""


@dataclass(frozen=True)
class GroupRecord:
    cookie_key: str
    owner_link: str
    member_link: str
    watch_link: str
    zone: str
    created: str
    """Like `deleted`, a moment in ISO form."""
    name: str = ""
    has_saved_link: bool = False
    """The owner has said that the recovery link is somewhere safe."""
    deleted: str = ""


@dataclass(frozen=True)
class GroupSurvey:
    """What decides whether a group is kept."""

    record: GroupRecord
    games: int
    has_scored: bool
    """Or has set up a tournament, whose first match may be months away."""
    last_change: str
    """In ISO form, or empty if it never had one."""


class GroupRecords:
    def __init__(self, connections: Connections) -> None:
        self._db = connections

    def load(self) -> GroupRecord:
        with self._db.reading() as db:
            return _record_in(db, self._db.folder.database)

    def save(self, record: GroupRecord) -> None:
        """Works in a group that is full, which must still be able to replace a link or be deleted."""
        with self._db.writing(is_limited=False) as db:
            db.execute("DELETE FROM this_group")
            db.table("this_group").insert(asdict(record))


def give_record(database: Path, record: GroupRecord) -> None:
    """Makes a new database a group's."""
    with opened(database, "rw") as db:
        db.table("this_group").insert(asdict(record))


def survey(database: Path) -> GroupSurvey:
    """Reads a group without upgrading it."""
    # Only a connection that may write clears SQLite's log away when it closes.
    with opened(database, "rw") as db:
        return GroupSurvey(
            _record_in(db, database),
            games=db.table("games").count,
            has_scored=db.execute(_HAS_SCORED).fetchone() is not None,
            last_change=db.execute("SELECT at FROM last_change").fetchone()[0],
        )


def _record_in(db: Database, path: Path) -> GroupRecord:
    for row in db.table("this_group").rows:
        return GroupRecord(**row)
    raise DamagedDatabase(path)
