"""Reads all that a backup can add to another database. The file may be anybody's, and is never written to."""

import json
import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic

from sqlite_utils import Database

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.settings import Rules

from . import backup_limits
from .codec import Json, decode_rules
from .database.migrations import migrations, upgrade
from .database.untrusted import opened_warily
from .entries import EntryRow, StoredEvent, StoredGame, Stream
from .errors import StoreError, plain_errors
from .practice import HOST
from .streams import Stored

_SHARED_COLUMNS = "id, identity, origin, created, binned, version"
_SIGNS_OF_DAMAGE = (sqlite3.Error, ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


class UnreadableBackup(ScorekeeperError):
    def __init__(self, reason: str = "") -> None:
        sentences = ["Part of that backup cannot be read, so its games cannot be added.", reason]
        super().__init__(" ".join([*filter(None, sentences), "Nothing has been changed."]))


@dataclass(eq=False)
class BackedUp(Generic[Stored]):
    """A game or a tournament. Its entries stay on disk until they are wanted, so a large backup takes little memory."""

    copy: Database
    kind: type[Stored]
    row: dict[str, Any]
    games: "dict[str, BackedUp[StoredGame]]" = field(default_factory=dict)
    """A tournament's, by their matches' keys."""
    aliases: list[str] = field(default_factory=list)
    """A game's other identities."""

    @property
    def id(self) -> str:
        return str(self.row["id"])

    @property
    def identity(self) -> str:
        return str(self.row["identity"])

    @property
    def is_binned(self) -> bool:
        return bool(self.row["binned"])

    @property
    def waiting(self) -> list[str]:
        return [str(name) for name in json.loads(self.row["waiting"])]

    def entries(self) -> list[EntryRow]:
        return self.kind.rows(self.copy, self.id)

    def replayed(self) -> Stored:
        """Refuses whatever could not have been entered here."""
        entries = self.entries()
        stream = self.kind(self.id, self.identity).replay(entries)
        backup_limits.check_replayed(stream, entries)
        return stream


@dataclass(frozen=True)
class BackupContents:
    games: list[BackedUp[StoredGame]]
    events: list[BackedUp[StoredEvent]]
    """Without those in its bin."""
    rules: dict[str, Rules]
    practice: list[Json]
    """The host's rows of `practice_results`."""


@contextmanager
def refusing_damage() -> Iterator[None]:
    """SQLite's own check does not look inside an entry, so a damaged one shows only when it is used."""
    try:
        yield
    except (StoreError, UnreadableBackup):
        raise
    except ScorekeeperError as error:
        raise UnreadableBackup(str(error)) from error
    except _SIGNS_OF_DAMAGE as error:
        raise UnreadableBackup from error


def read_backup(path: Path, name: str = "That file") -> BackupContents:
    """Its rows are copied to a temporary database of our own, and upgraded there if they are of an earlier format."""
    connection = sqlite3.connect("", check_same_thread=False)
    copy = Database(connection, execute_plugins=False)
    weakref.finalize(copy, connection.close)
    with opened_warily(path, name) as file:
        for table, most in backup_limits.MOST_ROWS.items():
            if table in file.tables and file.count(table) > most:
                raise UnreadableBackup("It holds far more than Scorekeeper can add.")
        file.copy_into(copy, backup_limits.MOST_ROWS)
    with refusing_damage(), plain_errors(Path(name)):
        _check_types(copy)
        for kind in (StoredGame, StoredEvent):
            _check_histories(copy, kind)
        if migrations.pending(copy):
            connection.execute("BEGIN")
            upgrade(copy)
        return _contents(copy)


def _check_types(db: Database) -> None:
    """SQLite lets any column hold anything."""
    for table in db.tables:
        tests = [f"typeof([{column.name}]) NOT IN ('{column.type.lower()}', 'null')" for column in table.columns]
        if table.count_where(" OR ".join(tests)):
            raise UnreadableBackup


def _check_histories(db: Database, kind: type[Stream]) -> None:
    """Comes before an upgrade, which replays them all."""
    if kind.TABLE not in db.table_names():
        return
    # A tournament's entries had other columns before format 9.
    columns = [column.name for column in db.table(kind.ENTRIES).columns]
    size = " + ".join(f"length(CAST([{column}] AS BLOB))" for column in columns)
    sql = f"SELECT count(*), total({size}) FROM {kind.ENTRIES} WHERE {kind.OWNER} = ?"
    for stream_id, version in db.execute(f"SELECT id, version FROM {kind.TABLE}"):
        entries, bytes_in_all = db.execute(sql, [stream_id]).fetchone()
        if not entries or entries != version:
            raise UnreadableBackup
        backup_limits.check_length(kind, entries, bytes_in_all)
        if "change" in columns:
            backup_limits.check_entries_unplayed(kind.rows(db, stream_id))


def _contents(db: Database) -> BackupContents:
    games = _streams(db, StoredGame, f"{_SHARED_COLUMNS}, rematch_of, waiting, fingerprint", "true")
    events = _streams(db, StoredEvent, _SHARED_COLUMNS, "NOT binned")
    for alias in db.table("aliases").rows_where("kind = ?", [StoredGame.OWNER]):
        games[alias["stream"]].aliases.append(alias["alias"])
    for game in games.values():
        backup_limits.check_row(game.row, game.aliases)
        game.row["waiting"] = json.dumps(game.waiting)
    for event in events.values():
        backup_limits.check_row(event.row, ())
        backup_limits.check_entries_unplayed(event.entries())
        matches = event.replayed().event.matches
        for link in db.query("SELECT * FROM event_games WHERE event = ?", [event.id]):
            if link["match"] in matches and not games[link["game"]].is_binned:
                event.games[link["match"]] = games[link["game"]]
    rules = {row["name"]: decode_rules(json.loads(row["settings"])) for row in db.query("SELECT * FROM house_rules")}
    practice = list(db.table("practice_results").rows_where("learner = ?", [HOST]))
    return BackupContents(list(games.values()), list(events.values()), rules, practice)


def _streams(db: Database, kind: type[Stored], columns: str, where: str) -> dict[str, BackedUp[Stored]]:
    rows = db.table(kind.TABLE).rows_where(where, select=columns, order_by="number")
    return {row["id"]: BackedUp(db, kind, row) for row in rows}
