"""Tells Litestream which groups to copy off the machine, and brings them back.

Left to follow every group, Litestream needs 0.4 MB and five open files for each, awake or not. So it is run in
rounds, on the groups that changed. A copy is named by the time of the group's last change, so comparing the folder
with the bucket is all that a round needs, and a restart has nothing to forget.

Litestream gets a checked duplicate, never the group's own file. It can then neither hold up a tap nor copy damage.
"""

import datetime
import fcntl
import logging
import os
import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.store.database.files import copy_database, inspect_file
from scorekeeper.store.database.folder import DataFolder
from scorekeeper.store.errors import DamagedDatabase
from scorekeeper.whole_files import PRIVATE

from .bucket import Bucket, GroupCopy
from .folders import GroupFolders
from .ids import is_group_id

_GROUPS_A_RUN = 10
_RUNS_AT_ONCE = 2
_RESTORES_AT_ONCE = 8
_EPOCH = datetime.datetime.fromtimestamp(0, datetime.UTC)
_MICROSECOND = datetime.timedelta(microseconds=1)
_LONGEST_WRITE = datetime.timedelta(seconds=5)
_KEPT_FOR = datetime.timedelta(days=7)


def _now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)


def outdated(copies: Iterable[GroupCopy], now: datetime.datetime) -> list[GroupCopy]:
    """A group keeps its latest copy for ever, and the last of each day until a week after the next one."""
    found = []
    for copy, following in pairwise(sorted(copies)):
        same_day = copy.time.date() == following.time.date()
        if copy.group == following.group and (same_day or now - following.time > _KEPT_FOR):
            found.append(copy)
    return found


def _latest(copies: Iterable[GroupCopy]) -> dict[str, GroupCopy]:
    return {copy.group: copy for copy in sorted(copies)}


def _last_change(database: Path) -> datetime.datetime:
    """Merely reading makes an empty write-ahead log, so that does not count."""
    nanoseconds = 0
    # The log comes first, since a closing group moves its changes from there to the database.
    with suppress(FileNotFoundError):
        log = Path(f"{database}-wal").stat()
        nanoseconds = log.st_mtime_ns if log.st_size else 0
    nanoseconds = max(nanoseconds, database.stat().st_mtime_ns)
    return _EPOCH + nanoseconds // 1000 * _MICROSECOND


