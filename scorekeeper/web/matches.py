"""What a game's pages say about the tournament that it is a match of, and the mark that tells when they change."""

import time
import zlib
from dataclasses import dataclass, replace

from flask import g

from scorekeeper.caching import cached_on_first_argument
from scorekeeper.store import Store
from scorekeeper.store.entries import StoredEvent, StoredGame
from scorekeeper.store.errors import NoSuchGame
from scorekeeper.store.games import Status
from scorekeeper.store.tournaments.agreements import teams_agreed
from scorekeeper.tournaments.clock import ClockFace, face_of
from scorekeeper.tournaments.games import teams_in
from scorekeeper.tournaments.match import entrants_in
from scorekeeper.tournaments.reports.rounds import match_score
from scorekeeper.tournaments.reports.whereabouts import Whereabouts, whereabouts

from .access import Role, held_table, held_team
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
    next_game: str = ""
    """Once it is locked, the key of its match's next game, if that is still to play."""
    is_by_person: bool = False
    score: str = ""
    """How a match of several games stands."""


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
        clock = face_of(event, match)
        agreed = teams_agreed(game)
        return MatchView(key, match.table, clock, is_locked=False, agreed=agreed, score=match_score(event, match))
    if match:
        teams = [entrant for side in teams_in(game.game, event, match) for entrant in entrants_in(side)]
    else:
        by_name = {name: team for team, name in event.names.items()}
        teams = [by_name[name] for name in game.game.table.team_names or game.game.table.players if name in by_name]
    next_up = tuple((event.names[team], whereabouts_in(stored)[team]) for team in teams)
    if event.is_mixer and len({where for _, where in next_up}) == 1:
        next_up = (("Everybody", next_up[0][1]),)
    table = match.table if match else None
    next_match = event.at_tables[table].key if table and table in event.at_tables else ""
    view = MatchView(
        key, table, is_off=match is None, next_up=next_up, next_match=next_match, is_by_person=event.is_mixer
    )
    if match is None:
        return view
    latest = event.games_of(match)[-1]
    return replace(view, next_game="" if latest.result else latest.key, score=match_score(event, match))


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


def sides_to_agree_for(game: StoredGame) -> list[int]:
    """Returns the teams of a match's game for which this visitor may agree to its result."""
    event = stored_event().event
    match = event.matches.get(g.status.match)
    if match is None or g.role < Role.TABLE:
        return []
    teams = teams_in(game.game, event, match)
    own = held_team(g.event_id)
    if g.role >= Role.MEMBER:
        return [0, 1]
    is_by_team = event.agrees_by_team or event.stages[match.stage].every
    if is_by_team or (own in teams and held_table(g.event_id) != match.table):
        return [side for side, team in enumerate(teams) if team == own]
    return [0, 1]


def may_enter() -> bool:
    return g.role >= Role.TABLE and not ("status" in g and (view := match_view()) and view.is_locked)


def server_time() -> dict[str, float]:
    """A tournament's clocks go by the laptop's, whatever a phone's says."""
    return {"now": time.time()} if "event" in g else {}
