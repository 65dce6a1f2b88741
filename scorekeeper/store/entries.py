"""Streams: the stored entries of one game or tournament, and the log that they replay to."""

import datetime
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Protocol, Self

from sqlite_utils import Database

from scorekeeper.engine.log.game_log import Entry, GameLog, SetGame, SetUp
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import Scoresheet, score_game
from scorekeeper.tournaments.clock import next_alarm
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.log import TournamentEntry, TournamentLog

from . import codec

# Authors of entries, besides the host and the holders of a game's links.
IMPORTER = "import"
RENAMER = "Players page"
"""A rename runs through every game, and is no part of playing any one of them."""
TOURNAMENT = "tournament"
AT_A_TABLE = "table link"


class Stamp(NamedTuple):
    """When an entry was made, by whom, and the key that makes resending it harmless."""

    key: str
    at: str
    author: str
    text: str


class EntryRow(NamedTuple):
    """An entry as it is stored. It is the same in every backup that has it."""

    stamp: Stamp
    change: str


class AnyEntry(Protocol):
    """An entry of a game's log or of a tournament's."""

    @property
    def change(self) -> codec.Change: ...

    @property
    def text(self) -> str: ...


@dataclass(frozen=True, eq=False)
class Stream(ABC):
    TABLE: ClassVar[str]
    """Has a row for each stream."""
    ENTRIES: ClassVar[str]
    OWNER: ClassVar[str]
    """The column of `ENTRIES` that holds the stream's id."""

    id: str
    """What addresses and links on this device know it by."""
    identity: str
    """The same on every device. Files have it on their Id line."""
    stamps: tuple[Stamp, ...] = ()

    @abstractmethod
    def after(self, changes: Sequence[tuple[Any, str]]) -> Self:
        """Returns the stream with these changes, each with its text, added to its log."""

    @property
    def version(self) -> int:
        return len(self.stamps)

    @property
    def last_key(self) -> str:
        return self.stamps[-1].key

    def version_of(self, key: str) -> int | None:
        """Returns the version that the last entry with this key made, if there is one."""
        for version in range(self.version, 0, -1):
            if self.stamps[version - 1].key == key:
                return version
        return None

    @classmethod
    def rows(cls, db: Database, stream_id: str) -> list[EntryRow]:
        sql = f"SELECT key, at, author, text, change FROM {cls.ENTRIES} WHERE {cls.OWNER} = ? ORDER BY version"
        return [EntryRow(Stamp(*stamp), change) for *stamp, change in db.execute(sql, [stream_id])]

    @classmethod
    def read(cls, db: Database, stream_id: str) -> Self:
        (row,) = db.table(cls.TABLE).rows_where("id = ?", [stream_id], select="identity")
        return cls(stream_id, row["identity"]).replay(cls.rows(db, stream_id))

    def replay(self, rows: Sequence[EntryRow]) -> Self:
        """Returns the stream with these rows after its own. Nothing is stored."""
        return self._with(rows, [(codec.decode(row.change), row.stamp.text) for row in rows])

    def append(self, db: Database, entries: Sequence[AnyEntry], key: str, author: str) -> Self:
        at = now()
        rows = [EntryRow(Stamp(key, at, author, entry.text), codec.encode(entry.change)) for entry in entries]
        self._insert(db, rows)
        return self._with(rows, [(entry.change, entry.text) for entry in entries])

    def append_rows(self, db: Database, rows: Sequence[EntryRow]) -> Self:
        """Stores entries that were made on another device."""
        self._insert(db, rows)
        return self.replay(rows)

    def update_row(self, db: Database, values: dict[str, Any]) -> None:
        """Writes these columns of its row in `TABLE`, along with its version."""
        values = {**values, "version": self.version, "last_key": self.last_key}
        db.execute(f"UPDATE {self.TABLE} SET {' = ?, '.join(values)} = ? WHERE id = ?", [*values.values(), self.id])

    def _with(self, rows: Sequence[EntryRow], changes: Sequence[tuple[Any, str]]) -> Self:
        return replace(self.after(changes), stamps=(*self.stamps, *(row.stamp for row in rows)))

    def _insert(self, db: Database, rows: Sequence[EntryRow]) -> None:
        columns = f"{self.OWNER}, version, key, at, author, text, change"
        values = [(self.id, version, *row.stamp, row.change) for version, row in enumerate(rows, self.version + 1)]
        db.conn.executemany(f"INSERT INTO {self.ENTRIES} ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?)", values)


@dataclass(frozen=True, eq=False)
class StoredGame(Stream):
    TABLE = "games"
    ENTRIES = "entries"
    OWNER = "game"

    log: GameLog = field(default_factory=lambda: GameLog(()))
    earlier_sheet: Scoresheet | None = None
    """Saves scoring again the hands that the latest entries left alone."""

    def after(self, changes: Sequence[tuple[Any, str]]) -> Self:
        log = self.log
        for change, text in changes:
            if isinstance(change, SetUp | SetGame):
                change = replace(change, game=replace(change.game, id=self.identity))
            log = log.add(Entry(change, text))
        return replace(self, log=log, earlier_sheet=self.sheet if self.stamps else None)

    @property
    def game(self) -> Game:
        return self.log.game

    @cached_property
    def sheet(self) -> Scoresheet:
        return score_game(self.game, self.earlier_sheet)

    @property
    def latest_text(self) -> str:
        """The text of the entry that Undo or Redo would take back."""
        return next(stamp.text for stamp in reversed(self.stamps) if stamp.author != RENAMER)

    def sheet_after(self, entry: Entry) -> Scoresheet:
        """Returns what the entry would come to. Nothing is stored."""
        return score_game(self.log.add(entry).game, self.sheet)

    def texts_since(self, version: int) -> list[str]:
        return [stamp.text for stamp in self.stamps[max(version, 0) :]]


def now() -> str:
    return datetime.datetime.now(datetime.UTC).isoformat(timespec="milliseconds")


@dataclass(frozen=True, eq=False)
class StoredEvent(Stream):
    TABLE = "events"
    ENTRIES = "event_entries"
    OWNER = "event"

    log: TournamentLog = field(default_factory=TournamentLog)

    def after(self, changes: Sequence[tuple[Any, str]]) -> Self:
        log = self.log
        for patch, text in changes:
            log = log.add(TournamentEntry(patch, text))
        return replace(self, log=log)

    @property
    def event(self) -> Event:
        return self.log.event

    @cached_property
    def alarm(self) -> float | None:
        return next_alarm(self.event)
