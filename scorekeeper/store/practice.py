"""Each learner's practice. It has tables of its own, so no list or tally of real games can include it."""

import json
from dataclasses import dataclass

from scorekeeper.engine.log.game_log import SetGame
from scorekeeper.engine.scoring.game import Game

from .codec import Json, decode_game, encode
from .database.connection import Connections

HOST = "host"
"""The learner who runs the app. A guest goes by a random name, which is kept in their cookie."""


@dataclass(frozen=True)
class SavedPractice:
    game: Game
    details: Json
    version: int


class Practices:
    """A learner has one game of each kind. Only results are news: a card must not set off a backup, or a refresh."""

    def __init__(self, connections: Connections) -> None:
        self._db = connections

    def game(self, learner: str, kind: str) -> SavedPractice | None:
        sql = "SELECT game, details, version FROM practice_games WHERE learner = ? AND kind = ?"
        for game, details, version in self._db.rows(sql, [learner, kind]):
            return SavedPractice(decode_game(game), json.loads(details), version)
        return None

    def save(self, learner: str, kind: str, kept: SavedPractice, result: tuple[str, Json] | None = None) -> bool:
        """Only as the version after the stored one, so that a move sent twice is made once. The result goes with it."""
        with self._db.writing(is_news=result is not None) as db:
            sql = "SELECT version FROM practice_games WHERE learner = ? AND kind = ?"
            if kept.version != (self._db.value(sql, [learner, kind]) or 0) + 1:
                return False
            row: Json = {"learner": learner, "kind": kind, "version": kept.version}
            row |= {"game": encode(SetGame(kept.game)), "details": json.dumps(kept.details)}
            db.table("practice_games").insert(row, replace=True)
            if result:
                name, figures = result
                row = {"learner": learner, "kind": kind, "name": name, "result": json.dumps(figures)}
                db.table("practice_results").insert(row, replace=True)
        return True

    def results(self, learner: str, kind: str) -> dict[str, Json]:
        """By a lesson's name, or a daily deal's date."""
        sql = "SELECT name, result FROM practice_results WHERE learner = ? AND kind = ? ORDER BY name"
        return {name: json.loads(result) for name, result in self._db.rows(sql, [learner, kind])}

    def has_results(self, learner: str) -> bool:
        return bool(self._db.value("SELECT 1 FROM practice_results WHERE learner = ?", [learner]))

    def add_results(self, rows: list[Json]) -> None:
        with self._db.writing() as db:
            db.table("practice_results").insert_all(rows)

    def choices(self, learner: str) -> dict[str, str]:
        return dict(self._db.rows("SELECT name, choice FROM practice_choices WHERE learner = ?", [learner]))

    def choose(self, learner: str, choices: dict[str, str]) -> None:
        with self._db.writing(is_news=False) as db:
            rows = [{"learner": learner, "name": name, "choice": choice} for name, choice in choices.items()]
            db.table("practice_choices").insert_all(rows, replace=True)
