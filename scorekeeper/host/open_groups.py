"""Opens a group when it is wanted, and closes those that were wanted longest ago."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from scorekeeper.local_time import in_zone
from scorekeeper.store import Store
from scorekeeper.store.errors import DamagedDatabase, NeedsUpgrade

from .folders import GroupFolders, NoSuchGroup
from .group import Group, is_past_restoring
from .limits import LARGEST_GROUP, MOST_OPEN_GROUPS
from .workers import Workers


@dataclass
class _Slot:
    group: Group | None = None
    users: int = 0
    last_used: float = 0
    opening: threading.Lock = field(default_factory=threading.Lock)

    def close(self) -> None:
        if self.group:
            self.group.store.close()
            self.group = None


class OpenGroups:
    """No file is opened or closed under the lock that they all share, so a slow or damaged one holds up no other."""

    def __init__(self, folders: GroupFolders, workers: Workers, most: int = MOST_OPEN_GROUPS) -> None:
        self._folders = folders
        self._workers = workers
        self._most = most
        self._slots: dict[str, _Slot] = {}
        """The latest to be used comes last."""
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._slots)

    @contextmanager
    def using(self, group_id: str) -> Iterator[Group]:
        """It stays open for the block, in which local time is the group's."""
        with self._lock:
            slot = self._slots.pop(group_id, None) or _Slot()
            self._slots[group_id] = slot
            slot.users += 1
        try:
            group = self._group_in(slot, group_id)
            if is_past_restoring(group.record.deleted):
                raise NoSuchGroup
            with in_zone(group.record.zone):
                yield group
            if slot.users == 1:
                group.store.rest()
        finally:
            with self._lock:
                slot.users -= 1
                slot.last_used = time.monotonic()
                if not (slot.group or slot.users):
                    del self._slots[group_id]
            if len(self._slots) > self._most:
                self.close_unused(seconds=0, leaving=self._most)

    def close_unused(self, seconds: float = 0, leaving: int = 0) -> None:
        """Closes those that nobody has used for that long, until only so many are left."""
        closing = []
        with self._lock:
            for group_id, slot in list(self._slots.items()):
                if len(self._slots) <= leaving:
                    break
                if not slot.users and time.monotonic() - slot.last_used >= seconds:
                    closing.append(self._slots.pop(group_id))
        for slot in closing:
            slot.close()

    def _group_in(self, slot: _Slot, group_id: str) -> Group:
        with slot.opening:
            # The operator may have removed it, moved it or put a copy in its place.
            if slot.group and not slot.group.store.connections.is_in_place:
                slot.close()
            if slot.group is None:
                slot.group = self._open(group_id)
            return slot.group

    def _open(self, group_id: str) -> Group:
        if not self._folders.has(group_id):
            raise NoSuchGroup
        folder = self._folders.folder_of(group_id)
        if not folder.database.stat().st_size:
            raise DamagedDatabase(folder.database)
        try:
            store = Store(folder.path, largest=LARGEST_GROUP, may_be_slow=False)
        except NeedsUpgrade:
            self._workers.upgrader.call(_upgrade, folder.path)
            store = Store(folder.path, largest=LARGEST_GROUP, may_be_slow=False)
        try:
            return Group(group_id, store, self._workers.hosting())
        except BaseException:
            store.close()
            raise


def _upgrade(folder: Path) -> None:
    Store(folder).close()
