"""The game in History that a record, or a game in the bin, is another copy of."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import Scoresheet
from scorekeeper.engine.typed import name_key

from .database.connection import Connections
from .entries import StoredGame
from .fingerprints import FROM_A_FILE
from .games import Games
from .merging.differences import Version, side_by_side
from .merging.likeness import have_parted, may_be_one, progress
from .merging.runs import hand_over

# Of one day's games, and again of one table's. Each has to be replayed.
_MOST_COMPARED = 20
_SAME_LOG = """SELECT games.id FROM games, entries AS theirs, entries AS own
    WHERE NOT binned AND theirs.game = games.id AND theirs.version = 1 AND own.game = ? AND own.version = 1
    AND (theirs.key, theirs.at) = (own.key, own.at)"""


@dataclass(frozen=True)
class OtherCopy:
    id: str
    stored: Version
    offered: Version
    has_parted: bool
    """Whether they disagree, and so may be two games after all."""
    is_behind: bool


class OtherCopies:
    def __init__(self, connections: Connections, games: Games) -> None:
        self._db, self._games = connections, games

    def of_record(self, sheet: Scoresheet) -> OtherCopy | None:
        return _likeliest(self._like(sheet.game), sheet)

    def of_binned(self, game_id: str) -> OtherCopy | None:
        sheet = self._games.load(game_id).sheet
        same_log = [self._games.load(each) for (each,) in self._db.rows(_SAME_LOG, [game_id])]
        # Two games that were each started in the app are never one.
        records = (each for each in self._like(sheet.game) if self._is_record(game_id) or self._is_record(each.id))
        return _likeliest(same_log or records, sheet)

    def import_in_place_of(self, game: Game, old_id: str) -> tuple[str, bool]:
        """As `Games.import_game`, and the other copy goes to the bin."""
        with self._db.writing():
            game_id, duplicate = self._games.import_game(game)
            self.put_in_place_of(game_id, old_id)
            return game_id, duplicate

    def put_in_place_of(self, game_id: str, old_id: str) -> None:
        with self._db.writing() as db:
            if self._games.status(game_id).binned:
                self._games.set_binned(game_id, False)
            if game_id != old_id and not self._games.status(old_id).binned:
                self._games.set_binned(old_id, True)
                hand_over(db, old_id, game_id)

    def _like(self, game: Game) -> Iterator[StoredGame]:
        names = name_key(" ".join(game.table.players))
        searches = (
            ("day = ?1 ORDER BY instr(search, ?2) > 0 DESC,", [str(game.date), names]),
            ("instr(search, ?1) ORDER BY", [names]),
        )
        sql = f"SELECT id FROM games WHERE binned = 0 AND {{}} number DESC LIMIT {_MOST_COMPARED}"
        ids = dict.fromkeys(each for where, values in searches for (each,) in self._db.rows(sql.format(where), values))
        return (stored for stored in map(self._games.load, ids) if may_be_one(stored.game, game))

    def _is_record(self, game_id: str) -> bool:
        origin: str = self._db.value("SELECT origin FROM games WHERE id = ?", [game_id])
        return origin.startswith(FROM_A_FILE)


def _likeliest(games: Iterable[StoredGame], sheet: Scoresheet) -> OtherCopy | None:
    return min((_beside(stored, sheet) for stored in games), key=lambda copy: copy.has_parted, default=None)


def _beside(stored: StoredGame, sheet: Scoresheet) -> OtherCopy:
    is_behind = progress(stored.game) < progress(sheet.game)
    return OtherCopy(stored.id, *side_by_side(stored.sheet, sheet), have_parted(stored.game, sheet.game), is_behind)
