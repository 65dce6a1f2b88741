"""A game that went two ways, as it is put to the host."""

from dataclasses import dataclass

from scorekeeper.store.summaries import Summary

from .copies import Copy


@dataclass(frozen=True)
class Version:
    summary: Summary
    own_entries: list[str]
    """What the other lacks. Empty if one came as a record, since they then share no entry."""

    @classmethod
    def of(cls, copy: Copy, other: Copy) -> "Version":
        row = copy.db.execute(f"SELECT {Summary.COLUMNS} FROM games WHERE id = ?", [copy.id]).fetchone()
        own = set(copy.play) - set(other.play) if copy.root == other.root else set()
        return cls(Summary.of_row(row), [entry.text for entry in copy.rows if entry.mark in own])


@dataclass(frozen=True)
class Difference:
    their_id: str
    """The game's id in the backup, under which a choice is given."""
    here: Version
    there: Version
    is_kept: bool
    """Whether the copy here is the one that counts."""
