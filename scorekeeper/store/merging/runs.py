"""The places of merged games in runs of rematches. A game has one next game outside the bin."""

from sqlite_utils import Database

_AND_AFTER = """WITH RECURSIVE run (game) AS (SELECT ?1 UNION SELECT id FROM games JOIN run ON rematch_of = game)"""


def join_run(db: Database, game_id: str, previous: str | None) -> str | None:
    """Makes a game the rematch of another, if it can be. Returns the game that it now follows."""
    if previous and not _may_follow(db, game_id, previous):
        previous = None
    db.execute("UPDATE games SET rematch_of = ? WHERE id = ?", [previous, game_id])
    return previous


def hand_over(db: Database, binned: str, successor: str) -> None:
    """Puts a copy where the one that has gone to the bin was."""
    join_run(db, successor, _previous(db, successor) or _previous(db, binned))
    db.execute("UPDATE OR IGNORE event_games SET game = ? WHERE game = ?", [successor, binned])
    for (game_id,) in db.execute("SELECT id FROM games WHERE rematch_of = ?", [binned]).fetchall():
        if _may_follow(db, game_id, successor):
            join_run(db, game_id, successor)
            # A game's links open those that follow it.
            inherit = """INSERT OR IGNORE INTO links (token, game, role, inherited)
                SELECT token, run.game, role, 1 FROM run, links WHERE links.game = ?2"""
            db.execute(f"{_AND_AFTER} {inherit}", [game_id, successor])


def _previous(db: Database, game_id: str) -> str | None:
    previous: str | None = db.execute("SELECT rematch_of FROM games WHERE id = ?", [game_id]).fetchone()[0]
    return previous


def _may_follow(db: Database, game_id: str, previous: str) -> bool:
    has_a_rival = """SELECT 1 FROM games AS own, games AS other INDEXED BY games_by_parent
        WHERE own.id = ?1 AND other.rematch_of = ?2 AND other.id != ?1 AND NOT own.binned AND NOT other.binned"""
    makes_a_loop = f"{_AND_AFTER} SELECT 1 FROM run WHERE game = ?2"
    return not any(db.execute(sql, [game_id, previous]).fetchone() for sql in (has_a_rival, makes_a_loop))
