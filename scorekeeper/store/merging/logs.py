"""Two copies of one log, and the entries that one lacks. Renames are no part of play, so may come in any order."""

from scorekeeper.engine.entry.log import Rewind, SetGame, SetUp
from scorekeeper.store import codec

from .copies import Copy, Row


def is_within(shorter: Copy, longer: Copy) -> bool:
    return longer.play[: len(shorter.play)] == shorter.play


def rows_to_add(ours: Copy, theirs: Copy) -> list[Row]:
    """The play of one must be within the other's."""
    if len(theirs.play) <= len(ours.play) and theirs.renames <= ours.renames:
        return []
    added: list[Row] = []
    played, renames, has_old_names = 0, set(ours.renames), False
    for row in theirs.rows:
        if row.is_rename:
            if has_old_names or row.mark not in renames:
                added.append(row)
                renames.add(row.mark)
        elif (played := played + 1) > len(ours.play):
            added.append(_in_place(row, theirs.rows, [*ours.rows, *added]))
            has_old_names = has_old_names or _has_names(row)
    if has_old_names:
        # Entries made without these renames would take them back. Under the same marks, they travel no further.
        added += {row.mark: row for row in ours.rows if row.is_rename and row.mark not in theirs.renames}.values()
    return added


def _has_names(row: Row) -> bool:
    change = codec.decode(row.change)
    return isinstance(change, SetUp | SetGame) or bool(hasattr(change, "hand") and change.hand.subs)


def _in_place(row: Row, theirs: list[Row], ours: list[Row]) -> Row:
    """A rewind names a version, which renames may have moved."""
    change = codec.decode(row.change)
    if not isinstance(change, Rewind):
        return row
    played = sum(not earlier.is_rename for earlier in theirs[: change.version])
    versions = [version for version, earlier in enumerate(ours, 1) if not earlier.is_rename]
    return row._replace(change=codec.encode(Rewind(versions[played - 1])))
