"""The unguessable links that stand in for accounts: a game's two, and a tournament's for watching and each table."""

from collections.abc import Sequence
from dataclasses import dataclass

from .database.connection import Connections
from .database.links import issue_links, issue_missing_links, new_token, note_links


def link_path(token: str) -> str:
    return f"/join/{token}"


class Links:
    def __init__(self, connections: Connections) -> None:
        self._db = connections

    def of_game(self, game_id: str) -> dict[str, str]:
        """The game's own token for each role."""
        return dict(self._db.rows("SELECT role, token FROM links WHERE game = ? AND NOT inherited", [game_id]))

    def roles(self, game_id: str, tokens: Sequence[str]) -> set[str]:
        sql = f"SELECT role FROM links WHERE game = ? AND token IN ({', '.join('?' * len(tokens))})"
        return {role for (role,) in self._db.rows(sql, [game_id, *tokens])}

    def games(self, token: str) -> list[str]:
        """The games that a token opens, oldest first."""
        sql = "SELECT id FROM links JOIN games ON id = game WHERE token = ? AND NOT binned ORDER BY number"
        return [game_id for (game_id,) in self._db.rows(sql, [token])]

    def replace(self, game_id: str, role: str) -> None:
        """Shuts every link of this role out of all the table's games, since an earlier game's opens this one too."""
        with self._db.writing() as db:
            first = game_id
            while earlier := self._db.value("SELECT rematch_of FROM games WHERE id = ?", [first]):
                first = earlier
            run: list[tuple[str, str | None]] = [(first, None)]
            for game, parent in run:
                db.execute("DELETE FROM links WHERE game = ? AND role = ?", [game, role])
                issue_links(db, game, parent, [role])
                run += self._db.rows("SELECT id, rematch_of FROM games WHERE rematch_of = ?", [game])
            note_links(self._db.folder, db)

    def replace_all(self) -> None:
        """Gives every game and tournament new links."""
        with self._db.writing(is_limited=False) as db:
            db.execute("DELETE FROM links")
            db.execute("DELETE FROM event_links")
            issue_missing_links(db)
            note_links(self._db.folder, db)


@dataclass(frozen=True)
class EventLink:
    event: str
    table: int


class EventLinks:
    def __init__(self, connections: Connections) -> None:
        self._db = connections

    def of_event(self, event_id: str) -> dict[int, str]:
        return dict(self._db.rows("SELECT table_number, token FROM event_links WHERE event = ?", [event_id]))

    def opened_by(self, token: str) -> EventLink | None:
        sql = "SELECT event, table_number FROM event_links JOIN events ON id = event WHERE token = ? AND NOT binned"
        return next((EventLink(*row) for row in self._db.rows(sql, [token])), None)

    def replace(self, event_id: str, table: int) -> None:
        token = new_token()
        with self._db.writing() as db:
            sql = "UPDATE event_links SET token = ? WHERE event = ? AND table_number = ?"
            db.execute(sql, [token, event_id, table])
            note_links(self._db.folder, db)
