"""One game's rows of the `entries` table, read into a log and added to."""

import datetime
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from sqlite_utils import Database

from scorekeeper.engine.entry.log import Entry, Log
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import Scoresheet, score_game

from . import codec

RENAMER = "Players page"
"""The author of a rename in every game, which is no part of playing any one of them."""
TOURNAMENT, AT_A_TABLE = "tournament", "table link"
"""The authors of what a tournament does to its games, and of what is entered by the code on one of its tables."""


@dataclass(frozen=True)
class Stamp:
    """When an entry was made, by whom, and the key that makes resending it harmless."""

    key: str
    at: str
    author: str
    text: str


@dataclass(frozen=True, eq=False)
class StoredGame:
    id: str
    log: Log
    stamps: tuple[Stamp, ...]
    sheet: Scoresheet

    @property
    def game(self) -> Game:
        return self.log.game

    @property
    def version(self) -> int:
        return self.log.version

    @property
    def as_created(self) -> Game:
        """The entries that made the game share one key."""
        return self.log.at(sum(stamp.key == self.stamps[0].key for stamp in self.stamps)).game

    @property
    def latest_text(self) -> str:
        """Of the entry that Undo or Redo would take back."""
        return next(stamp.text for stamp in reversed(self.stamps) if stamp.author != RENAMER)

    def sheet_after(self, entry: Entry) -> Scoresheet:
        """What the entry would come to. Nothing is stored."""
        return score_game(self.log.add(entry).game, self.sheet)

    def texts_since(self, version: int) -> list[str]:
        return [stamp.text for stamp in self.stamps[max(version, 0) :]]

    def version_of(self, key: str) -> int | None:
        return next((self.version - back for back, stamp in enumerate(reversed(self.stamps)) if stamp.key == key), None)


def read_entries(db: Database, game_id: str) -> StoredGame:
    sql = "SELECT key, at, author, text, change FROM entries WHERE game = ? ORDER BY version"
    rows = db.execute(sql, [game_id]).fetchall()
    log = Log.replay(Entry(codec.decode(change), text) for *_, text, change in rows)
    return StoredGame(game_id, log, tuple(Stamp(*stamp) for *stamp, _ in rows), score_game(log.game))


def append_entries(
    db: Database, game_id: str, stored: StoredGame | None, entries: Sequence[Entry], key: str, author: str
) -> StoredGame:
    """`stored` is None for a new game."""
    log, stamps = (stored.log, stored.stamps) if stored else (Log(()), ())
    at, rows = now(), []
    for entry in entries:
        log, stamps = log.add(entry), (*stamps, Stamp(key, at, author, entry.text))
        rows.append(
            {"game": game_id, "version": log.version, "change": codec.encode(entry.change), **asdict(stamps[-1])}
        )
    db.table("entries").insert_all(rows)
    return StoredGame(game_id, log, stamps, score_game(log.game, stored.sheet if stored else None))


def now() -> str:
    return datetime.datetime.now(datetime.UTC).isoformat(timespec="milliseconds")
