"""Summaries for lists and statistics. They are rewritten with every entry, in the same transaction."""

import datetime
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields

from sqlite_utils import Database

from scorekeeper.engine.rules.table import is_unnamed
from scorekeeper.engine.scoring.scoresheet import Scoresheet
from scorekeeper.engine.typed import name_key
from scorekeeper.formats.summaries import long_date
from scorekeeper.stats.tallies import Tally, tally

from .entries import read_entries
from .fingerprints import FROM_A_FILE, fingerprint

TALLY_COLUMNS = [field.name for field in fields(Tally)]
PLAYER, PARTNERS = "player", "partners"


@dataclass(frozen=True)
class Summary:
    id: str
    day: datetime.date
    title: str
    players: list[str]
    labels: list[str]
    totals: list[int]
    hands: int
    finished: bool
    winner: int | None

    COLUMNS = "id, day, summary"

    @classmethod
    def of_row(cls, row: tuple[str, str, str]) -> "Summary":
        return cls(row[0], datetime.date.fromisoformat(row[1]), **json.loads(row[2]))


def side_key(names: Sequence[str]) -> tuple[str, str]:
    """The `kind` and `who` under which a player or a partnership is filed."""
    return PLAYER if len(names) == 1 else PARTNERS, "\n".join(sorted(map(name_key, names)))


def refresh_summary(db: Database, game_id: str, sheet: Scoresheet) -> None:
    game, table = sheet.game, sheet.table
    number, created, binned = db.execute("SELECT number, created, binned FROM games WHERE id = ?", [game_id]).fetchone()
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
    search = name_key(" ".join([game.title, *table.players, *table.team_names, day.isoformat(), long_date(day)]))
    db.execute(
        "UPDATE games SET day = ?, finished = ?, fingerprint = ?, search = ?, summary = ? WHERE id = ?",
        [day.isoformat(), sheet.outcome is not None, fingerprint(game), search, json.dumps(summary), game_id],
    )
    db.execute("DELETE FROM results WHERE game = ?", [number])
    if not binned:
        db.table("results").insert_all({"game": number, "day": day.isoformat(), **side} for side in _results(sheet))


def _results(sheet: Scoresheet) -> Iterator[dict[str, object]]:
    """One for each named player, and each named partnership."""
    table = sheet.table
    sides: list[tuple[int, ...]] = [(seat,) for seat in range(table.size)]
    sides += [seats for seats in table.teams if len(seats) > 1]
    for seats in sides:
        names = sorted((table.players[seat] for seat in seats), key=name_key)
        if not any(map(is_unnamed, names)):
            kind, who = side_key(names)
            side = {"kind": kind, "who": who, "name": " & ".join(names), "team": table.team_of(seats[0])}
            yield side | vars(tally(sheet, seats))


def rebuild_summaries(db: Database) -> None:
    """Works out afresh, from the entries alone, all that is kept about every game."""
    for game_id, origin in db.execute("SELECT id, origin FROM games").fetchall():
        stored = read_entries(db, game_id)
        refresh_summary(db, game_id, stored.sheet)
        if origin.startswith(FROM_A_FILE):
            sql = "UPDATE games SET origin = ? WHERE id = ?"
            db.execute(sql, [FROM_A_FILE + fingerprint(stored.as_created), game_id])
