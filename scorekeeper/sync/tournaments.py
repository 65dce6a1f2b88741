"""A tournament that arrives in a file or a backup, with the games of its matches."""

import time
from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import replace

from scorekeeper.engine.log.next_game import is_unplayed
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.engine.words import count, figure
from scorekeeper.formats.tournament.reader import EventReading
from scorekeeper.formats.tournament.writer import write_event
from scorekeeper.store import Store
from scorekeeper.store.backup_contents import BackedUp
from scorekeeper.store.entries import IMPORTER, TOURNAMENT, StoredEvent
from scorekeeper.store.fingerprints import digest, event_facts, event_fingerprint
from scorekeeper.store.streams import new_id
from scorekeeper.store.tournaments.events import Change
from scorekeeper.tournaments.advance import advance
from scorekeeper.tournaments.clock import with_stop_hour
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.games import game_for, with_reported_result
from scorekeeper.tournaments.match import Match, MatchResult, entrants_in
from scorekeeper.tournaments.reports.rounds import result_text, round_name

from .arrival import Arrival, CopyChoice, CopySummary, Relation
from .games import GameArrival, GameSource, game_in
from .identity import stored_tournament


class TournamentArrival(Arrival):
    noun = "tournament"

    def __init__(self, store: Store, source: EventReading | BackedUp[StoredEvent], taken: Container[str] = ()) -> None:
        """`taken` are stored tournaments that are known to be copies of others."""
        self._store = store
        self._source = source
        self._games: Mapping[str, GameSource] = source.games
        self._entries = [] if isinstance(source, EventReading) else source.entries()
        self.event = source.event if isinstance(source, EventReading) else source.replayed().event
        self.identity = source.identity or event_fingerprint(self.event)
        self.stored_id = stored_tournament(store, source.identity, self.event, taken)
        self.is_binned = self.stored_id is not None and store.events.is_binned(self.stored_id)
        self._history: Relation | None = None
        self.relation = self._compare(self.stored_id) if self.stored_id else Relation.NEW

    @property
    def title(self) -> str:
        return self.event.title

    def summaries(self) -> tuple[CopySummary, CopySummary]:
        stored_id = str(self.stored_id)
        stored = self._stored_event(stored_id)
        here = []
        there = []
        # A new name is told once, and not in each of the team's results.
        arriving = self.event
        for team in self.event.teams:
            own_name = stored.names.get(team.key, team.name)
            if own_name != team.name:
                here.append(f"The name {own_name}")
                there.append(f"The name {team.name}")
                arriving = arriving.with_team(replace(team, name=own_name))
        here += _only_in(stored, arriving)
        there += _only_in(arriving, stored)
        for key, arrival in self._game_arrivals(stored_id).items():
            own = self._store.events.game_of(stored_id, key)
            if own.sheet.totals != score_game(arrival.game).totals and not arrival.lacks_later_hands:
                here += _score_of_a_game(stored, arriving, key, own.game)
                there += _score_of_a_game(arriving, stored, key, arrival.game)
        for key in self._hands_only_here(stored_id):
            if key not in arriving.matches:
                here += _score_of_a_game(stored, arriving, key, self._store.events.game_of(stored_id, key).game)
        for key in self._new_games(stored_id):
            there += _score_of_a_game(arriving, stored, key, game_in(self._games[key]))
        return CopySummary([], _progress(stored), here), CopySummary([], _progress(self.event), there)

    def carry_out(self, choice: CopyChoice) -> str:
        events = self._store.events
        if self.stored_id is None:
            event_id = self._add()
            self._link_games(event_id)
            self._fill_games(event_id)
            return event_id
        if choice != CopyChoice.TAKE:
            return self.stored_id
        events.set_binned(self.stored_id, False)
        if self.relation in (Relation.FURTHER_ON, Relation.DIFFERENT):
            # Linked first, or the change would start games of its own for the new results.
            self._link_games(self.stored_id)
            self._overwrite(self.stored_id)
            self._fill_games(self.stored_id)
        if events.with_identity(self.identity) is None:
            events.add_aliases(self.stored_id, [self.identity])
        return self.stored_id

    def _stored_event(self, stored_id: str) -> Event:
        return self._store.events.load(stored_id, even_if_binned=True).event

    def _compare(self, stored_id: str) -> Relation:
        stored = self._stored_event(stored_id)
        self._history = Relation.of_histories(self._store.events.rows(stored_id), self._entries)
        if self._history is None:
            self.event, match_keys = _with_the_keys_of(stored, self.event)
            self._games = {match_keys[key]: game for key, game in self._games.items() if key in match_keys}
        parts = [self._history or _by_content(stored, self.event)]
        parts += [arrival.relation for arrival in self._game_arrivals(stored_id).values()]
        if self._new_games(stored_id):
            parts.append(Relation.FURTHER_ON)
        if self._hands_only_here(stored_id):
            parts.append(Relation.BEHIND)
        return Relation.of_parts(parts)

    def _game_arrivals(self, event_id: str) -> dict[str, GameArrival]:
        """Returns, by their keys, the matches that have a game in both copies."""
        own = self._store.match_games.ids(event_id)
        return {key: GameArrival(self._store, self._games[key], own[key]) for key in self._matches() if key in own}

    def _matches(self) -> list[str]:
        return [match.key for match in self.event.in_order if match.key in self._games]

    def _new_games(self, event_id: str) -> list[str]:
        own = self._store.match_games.ids(event_id)
        return [key for key in self._matches() if key not in own and not is_unplayed(game_in(self._games[key]))]

    def _hands_only_here(self, event_id: str) -> list[str]:
        matches = self._stored_event(event_id).matches
        keys = []
        for key, game_id in self._store.match_games.ids(event_id).items():
            if key in matches and key not in self._games and self._store.games.load(game_id).game.hands:
                keys.append(key)
        return keys

    def _add(self) -> str:
        if isinstance(self._source, EventReading):
            return self._store.events.import_event(with_stop_hour(self.event, time.time()), self.identity)
        return self._store.events.copy_in(self._source.row, self._entries)

    def _overwrite(self, event_id: str) -> None:
        events = self._store.events
        stored = events.load(event_id)
        # A game that is kept has to follow the change, which copying the entries would not make it do.
        keeps_a_game = any(arrival.lacks_later_hands for arrival in self._game_arrivals(event_id).values())
        if self._history == Relation.FURTHER_ON and not keeps_a_game:
            events.append_rows(stored, self._entries[stored.version :])
            return
        # A record does not say who has paid.
        event = replace(self.event, clock=stored.event.clock, paid=self.event.paid or stored.event.paid)
        if any(
            own.is_closed and not new.is_closed for own, new in zip(stored.event.fields, event.fields, strict=False)
        ):
            event = with_stop_hour(event, time.time())
        text = "Replaced by an imported copy" if self.is_different else "Later results were imported"
        events.change(event_id, new_id(), IMPORTER, lambda _: Change(event, text))

    def _link_games(self, event_id: str) -> None:
        """Gives a game to each match that has none here, if it was played or has one in the arriving copy."""
        match_games = self._store.match_games
        own = match_games.ids(event_id)
        for match in self.event.in_order:
            if match.key in own:
                continue
            if match.key in self._games:
                source = self._games[match.key]
            elif match.result and match.was_played:
                source = with_reported_result(game_for(self.event, match), self.event, match, match.result)
            else:
                continue
            arrival = GameArrival.find(self._store, source)
            if arrival.stored_id and self._has_another_match(arrival.stored_id, event_id):
                # A game belongs to one match, so this one gets a copy.
                copy = replace(arrival.game, id=digest(self.identity + match.key)[:12])
                arrival = GameArrival(self._store, copy, self._store.games.with_identity(copy.id))
            match_games.link(event_id, match, arrival.carry_out(arrival.decide(None)))

    def _has_another_match(self, game_id: str, event_id: str) -> bool:
        """A game of this tournament that is in the bin is free to be linked again."""
        owner = self._store.match_games.event_of(game_id)
        return owner is not None and not (owner == event_id and self._store.games.is_binned(game_id))

    def _fill_games(self, event_id: str) -> None:
        """A table that has played on here keeps its hands."""
        filled = set(self._games)
        for key, arrival in self._game_arrivals(event_id).items():
            if arrival.lacks_later_hands:
                filled.remove(key)
            elif arrival.relation == Relation.FURTHER_ON or (self.stored_id and arrival.relation != Relation.SAME):
                arrival.overwrite(TOURNAMENT)
        self._store.match_games.catch_up(self._store.events.load(event_id), filled)


