"""Two copies of a log that have parted, and the hands from before then that only one has corrected."""

from collections import defaultdict
from itertools import pairwise, takewhile

from scorekeeper.engine.entry.log import SetHand, Step
from scorekeeper.store import codec

from .copies import Copy, Row, replayed


def corrections_for(copy: Copy, other: Copy) -> list[Row]:
    """They keep the other's marks, so two devices that merge at once write the same log."""
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(copy.play, other.play, strict=False))))
    if not shared:
        return []
    own, theirs = _corrected(copy, shared), _corrected(other, shared)
    if own is None or theirs is None:
        return []
    return [
        other.rows[step.version - 1]._replace(change=codec.encode(SetHand(number, step.game.hand(number))))
        for number, steps in theirs.items()
        if number not in own
        for step in steps
    ]


def _corrected(copy: Copy, shared: int) -> dict[int, list[Step]] | None:
    """The steps that changed each hand since the shared entries. None if its hands, seats or rules have moved."""
    log = replayed(copy.rows)
    parting = [step for step, row in zip(log.steps, copy.rows, strict=True) if not row.is_rename][shared - 1]
    line = [step for step in log.steps[-1].line() if step.version >= parting.version]
    if not line or line[0].version != parting.version:
        return None
    base, steps = line[0].game, defaultdict[int, list[Step]](list)
    finished = range(1, base.open_number)
    for before, after in pairwise(line):
        old, new = before.game, after.game
        changed = [number for number, hand in enumerate(old.hands, 1) if hand != new.hand(number)]
        if len(changed) > 1 or new.table != base.table:
            return None
        for number in filter(finished.__contains__, changed):
            # A substitute is seated by name, and the names may have parted too.
            if not new.hand(number).is_finished or new.hand(number).subs or old.hand(number).subs:
                return None
            steps[number].append(after)
    return {number: each for number, each in steps.items() if log.game.hand(number) != base.hand(number)}
