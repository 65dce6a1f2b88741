"""A table's result, which counts once both of its teams have agreed to it."""

from itertools import takewhile

from scorekeeper.engine.log.game_log import Entry, Remark
from scorekeeper.engine.words import count
from scorekeeper.store.database.connection import Connections
from scorekeeper.store.entries import StoredGame
from scorekeeper.store.games import Games
from scorekeeper.store.streams import new_id
from scorekeeper.tournaments.games import result_in
from scorekeeper.tournaments.reports.effects import effects
from scorekeeper.tournaments.reports.rounds import result_text
from scorekeeper.tournaments.results import with_result
from scorekeeper.tournaments.stages import EventError

from .events import Change, Events

_AGREED = "agreed:"


def teams_agreed(game: StoredGame) -> frozenset[int]:
    """Any other entry sets their agreement aside."""
    keys = takewhile(lambda key: key.startswith(_AGREED), (stamp.key for stamp in reversed(game.stamps)))
    return frozenset(int(key.split(":")[1]) for key in keys)


class Agreements:
    def __init__(self, connections: Connections, games: Games, events: Events) -> None:
        self._db = connections
        self._games = games
        self._events = events

    def agree(self, event_id: str, game_id: str, seen: int, team: int, author: str) -> None:
        """To the game as it was at version `seen`. A correction that would change the draw waits for the organizer."""
        with self._db.writing():
            status = self._games.status(game_id)
            event = self._events.load(event_id).event
            game = self._games.load(game_id)
            match = event.matches.get(status.match or "")
            if match is None or match.is_locked or team in teams_agreed(game):
                return
            if (result := result_in(game.sheet, event, match)) is None:
                raise EventError("This game has no winner yet.")
            entry = Entry(Remark(), f"{game.sheet.table.labels[team]} agreed to the result")
            key = f"{_AGREED}{team}:{game.version}"
            self._games.append(game_id, seen, key, author, lambda _: entry, lambda each: each)
            if not teams_agreed(game):
                return
            after = with_result(event, match, result)
            if match.result is None or not effects(event, after, {}).changes_the_draw:
                rulings = sum(len(hand.rulings) for hand in game.game.hands)
                note = f", with {count(rulings, 'ruling')}" if rulings else ""
                change = Change(after, result_text(after, after.matches[match.key]) + note)
                self._events.change(event_id, new_id(), author, lambda _: change)
