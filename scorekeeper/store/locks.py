"""What may not be entered in a tournament's game. It is checked where entries are written, so no page can forget."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from sqlite_utils import Database

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.log.game_log import Entry, GameLog, SetGame

from .entries import AT_A_TABLE, RENAMER, TOURNAMENT, StoredGame

_LOCK = """SELECT locked FROM event_games JOIN events ON events.id = event WHERE game = ? AND NOT binned"""


class HeldByTheOrganizer(GameError):
    pass


def check_entries(db: Database, stored: StoredGame, entries: Sequence[Entry], author: str) -> None:
    lock = db.execute(_LOCK, [stored.id]).fetchone()
    if lock is None or author in (TOURNAMENT, RENAMER):
        return
    if lock[0]:
        raise HeldByTheOrganizer("This game is locked. The organizer can unlock it.")
    before = stored.log
    after = reduce(GameLog.add, entries, stored.log)
    if sorted(before.game.table.team_names) != sorted(after.game.table.team_names):
        raise HeldByTheOrganizer("A match keeps its two teams. The organizer changes them on the tournament's page.")
    if author == AT_A_TABLE and _set_by_the_organizer(before) != _set_by_the_organizer(after):
        raise HeldByTheOrganizer("Only the organizer can change that. To correct a hand, tap its row.")
    # A hand that another phone had kept is merged, and may move the last hand along.
    is_by_hand = any(isinstance(entry.change, SetGame) for entry in entries)
    if author == AT_A_TABLE and is_by_hand and after.last_hand and _last_hand(after) > _last_hand(before):
        raise HeldByTheOrganizer("Time has been called, so only the organizer can add a hand.")


def _last_hand(log: GameLog) -> int:
    marked = (number for number, hand in enumerate(log.game.hands, 1) if hand.time_called)
    return next(marked, log.last_hand or 0)


def _set_by_the_organizer(log: GameLog) -> object:
    game = log.game
    return replace(game, hands=(), dealer=0), [hand.subs for hand in game.hands if hand.subs], log.last_hand
