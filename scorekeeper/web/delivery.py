"""Takes the taps that a phone has been keeping, each exactly once, and works out the choices if they clash."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.engine import keypad
from scorekeeper.engine.errors import GameError, ScorekeeperError
from scorekeeper.engine.game import Hand
from scorekeeper.engine.log import Entry, Log, Rewind
from scorekeeper.store import Store
from scorekeeper.store.games import StoredGame

MOST_TAPS = 1000
UNDO = "undo"


@dataclass(frozen=True)
class Tap:
    id: str
    ask: keypad.Ask
    key: str

    def entry(self, log: Log) -> Entry:
        return log.undo() if self.key == UNDO else keypad.tap(log.game, self.ask, self.key)

    def entry_for(self, stored: StoredGame) -> Entry:
        return self.entry(stored.log)


@dataclass(frozen=True)
class Clash:
    theirs: list[str]
    """What was entered meanwhile, or why a tap was refused."""
    choices: list[str] = field(default_factory=list)
    """Of "replace" and "add". Dropping the taps is always possible."""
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
                keypad.Ask(int(tap["hand"]), str(tap["kind"]), tuple(map(int, tap["seats"]))),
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
        waiting = list(taps[done:])
        if waiting and base != stored.version:
            start, kept = _without_undone(stored.log, base, waiting)
            if start and _agree(stored.log, start, kept, base):
                return Receipt(len(taps), stored.version, notice="Already entered, on another phone." * bool(kept))
            ways = _ways_forward(stored.log, start, kept)
            if choice[0] not in ways or choice[1] != stored.version:
                theirs = [stamp.text for stamp in stored.stamps[max(base, 0) :]] or ["It was restored from a backup."]
                return Receipt(done, base, Clash(theirs, list(ways)))
            base, waiting, done = stored.version, ways[choice[0]], len(taps) - len(kept)
            if choice[0] == "replace":
                rewind = Entry(Rewind(start), "Entries from another phone were replaced by those kept on this one")
                key = f"{kept[0].id}:rewind" if kept else taps[-1].id
                base = store.games.append(game_id, base, key, author, lambda _: rewind)
        for tap in waiting:
            try:
                base = store.games.append(game_id, base, tap.id, author, tap.entry_for)
            except GameError as error:
                return Receipt(done, base, Clash([str(error)], refused=True))
            done += 1
        return Receipt(done, base)


def _without_undone(log: Log, base: int, taps: Sequence[Tap]) -> tuple[int, list[Tap]]:
    """The taps that still stand, and the version they follow; 0 if the game never had it."""
    step = log.steps[base - 1] if 0 < base <= log.version else None
    kept: list[Tap] = []
    for tap in taps:
        if tap.key != UNDO:
            kept.append(tap)
        elif kept:
            kept.pop()
        else:
            step = step and step.before
    return log.steps.index(step) + 1 if step else 0, kept


def _after(log: Log, taps: Sequence[Tap]) -> Log | None:
    try:
        for tap in taps:
            log = log.add(tap.entry(log))
    except GameError:
        return None
    return log


def _agree(log: Log, start: int, taps: Sequence[Tap], base: int) -> bool:
    """Whether the taps would add nothing: they cancel out, or somebody else has entered just the same."""
    if not taps:
        return log.steps[start - 1] in (log.steps[base - 1], log.steps[-1])
    mine = _after(log.at(start), taps)
    if mine is None:
        return False
    number, step = taps[-1].ask.hand, log.steps[-1]
    while step.before and step is not log.steps[start - 1]:
        if step.game == mine.game and step.game.hand(number).counts == mine.game.hand(number).counts:
            return True
        step = step.before
    return False


def _ways_forward(log: Log, start: int, taps: list[Tap]) -> dict[str, list[Tap]]:
    mine = _after(log.at(start), taps) if start else None
    ways = {"replace": taps} if mine else {}
    if not taps:
        return ways
    first, now = taps[0].ask.hand, log.game.open_number
    whole_hands = mine and mine.game.hand(first).is_finished and log.at(start).game.hand(first) == Hand()
    shift = now - first if whole_hands else 0
    moved = [replace(tap, ask=replace(tap.ask, hand=tap.ask.hand + shift)) for tap in taps]
    return {**ways, "add": moved} if _after(log, moved) else ways
