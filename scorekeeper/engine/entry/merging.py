"""Fits taps that waited on a phone into a game that went on without them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.scoring.game import Game, Hand

from . import keypad
from .log import Entry, Log, Step

UNDO = "undo"


@dataclass(frozen=True)
class Tap:
    id: str
    ask: keypad.Ask
    key: str

    def entry(self, log: Log) -> Entry:
        return log.undo() if self.key == UNDO else keypad.tap(log.game, self.ask, self.key)


@dataclass(frozen=True)
class Way:
    """Taps that are known to fit, after going back to an earlier version if one is given."""

    taps: list[Tap]
    rewind_to: int | None = None


@dataclass(frozen=True)
class Merge:
    settled: Way | None = None
    """Set when nothing conflicts, so that there is nothing to ask."""
    ways: dict[str, Way] = field(default_factory=dict)
    """Otherwise the choices, of "replace" and "add"."""
    repeats: bool = False
    """Somebody else had entered some of the same."""


def reconcile(log: Log, base: int, taps: Sequence[Tap]) -> Merge:
    """`base` is the version that the taps were made on."""
    start, kept = _without_undone(log, base, taps)
    if start is None:
        return Merge(ways={"add": Way(kept)} if kept and _fits(log, kept) else {})
    if not kept and start is log.steps[base - 1]:
        return Merge(Way([]))
    version = log.steps.index(start) + 1
    mine = _games_after(log.at(version), kept)
    theirs = [_position(game) for game in _still_standing(log, base)]
    # How many of the taps only repeat what others have entered since.
    same = max((count for count, game in enumerate(mine) if _position(game) in theirs), default=None)
    if same is not None:
        rest = kept[same:]
        if not rest or (_position(mine[same]) == _position(log.game) and _fits(log, rest)):
            return Merge(Way(rest), repeats=same > 0)

    ways = {"replace": Way(kept, version)} if len(mine) > len(kept) else {}
    if added := _as_further_hands(log, kept, mine, same or 0):
        ways["add"] = Way(added)
    return Merge(ways=ways)


def _without_undone(log: Log, base: int, taps: Sequence[Tap]) -> tuple[Step | None, list[Tap]]:
    """The taps that still stand, and the step that they follow if this game ever had it."""
    step = log.steps[base - 1] if 0 < base <= log.version else None
    kept: list[Tap] = []
    for tap in taps:
        if tap.key != UNDO:
            kept.append(tap)
        elif kept:
            kept.pop()
        else:
            step = step and step.before
    return step, kept


def _games_after(log: Log, taps: Sequence[Tap]) -> list[Game]:
    """The game before the taps and after each, as far as they are accepted."""
    games = [log.game]
    for tap in taps:
        try:
            log = log.add(tap.entry(log))
        except GameError:
            break
        games.append(log.game)
    return games


def _fits(log: Log, taps: Sequence[Tap]) -> bool:
    return len(_games_after(log, taps)) > len(taps)


def _still_standing(log: Log, base: int) -> list[Game]:
    """The states that others have brought about since `base` and have not undone."""
    since, games = set(log.steps[base:]), []
    step: Step | None = log.steps[-1]
    while step in since and step:
        games.append(step.game)
        step = step.before
    return games


def _position(game: Game) -> object:
    """All that a tap depends on. A new name or title is no reason to ask."""
    counts = game.hand(game.open_number).counts
    return game.hands, counts, game.table.rules, game.dealer, game.stop, game.tricks_by_player


def _as_further_hands(log: Log, taps: list[Tap], mine: list[Game], same: int) -> list[Tap]:
    """The taps as they would follow the game as it is now, less any hands that it already has."""
    if not taps:
        return []
    first = taps[same].ask.hand
    skipped = sum(tap.ask.hand < first for tap in taps)
    whole_hand = mine[skipped].hand(first) == Hand() and mine[-1].hand(first).is_finished
    shift = log.game.open_number - first if whole_hand else 0
    moved = [
        replace(tap, ask=replace(tap.ask, hand=tap.ask.hand + shift)) for tap in taps[skipped if shift else same :]
    ]
    return moved if _fits(log, moved) else []
