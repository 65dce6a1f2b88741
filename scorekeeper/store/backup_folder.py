"""The backups in the data folder, as the host lists, previews and restores them."""

import datetime
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.local_time import local
from scorekeeper.whole_files import PRIVATE, replacing

from .database import backups
from .database.connection import Connections
from .database.files import opened
from .database.folder import DataFolder, Reason, reason_for, time_of
from .database.untrusted import opened_warily
from .errors import StoreError, plain_errors

_A_FILE = "That file"
_STATE = ("id", "binned", "version", "last_key")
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
            kept.unlink(missing_ok=True)
            raise

    def hand_out(self, target: Path) -> None:
        """Writes a backup with no links in it."""
        self._db.require_in_place()
        backups.back_up(self._folder, target)

    def take_in(self, file: IO[bytes]) -> str:
        """Keeps an upload, in place of the last, until its sender has seen what it holds. It is not opened."""
        path = self._folder.new_backup(Reason.UPLOAD)
        self.drop_uploads()
        with plain_errors(Path(_A_FILE)), replacing(path, PRIVATE) as partial, partial.open("wb") as copy:
            shutil.copyfileobj(file, copy)
        return path.name

    def check(self, name: str, known_as: str) -> None:
        """Refuses a file that is no backup, without looking inside its entries."""
        with opened_warily(self.path_of(name), known_as):
            pass

    def is_upload(self, name: str) -> bool:
        return reason_for(Path(name)) == Reason.UPLOAD

    def drop_uploads(self) -> None:
        with plain_errors(Path(_A_FILE)):
            for upload in self._folder.backups(Reason.UPLOAD):
                upload.unlink(missing_ok=True)

    def has(self, name: str) -> bool:
        return any(path.name == name for path in self._folder.backups())

    def preview(self, name: str) -> RestorePreview:
        path = self.path_of(name)
        with opened_warily(path, _A_FILE) as file:
            there = _states(file.rows("games", _STATE))
            events_there = _states(file.rows("events", _STATE)) if "events" in file.tables else {}
        here = _states(self._db.rows(f"SELECT {', '.join(_STATE)} FROM games ORDER BY number DESC"))
        gone = [game for game in here if game not in there]
        changed = [game for game, state in here.items() if there.get(game, state) != state]
        titles = [title for title, event, *state in self._db.rows(_EVENTS) if events_there.get(event) != state]
        backup = Backup(name, _local_time_of(path), reason_for(path), len(there))
        return RestorePreview(backup, len(there.keys() - here.keys()), gone, changed, titles)

    def restore(self, name: str) -> None:
        with self._db.without_writers():
            path = self.path_of(name)
            self._db.require_in_place()
            backups.restore(self._folder, path, _A_FILE)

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


def _states(rows: Iterable[tuple[Any, ...]]) -> dict[str, list[Any]]:
    """Returns, by their ids, how far those outside the bin have got."""
    return {stream_id: state for stream_id, is_binned, *state in rows if not is_binned}


def _local_time_of(path: Path) -> datetime.datetime:
    """Its name has the server's time, which may not be the group's."""
    return local(time_of(path)).replace(tzinfo=None)


def _described(path: Path) -> Backup:
    with opened(path) as db:
        has_games = "games" in db.table_names()
        games = db.execute("SELECT count(*) FROM games WHERE binned = 0").fetchone()[0] if has_games else 0
    return Backup(path.name, _local_time_of(path), reason_for(path), games)
