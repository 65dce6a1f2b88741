"""A game as one database has it. Only the few that matter to a merge are replayed."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sqlite_utils import Database

from scorekeeper.engine.entry.log import Entry, Log
from scorekeeper.store import codec
from scorekeeper.store.entries import RENAMER
from scorekeeper.store.fingerprints import FROM_A_FILE

Mark = tuple[str, str]
"""An entry's key and time, which it keeps wherever it goes."""

# The first release renamed with an entry that holds the whole set-up, and so cannot change its place in a log.
_IS_RENAME = """author = ? AND change GLOB '{"kind":"rename"*'"""


class Row(NamedTuple):
    key: str
    at: str
    author: str
    text: str
    change: str
    is_rename: bool

    @property
    def mark(self) -> Mark:
        return self.key, self.at


@dataclass(eq=False)
class Copy:
    db: Database
    id: str
    origin: str
    rematch_of: str | None
    created: str
    binned: bool
    waiting: str
    fingerprint: str
    progress: tuple[int, bool]
    """The hands scored, and whether it is finished."""
    play: list[Mark]
    """Its entries, apart from renames."""
    renames: set[Mark]

    @property
    def root(self) -> Mark:
        """The same in every copy of one log."""
        return self.play[0]

    @property
    def rank(self) -> tuple[int, bool, str, str]:
        """Its progress, then its last entry's time. Every device gets the same order, so they end up agreeing."""
        key, at = self.play[-1]
        return *self.progress, at, key

    @property
    def is_from_a_file(self) -> bool:
        return self.origin.startswith(FROM_A_FILE)

    @cached_property
    def rows(self) -> list[Row]:
        sql = f"SELECT key, at, author, text, change, {_IS_RENAME} FROM entries WHERE game = ? ORDER BY version"
        return [Row(*row) for row in self.db.execute(sql, [RENAMER, self.id])]


def replayed(rows: Iterable[Row]) -> Log:
    return Log.replay(Entry(codec.decode(row.change), row.text) for row in rows)


def copies_in(db: Database) -> list[Copy]:
    """In the order that they were stored."""
    columns = "id, origin, rematch_of, created, binned, waiting, fingerprint, summary, version"
    marks = f"SELECT key, at, {_IS_RENAME} FROM entries WHERE game = ? ORDER BY version"
    copies = []
    for *game, summary, version in db.execute(f"SELECT {columns} FROM games ORDER BY number").fetchall():
        game_id, origin, rematch_of, created, binned, waiting, fingerprint = game
        entries, figures = db.execute(marks, [RENAMER, game_id]).fetchall(), json.loads(summary)
        if len(entries) != version:
            raise ValueError(f"Game {game_id} has lost an entry.")
        play = [(key, at) for key, at, is_rename in entries if not is_rename]
        renames = {(key, at) for key, at, is_rename in entries if is_rename}
        progress = figures["hands"], figures["finished"]
        copies.append(
            Copy(db, game_id, origin, rematch_of, created, bool(binned), waiting, fingerprint, progress, play, renames)
        )
    return copies
