"""Issues links, and keeps them through backups.

Links belong to this computer, not to a backup. So they are also noted in the data folder, outside the database.
A restore then changes the scores, never who may get in, and a backup that is handed out needs no links in it.
"""

import json
import secrets
from collections.abc import Sequence
from typing import Any

from sqlite_utils import Database

from scorekeeper.tournaments.stages import MOST_TABLES

from .folder import DataFolder

KEEP = "keep"
WATCH = "watch"
WATCHING = 0
"""In place of a table's number, for the watch link."""
_GAMES_WITHOUT = "SELECT id, rematch_of FROM games WHERE id NOT IN (SELECT game FROM links) ORDER BY number"
_ANY_GAME_WITHOUT = "SELECT 1 FROM games WHERE id NOT IN (SELECT game FROM links)"
"""Asked at every opening, so it reads only indexes."""
_EVENTS_WITHOUT = "SELECT id FROM events WHERE id NOT IN (SELECT event FROM event_links)"


def new_token() -> str:
    return secrets.token_urlsafe(18)


def issue_links(db: Database, game_id: str, rematch_of: str | None, roles: Sequence[str] = (KEEP, WATCH)) -> None:
    """A link of its own for each role. A rematch also opens to the links of the game before."""
    own = "INSERT INTO links (token, game, role, inherited) VALUES (?, ?, ?, 0)"
    inherited = """INSERT INTO links (token, game, role, inherited)
        SELECT token, ?, role, 1 FROM links WHERE game = ? AND role = ?"""
    for role in roles:
        db.execute(own, [new_token(), game_id, role])
        db.execute(inherited, [game_id, rematch_of, role])


def issue_event_links(db: Database, event_id: str) -> None:
    """Every table that it could come to have gets its link now, so that a restore never loses one."""
    db.table("event_links").insert_all(
        {"token": new_token(), "event": event_id, "opens": str(number)} for number in range(WATCHING, MOST_TABLES + 1)
    )


def lacks_links(db: Database) -> bool:
    return any(db.execute(sql).fetchone() for sql in (_ANY_GAME_WITHOUT, _EVENTS_WITHOUT))


def issue_missing_links(db: Database) -> None:
    for game_id, rematch_of in db.execute(_GAMES_WITHOUT).fetchall():
        issue_links(db, game_id, rematch_of)
    for (event_id,) in db.execute(_EVENTS_WITHOUT).fetchall():
        issue_event_links(db, event_id)


_OF_GAMES = "replaced-links.json"
"""By a game's id, its rows of token, role and whether it is inherited."""
_OF_EVENTS = "replaced-event-links.json"
"""By a tournament's id and what the link opens, the token."""


def note_links(folder: DataFolder, db: Database) -> None:
    """Notes every link that the database has now."""
    if "links" in db.table_names():
        _add_to_notes(folder, _OF_GAMES, _links_by_game(db))
    if "event_links" in db.table_names():
        # The last column has had two names, and a database is noted before it is upgraded.
        rows = db.execute("SELECT * FROM event_links")
        _add_to_notes(folder, _OF_EVENTS, {f"{event} {opens}": token for token, event, opens in rows})


def remove_links(db: Database) -> None:
    """Leaves no trace of one, even in the file's free space."""
    for table in {"links", "event_links", "this_group"} & set(db.table_names()):
        db.table(table).delete_where()
    db.conn.commit()
    db.vacuum()


def put_noted_links_into(db: Database, folder: DataFolder) -> None:
    """Gives a backup's games and tournaments the links that they have here. One dead in one game is dead in all."""
    noted = _notes(folder, _OF_GAMES)
    in_the_backup = _links_by_game(db)
    for (game,) in db.execute("SELECT id FROM games").fetchall():
        if game not in noted:
            continue
        for token in {row[0] for row in in_the_backup.get(game, [])} - {row[0] for row in noted[game]}:
            db.execute("DELETE FROM links WHERE token = ?", [token])
        for row in noted[game]:
            db.execute("INSERT OR REPLACE INTO links (token, role, inherited, game) VALUES (?, ?, ?, ?)", [*row, game])

    sql = "INSERT OR REPLACE INTO event_links (token, event, opens) SELECT ?, id, ? FROM events WHERE id = ?"
    for link, token in _notes(folder, _OF_EVENTS).items():
        event, opens = link.split(" ", 1)
        db.execute(sql, [token, opens, event])


def _links_by_game(db: Database) -> dict[str, list[Any]]:
    links: dict[str, list[Any]] = {}
    for game, *link in db.execute("SELECT game, token, role, inherited FROM links"):
        links.setdefault(game, []).append(link)
    return links


def _notes(folder: DataFolder, name: str) -> dict[str, Any]:
    try:
        notes: dict[str, Any] = json.loads((folder.path / name).read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    return notes


def _add_to_notes(folder: DataFolder, name: str, links: dict[str, Any]) -> None:
    folder.write_private(name, json.dumps(_notes(folder, name) | links))
