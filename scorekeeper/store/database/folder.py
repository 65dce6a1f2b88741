"""The data folder: the database, its backups and this installation's secrets."""

import datetime
import secrets
import tempfile
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from scorekeeper.store.errors import StoreError, plain_errors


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

    @property
    def database(self) -> Path:
        return self.path / "scorekeeper.db"

    def backups(self, reason: str = "*") -> list[Path]:
        """Oldest first."""
        return sorted((self.path / "backups").glob(f"*-{reason}.db"))

    def new_backup(self, reason: str) -> Path:
        with plain_errors(self.path / "backups"):
            (self.path / "backups").mkdir(exist_ok=True)
        return self.path / "backups" / f"{datetime.datetime.now():%Y-%m-%d-%H%M%S-%f}-{reason}.db"

    def secret(self, name: str, *, renew: bool = False) -> str:
        path = self.path / name
        with plain_errors(path):
            secret = "" if renew or not path.exists() else path.read_text("ascii", "ignore").strip()
            if len(secret) < 20:
                secret = secrets.token_urlsafe(24)
                path.touch(mode=0o600)
                path.write_text(secret, "ascii")
        return secret
