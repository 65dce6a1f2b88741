"""Reads all that a backup can add to another database. The file is never written to."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic

from sqlite_utils import Database

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.settings import Rules

from .codec import Json, decode_rules
from .database.backups import check_backup
from .database.files import opened
from .database.migrations import migrations, upgrade
from .entries import EntryRow, StoredEvent, StoredGame
from .errors import StoreError
from .practice import HOST
from .streams import Stored

_SHARED_COLUMNS = "id, identity, origin, created, binned, version"


class UnreadableBackup(ScorekeeperError):
    def __init__(self) -> None:
        super().__init__("Part of that backup cannot be read, so its games cannot be added. Nothing has been changed.")


@dataclass(eq=False)
class BackedUp(Generic[Stored]):
    """A game or a tournament. It is replayed only if its entries alone do not show that it is here already."""

    kind: type[Stored]
    row: dict[str, Any]
    entries: list[EntryRow]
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

    @cached_property
    def stream(self) -> Stored:
        return self.kind(self.id, self.identity).replay(self.entries)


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
    except StoreError:
        raise
    except (ScorekeeperError, sqlite3.IntegrityError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise UnreadableBackup from error


def read_backup(path: Path) -> BackupContents:
    """One from an earlier version is upgraded in memory."""
    check_backup(path)
    with opened(path) as original, closing(sqlite3.connect(":memory:")) as memory, refusing_damage():
        original.conn.backup(memory)
        db = Database(memory, execute_plugins=False)
        try:
            if migrations.pending(db):
                memory.execute("BEGIN")
                upgrade(db)
            return _contents(db)
        except sqlite3.Error as error:
            raise UnreadableBackup from error


def _contents(db: Database) -> BackupContents:
    games = _streams(db, StoredGame, f"{_SHARED_COLUMNS}, rematch_of, waiting, fingerprint", "true")
    events = _streams(db, StoredEvent, _SHARED_COLUMNS, "NOT binned")
    for game in games.values():
        game.row["waiting"] = json.dumps(game.waiting)
    for alias in db.table("aliases").rows_where("kind = ?", [StoredGame.OWNER]):
        games[alias["stream"]].aliases.append(alias["alias"])
    for link in db.query("SELECT * FROM event_games"):
        event = events.get(link["event"])
        if event and link["match"] in event.stream.event.matches and not games[link["game"]].is_binned:
            event.games[link["match"]] = games[link["game"]]
    rules = {row["name"]: decode_rules(json.loads(row["settings"])) for row in db.query("SELECT * FROM house_rules")}
    practice = list(db.table("practice_results").rows_where("learner = ?", [HOST]))
    for row in practice:
        row["result"] = json.dumps(dict(json.loads(row["result"])))
    return BackupContents(list(games.values()), list(events.values()), rules, practice)


def _streams(db: Database, kind: type[Stored], columns: str, where: str) -> dict[str, BackedUp[Stored]]:
    found = {}
    for row in list(db.table(kind.TABLE).rows_where(where, select=columns, order_by="number")):
        entries = kind.rows(db, row["id"])
        if len(entries) != row["version"]:
            raise UnreadableBackup
        found[row["id"]] = BackedUp(kind, row, entries)
    return found
