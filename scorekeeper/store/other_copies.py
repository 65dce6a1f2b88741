"""A record that was made at another point in a game that is stored."""

from dataclasses import dataclass, replace

from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import Scoresheet
from scorekeeper.engine.typed import name_key

from .database.connection import Connections
from .entries import StoredGame
from .fingerprints import fingerprint
from .games import Games
from .merging.runs import hand_over

# More than one table plays in a day.
_MOST_COMPARED = 20


@dataclass(frozen=True)
class OtherCopy:
    id: str
    sheet: Scoresheet
    has_parted: bool
    """Whether they disagree about a finished hand, and so may be two games after all."""
    is_behind: bool


class OtherCopies:
    def __init__(self, connections: Connections, games: Games) -> None:
        self._db, self._games = connections, games

    def find(self, game: Game) -> OtherCopy | None:
        """The likeliest game in History with the same date, heading and first hand."""
        if game.date is None or game.open_number == 1:
            return None
        sql = "SELECT id FROM games WHERE binned = 0 AND day = ? AND instr(search, ?) ORDER BY number DESC LIMIT ?"
        rows = self._db.rows(sql, [game.date.isoformat(), name_key(" ".join(game.table.players)), _MOST_COMPARED])
        opening, that_day = _up_to(game, 1), (self._games.load(game_id) for (game_id,) in rows)
        alike = [_beside(stored, game) for stored in that_day if _up_to(stored.game, 1) == opening]
        return min(alike, key=lambda copy: copy.has_parted, default=None)

    def import_in_place_of(self, game: Game, old_id: str) -> tuple[str, bool]:
        """As `Games.import_game`, and the other copy goes to the bin."""
        with self._db.writing() as db:
            game_id, duplicate = self._games.import_game(game)
            if game_id != old_id and not self._games.status(old_id).binned:
                self._games.set_binned(old_id, True)
                hand_over(db, old_id, game_id)
            return game_id, duplicate


def _beside(stored: StoredGame, game: Game) -> OtherCopy:
    shared = min(stored.game.open_number, game.open_number) - 1
    has_parted = _up_to(stored.game, shared) != _up_to(game, shared)
    return OtherCopy(stored.id, stored.sheet, has_parted, _progress(stored.game) < _progress(game))


def _up_to(game: Game, hands: int) -> str:
    return fingerprint(replace(game, hands=game.hands[:hands], stop=None))


def _progress(game: Game) -> tuple[int, bool, int]:
    return game.open_number, game.was_called_off, sum(bid is not None for bid in game.hand(game.open_number).bids)
