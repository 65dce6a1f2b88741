"""The backups in the data folder, as the host lists, previews and restores them."""

import datetime
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.whole_files import PRIVATE, replacing

from .database import backups
from .database.connection import Connections
from .database.files import opened
from .database.folder import DataFolder, Reason, reason_for, time_of
from .errors import DamagedDatabase, StoreError, plain_errors

_GAMES = "SELECT id, version, last_key FROM games WHERE binned = 0 ORDER BY number DESC"
_EVENTS = "SELECT title, id, version, last_key FROM events WHERE NOT binned ORDER BY number DESC"


@dataclass(frozen=True)
class Backup:
    name: str
    time: datetime.datetime
    reason: str
    games: int


@dataclass(frozen=True)
class RestorePreview:
    """What restoring a backup would do to the games that are here."""

    backup: Backup
    gained: int
    gone: list[str]
    changed: list[str]
    events: list[str]
    """The titles of the tournaments that would go, or change."""


class BackupFolder:
    def __init__(self, connections: Connections) -> None:
        self._db = connections
        self._folder = connections.folder

    def all(self) -> list[Backup]:
        """The latest first, without those that cannot be read."""
        found = []
        for path in reversed(self._folder.backups()):
            if reason_for(path) not in (Reason.DAMAGE, Reason.UPLOAD):
                with suppress(StoreError):
                    found.append(_described(path))
        return found

    def keep_up(self) -> None:
        """Backs up whatever is new."""
        self._db.require_in_place()
        backups.back_up_automatically(self._folder)

    @contextmanager
    def backed_up(self, reason: Reason) -> Iterator[None]:
        """Makes a backup before a change, and keeps it unless the change fails."""
        kept = self._folder.new_backup(reason)
        self._db.copy_to(kept)
        try:
            yield
        except Exception:
            kept.unlink()
            raise

    def hand_out(self, target: Path) -> None:
        """Writes a backup with no links in it."""
        self._db.require_in_place()
        backups.back_up(self._folder, target)

    def take_in(self, file: IO[bytes], name: str) -> str:
        """Keeps an uploaded backup, in place of the last, until the host has seen what it holds."""
        path = self._folder.new_backup(Reason.UPLOAD)
        with plain_errors(path):
            for earlier in self._folder.backups(Reason.UPLOAD):
                earlier.unlink()
            with replacing(path, PRIVATE) as partial, partial.open("wb") as copy:
                shutil.copyfileobj(file, copy)
        try:
            backups.check_backup(path)
        except StoreError as error:
            path.unlink()
            damaged = f"{name} is damaged, or is not a Scorekeeper backup. Nothing has been changed."
            raise ScorekeeperError(
                damaged if isinstance(error, DamagedDatabase) else str(error).replace(str(path), name)
            ) from None
        return path.name

    def has(self, name: str) -> bool:
        return any(path.name == name for path in self._folder.backups())

    def preview(self, name: str) -> RestorePreview:
        path = self.path_of(name)
        with opened(path) as db:
            there = {game: state for game, *state in db.execute(_GAMES)}
            events = set(db.execute(_EVENTS)) if "events" in db.table_names() else set()
        here = {game: state for game, *state in self._db.rows(_GAMES)}
        gone = [game for game in here if game not in there]
        changed = [game for game, state in here.items() if there.get(game, state) != state]
        titles = [event[0] for event in self._db.rows(_EVENTS) if event not in events]
        return RestorePreview(_described(path), len(there.keys() - here.keys()), gone, changed, titles)

    def restore(self, name: str) -> None:
        with self._db.without_writers():
            path = self.path_of(name)
            self._db.require_in_place()
            backups.restore(self._folder, path)

    def path_of(self, name: str) -> Path:
        for path in self._folder.backups():
            if path.name == name:
                return path
        raise ScorekeeperError("That backup is no longer there. Choose another.")


def latest_sound_backup(folder: DataFolder) -> Backup | None:
    for path in reversed(folder.backups()):
        if reason_for(path) not in (Reason.DAMAGE, Reason.UPLOAD):
            with suppress(StoreError):
                backups.check_backup(path)
                return _described(path)
    return None


def _described(path: Path) -> Backup:
    with opened(path) as db:
        has_games = "games" in db.table_names()
        games = db.execute("SELECT count(*) FROM games WHERE binned = 0").fetchone()[0] if has_games else 0
    return Backup(path.name, time_of(path), reason_for(path), games)
