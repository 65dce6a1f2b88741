"""The unguessable links that stand in for accounts: a game's two."""

from collections.abc import Sequence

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
            # Each is replaced and none deleted, or a restore would bring back one that was noted earlier.
            for (token,) in db.execute("SELECT token FROM event_links").fetchall():
                db.execute("UPDATE event_links SET token = ? WHERE token = ?", [new_token(), token])
            issue_missing_links(db)
            note_links(self._db.folder, db)
