"""Makes the links of a new game, and of whatever came in a backup that has none."""

import secrets
from collections.abc import Sequence

from sqlite_utils import Database

from scorekeeper.store.event_entries import WATCHING
from scorekeeper.tournaments.stages import MOST_TABLES

KEEP, WATCH = "keep", "watch"
_GAMES_WITHOUT = "SELECT id, rematch_of FROM games WHERE id NOT IN (SELECT game FROM links) ORDER BY number"
_EVENTS_WITHOUT = "SELECT id FROM events WHERE id NOT IN (SELECT event FROM event_links)"


def issue_links(db: Database, game_id: str, rematch_of: str | None, roles: Sequence[str] = (KEEP, WATCH)) -> None:
    """A link of its own for each role. A rematch also opens to the links of the game before."""
    own = "INSERT INTO links (token, game, role, inherited) VALUES (?, ?, ?, 0)"
    inherited = """INSERT INTO links (token, game, role, inherited)
        SELECT token, ?, role, 1 FROM links WHERE game = ? AND role = ?"""
    for role in roles:
        db.execute(own, [secrets.token_urlsafe(18), game_id, role])
        db.execute(inherited, [game_id, rematch_of, role])


def issue_event_links(db: Database, event_id: str) -> None:
    """Every table that it could come to have gets its link now, so that a restore never loses one."""
    db.table("event_links").insert_all(
        {"token": secrets.token_urlsafe(18), "event": event_id, "table_number": number}
        for number in range(WATCHING, MOST_TABLES + 1)
    )


def lacks_links(db: Database) -> bool:
    return any(db.execute(sql).fetchone() for sql in (_GAMES_WITHOUT, _EVENTS_WITHOUT))


def issue_missing_links(db: Database) -> None:
    for game_id, rematch_of in db.execute(_GAMES_WITHOUT).fetchall():
        issue_links(db, game_id, rematch_of)
    for (event_id,) in db.execute(_EVENTS_WITHOUT).fetchall():
        issue_event_links(db, event_id)
