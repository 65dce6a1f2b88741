"""A way past a damaged database for somebody who started the app with a double-click, and so cannot type a command."""

import sys
from pathlib import Path

import click

from scorekeeper.engine.words import count, time_of_day
from scorekeeper.formats.summaries import long_date
from scorekeeper.store import Store
from scorekeeper.store.backup_folder import latest_sound_backup
from scorekeeper.store.database.backups import restore
from scorekeeper.store.database.folder import DataFolder
from scorekeeper.store.database.startup import CannotStart

from .terminal import say


def open_store(data: Path | None) -> Store:
    try:
        return Store(data)
    except CannotStart:
        if not (sys.stdin.isatty() and sys.stdout.isatty() and _restore_if_wanted(DataFolder.prepare(data))):
            raise
    return Store(data)


def _restore_if_wanted(folder: DataFolder) -> bool:
    backup = latest_sound_backup(folder)
    if backup is None:
        return False
    say(f"Scorekeeper cannot start, because its file of games is damaged: {folder.database}")
    when = f"{long_date(backup.time.date())} at {time_of_day(backup.time)}"
    say(f"The latest good backup has {count(backup.games, 'game')}, from {when}.")
    if not click.confirm("Restore it and start? Press Enter for yes", default=True):
        return False
    kept = restore(folder, folder.path / "backups" / backup.name)
    say(f"The backup is restored. The damaged file is kept as {kept}.")
    return True