def _lines(event: Event) -> Counter[str]:
    return Counter(write_event(event).splitlines())


def _facts(event: Event) -> Counter[str]:
    return Counter(event_facts(event))


def _by_content(stored: Event, arriving: Event) -> Relation:
    here = _facts(stored)
    there = _facts(arriving)
    # Reading a record draws whatever is due.
    if here == there and write_event(arriving) not in (write_event(stored), write_event(advance(stored))):
        return Relation.DIFFERENT
    return Relation.of(has_all=here <= there, adds_nothing=there <= here)


def _only_in(event: Event, other: Event) -> list[str]:
    """Says what only `event` has: results that `other` disputes, then other lines of its record, then later results."""
    if _facts(event) == _facts(other):
        return list(_lines(event) - _lines(other))
    disputed = []
    later = []
    for match in _results_only_in(event, other):
        text = f"{round_name(event, match.stage, match.place)}: {result_text(event, match)}"
        if _result_of(other, match.key):
            disputed.append(text)
        else:
            later.append(text)
    lines = [line for line in _facts(event) - _facts(other) if not line.startswith(("Result:", "Absent:", "#"))]
    return [*disputed, *lines, *later]


def _result_of(event: Event, key: str) -> MatchResult | None:
    return event.matches[key].result if key in event.matches else None


