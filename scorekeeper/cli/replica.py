"""Commands that keep copies of a host's groups off the machine."""

import datetime
import os
import signal
import sys
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.words import count

from .terminal import BAD_INPUT, complain, data_option, say

if TYPE_CHECKING:
    from scorekeeper.host.replicas import Replica

_SECONDS_A_ROUND = 30
_SECONDS_BETWEEN_REVIEWS = 600


@click.group()
def replica() -> None:
    """Copy a host's groups to S3-style storage, or bring them back. REPLICA_ variables name the storage."""


@replica.command()
@data_option
@click.option("--once", is_flag=True, help="Copy what has changed, and stop.")
def copy(data: Path | None, once: bool) -> None:
    """Copy the groups that change, every 30 seconds."""
    copies = _open(data)
    copies.review()
    if not once:
        _copy_until_stopped(copies)
    copied = copies.copy_changes()
    copies.erase()
    _finish(copies, f"Copied {count(copied, 'group')}.")


@replica.command()
@click.argument("groups", nargs=-1, metavar="[ID]...")
@data_option
@click.option("--day", type=click.DateTime(["%Y-%m-%d"]), metavar="DATE", help="As at the end of this day, in UTC.")
def restore(groups: tuple[str, ...], data: Path | None, day: datetime.datetime | None) -> None:
    """Bring back these groups, or every group that is not here. Nothing is replaced."""
    copies = _open(data)
    restored = copies.restore(groups, day.date() if day else None)
    _finish(copies, f"Restored {count(restored, 'group')}.")


def _open(data: Path | None) -> "Replica":
    if sys.platform == "win32":
        raise ScorekeeperError("Copies need a Linux server. See docs/hosting.md.")
    from scorekeeper.host.bucket import Bucket
    from scorekeeper.host.folders import GroupFolders
    from scorekeeper.host.replicas import Replica

    return Replica(GroupFolders(data), Bucket(os.environ))


def _copy_until_stopped(copies: "Replica") -> None:
    stopping = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopping.set())
    say(f"Copying the groups that change, every {_SECONDS_A_ROUND} seconds.")
    reviewed = time.monotonic()
    while not stopping.is_set():
        started = time.monotonic()
        copies.copy_changes()
        copies.erase()
        if started - reviewed > _SECONDS_BETWEEN_REVIEWS:
            reviewed = started
            try:
                copies.review()
            except ScorekeeperError as error:
                complain(str(error))
        copies.problems.clear()
        stopping.wait(started + _SECONDS_A_ROUND - time.monotonic())


def _finish(copies: "Replica", summary: str) -> None:
    say(summary)
    sys.exit(BAD_INPUT if copies.problems else 0)
