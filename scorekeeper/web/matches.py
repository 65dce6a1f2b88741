"""What a game's pages say about the tournament that it is a match of, and the mark that tells when they change."""

import time
import zlib
from dataclasses import dataclass

from flask import g

from scorekeeper.caching import cached_on_first_argument
from scorekeeper.store import Store
from scorekeeper.store.entries import StoredEvent, StoredGame
from scorekeeper.store.errors import NoSuchGame
from scorekeeper.store.games import Status
from scorekeeper.store.tournaments.agreements import teams_agreed
from scorekeeper.tournaments.clock import ClockFace, face_of
from scorekeeper.tournaments.games import teams_in
from scorekeeper.tournaments.reports.whereabouts import Whereabouts, whereabouts

from .access import Role
from .live import News, trouble
from .services import stored, stored_event


@dataclass(frozen=True)
class MatchView:
    key: str
    table: int | None = None
    clock: ClockFace | None = None
    is_locked: bool = True
    is_off: bool = False
    """It has been taken out of the draw."""
    agreed: frozenset[int] = frozenset()
    next_up: tuple[tuple[str, Whereabouts], ...] = ()
    """Once it is locked, for each team by its name."""
    next_match: str = ""
    """Once it is locked, the key of the match that is now at its table."""


# Every finished game's mark needs this. In the hall of benchmarks/tournament.py, one look at them all would take 0.2 s.
@cached_on_first_argument
def whereabouts_in(event: StoredEvent) -> dict[str, Whereabouts]:
    return whereabouts(event.event)


def match_view() -> MatchView | None:
    return _view(stored_event(), g.status.match, stored()) if g.status.event else None


def _view(stored: StoredEvent, key: str, game: StoredGame) -> MatchView:
    event = stored.event
    match = event.matches.get(key)
    if match and not match.is_locked:
        return MatchView(key, match.table, face_of(event, match), is_locked=False, agreed=teams_agreed(game))
    if match:
        teams = list(teams_in(game.game, event, match))
    else:
        by_name = {name: team for team, name in event.names.items()}
        teams = [by_name[name] for name in game.game.table.team_names if name in by_name]
    next_up = tuple((event.names[team], whereabouts_in(stored)[team]) for team in teams)
    table = match.table if match else None
    next_match = event.at_tables[table].key if table and table in event.at_tables else ""
    return MatchView(key, table, is_off=match is None, next_up=next_up, next_match=next_match)


def game_mark() -> str:
    """Differs whenever the game's page would. A result at another table leaves it alone."""
    return _mark(g.status, match_view())


def _mark(status: Status, match: MatchView | None) -> str:
    return f"{status.mark}.{zlib.crc32(ascii(match).encode()):x}" if match else status.mark


@dataclass(frozen=True)
class GameChannel:
    game_id: str
    tournament_id: str | None

    def news(self, store: Store) -> News:
        status = store.games.status(self.game_id)
        if status.binned:
            raise NoSuchGame
        match = None
        if status.event and status.match:
            match = _view(store.events.load(status.event), status.match, store.games.load(self.game_id, status))
        return {"version": status.version, "mark": _mark(status, match), **trouble(store)}


def may_enter() -> bool:
    return g.role >= Role.TABLE and not ("status" in g and (view := match_view()) and view.is_locked)


def server_time() -> dict[str, float]:
    """A tournament's clocks go by the laptop's, whatever a phone's says."""
    return {"now": time.time()} if "event" in g else {}
