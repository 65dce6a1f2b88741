"""Backups made on request and on a schedule, and restoring from them."""

from pathlib import Path

from scorekeeper.store.errors import DamagedDatabase, StoreError, plain_errors

from .connection import Connections, check_before_use
from .files import copy_database, inspect_file, overwrite_database
from .folder import DataFolder

KEPT = 10
"""Automatic backups: this many of the latest, and the last of each of this many days."""


def back_up(folder: DataFolder, target: Path) -> None:
    if not check_before_use(folder):
        raise StoreError(f"There are no games in {folder.path} to back up.")
    if target.resolve() == folder.database.resolve():
        raise StoreError("That is the database itself. Choose another name for the backup.")
    if target.is_dir():
        raise StoreError(f"{target} is a folder. Name a file for the backup.")
    copy_database(folder.database, target)


def back_up_automatically(folder: DataFolder) -> None:
    # Checked first, so that copies of a damaged file never push the sound ones out.
    back_up(folder, folder.new_backup("auto"))
    made = folder.backups("auto")
    last_of_each_day = list({backup.name[:10]: backup for backup in made}.values())
    with plain_errors(folder.path):
        for backup in set(made) - set(made[-KEPT:]) - set(last_of_each_day[-KEPT:]):
            backup.unlink()


def restore(folder: DataFolder, source: Path) -> Path | None:
    """Replaces the database with a backup. Returns where the replaced one is kept, if there was one."""
    if not source.is_file():
        raise StoreError(f"{source}: there is no such file.")
    if source.resolve() == folder.database.resolve():
        raise StoreError("That is the database itself, not a backup of it.")
    if not inspect_file(source, thorough=True):
        raise DamagedDatabase(source)
    if not folder.database.exists():
        copy_database(source, folder.database)
        return None
    try:
        kept = folder.new_backup("before-restore")
        copy_database(folder.database, kept)
        _require_sound(kept)
    except DamagedDatabase:
        kept.unlink(missing_ok=True)
        return _replace_damaged(folder, source)
    overwrite_database(source, folder.database)
    # Opening it upgrades an older backup, which an app that is already running would not.
    Connections(folder).close()
    return kept


def _require_sound(path: Path) -> None:
    try:
        inspect_file(path)
    except DamagedDatabase:
        raise
    except StoreError:
        pass  # One from a newer version is sound, and has been kept.


def _replace_damaged(folder: DataFolder, source: Path) -> Path:
    kept, incoming = folder.new_backup("damaged"), folder.path / "restoring.db"
    copy_database(source, incoming)
    with plain_errors(folder.database):
        for suffix in ("-wal", "-shm", ""):
            part = Path(f"{folder.database}{suffix}")
            if part.exists():
                part.replace(f"{kept}{suffix}")
        incoming.replace(folder.database)
    return kept
