"""The data folder: the database, its backups and this installation's secrets."""

import datetime
import re
import secrets
import tempfile
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import Path

import platformdirs

from scorekeeper.store.errors import StoreError, plain_errors
from scorekeeper.whole_files import PRIVATE, replacing

_TIME = "%Y-%m-%d-%H%M%S-%f"
_BACKUP_NAME = re.compile(r"(?P<time>\d{4}-\d\d-\d\d-\d{6}-\d{6})-n(?P<serial>\d+)-(?P<reason>[a-z-]+)\.db")


class Reason(StrEnum):
    """Why a backup was made. A laptop deletes only automatic and uploaded ones."""

    AUTO = "auto"
    MIGRATION = "before-migration"
    RESTORE = "before-restore"
    MERGE = "before-merge"
    ADDING = "before-adding"
    LOSS = "before-loss"
    UPLOAD = "uploaded"
    DAMAGE = "damaged"


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def prepare(cls, path: Path | None) -> "DataFolder":
        path = path or platformdirs.user_data_path("scorekeeper", appauthor=False)
        try:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=path).close()
        except OSError as error:
            cause = "It is a file, not a folder" if path.is_file() else error.strerror
            raise StoreError(f"Cannot keep games in {path}: {cause}. Choose another folder with --data.") from None
        return cls(path)

    @cached_property
    def database(self) -> Path:
        return self.path / "scorekeeper.db"

    def backups(self, reason: str = "*") -> list[Path]:
        """In the order that they were made, whatever the clock said."""
        found = (self.path / "backups").glob(f"*-{reason}.db")
        return sorted((path for path in found if _BACKUP_NAME.fullmatch(path.name)), key=lambda p: (_serial(p), p))

    def latest_backup(self) -> Path | None:
        """Of the games as they last stood here."""
        own = [path for path in self.backups() if reason_for(path) not in (Reason.DAMAGE, Reason.UPLOAD)]
        return own[-1] if own else None

    def new_backup(self, reason: Reason, time: datetime.datetime | None = None) -> Path:
        with plain_errors(self.path / "backups"):
            (self.path / "backups").mkdir(exist_ok=True)
        serial = 1 + max(map(_serial, self.backups()), default=0)
        return self.path / "backups" / f"{time or datetime.datetime.now():{_TIME}}-n{serial}-{reason}.db"

    def secret(self, name: str, *, renew: bool = False) -> str:
        """Read afresh every time, because another server on this folder may have replaced it."""
        path = self.path / name
        with plain_errors(path):
            secret = "" if renew or not path.exists() else path.read_text("ascii", "ignore").strip()
        if not _is_unguessable(secret):
            secret = secrets.token_urlsafe(24)
            self.write_private(name, secret)
        return secret

    def write_private(self, name: str, text: str) -> None:
        """Whole or not at all, and readable by this user alone."""
        with plain_errors(self.path / name), replacing(self.path / name, PRIVATE) as partial:
            partial.write_text(text, "utf-8")


def number_old_backups(folder: DataFolder) -> None:
    """Gives a serial number to the backups of the first release, whose names had none."""
    with plain_errors(folder.path):
        for path in (folder.path / "backups").glob("*.db"):
            if old := re.fullmatch(r"([\d-]{24})-([a-z-]+\.db)", path.name):
                path.rename(path.with_name(f"{old[1]}-n0-{old[2]}"))


def time_of(backup: Path) -> datetime.datetime:
    return datetime.datetime.strptime(_name_part(backup, "time"), _TIME)


def reason_for(backup: Path) -> str:
    return _name_part(backup, "reason")


def _serial(backup: Path) -> int:
    return int(_name_part(backup, "serial"))


def _name_part(backup: Path, part: str) -> str:
    found = _BACKUP_NAME.fullmatch(backup.name)
    return found[part] if found else ""


def _is_unguessable(secret: str) -> bool:
    """A power cut can leave a file of the right length that holds only zeros."""
    return len(secret) >= 20 and secret.isprintable() and len(set(secret)) >= 8
