"""Creates games, loads them, and appends to their logs exactly once."""

import json
import secrets
import threading
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cachetools import LRUCache
from sqlite_utils import Database

from scorekeeper.engine.entry.log import Entry, entries_for
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.scoring.game import Game

from .database.connection import Connections
from .database.new_links import issue_links
from .entries import StoredGame, append_entries, now, read_entries
from .errors import NoSuchGame
from .fingerprints import FROM_A_FILE, IMPORTER, fingerprint
from .locks import check_entries
from .summaries import refresh_summary

STARTED = "Game started"
_GAMES_IN_MEMORY = 200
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
    (SELECT id FROM events WHERE id = event AND NOT binned), match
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

    @property
    def mark(self) -> str:
        """Differs whenever a page about the game would."""
        return (
            f"{self.version}.{zlib.crc32(f'{self.last_key}{self.rematch}{self.previous}{self.waiting!a}'.encode()):x}"
        )


class Stale(ScorekeeperError):
    """The game has entries that the sender had not seen."""

    def __init__(self, stored: StoredGame, seen: int) -> None:
        latest = "; ".join(stored.texts_since(seen)[-6:]) or "it was restored from a backup"
        super().__init__(f"That was not saved, because the game changed after this page was loaded: {latest}.")


class Games:
    def __init__(self, connections: Connections) -> None:
        self._db = connections
        self._loaded: LRUCache[str, StoredGame] = LRUCache(_GAMES_IN_MEMORY)
        self._loaded_lock = threading.Lock()

    def status(self, game_id: str) -> Status:
        rows = self._db.rows(_STATUS, [game_id])
        if not rows:
            raise NoSuchGame
        version, last_key, binned, next_game, previous, waiting, event, match = rows[0]
        return Status(version, last_key, binned, next_game, previous, tuple(json.loads(waiting)), event, match)

    def load(self, game_id: str, status: Status | None = None) -> StoredGame:
        status = status or self.status(game_id)
        with self._loaded_lock:
            stored = self._loaded.get(game_id)
        # The key tells a copy in memory from a restored or rolled-back game of the same length.
        if stored and (stored.version, stored.stamps[-1].key) == (status.version, status.last_key):
            return stored
        with self._db.reading() as db:
            return self._remember(read_entries(db, game_id))

    def create(self, game: Game, origin: str, author: str, rematch_of: str | None = None) -> str:
        """Starts a game. A second request with the same `origin` gets the same game."""
        with self._db.writing() as db:
            existing: str | None = self._db.value("SELECT id FROM games WHERE origin = ?", [origin])
            if existing:
                return existing
            game_id = secrets.token_hex(6)
            db.table("games").insert({"id": game_id, "origin": origin, "rematch_of": rematch_of, "created": now()})
            issue_links(db, game_id, rematch_of)
            entries = entries_for(game, "Game imported" if origin.startswith(FROM_A_FILE) else STARTED)
            self._write(db, game_id, None, entries, secrets.token_hex(6), author)
            return game_id

    def find_copy(self, game: Game) -> str | None:
        """A stored game that is this one now, or was when it was imported."""
        # The range takes in the endings that a merge gives to further copies.
        sql = """SELECT id FROM games WHERE origin BETWEEN ?1 || ?2 AND ?1 || ?2 || '~' OR fingerprint = ?2
            ORDER BY binned, number"""
        copy: str | None = self._db.value(sql, [FROM_A_FILE, fingerprint(game)])
        return copy

    def import_game(self, game: Game) -> tuple[str, bool]:
        """The game's id, and whether it was already stored. A copy in the bin comes back out."""
        with self._db.writing():
            copy = self.find_copy(game)
            if copy is None:
                return self.create(game, FROM_A_FILE + fingerprint(game), IMPORTER), False
            if self.status(copy).binned:
                self.set_binned(copy, False)
            return copy, True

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
        with self._db.writing() as db:
            stored = self.load(game_id)
            if version := stored.version_of(key):
                return version
            untouched = (
                concerns and 0 < seen < stored.version and concerns(stored.log.at(seen).game) == concerns(stored.game)
            )
            if seen != stored.version and not untouched:
                raise Stale(stored, seen)
            return self._write(db, game_id, stored, [make(stored)], key, author).version

    def extend(self, stored: StoredGame, entries: Sequence[Entry], key: str, author: str) -> StoredGame:
        """For a caller that has held the write lock since it loaded the game."""
        with self._db.writing() as db:
            return self._write(db, stored.id, stored, entries, key, author)

    def check_is_open(self, stored: StoredGame, author: str) -> None:
        with self._db.reading() as db:
            check_entries(db, stored, (), author)

    def set_binned(self, game_id: str, binned: bool) -> None:
        with self._db.writing() as db:
            stored = self.load(game_id)
            db.execute("UPDATE games SET binned = ?, updated = ? WHERE id = ?", [binned, now(), game_id])
            refresh_summary(db, stored)

    def _write(
        self, db: Database, game_id: str, old: StoredGame | None, entries: Sequence[Entry], key: str, author: str
    ) -> StoredGame:
        if old:
            check_entries(db, old, entries, author)
        stored = append_entries(db, game_id, old, entries, key, author)
        sql = "UPDATE games SET version = ?, last_key = ?, updated = ? WHERE id = ?"
        db.execute(sql, [stored.version, key, stored.stamps[-1].at, stored.id])
        refresh_summary(db, stored)
        return self._remember(stored)

    def _remember(self, stored: StoredGame) -> StoredGame:
        with self._loaded_lock:
            self._loaded[stored.id] = stored
        return stored
