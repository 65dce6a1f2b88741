"""Takes the taps that a phone has been keeping, each exactly once."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from scorekeeper.engine.entry import keypad
from scorekeeper.engine.entry.log import Entry, Rewind
from scorekeeper.engine.entry.merging import Resolution, Tap, cancel_out, reconcile
from scorekeeper.engine.errors import GameError, ScorekeeperError

from . import Store
from .entries import StoredGame

MOST_TAPS = 1000


@dataclass(frozen=True)
class Clash:
    theirs: list[str]
    """What was entered meanwhile, or why a tap was refused."""
    choices: list[Resolution] = field(default_factory=list)
    """Dropping the taps is always possible."""
    refused: bool = False


@dataclass(frozen=True)
class Receipt:
    done: int
    """How many of the taps need no further sending."""
    version: int
    """The version that the phone's next tap follows."""
    clash: Clash | None = None
    notice: str = ""


def read_taps(text: str) -> list[Tap]:
    try:
        taps = [
            Tap(
                f"tap:{tap['id']}",
                keypad.Ask(
                    int(tap["hand"]),
                    keypad.AskKind(tap["kind"]),
                    tuple(map(int, tap["seats"])),
                    tap.get("again") is True,
                ),
                str(tap["key"]),
            )
            for tap in json.loads(text)
        ]
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        raise ScorekeeperError("Those taps could not be read. Reload the page.") from None
    if len(taps) > MOST_TAPS or not all(len(tap.id) <= 64 and tap.id.isascii() for tap in taps):
        raise ScorekeeperError(f"At most {MOST_TAPS} taps can be sent at once, each with a short id.")
    return taps


def deliver(
    store: Store, game_id: str, base: int, taps: Sequence[Tap], author: str, choice: tuple[str, int]
) -> Receipt:
    """`choice` is what the user picked after a clash, with the version at which it was offered."""
    with store.connections.writing():
        stored = store.games.load(game_id)
        done = 0
        for place, tap in enumerate(taps, 1):
            if version := stored.version_of(tap.id):
                done, base = place, version
        # A merge stores no tap that was undone, so when it is sent again those at the end look new.
        if done and cancel_out(stored.log, base, taps[done:]):
            done = len(taps)
        waiting, notice = list(taps[done:]), ""
        if waiting and base != stored.version:
            merge = reconcile(stored.log, base, waiting)
            chosen = (way for name, way in merge.ways.items() if choice == (name, stored.version))
            way = merge.settled or next(chosen, None)
            if way is None:
                theirs = stored.texts_since(base) or ["It was restored from a backup."]
                return Receipt(done, base, Clash(theirs, list(merge.ways)))
            base, waiting, done = stored.version, way.taps, len(taps) - len(way.taps)
            notice = "Already entered, on another phone." if merge.repeats else ""
            if way.rewind_to:
                rewind = Entry(
                    Rewind(way.rewind_to), "Entries from another phone were replaced by those kept on this one"
                )
                key = f"{waiting[0].id}:rewind" if waiting else taps[-1].id
                base = store.games.append(game_id, base, key, author, lambda _: rewind)
        for tap in waiting:
            try:
                base = store.games.append(game_id, base, tap.id, author, partial(_entry, tap))
            except GameError as error:
                return Receipt(done, base, Clash([str(error)], refused=True))
            done += 1
        return Receipt(done, base, notice=notice)


def _entry(tap: Tap, stored: StoredGame) -> Entry:
    return tap.entry(stored.log)
