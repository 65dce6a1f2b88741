"""What can go wrong with stored games, in words that name the way out."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scorekeeper.engine.errors import ScorekeeperError


class StoreError(ScorekeeperError):
    """The data could not be read or written. Nothing was half saved, so the same request can be tried again."""


class DamagedDatabase(StoreError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged, or is not a Scorekeeper database. It has not been changed.")


class NotABackup(ScorekeeperError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is damaged, or is not a Scorekeeper backup. Nothing has been changed.")


class NewerBackup(ScorekeeperError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"{name} was written by a newer Scorekeeper. Nothing has been changed. Once this one is updated, try again."
        )


class DatabaseGone(StoreError):
    def __init__(self) -> None:
        super().__init__(
            "The file of games has been deleted or moved. "
            "Move it back, or start Scorekeeper again and restore a backup."
        )


class NeedsUpgrade(StoreError):
    """The database is of an earlier format, and whoever opened it wants that done elsewhere."""


class GroupFull(StoreError):
    def __init__(self, largest: int) -> None:
        super().__init__(
            f"This group has reached its {largest >> 20} MB, so that was not saved. Its games are safe, and you can "
            "still read and download them. To play on, start a new group."
        )


class WouldNotFit(GroupFull):
    """The group may have room for much more play, but not for all of this at once."""

    def __init__(self, largest: int) -> None:
        StoreError.__init__(self, f"That would take this group past its {largest >> 20} MB. Nothing has been changed.")


class NoSuchGame(ScorekeeperError):
    def __init__(self) -> None:
        super().__init__("There is no such game.")


class NoSuchEvent(ScorekeeperError):
    def __init__(self) -> None:
        super().__init__("This tournament is not here. If it was deleted, the organizer's list of tournaments has it.")


_DISK_FULL = "The disk is full, so that was not saved. Try again once it has room."
_LOCKED = "An import or another program has locked the database, so that was not saved. Try again when it is done."


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            message = _LOCKED
        elif name == "SQLITE_FULL":
            message = _DISK_FULL
        elif name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise DamagedDatabase(path) from None
        elif name.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_PERM")):
            message = f"The database cannot be written ({error}). Check that the disk has room and is not read-only."
        else:
            raise
        raise StoreError(message) from None
    except OSError as error:
        raise StoreError(
            _DISK_FULL if error.errno == errno.ENOSPC else f"Cannot use {path}: {error.strerror}."
        ) from None
