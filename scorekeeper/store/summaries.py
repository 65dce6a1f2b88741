"""Summaries for lists and statistics. They are rewritten with every entry, in the same transaction."""

import datetime
import json
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

from sqlite_utils import Database

from scorekeeper.engine.scoring.scoresheet import Scoresheet
from scorekeeper.engine.typed import name_key
from scorekeeper.local_time import local
from scorekeeper.stats.sittings import played_span
from scorekeeper.stats.tallies import Tally, sides_of, tally
from scorekeeper.tournaments.reports.leaders import finishes, leaders_of
from scorekeeper.tournaments.reports.rounds import now_playing
from scorekeeper.tournaments.seasons import NightSummary

from .codec import encode_night
from .entries import IMPORTER, RENAMER, StoredEvent, StoredGame
from .fingerprints import FROM_A_FILE, fingerprint

TALLY_COLUMNS = [field.name for field in fields(Tally)]
PLAYER = "player"
PARTNERS = "partners"
LETTER = "CASE WHEN won THEN 'W' WHEN lost THEN 'L' ELSE 'D' END"
"""A finished game's result, as SQL on the table of results."""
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


def refresh_summary(db: Database, stored: StoredGame, earlier: Scoresheet | None = None) -> None:
    """`earlier` is the sheet that the stored summary was made from, if nothing but entries have changed since."""
    sheet = stored.sheet
    game = stored.game
    table = sheet.table
    sql = "SELECT number, created, binned, origin, day FROM games WHERE id = ?"
    number, created, binned, origin, earlier_day = db.execute(sql, [stored.id]).fetchone()
    day = game.date or local(datetime.datetime.fromisoformat(created)).date()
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
    day_in_words = f"{day.isoformat()} {day.day} {day:%B %Y}"
    cached = {
        "day": day.isoformat(),
        "finished": sheet.outcome is not None,
        "fingerprint": fingerprint(game),
        "search": name_key(" ".join([game.title, *game.everybody, *table.team_names, day_in_words])),
        "summary": json.dumps(summary),
        # Nothing says when an imported game without a date was played, so it belongs to no night.
        "dated": "" if game.date is None and origin.startswith(FROM_A_FILE) else day.isoformat(),
        "played_from": span[0].isoformat() if span else "",
        "played_until": span[1].isoformat() if span else "",
        "last_entered": next((each.at for each in reversed(stored.stamps) if each.author not in _NOT_AT_A_TABLE), ""),
    }
    stored.update_row(db, cached)
    # Four taps in five score no hand, and the results are a fifth of a tap's work.
    if earlier and earlier_day == cached["day"] and _what_is_tallied(earlier) == _what_is_tallied(sheet):
        return
    db.execute("DELETE FROM results WHERE game = ?", [number])
    for side in () if binned else sides_of(sheet):
        row = [*side_key(side.names), number, " & ".join(side.names), day.isoformat(), side.team]
        db.execute(_ADD_RESULT, [*row, *vars(tally(sheet, side)).values()])


def _what_is_tallied(sheet: Scoresheet) -> tuple[object, ...]:
    """All of a sheet but its hand in play. Rows are equal only if they were not scored again."""
    counted = [row for row in sheet.rows if row.counted]
    return replace(sheet.game, hands=()), counted, sheet.table, sheet.outcome


def refresh_event_summary(db: Database, stored: StoredEvent) -> None:
    event = stored.event
    leaders = leaders_of(event) if event.is_over else None
    night = ""
    if event.is_mixer:
        players = [team.name for team in event.teams]
        night = encode_night(NightSummary(event.season, players, finishes(event) if event.is_over else []))
    cached = {
        "noun": event.noun,
        "season": name_key(event.season.name) if event.season else "",
        "night": night,
        "title": event.title,
        "day": event.date.isoformat() if event.date else "",
        "teams": event.size,
        "state": f"{leaders.honor}: {leaders.champions}" if leaders and leaders.champions else now_playing(event),
        "finished": event.is_over,
    }
    stored.update_row(db, cached)


def rebuild_summaries(db: Database) -> None:
    """Works out afresh, from the entries alone, all that is kept about every game and tournament."""
    for (game_id,) in db.execute("SELECT id FROM games").fetchall():
        refresh_summary(db, StoredGame.read(db, game_id))
    for (event_id,) in db.execute("SELECT id FROM events").fetchall():
        refresh_event_summary(db, StoredEvent.read(db, event_id))
