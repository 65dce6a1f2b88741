"""A restore changes the scores, never who may get in. So replaced links are also noted outside the database."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from sqlite_utils import Database

from .folder import DataFolder

_FILE, _FILE_OF_EVENTS = "replaced-links.json", "replaced-event-links.json"
LinksByGame = dict[str, list[Sequence[Any]]]
"""Each game's rows of token, role and whether it is inherited."""


def links_in(db: Database, games: Iterable[str]) -> LinksByGame:
    sql = "SELECT token, role, inherited FROM links WHERE game = ?"
    return {game: db.execute(sql, [game]).fetchall() for game in games}


def all_links_in(db: Database) -> LinksByGame:
    return links_in(db, [game for (game,) in db.execute("SELECT id FROM games").fetchall()])


def replaced_links(folder: DataFolder) -> LinksByGame:
    return _noted(folder, _FILE)


def _noted(folder: DataFolder, name: str) -> dict[str, Any]:
    try:
        noted: dict[str, Any] = json.loads((folder.path / name).read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    return noted


def keep_replaced_links(folder: DataFolder, db: Database, games: Iterable[str]) -> None:
    folder.write_private(_FILE, json.dumps(replaced_links(folder) | links_in(db, games)))


def carry_links_into(db: Database, current: LinksByGame) -> None:
    """Gives a backup's games the links that they have now. A link that is dead in one game is dead in all."""
    for game, rows in all_links_in(db).items():
        if game not in current:
            continue
        for token in {row[0] for row in rows} - {row[0] for row in current[game]}:
            db.execute("DELETE FROM links WHERE token = ?", [token])
        for row in current[game]:
            db.execute("INSERT OR REPLACE INTO links (token, role, inherited, game) VALUES (?, ?, ?, ?)", [*row, game])


def keep_replaced_event_link(folder: DataFolder, event_id: str, table: int, token: str) -> None:
    folder.write_private(_FILE_OF_EVENTS, json.dumps(_noted(folder, _FILE_OF_EVENTS) | {f"{event_id} {table}": token}))


def carry_event_links_into(db: Database, folder: DataFolder) -> None:
    for link, token in _noted(folder, _FILE_OF_EVENTS).items():
        db.execute("UPDATE event_links SET token = ? WHERE event || ' ' || table_number = ?", [token, link])