def _results_only_in(event: Event, other: Event) -> list[Match]:
    decided = [match for match in event.in_order if match.result and not match.is_bye]
    return [match for match in decided if match.result != _result_of(other, match.key)]


def _progress(event: Event) -> str:
    return count(sum(bool(match.result) and not match.is_bye for match in event.in_order), "result")


def _score_of_a_game(event: Event, other: Event, key: str, game: Game) -> list[str]:
    """Returns a line with the score of that match's game, or none if it has not begun or its result is listed."""
    if is_unplayed(game) or _result_of(event, key) not in (None, _result_of(other, key)):
        return []
    sheet = score_game(game)
    totals = [f"{label} {figure(total)}" for label, total in zip(sheet.table.labels, sheet.totals, strict=True)]
    return [f"{', '.join(totals)}, after {count(sheet.standing.hands_scored, 'hand')}"]


def _with_the_keys_of(stored: Event, event: Event) -> tuple[Event, dict[str, str]]:
    """A record names its teams, but a stored match goes by their first names, and has its game and table under those.

    Returns the event with the stored copy's keys, and each match's new key by its old one.
    """
    keys = _team_keys(stored, event)

    def rekeyed(teams: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(renamed.side_of([keys[each] for each in entrants_in(side)]) if side else side for side in teams)

    renamed = replace(event, teams=tuple(replace(team, key=keys[team.key]) for team in event.teams))
    fields = tuple(replace(each, seeds=rekeyed(each.seeds), waiting=rekeyed(each.waiting)) for each in event.fields)
    couples = tuple(replace(each, players=(keys[each.players[0]], keys[each.players[1]])) for each in event.couples)
    here = frozenset(keys[team] for team in event.here if team in keys)
    empty = replace(renamed, fields=fields, matches={}, couples=couples, here=here)
    at_stage = [replace(empty, fields=fields[: stage + 1]) for stage in range(len(fields))]
    matches = {}
    for match in event.in_order:
        first_game = at_stage[match.stage].drawn(match.place, *rekeyed(match.teams)).key
        matches[match.key] = replace(
            match,
            key=match.key.replace(match.first_game, first_game),
            teams=rekeyed(match.teams),
            result=match.result and replace(match.result, winner=rekeyed((match.result.winner,))[0]),
            report=None,
            kept_in=match.kept_in and keys[match.kept_in],
        )
    return empty.with_matches(matches.values()), {old: match.key for old, match in matches.items()}


def _team_keys(stored: Event, event: Event) -> dict[str, str]:
    """A team is the stored one of its name or else, having been renamed, the one in its place in the list."""
    by_name = {team.name: team.key for team in stored.teams}
    keys = {team.key: by_name[team.name] for team in event.teams if team.name in by_name}
    for place, team in enumerate(event.teams):
        if team.key not in keys:
            key = stored.teams[place].key if place < len(stored.teams) else team.key
            if key in keys.values():
                key = team.key
            while key in keys.values():
                key += "+"
            keys[team.key] = key
    return keys
