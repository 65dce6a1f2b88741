"""Summaries for lists and statistics. They are rewritten with every entry, in the same transaction."""

import datetime
import json
from collections.abc import Sequence
from dataclasses import dataclass, fields

from sqlite_utils import Database

from scorekeeper.engine.typed import name_key
from scorekeeper.formats.summaries import long_date
from scorekeeper.stats.sides import sides_of
from scorekeeper.stats.sittings import played_span
from scorekeeper.stats.tallies import Tally, tally

from .entries import RENAMER, StoredGame, read_entries
from .fingerprints import ANOTHER_COPY, FROM_A_FILE, IMPORTER, fingerprint

TALLY_COLUMNS = [field.name for field in fields(Tally)]
PLAYER, PARTNERS = "player", "partners"
_NOT_AT_A_TABLE = IMPORTER, RENAMER
_RESULT_COLUMNS = ["kind", "who", "game", "name", "day", "team", *TALLY_COLUMNS]
_ADD_RESULT = f"INSERT INTO results ({', '.join(_RESULT_COLUMNS)}) VALUES ({', '.join('?' * len(_RESULT_COLUMNS))})"


@dataclass(frozen=True)
class Summary:
    id: str
    day: datetime.date
    is_dated: bool
    """If not, its day is the one on which it was imported."""
    title: str
    players: list[str]
    labels: list[str]
    totals: list[int]
    hands: int
    finished: bool
    winner: int | None

    COLUMNS = "id, day, dated, summary"

    @property
    def winners(self) -> frozenset[str]:
        """The keys of their names."""
        return frozenset(() if self.winner is None else map(name_key, self.players[self.winner :: len(self.labels)]))

    @classmethod
    def of_row(cls, row: tuple[str, str, str, str]) -> "Summary":
        return cls(row[0], datetime.date.fromisoformat(row[1]), bool(row[2]), **json.loads(row[3]))


def side_key(names: Sequence[str]) -> tuple[str, str]:
    """The `kind` and `who` under which a player or a partnership is filed."""
    return PLAYER if len(names) == 1 else PARTNERS, "\n".join(sorted(map(name_key, names)))


def refresh_summary(db: Database, stored: StoredGame) -> None:
    sheet, game, table = stored.sheet, stored.game, stored.sheet.table
    sql = "SELECT number, created, binned, origin FROM games WHERE id = ?"
    number, created, binned, origin = db.execute(sql, [stored.id]).fetchone()
    day = game.date or datetime.datetime.fromisoformat(created).astimezone().date()
    summary = {
        "title": game.title,
        "players": table.players,
        "labels": table.labels,
        "totals": sheet.totals,
        "hands": sheet.standing.hands_scored,
        "finished": sheet.outcome is not None,
        "winner": sheet.outcome and sheet.outcome.winner,
    }
    span = played_span(game.date, (datetime.datetime.fromisoformat(stamp.at) for stamp in stored.stamps))
    cached = {
        "day": day.isoformat(),
        "finished": sheet.outcome is not None,
        "fingerprint": fingerprint(game),
        "search": name_key(" ".join([game.title, *game.everybody, *table.team_names, day.isoformat(), long_date(day)])),
        "summary": json.dumps(summary),
        # Nothing says when an imported game without a date was played, so it belongs to no night.
        "dated": "" if game.date is None and origin.startswith(FROM_A_FILE) else day.isoformat(),
        "played_from": span[0].isoformat() if span else "",
        "played_until": span[1].isoformat() if span else "",
        "last_entered": next((each.at for each in reversed(stored.stamps) if each.author not in _NOT_AT_A_TABLE), ""),
    }
    db.execute(f"UPDATE games SET {' = ?, '.join(cached)} = ? WHERE id = ?", [*cached.values(), stored.id])
    db.execute("DELETE FROM results WHERE game = ?", [number])
    for side in () if binned else sides_of(sheet):
        row = [*side_key(side.names), number, " & ".join(side.names), day.isoformat(), side.team]
        db.execute(_ADD_RESULT, [*row, *vars(tally(sheet, side)).values()])


def rebuild_summaries(db: Database) -> None:
    """Works out afresh, from the entries alone, all that is kept about every game."""
    for game_id, origin in db.execute("SELECT id, origin FROM games").fetchall():
        stored = read_entries(db, game_id)
        refresh_summary(db, stored)
        if origin.startswith(FROM_A_FILE):
            sql = "UPDATE games SET origin = ? WHERE id = ?"
            ending = "".join(origin.partition(ANOTHER_COPY)[1:])
            db.execute(sql, [FROM_A_FILE + fingerprint(stored.as_created) + ending, game_id])
