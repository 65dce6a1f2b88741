"""Backups made on request and on a schedule, and restoring from them."""

import datetime
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from scorekeeper.store.errors import DamagedDatabase, StoreError, plain_errors
from scorekeeper.whole_files import PRIVATE, replacing

from .connection import note_change
from .files import copy_database, inspect_file, move_database, opened, overwrite_database
from .folder import DataFolder, Reason, reason_for, time_of
from .links import issue_missing_links, note_links, put_noted_links_into, remove_links
from .migrations import migrations, upgrade
from .startup import check_before_use, set_database_aside, stop_missing_games
from .untrusted import opened_warily

KEPT = 10
"""Automatic backups: this many of the latest, and the last of each of this many days with play."""
FEW_KEPT = 3
_SECONDS_TO_KEEP_LEFTOVERS = 60 * 60
_RESTORING = "restoring.db"
_ANYTHING = " UNION ALL ".join(
    f"SELECT 1 FROM {each}" for each in ("games", "house_rules", "practice_results", "events")
)


def back_up(folder: DataFolder, target: Path) -> None:
    """Writes a backup that is safe to hand out, as it has no links in it."""
    if not check_before_use(folder):
        raise StoreError(f"There are no games in {folder.path} to back up.")
    if target.resolve() == folder.database.resolve():
        raise StoreError("That is the database itself. Choose another name for the backup.")
    if target.is_dir():
        raise StoreError(f"{target} is a folder. Name a file for the backup.")
    with plain_errors(target), replacing(target, PRIVATE) as copy:
        copy_database(folder.database, copy)
        with opened(copy, "rw") as db:
            db.execute("PRAGMA journal_mode = OFF")
            # A data folder that is full is the best reason of all for a backup.
            with suppress(StoreError):
                note_links(folder, db)
            remove_links(db)


def back_up_automatically(folder: DataFolder) -> None:
    """Unless the latest backup has everything. It bears the time of the last change, so idle days never count."""
    with opened(folder.database) as db:
        if not db.execute(_ANYTHING).fetchone():
            return
        change = _last_change(db)
    if _is_backed_up(folder, change):
        return
    # Checked first, so that copies of a damaged file never push the sound ones out.
    check_before_use(folder)
    copy_database(folder.database, folder.new_backup(Reason.AUTO, change[1]))
    made = folder.backups(Reason.AUTO)
    last_of_each_day = sorted({time_of(backup).date(): backup for backup in made}.values(), key=made.index)
    with plain_errors(folder.path):
        for backup in set(made) - set(made[-KEPT:]) - set(last_of_each_day[-KEPT:]):
            backup.unlink()


def thin_out_backups(folder: DataFolder) -> None:
    """Leaves the latest few that undo something, for where room is short. An upload stays only while it is the last."""
    backups = folder.backups()
    undoing = [backup for backup in backups if reason_for(backup) not in (Reason.AUTO, Reason.UPLOAD)]
    waiting = [backup for backup in backups[-1:] if reason_for(backup) == Reason.UPLOAD]
    for backup in set(backups) - {*undoing[-FEW_KEPT:], *waiting}:
        backup.unlink(missing_ok=True)


def remove_leftovers(folder: DataFolder) -> None:
    """Removes an upload that nobody came back to, and the half-written files of a job that was stopped."""
    partials = [*folder.path.glob("**/.*.partial"), *folder.path.glob(f"{_RESTORING}*")]
    for path in (*folder.backups(Reason.UPLOAD), *partials):
        with plain_errors(path), suppress(FileNotFoundError):
            if time.time() - path.stat().st_mtime > _SECONDS_TO_KEEP_LEFTOVERS:
                path.unlink()


def _last_change(db: Database) -> tuple[str, datetime.datetime]:
    """Returns the mark of the last write, and the local time at which it was made."""
    mark, at = db.execute("SELECT mark, at FROM last_change").fetchone()
    return mark, datetime.datetime.fromisoformat(at)


def _is_backed_up(folder: DataFolder, change: object) -> bool:
    for latest in folder.backups(Reason.AUTO)[-1:]:
        with suppress(StoreError), opened(latest) as db:
            return not migrations.pending(db) and _last_change(db) == change
    return False


def check_backup(source: Path) -> None:
    if not source.is_file():
        raise StoreError(f"{source}: there is no such file.")
    if not inspect_file(source, thorough=True):
        raise DamagedDatabase(source)


def restore(folder: DataFolder, source: Path, name: str = "") -> Path | None:
    """Replaces the database with a backup's rows. Returns where the replaced one is kept, if there was one.

    A refusal calls the backup by `name`, or else by its path.
    """
    if source.resolve() == folder.database.resolve():
        raise StoreError("That is the database itself, not a backup of it.")
    incoming = folder.path / _RESTORING
    group = None
    try:
        _copy_rows(source, name or str(source), incoming)
        kept = _copy_if_sound(folder)
        if kept:
            with opened(kept) as replaced:
                note_links(folder, replaced)
                group = list(replaced.table("this_group").rows)
        _bring_up_to_date(incoming, folder, group)
        if kept:
            overwrite_database(incoming, folder.database)
        else:
            if folder.database.exists():
                move_database(folder.database, kept := folder.new_backup(Reason.DAMAGE))
            set_database_aside(folder, Reason.DAMAGE)
            move_database(incoming, folder.database)
    finally:
        incoming.unlink(missing_ok=True)
    stop_missing_games(folder)
    # So that the latest backup is of these games, and not of those that they replaced.
    with suppress(StoreError):
        back_up_automatically(folder)
    return kept


def _copy_rows(source: Path, name: str, target: Path) -> None:
    with (
        plain_errors(target),
        replacing(target, PRIVATE) as partial,
        opened_warily(source, name) as file,
        opened(partial, "rw") as db,
    ):
        db.execute("PRAGMA journal_mode = MEMORY")
        db.execute("PRAGMA synchronous = OFF")
        file.copy_into(db)


def _copy_if_sound(folder: DataFolder) -> Path | None:
    if not folder.database.exists():
        return None
    kept = folder.new_backup(Reason.RESTORE)
    try:
        copy_database(folder.database, kept)
        _require_sound(kept)
    except DamagedDatabase:
        kept.unlink(missing_ok=True)
        return None
    return kept


def _require_sound(path: Path) -> None:
    try:
        inspect_file(path)
    except DamagedDatabase:
        raise
    except StoreError:
        pass  # One from a newer version is sound, and has been kept.


def _bring_up_to_date(backup: Path, folder: DataFolder, group: list[dict[str, Any]] | None) -> None:
    """Before it goes in, so that a running app never sees an older form or a replaced link.

    `group` is the table `this_group` of the database that it replaces, if that could be read.
    """
    with opened(backup, "rw") as db:
        db.conn.execute("BEGIN IMMEDIATE")
        if migrations.pending(db):
            upgrade(db)
        put_noted_links_into(db, folder)
        issue_missing_links(db)
        if group is not None:
            db.execute("DELETE FROM this_group")
            db.table("this_group").insert_all(group)
        note_change(db)
        db.conn.commit()
