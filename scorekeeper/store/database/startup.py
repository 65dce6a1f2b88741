"""What is looked at before the database is used: whether it is sound, and whether it has gone missing."""

import logging
import shutil

from scorekeeper.invocation import command_line
from scorekeeper.store.errors import DamagedDatabase, StoreError, plain_errors
from scorekeeper.whole_files import replacing

from .files import inspect_file, move_database
from .folder import DataFolder, Reason, reason_for, time_of

_MISSING = "games-went-missing"
"""A file that keeps the question open, through restarts, until the host has answered it."""


class CannotStart(StoreError):
    """The database is damaged. The message names the way out."""


def check_before_use(folder: DataFolder) -> bool:
    """Whether the folder has a database in use. One that cannot be trusted is refused, with the way out."""
    latest = folder.latest_backup()
    try:
        if not folder.database.exists():
            return False
        if latest and not folder.database.stat().st_size:
            raise DamagedDatabase(folder.database)
        return inspect_file(folder.database)
    except DamagedDatabase as error:
        command = command_line("restore", latest or "BACKUP", "--data", folder.path.resolve())
        way_out = f"To go back to {'the latest' if latest else 'a'} backup, run: {command}"
        raise CannotStart(f"{error}\n{way_out}\nTo start over instead, move that file somewhere else.") from None


def prepare_to_start_empty(folder: DataFolder) -> None:
    """Backups without a database mean that it was lost. The latest is put where new ones cannot push it out."""
    set_database_aside(folder, Reason.DAMAGE)
    if latest := folder.latest_backup():
        if reason_for(latest) == Reason.AUTO:
            with plain_errors(latest), replacing(folder.new_backup(Reason.LOSS, time_of(latest))) as partial:
                shutil.copy(latest, partial)
        folder.write_private(_MISSING, "")


def set_database_aside(folder: DataFolder, reason: Reason) -> None:
    if any(folder.path.glob(f"{folder.database.name}*")):
        move_database(folder.database, folder.new_backup(reason))


def games_went_missing(folder: DataFolder) -> bool:
    return (folder.path / _MISSING).exists()


def warn_of_missing_games(folder: DataFolder) -> None:
    if games_went_missing(folder):
        logging.getLogger(__name__).warning(
            "%s was missing, so Scorekeeper started with no games. There are backups: restore one from the home page.",
            folder.database,
        )


def stop_missing_games(folder: DataFolder) -> None:
    with plain_errors(folder.path):
        (folder.path / _MISSING).unlink(missing_ok=True)
