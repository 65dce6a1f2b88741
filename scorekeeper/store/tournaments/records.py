"""Tournaments on their way in and out as event records."""

import hashlib
import secrets
import time
from dataclasses import dataclass, replace
from enum import Enum, auto

from scorekeeper.engine.scoring.game import Game
from scorekeeper.formats.tournament.reader import EventReading
from scorekeeper.formats.tournament.writer import write_event
from scorekeeper.store.database.connection import Connections
from scorekeeper.store.entries import IMPORTER, StoredGame
from scorekeeper.store.fingerprints import FROM_A_FILE
from scorekeeper.store.games import Games
from scorekeeper.tournaments.clock import with_stop_hour
from scorekeeper.tournaments.event import Event, Match
from scorekeeper.tournaments.games import game_for, with_reported_result
from scorekeeper.tournaments.running import advance

from .logs import Change, Events
from .match_games import MatchGames


class Novelty(Enum):
    """Of a record, beside what is stored."""

    NEW = auto()
    LATER = auto()
    KNOWN = auto()


@dataclass(frozen=True)
class Recognised:
    novelty: Novelty
    id: str = ""


class EventRecords:
    def __init__(self, connections: Connections, games: Games, events: Events, match_games: MatchGames) -> None:
        self._db, self._games, self._events, self._match_games = connections, games, events, match_games

    def record_of(self, event_id: str) -> str:
        return self._events.record_of(event_id)

    def recognise(self, event: Event) -> Recognised:
        """It is a stored one if it has that one's name, date and teams, and no result at odds with it."""
        sql = "SELECT id FROM events WHERE origin = ? AND NOT binned"
        if known := self._db.value(sql, [_origin(event)]):
            return Recognised(Novelty.KNOWN, known)
        for listed in self._events.listed():
            if (listed.title, listed.day) != (event.title, event.date):
                continue
            own = self._events.load(listed.id).event
            # Teams join and rules change in the course of a night, but then a result shows that it is the same one.
            is_planned_alike = own.stages == event.stages and set(own.names.values()) == set(event.names.values())
            if not is_planned_alike and _results(own).isdisjoint(_results(event)):
                continue
            if _facts(event) <= _facts(own):
                return Recognised(Novelty.KNOWN, listed.id)
            # A team that was renamed here has another key in the record, and so have its matches.
            if _facts(own) < _facts(event) and own.names.items() <= event.names.items():
                return Recognised(Novelty.LATER, listed.id)
        return Recognised(Novelty.NEW)

    def store(self, reading: EventReading) -> Recognised:
        event = reading.event
        with self._db.writing():
            found = self.recognise(event)
            if found.novelty == Novelty.KNOWN:
                return found
            timed = with_stop_hour(event, time.time())
            event_id = found.id or self._events.import_event(timed, _origin(event)[5:])
            for match in event.in_order:
                own = self._match_games.of_match(event_id, match.key)
                if game := reading.games.get(match.key) or (None if own else _from_the_slip(event, match)):
                    self._put_in(event_id, match, game, own)
            if found.id:
                later = Change(_continuing(self._events.load(event_id).event, event), "Later results were imported")
                self._events.change(event_id, secrets.token_hex(6), IMPORTER, lambda _: later)
            return Recognised(found.novelty, event_id)

    def _put_in(self, event_id: str, match: Match, game: Game, own: StoredGame | None) -> None:
        game_id, _ = self._games.import_game(game)
        if own and own.id != game_id:
            self._games.set_binned(own.id, True)
        self._match_games.link(event_id, match, game_id)


def _continuing(own: Event, later: Event) -> Event:
    """The later one, with what its record may not say: the stored one's clock, and the wiring of its bracket."""
    later = replace(later, clock=own.clock)
    if not own.has_started or own.current != later.current:
        return later
    if own.fields[-1].has_old_wiring:
        rewired = advance(later.with_field(replace(later.fields[-1], has_old_wiring=True)))
        if all(key in rewired.matches for key, match in later.matches.items() if match.result):
            later = rewired
    # A record that was typed after the stop hour need not say that the stage is closed.
    is_reopened = own.fields[-1].is_closed and not later.fields[-1].is_closed
    return with_stop_hour(later, time.time()) if is_reopened else later


def _origin(event: Event) -> str:
    return FROM_A_FILE + hashlib.sha256(write_event(event).encode()).hexdigest()[:32]


def _results(event: Event) -> set[object]:
    """The round, winner and scores of each game that was played. Teams are given by their names."""
    found = set[object]()
    for match in event.in_order:
        if match.result and match.was_played:
            scores = frozenset((event.names[team], match.score_of(team)) for team in match.teams)
            found.add((match.round_key, event.names[match.result.winner], scores))
    return found


def _facts(event: Event) -> set[object]:
    plan = tuple((stage.kind, stage.top) for stage in event.stages)
    return {plan, *event.names.values(), *_results(event), *range(len(event.fields))}


def _from_the_slip(event: Event, match: Match) -> Game | None:
    if not (match.result and match.was_played):
        return None
    return with_reported_result(game_for(event, match), event, match, match.result)
