"""The host's data folder: a folder for each group, which is just like a laptop's."""

import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.store import Store
from scorekeeper.store.database.files import copy_database
from scorekeeper.store.database.folder import DataFolder
from scorekeeper.store.errors import plain_errors
from scorekeeper.store.group import GroupRecord, give_record

from .ids import is_group_id


class NoSuchGroup(ScorekeeperError):
    def __init__(self) -> None:
        super().__init__("There is no such group.")


class GroupFolders:
    def __init__(self, data: Path | None) -> None:
        self.root = DataFolder.prepare(data).path
        self.groups = self.root / "groups"
        self.erased = self.root / "erased"
        """Has an empty file for each group that was erased here, and may still be in a replica."""
        self._blank = DataFolder(self.root / "blank")
        self._scratch = self.root / "scratch"
        """Groups are made and erased here, so that `groups` never has half of one."""
        self._closed = self.root / "sign-up-closed"

    def prepare(self) -> Store:
        """Readies the folder for a server. Returns an empty group that takes no writes. New ones are its copies."""
        with plain_errors(self.root):
            self.groups.mkdir(exist_ok=True)
            shutil.rmtree(self._scratch, ignore_errors=True)
            for old in self._blank.path.glob(f"{self._blank.database.name}*"):
                old.unlink()
        return Store(self._blank.path, write_ahead=False, largest=0)

    def ids(self) -> list[str]:
        return sorted(folder.name for folder in self.groups.glob("*") if self.has(folder.name))

    def has(self, group_id: str) -> bool:
        return is_group_id(group_id) and self.folder_of(group_id).database.exists()

    def folder_of(self, group_id: str) -> DataFolder:
        return DataFolder(self.groups / group_id)

    def size_of(self, group_id: str) -> int:
        """In bytes, with its backups."""
        size = 0
        for path in self.folder_of(group_id).path.rglob("*"):
            with suppress(FileNotFoundError):
                size += path.stat().st_size if path.is_file() else 0
        return size

    def make(self, group_id: str, record: GroupRecord) -> None:
        """Leaves alone a group that already has that id."""
        new = DataFolder.prepare(self._scratch / secrets.token_hex(8))
        try:
            copy_database(self._blank.database, new.database)
            give_record(new.database, record)
            with plain_errors(self.groups):
                self._rename_unless_taken(new.path, group_id)
        finally:
            shutil.rmtree(new.path, ignore_errors=True)

    def _rename_unless_taken(self, new: Path, group_id: str) -> None:
        try:
            new.rename(self.folder_of(group_id).path)
        except OSError:
            if not self.has(group_id):
                raise

    def erase(self, group_id: str) -> None:
        """A server that has it open notices at its next request."""
        if not self.has(group_id):
            raise NoSuchGroup
        leaving = self._scratch / secrets.token_hex(8)
        with plain_errors(self.root):
            self._scratch.mkdir(exist_ok=True)
            self.erased.mkdir(exist_ok=True)
            (self.erased / group_id).touch()
            self.folder_of(group_id).path.rename(leaving)
            shutil.rmtree(leaving)

    @property
    def is_sign_up_open(self) -> bool:
        return not self._closed.exists()

    def set_sign_up(self, *, is_open: bool) -> None:
        with plain_errors(self._closed):
            if is_open:
                self._closed.unlink(missing_ok=True)
            else:
                self._closed.touch()
