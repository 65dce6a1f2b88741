"""The streams of games. An entry that is sent twice is stored once."""

import json
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlite_utils import Database

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.log.game_log import Entry, entries_for
from scorekeeper.engine.scoring.game import Game

from .database.connection import Connections
from .database.links import issue_links
from .entries import IMPORTER, EntryRow, StoredGame
from .errors import NoSuchGame
from .fingerprints import FROM_A_FILE, fingerprint
from .locks import check_entries
from .streams import Streams, new_id
from .summaries import refresh_summary

STARTED = "Game started"
_GAMES_IN_MEMORY = 200
_FINISHED_GAMES_AT_REST = 2
# The games before and after are the nearest that are not deleted.
_NEXT = """WITH RECURSIVE later (id, binned) AS (
    SELECT id, binned FROM games WHERE rematch_of = ?1
    UNION ALL SELECT games.id, games.binned FROM later JOIN games ON rematch_of = later.id WHERE later.binned)
    SELECT id FROM later WHERE NOT binned"""
_PREVIOUS = """WITH RECURSIVE earlier (id, parent, is_passed) AS (
    SELECT id, rematch_of, TRUE FROM games WHERE id = ?1
    UNION ALL SELECT games.id, rematch_of, binned FROM earlier JOIN games ON games.id = parent WHERE is_passed)
    SELECT id FROM earlier WHERE NOT is_passed"""
_STATUS = f"""SELECT version, last_key, binned, ({_NEXT}), ({_PREVIOUS}), waiting,
    (SELECT id FROM events WHERE id = event AND NOT binned), match, (SELECT version FROM games WHERE id = ({_NEXT})),
    CASE WHEN finished AND event IS NULL THEN (SELECT number FROM games WHERE NOT binned ORDER BY number DESC) END
    FROM games LEFT JOIN event_games ON game = id WHERE id = ?1"""


@dataclass(frozen=True)
class Status:
    version: int
    last_key: str
    binned: bool
    rematch: str | None
    previous: str | None
    waiting: tuple[str, ...]
    event: str | None
    match: str | None
    """In that tournament."""
    rematch_version: int | None
    """What is entered there can decide which of the two is the table's current game."""
    newest_number: int | None
    """For a finished game outside a tournament, whose players may have gone on to the newest of all."""

    @property
    def mark(self) -> str:
        """Differs whenever a page about the game would."""
        return f"{self.version}.{zlib.crc32(ascii(self).encode()):x}"


class Stale(ScorekeeperError):
    """The game has entries that the sender had not seen."""

    def __init__(self, stored: StoredGame, seen: int) -> None:
        latest = "; ".join(stored.texts_since(seen)[-6:]) or "it was restored from a backup"
        super().__init__(f"That was not saved, because the game changed after this page was loaded: {latest}.")


class Games(Streams[StoredGame]):
    def __init__(self, connections: Connections) -> None:
        super().__init__(connections, StoredGame, _GAMES_IN_MEMORY)

    def status(self, game_id: str) -> Status:
        rows = self._db.rows(_STATUS, [game_id])
        if not rows:
            raise NoSuchGame
        version, last_key, binned, next_game, previous, waiting, *others = rows[0]
        return Status(version, last_key, binned, next_game, previous, tuple(json.loads(waiting)), *others)

    def load(self, game_id: str, status: Status | None = None) -> StoredGame:
        status = status or self.status(game_id)
        return self._load(game_id, status.version, status.last_key)

    def forget_finished(self) -> None:
        """Takes them out of memory, where each needs 0.2 MB, if there are more than two there."""
        with self._loaded_lock:
            finished = [stored.id for stored in self._loaded.values() if stored.sheet.outcome]
            if len(finished) > _FINISHED_GAMES_AT_REST:
                for game_id in finished:
                    del self._loaded[game_id]

    def with_fingerprint(self, content: str) -> str | None:
        """Returns the id of a game that has this fingerprint now."""
        return self._id_where("fingerprint", content)

    def create(self, game: Game, origin: str, author: str, rematch_of: str | None = None) -> str:
        """Starts a game, with an identity of its own. A second request with the same `origin` gets the same game."""
        with self._db.writing() as db:
            if existing := self._id_where("origin", origin):
                return existing
            empty = self._start_game(db, {"origin": origin, "rematch_of": rematch_of})
            return self._append(empty, entries_for(game, STARTED), new_id(), author).id

    def import_game(self, game: Game) -> tuple[str, bool]:
        """Stores a file's game unless its identity is taken. Returns the stored game's id, and whether it was."""
        identity = game.id or fingerprint(game)
        with self._db.writing() as db:
            if existing := self.with_identity(identity):
                return existing, True
            empty = self._start_game(db, {"origin": FROM_A_FILE + identity, "identity": identity})
            return self._append(empty, entries_for(game, "Game imported"), new_id(), IMPORTER).id, False

    def copy_in(self, row: dict[str, Any], entries: Sequence[EntryRow]) -> str:
        """Stores a backup's game with its history. `row` is for the table of games."""
        with self._db.writing() as db:
            return self.append_rows(self._start_game(db, row), entries).id

    def append(
        self,
        game_id: str,
        seen: int,
        key: str,
        author: str,
        make: Callable[[StoredGame], Entry],
        concerns: Callable[[Game], object] | None = None,
    ) -> int:
        """Adds the entry that `make` builds, unless `key` is already stored. Returns that entry's version.

        It is refused if the game is past version `seen`, unless what it `concerns` is as it was then.
        """
        with self._db.writing():
            stored = self.load(game_id)
            if version := stored.version_of(key):
                return version
            untouched = (
                concerns and 0 < seen < stored.version and concerns(stored.log.at(seen).game) == concerns(stored.game)
            )
            if seen != stored.version and not untouched:
                raise Stale(stored, seen)
            return self.extend(stored, [make(stored)], key, author).version

    def extend(self, stored: StoredGame, entries: Sequence[Entry], key: str, author: str) -> StoredGame:
        """For a caller that has held the write lock since it loaded the game."""
        with self._db.writing() as db:
            check_entries(db, stored, entries, author)
            return self._append(stored, entries, key, author)

    def check_is_open(self, stored: StoredGame, author: str) -> None:
        with self._db.reading() as db:
            check_entries(db, stored, (), author)

    def set_binned(self, game_id: str, binned: bool) -> None:
        with self._db.writing() as db:
            stored = self.load(game_id)
            if not binned:
                # From a backup or an earlier version, another game can have taken this one's place as the rematch.
                rivals = "SELECT rematch_of FROM games WHERE id != ?1 AND NOT binned"
                db.execute(f"UPDATE games SET rematch_of = NULL WHERE id = ?1 AND rematch_of IN ({rivals})", [game_id])
            db.execute("UPDATE games SET binned = ? WHERE id = ?", [binned, game_id])
            refresh_summary(db, stored)

    def set_waiting(self, game_id: str, names: Sequence[str]) -> None:
        with self._db.writing() as db:
            db.execute("UPDATE games SET waiting = ? WHERE id = ?", [json.dumps(names), game_id])

    def _start_game(self, db: Database, row: dict[str, Any]) -> StoredGame:
        empty = self._start(db, row)
        issue_links(db, empty.id, row.get("rematch_of"))
        return empty

    def _save_summary(self, db: Database, stored: StoredGame) -> None:
        refresh_summary(db, stored, stored.earlier_sheet)