class Replica:
    """The copies of one data folder. What goes wrong with a group is logged, and stops no other."""

    def __init__(self, folders: GroupFolders, bucket: Bucket) -> None:
        self.problems: list[str] = []
        self._folders = folders
        self._bucket = bucket
        self._latest: dict[str, GroupCopy] = {}

    def review(self) -> None:
        """Learns what the bucket holds, and thins it. This comes before the first `copy_changes`."""
        copies = self._bucket.copies()
        self._latest = _latest(copies)
        files = []
        for copy in outdated(copies, _now()):
            files += copies[copy]
        with self._noting("Old copies were not deleted"):
            self._bucket.delete_files(files)

    def copy_changes(self) -> int:
        """Returns how many groups it copied."""
        changed = self._changed()
        runs = [changed[start : start + _GROUPS_A_RUN] for start in range(0, len(changed), _GROUPS_A_RUN)]
        with self._taking_turns(), ThreadPoolExecutor(_RUNS_AT_ONCE) as pool:
            return sum(pool.map(self._copy, runs))

    def erase(self) -> None:
        """Only a marker takes a group out of the bucket. A missing folder may be a lost disk."""
        for group in self._erased():
            with self._noting(f"{group} was not erased"), self._taking_turns():
                self._bucket.delete_group(group)
                self._latest.pop(group, None)
                (self._folders.erased / group).unlink(missing_ok=True)

    def restore(self, groups: Collection[str] = (), day: datetime.date | None = None) -> int:
        """Brings back those groups, or all that are not here, as they last stood or as at the end of `day`.

        Returns how many. It replaces nothing, so it is safe beside a running server, and safe to repeat.
        """
        erased = self._erased()
        copies = [copy for copy in self._bucket.copies() if copy.group not in erased]
        latest = _latest(copy for copy in copies if day is None or copy.time.date() <= day)
        if not latest:
            raise ScorekeeperError("The bucket has no such copies. Check REPLICA_PATH.")
        for group in groups:
            if group not in latest:
                self._note(f"{group} has no such copy.")
        if groups:
            wanted = [copy for group, copy in latest.items() if group in groups]
        else:
            wanted = [copy for group, copy in latest.items() if not self._folders.has(group)]
        with ThreadPoolExecutor(_RESTORES_AT_ONCE) as pool:
            return sum(pool.map(lambda copy: self._restore(copy, is_a_change=day is not None), wanted))

    def _erased(self) -> set[str]:
        return {marker.name for marker in self._folders.erased.glob("*") if is_group_id(marker.name)}

    def _changed(self) -> list[GroupCopy]:
        """The copies to make now."""
        now = _now()
        changed = []
        for group in self._folders.ids():
            with self._noting(f"{group} was not copied"), suppress(FileNotFoundError):
                last_change = _last_change(self._folders.folder_of(group).database)
                latest = self._latest.get(group)
                if latest and latest.time > now:
                    raise ScorekeeperError(f"Its copy {latest.name} is dated in the future. Check the clock.")
                if not latest or last_change > latest.time:
                    # A write dates the file before it can be read. So a recent change is copied again next time.
                    changed.append(GroupCopy(group, min(last_change, now - _LONGEST_WRITE)))
        return changed

    def _copy(self, copies: Sequence[GroupCopy]) -> int:
        with self._noting("Some groups were not copied"), tempfile.TemporaryDirectory() as scratch:
            duplicates = {}
            for copy in copies:
                with self._noting(f"{copy.group} was not copied"):
                    duplicates[copy] = self._duplicate(copy.group, Path(scratch))
            if duplicates:
                self._bucket.send(duplicates)
            self._latest.update(_latest(duplicates))
            return len(duplicates)
        return 0

    def _duplicate(self, group: str, scratch: Path) -> Path:
        duplicate = scratch / f"{group}.db"
        with suppress(DamagedDatabase):
            copy_database(self._folders.folder_of(group).database, duplicate)
            if inspect_file(duplicate, thorough=True):
                return duplicate
        raise ScorekeeperError("It is damaged. Its earlier copies are kept.")

    def _restore(self, copy: GroupCopy, *, is_a_change: bool) -> bool:
        folder = self._folders.folder_of(copy.group).path
        with self._noting(f"{copy.group} was not restored"):
            if folder.exists() and any(folder.iterdir()):
                raise ScorekeeperError(f"Move {folder} somewhere else first.")
            self._folders.groups.mkdir(exist_ok=True)
            with tempfile.TemporaryDirectory(prefix="restoring-", dir=self._folders.root) as scratch:
                database = DataFolder(Path(scratch)).database
                self._bucket.fetch(copy, database)
                database.chmod(PRIVATE)
                if not is_a_change:
                    nanoseconds = (copy.time - _EPOCH) // _MICROSECOND * 1000
                    os.utime(database, ns=(nanoseconds, nanoseconds))
                Path(scratch).rename(folder)
            return True
        return False

    @contextmanager
    def _taking_turns(self) -> Iterator[None]:
        """With any other copier on this folder, whose upload could otherwise arrive after its group was erased."""
        folder = os.open(self._folders.root, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            yield
        finally:
            os.close(folder)

    @contextmanager
    def _noting(self, failure: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # SQLite has more ways to refuse a damaged file than the store has names for.
            self._note(f"{failure}. {error}")

    def _note(self, problem: str) -> None:
        logging.getLogger(__name__).error("%s", problem)
        self.problems.append(problem)
