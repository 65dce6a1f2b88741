"""A table's run of games: who has next, starting the next game, and streaks."""

import datetime
import json
import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.log.game_log import Entry, Remark, SetUp
from scorekeeper.engine.log.next_game import NextGame, is_unplayed, seat_again, still_waiting
from scorekeeper.engine.log.texts import result_text
from scorekeeper.engine.rules.table import LONGEST_NAME, check_text, is_unnamed
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.typed import name_key
from scorekeeper.stats.sittings import LONGEST_BREAK

from .database.connection import Connections
from .entries import StoredGame
from .games import STARTED, Games
from .summaries import Summary

MOST_WAITING = 40
EARLIER_GAME = "an earlier game"
"""The author of a remark that tells of a change to one."""
_GAMES_BACK = 99
_STARTED_AGAIN = "Game started again"


@dataclass(frozen=True)
class Streak:
    label: str
    games: int


class NextGames:
    """The waiting list is kept beside a game's log, so that Undo is always about the score."""

    def __init__(self, connections: Connections, games: Games) -> None:
        self._db = connections
        self._games = games

    def start(self, game_id: str, author: str, choose: Callable[[tuple[str, ...]], NextGame]) -> str:
        """`choose` is given the waiting list. A game has one next game, however often that is asked for."""
        with self._db.writing():
            status = self._games.status(game_id)
            if status.rematch:
                return status.rematch
            chosen = choose(status.waiting)
            # It follows even a deleted game, so that the table's games stay in one line if that comes back.
            last = game_id
            while deleted := self._db.value("SELECT id FROM games WHERE rematch_of = ?", [last]):
                last = deleted
            next_id = self._games.create(chosen.game, secrets.token_hex(12), author, last)
            self._games.set_waiting(next_id, chosen.waiting)
            return next_id

    def games_after(self, game_id: str) -> list[str]:
        """Returns the ids of the games that the table went on to, in order."""
        later = []
        while next_id := self._games.status(game_id).rematch:
            later.append(next_id)
            game_id = next_id
        return later

    def current(self, game_id: str) -> str:
        """Returns the id of the one game at this game's table that has a keypad.

        That is the latest, unless it has not begun and the one before it turns out not to be over.
        """
        latest = [game_id, *self.games_after(game_id)][-1]
        before = self._games.status(latest).previous
        if before and is_unplayed(self._games.load(latest).game) and not self._games.load(before).sheet.outcome:
            return before
        return latest

    def tell_of_change(self, before: StoredGame, after: StoredGame) -> None:
        """If a game's result has changed, says so in the history of the game that its table has moved on to."""
        later = self.games_after(after.id)
        if later and result_text(after.sheet) != result_text(before.sheet):
            entry = Entry(Remark(), f"An earlier game was changed. {result_text(after.sheet)}")
            with self._db.writing():
                self._games.extend(self._games.load(later[-1]), [entry], secrets.token_hex(6), EARLIER_GAME)

    def start_afresh(self, game: Game, origin: str, author: str) -> str:
        """A game set up by hand takes the list over from one that has just finished, but not from another table's."""
        with self._db.writing():
            left = self._left_waiting()
            game_id = self._games.create(game, origin, author)
            if left:
                self._games.set_waiting(game_id, still_waiting(game.table, left))
            return game_id

    def may_replace(self, game_id: str) -> bool:
        """Whether the game was set up by hand, and nothing has been entered in it since."""
        status = self._games.status(game_id)
        if status.binned or status.event or status.previous:
            return False
        return all(stamp.text in (STARTED, _STARTED_AGAIN) for stamp in self._games.load(game_id).stamps)

    def start_in_place_of(self, game_id: str, game: Game, origin: str, author: str) -> str:
        """Returns the id of the game to go to. Where it can be, that is the same one, which phones have joined."""
        with self._db.writing():
            stored = self._games.load(game_id)
            if stored.version_of(origin):
                return game_id
            if not self.may_replace(game_id):
                return self.start_afresh(game, origin, author)
            if game.table.size != stored.game.table.size:
                # One log cannot hold both: taps that wait on a phone are for so many seats.
                self._games.set_binned(game_id, True)
                return self.start_afresh(game, origin, author)
            self._games.extend(stored, [Entry(SetUp(game), _STARTED_AGAIN)], origin, author)
            return game_id

    def _left_waiting(self) -> list[str]:
        sql = """SELECT waiting, finished, last_entered FROM games NOT INDEXED
            WHERE binned = 0 AND last_entered != '' ORDER BY number DESC LIMIT 1"""
        newest = self._db.rows(sql)
        if not newest:
            return []
        waiting, finished, last_entered = newest[0]
        idle = datetime.datetime.now(datetime.UTC) - datetime.datetime.fromisoformat(last_entered)
        return json.loads(waiting) if finished and abs(idle) < LONGEST_BREAK else []

    def start_again(self, game_id: str, author: str, choose: Callable[[tuple[str, ...]], NextGame]) -> None:
        """Seats an unplayed game as if `start` had been given this choice. Phones that followed to it stay there."""
        with self._db.writing():
            chosen = choose(self.waiting_before(game_id))
            version = self._games.status(game_id).version
            key = secrets.token_hex(6)
            self._games.append(game_id, version, key, author, lambda stored: seat_again(stored.game, chosen.game))
            late = set(self._joined_since(game_id))
            self._games.set_waiting(game_id, sorted(chosen.waiting, key=lambda name: name in late))

    def waiting_before(self, game_id: str) -> tuple[str, ...]:
        """The list as the game before left it, without whoever has gone since, and then whoever has joined."""
        status = self._games.status(game_id)
        earlier = self._games.status(status.previous).waiting if status.previous else ()
        here = set(map(name_key, (*status.waiting, *self._games.load(game_id).game.latest_table.players)))
        return (*(name for name in earlier if name_key(name) in here), *self._joined_since(game_id))

    def _joined_since(self, game_id: str) -> tuple[str, ...]:
        status = self._games.status(game_id)
        if status.previous is None:
            return status.waiting
        seated = self._games.load(status.previous).game.latest_table.players
        earlier = (*self._games.status(status.previous).waiting, *seated)
        known = set(map(name_key, earlier))
        return tuple(name for name in status.waiting if name_key(name) not in known)

    def add_waiting(self, game_id: str, names: Sequence[str], *, first: bool = False) -> None:
        """Somebody who is on the list already keeps their place, unless they are put `first`."""
        for name in names:
            check_text(name, "A name", LONGEST_NAME, "name")
        if not names or not all(map(name_key, names)) or any(map(is_unnamed, names)):
            raise ScorekeeperError("Type the name of whoever has next.")
        with self._db.writing():
            waiting = self._games.status(game_id).waiting
            by_key = dict[str, str]()
            for name in (*names, *waiting) if first else (*waiting, *names):
                by_key.setdefault(name_key(name), name)
            if len(by_key) > MOST_WAITING:
                raise ScorekeeperError(f"The list holds {MOST_WAITING} names at most.")
            self._games.set_waiting(game_id, list(by_key.values()))

    def remove_waiting(self, game_id: str, name: str) -> None:
        with self._db.writing():
            waiting = self._games.status(game_id).waiting
            self._games.set_waiting(game_id, [other for other in waiting if name_key(other) != name_key(name)])

    def streak(self, game_id: str) -> Streak | None:
        """Of the latest winners at this table, up to this game, while they are still a team."""
        now, *earlier = self._run(game_id)
        games = [now, *earlier] if now.finished else earlier
        if not games or games[0].winner is None:
            return None
        teams = len(now.labels)
        if not any(games[0].winners == set(map(name_key, now.players[team::teams])) for team in range(teams)):
            return None
        won = list(takewhile(lambda game: game.winners == games[0].winners, games))
        return Streak(games[0].labels[games[0].winner], len(won))

    def wins(self, game_id: str) -> Counter[str]:
        """How many of the table's games each player has won, up to this one, by the key of the name."""
        won = Counter[str]()
        for game in self._run(game_id):
            won.update(game.winners)
        return won

    def games_sat(self, game_id: str) -> Counter[str]:
        """How many games in a row each of this game's players has had a seat in, by the key of the name."""
        run = self._run(game_id)
        sat = Counter[str]()
        seated = set(map(name_key, run[0].players))
        for game in run:
            seated &= set(map(name_key, game.players))
            sat.update(seated)
        return sat

    def _run(self, game_id: str) -> list[Summary]:
        """The game and those that led to it, the latest first."""
        sql = f"""WITH RECURSIVE run (game, back) AS (
                SELECT ?, 0 UNION ALL SELECT rematch_of, back + 1 FROM games JOIN run ON id = game WHERE back < ?
            ) SELECT {Summary.COLUMNS} FROM run CROSS JOIN games ON id = game
            WHERE NOT (binned AND back) ORDER BY back"""
        return [Summary.of_row(row) for row in self._db.rows(sql, [game_id, _GAMES_BACK])]
