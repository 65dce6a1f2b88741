"""The tables, the standings and the bracket, as the room's pages show them."""

import zlib
from dataclasses import dataclass
from functools import cached_property

from flask import g, request, session
from markupsafe import Markup

from scorekeeper.caching import cached_on_first_argument
from scorekeeper.engine.words import listing
from scorekeeper.printing.bracket import ON_A_TV, Section, bracket_sections
from scorekeeper.store import Store
from scorekeeper.store.database.links import WATCHING
from scorekeeper.store.entries import StoredEvent
from scorekeeper.store.summaries import Summary
from scorekeeper.tournaments.advance import playable
from scorekeeper.tournaments.clock import ClockFace, face_of, on_the_room_clock, room_face
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.match import Match
from scorekeeper.tournaments.pairings.most_wins import in_line
from scorekeeper.tournaments.reports.leaders import Leaders, leaders_of
from scorekeeper.tournaments.reports.ranking import Ranking, rankings
from scorekeeper.tournaments.reports.rounds import is_in_several_rounds, match_score, round_name
from scorekeeper.tournaments.reports.whereabouts import what_the_line_waits_for
from scorekeeper.tournaments.stages import StageKind
from scorekeeper.tournaments.standings import places
from scorekeeper.web.codes import link_address, qr_code
from scorekeeper.web.forms.fields import field
from scorekeeper.web.live import News, trouble
from scorekeeper.web.services import entrance, store

_MOST_TABLES_NAMED = 2


class Room:
    """What changes only with the tournament's own log. The costly parts wait until a page shows them."""

    def __init__(self, event: Event) -> None:
        self._event = event
        now = {match.round_key for match in event.unfinished}
        self.clock = room_face(event)
        self.whose_clock = _whose_clock(event)
        self.waiting = [match for match in playable(event) if not (match.table or event.is_league)]
        self.resting = _resting(event)
        self.unlocked = [match for match in event.in_order if match.is_unlocked]
        byes = [match.teams[0] for match in event.in_order if match.is_bye and match.round_key in now]
        self.byes = [event.names[team] for team in byes if team not in event.withdrawn]
        self.idle = [event.names[team] for team in in_line(event)] if event.unfinished else []
        self.idle_heading = what_the_line_waits_for(event) if self.idle else ""
        knockouts = [number for number, stage in enumerate(event.stages) if stage.kind.is_knockout]
        # The one that is in play, or else the next, or else the last.
        self.bracket_stage = next((each for each in knockouts if each >= event.current), max(knockouts, default=None))

    @cached_property
    def places(self) -> dict[str, int]:
        return places(self._event)

    @cached_property
    def have_played(self) -> set[str]:
        decided = [match for match in self._event.in_order if match.result and not match.is_bye]
        return {entrant for match in decided for entrant in match.entrants}

    @cached_property
    def leaders(self) -> Leaders:
        return leaders_of(self._event)

    @cached_property
    def rankings(self) -> list[Ranking]:
        return rankings(self._event)

    @cached_property
    def sections(self) -> list[Section]:
        return [] if self.bracket_stage is None else bracket_sections(self._event, self.bracket_stage)


def _resting(event: Event) -> list[str]:
    """In a round robin, the teams that have more to play, but no opponent who is free."""
    if event.is_league or event.stage.kind != StageKind.ROUND_ROBIN:
        return []
    to_come = {team for match in event.unfinished for team in match.teams}
    to_come -= {team for match in playable(event) for team in match.teams}
    return [team.name for team in event.teams if team.key in to_come]


def _whose_clock(event: Event) -> str:
    """Names the tables that are on the room's clock, like "tables 1 and 3". Empty if they all are."""
    tables = [str(table) for table in on_the_room_clock(event)]
    if len(tables) == len(event.at_tables):
        return ""
    if len(tables) > _MOST_TABLES_NAMED:
        return f"{len(tables)} of {len(event.at_tables)} tables"
    return f"tables {listing(tables)}" if len(tables) > 1 else f"table {tables[0]}"


@dataclass(frozen=True)
class TableInPlay:
    number: int
    match: Match
    round: str
    """Only if the tables are in different ones. In a match of several games, also how that stands."""
    game: Summary | None
    clock: ClockFace | None
    """Only if it is not the room's."""

    def score_of(self, name: str) -> int | None:
        game = self.game
        # In a mixer, partners who changed seats are named the other way around.
        labels = [sorted(label.split(" & ")) for label in game.labels] if game else []
        side = sorted(name.split(" & "))
        if game and (game.hands or game.finished) and side in labels:
            return game.totals[labels.index(side)]
        return None


@cached_on_first_argument
def room_of(stored: StoredEvent) -> Room:
    """Cached, because every watcher in a hall redraws whenever a table scores a hand."""
    return Room(stored.event)


def tables_of(stored: StoredEvent) -> list[TableInPlay]:
    event = stored.event
    games = store().match_games.in_play(stored.id)
    usual = room_face(event)
    is_mixed = is_in_several_rounds(event)
    tables = []
    for number, match in event.at_tables.items():
        about = [round_name(event, match.stage, match.place) if is_mixed else "", match_score(event, match)]
        its_round = " · ".join(filter(None, about))
        clock = face_of(event, match)
        tables.append(TableInPlay(number, match, its_round, games.get(match.key), None if clock == usual else clock))
    return tables


def room_mark(store: Store, stored: StoredEvent, *, with_scores: bool) -> str:
    scores = store.match_games.scores_mark(stored.id) if with_scores else ""
    later = later_night(store, stored) or ""
    return f"{stored.log.version}.{zlib.crc32(f'{stored.last_key}{scores}{later}'.encode()):x}"


def later_night(store: Store, stored: StoredEvent) -> str | None:
    return store.event_links.later_night(stored.id) if stored.event.is_mixer else None


@dataclass(frozen=True)
class RoomChannel:
    tournament_id: str
    with_scores: bool

    def news(self, store: Store) -> News:
        stored = store.events.load(self.tournament_id)
        return {"mark": room_mark(store, stored, with_scores=self.with_scores), **trouble(store)}


def bracket_on_tv(stored: StoredEvent) -> list[Section]:
    """Of a knockout that is in play or over. Where it has many sections, only those that matter now."""
    event = stored.event
    if not (event.has_started and event.stage.kind.is_knockout):
        return []
    sections = bracket_sections(event, event.current, ON_A_TV)
    return [each for each in sections if each.is_in_play or (each.has_the_final and event.is_over)] or sections


def my_team(stored: StoredEvent) -> str:
    """The phone remembers it, through every scan of a table's code."""
    if "team" in request.args:
        session["team"] = field("team") if field("team") in stored.event.by_key else ""
    team: str = session.get("team", "")
    return team if team in stored.event.by_key else ""


def watch_code() -> Markup | None:
    """None until phones are let in."""
    if not entrance().addresses.needs_links:
        return None
    return qr_code(link_address(store().event_links.of_event(g.event_id)[WATCHING]))
