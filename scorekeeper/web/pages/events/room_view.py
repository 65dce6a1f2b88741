"""The tables, the standings and the bracket, as the room's pages show them."""

import threading
import zlib
from dataclasses import dataclass
from functools import lru_cache

from cachetools import LRUCache, cached

from scorekeeper.events.clock import Face, face_of, room_face
from scorekeeper.events.event import Event, Match
from scorekeeper.events.running import playable
from scorekeeper.events.standings import overall
from scorekeeper.events.telling.ranking import Ranking, rankings
from scorekeeper.events.telling.rounds import round_name
from scorekeeper.printing.bracket import ON_A_TV, Section, bracket_sections
from scorekeeper.store.event_entries import StoredEvent
from scorekeeper.store.summaries import Summary
from scorekeeper.web.services import store


@dataclass(frozen=True)
class Room:
    """What changes only with the tournament's own log."""

    event: Event
    clock: Face | None
    waiting: list[Match]
    unlocked: list[Match]
    byes: list[str]
    order: list[str]
    rankings: list[Ranking]
    bracket_stage: int | None
    """The knockout that is in play, or else the next, or else the last."""
    sections: list[Section]


@dataclass(frozen=True)
class TableView:
    number: int
    match: Match
    round: str
    """Only if the tables are in different ones."""
    game: Summary | None
    clock: Face | None
    """Only if it is not the room's."""

    def score_of(self, name: str) -> int | None:
        game = self.game
        return (
            game.totals[game.labels.index(name)]
            if game and (game.hands or game.finished) and name in game.labels
            else None
        )


@cached(LRUCache(4), condition=threading.Condition())
def room_of(stored: StoredEvent) -> Room:
    event = stored.event
    knockouts = [number for number, stage in enumerate(event.stages) if stage.kind.is_knockout]
    shown = next((number for number in knockouts if number >= event.current), knockouts[-1] if knockouts else None)
    now = {match.round_key for match in event.unfinished}
    return Room(
        event,
        room_face(event),
        [match for match in playable(event) if not match.table],
        [match for match in event.in_order if match.is_unlocked],
        [event.names[match.teams[0]] for match in event.in_order if match.is_bye and match.round_key in now],
        overall(event),
        rankings(event),
        shown,
        [] if shown is None else bracket_sections(event, shown),
    )


def tables_of(stored: StoredEvent) -> list[TableView]:
    event, games, usual = stored.event, store().match_games.in_play(stored.id), room_of(stored).clock
    is_mixed = len({match.round_key for match in event.at_tables.values()}) > 1
    return [
        TableView(
            number,
            match,
            round_name(event, match.stage, match.place) if is_mixed else "",
            games.get(match.key),
            None if (own := face_of(event, match)) == usual else own,
        )
        for number, match in event.at_tables.items()
    ]


def room_mark(stored: StoredEvent, *, with_scores: bool) -> str:
    scores = store().match_games.scores_mark(stored.id) if with_scores else ""
    return f"{stored.log.version}.{zlib.crc32(f'{stored.last_key}{scores}'.encode()):x}"


@lru_cache(maxsize=2)
def bracket_on_tv(stored: StoredEvent) -> list[Section]:
    """Of a knockout that is in play or over. Where it has many sections, only those that matter now."""
    event = stored.event
    if not (event.has_started and event.stage.kind.is_knockout):
        return []
    sections = bracket_sections(event, event.current, ON_A_TV)
    return [each for each in sections if each.is_in_play or (each.has_the_final and event.is_over)] or sections
