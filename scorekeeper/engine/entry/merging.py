"""Fits taps that waited on a phone into a game that went on without them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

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


class Resolution(StrEnum):
    """What the user may choose after a clash, besides dropping the taps."""

    REPLACE = "replace"
    ADD = "add"


@dataclass(frozen=True)
class Merge:
    settled: Way | None = None
    """Set when nothing conflicts, so that there is nothing to ask."""
    ways: dict[Resolution, Way] = field(default_factory=dict)
    """Otherwise the choices."""
    repeats: bool = False
    """Somebody else had entered some of the same."""


def reconcile(log: Log, base: int, taps: Sequence[Tap]) -> Merge:
    """`base` is the version that the taps were made on."""
    start, kept = _without_undone(log, base, taps)
    if start is None:
        return _from_an_unknown_version(log, kept)
    if cancel_out(log, base, taps):
        return Merge(Way([]))
    version = log.steps.index(start) + 1
    mine = _games_after(log.at(version), kept)
    repeated = _count_repeated(mine, _still_standing(log, base))
    if repeated is not None and _carries_on(log, mine[repeated], kept[repeated:]):
        return Merge(Way(kept[repeated:]), repeats=repeated > 0)
    return _choices(log, version, kept, mine, repeated or 0)


def cancel_out(log: Log, base: int, taps: Sequence[Tap]) -> bool:
    """Whether every tap was undone again, and nothing else was."""
    start, kept = _without_undone(log, base, taps)
    return not kept and start is log.steps[base - 1]


def _from_an_unknown_version(log: Log, taps: list[Tap]) -> Merge:
    """After a restore, there is no earlier state to go back to."""
    return Merge(ways={Resolution.ADD: Way(taps)} if taps and _fits(log, taps) else {})


def _count_repeated(mine: list[Game], theirs: list[Game]) -> int | None:
    """How many of the taps only bring the game to where others have had it since. None if the two never meet."""
    positions = [_position(game) for game in theirs]
    return max((count for count, game in enumerate(mine) if _position(game) in positions), default=None)


def _carries_on(log: Log, met_at: Game, rest: list[Tap]) -> bool:
    """Whether nothing is left to add, or the rest follows on from the game as it is now."""
    return not rest or (_position(met_at) == _position(log.game) and _fits(log, rest))


def _choices(log: Log, version: int, taps: list[Tap], mine: list[Game], repeated: int) -> Merge:
    ways = {}
    all_were_accepted = len(mine) > len(taps)
    if all_were_accepted:
        ways[Resolution.REPLACE] = Way(taps, rewind_to=version)
    if added := _as_further_hands(log, taps, mine, repeated):
        ways[Resolution.ADD] = Way(added)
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
    """All that a tap depends on. A new name, title or player is no reason to ask, nor is the call of time."""
    hands = [
        replace(hand, subs=(), time_called=False) if hand.subs or hand.time_called else hand for hand in game.hands
    ]
    counts = game.hand(game.open_number).counts
    return (
        hands[:-1] if hands[-1:] == [Hand()] else hands,
        counts,
        game.table.rules,
        game.dealer,
        game.stop,
        game.tricks_by_player,
    )


def _as_further_hands(log: Log, taps: list[Tap], mine: list[Game], repeated: int) -> list[Tap]:
    """The taps as they would follow the game as it is now, less any hands that it already has."""
    if not taps:
        return []
    disputed = taps[repeated].ask.hand
    agreed = sum(tap.ask.hand < disputed for tap in taps)
    tapped_whole = not mine[agreed].hand(disputed).is_begun and mine[-1].hand(disputed).is_finished
    # Only a hand that this phone tapped from start to finish can become a later one.
    shift = log.game.open_number - disputed if tapped_whole else 0
    further = _renumbered(taps[agreed:], shift) if shift else taps[repeated:]
    return further if _fits(log, further) else []


def _renumbered(taps: list[Tap], shift: int) -> list[Tap]:
    return [replace(tap, ask=replace(tap.ask, hand=tap.ask.hand + shift)) for tap in taps]
