"""Divides a bracket, for screen and paper alike, into sections that each fit a TV or a page."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from scorekeeper.engine.words import figure
from scorekeeper.tournaments.bracket import DECIDER, BracketSlot, Feed, bracket_of, is_final
from scorekeeper.tournaments.event import Event, Field, Team
from scorekeeper.tournaments.match import NOBODY, BracketSide, Match, MatchPlace
from scorekeeper.tournaments.reports.forecast import forecasts
from scorekeeper.tournaments.reports.rounds import ordinal, round_name
from scorekeeper.tournaments.series import best_of, games_won
from scorekeeper.tournaments.stages import StageKind

_SIDES = {
    BracketSide.MAIN: "Winners' side",
    BracketSide.LOSERS: "Losers' side",
    BracketSide.FINAL: "The final",
    BracketSide.THIRD: "For third place",
}


@dataclass(frozen=True)
class SectionSize:
    """How much one section may hold."""

    rows: int
    columns: int
    columns_if_whole: int = 0
    """A side may be this wide if that saves splitting it."""


ON_A_SCREEN = SectionSize(rows=8, columns=4)
ON_A_TV = SectionSize(rows=4, columns=3)


@dataclass(frozen=True)
class Entrant:
    text: str
    team: str | None = None
    """None while the text only says where the team will come from."""
    score: str = ""
    goes_on: bool = False

    @property
    def result(self) -> str:
        return self.score or ("wins" if self.goes_on else "")


@dataclass(frozen=True)
class Box:
    column: int
    middle: float
    """From 0 at the top of its section to 1 at the bottom."""
    number: int
    entrants: list[Entrant]
    table: int | None
    """While it is in play."""


@dataclass(frozen=True)
class Section:
    title: str
    rows: int
    headings: list[str]
    boxes: list[Box]
    wires: list[tuple[Box, Box]]
    """Each box whose winner stays in this section, and the box that they go to."""
    is_in_play: bool
    has_the_final: bool


def bracket_sections(event: Event, stage: int, space: SectionSize = ON_A_SCREEN) -> list[Section]:
    if stage >= len(event.fields):
        event = _with_places_for_teams(event, stage)
        stage = 0
    slots = bracket_of(event, stage)
    drawing = _Drawing(event, stage, slots)
    sections = (drawing.section(title, columns) for title, columns in _split(slots, event.stages[stage].kind, space))
    return [section for section in sections if section]


def _with_places_for_teams(event: Event, stage: int) -> Event:
    """Until the stage is drawn, its bracket shows where each place in the standings will lead."""
    pools = event.stages[stage - 1].pools if stage else None
    teams = []
    for seed in range(forecasts(event)[stage].teams):
        name = f"{ordinal(seed + 1)} {'place' if stage else 'seed'}"
        teams.append(Team(str(seed), f"{ordinal(seed // pools + 1)} in a pool" if pools else name))
    field = Field(tuple(team.key for team in teams))
    return Event(stages=(replace(event.stages[stage], top=None),), teams=tuple(teams), fields=(field,))


def _split(
    slots: Mapping[MatchPlace, BracketSlot], kind: StageKind, space: SectionSize
) -> Iterator[tuple[str, list[list[MatchPlace]]]]:
    bands = {side: _bands(_rounds(slots, side), space) for side in BracketSide}
    if kind == StageKind.DOUBLE:
        with_the_final = bands[BracketSide.MAIN][-1] + bands[BracketSide.FINAL][0]
        if len(with_the_final) <= max(space.columns, space.columns_if_whole):
            bands[BracketSide.MAIN][-1] = with_the_final
            del bands[BracketSide.FINAL]
    for side, of_side in bands.items():
        for band in of_side:
            name = _SIDES[side] if kind == StageKind.DOUBLE or side == BracketSide.THIRD else "The bracket"
            if band is not of_side[0]:
                name += ", later rounds"
            parts = max(1, len(band[0]) // space.rows)
            for part in range(parts):
                title = f"{name}, part {part + 1} of {parts}" if parts > 1 else name
                yield title, [each[part * len(each) // parts : (part + 1) * len(each) // parts] for each in band]


def _bands(rounds: list[list[MatchPlace]], space: SectionSize) -> list[list[list[MatchPlace]]]:
    """Splits a side's rounds evenly, so that the last of them does not stand alone."""
    if not rounds:
        return []
    if len(rounds) <= space.columns_if_whole and len(rounds[0]) <= space.rows:
        return [rounds]
    bands = math.ceil(len(rounds) / space.columns)
    size = math.ceil(len(rounds) / bands)
    return [rounds[first : first + size] for first in range(0, len(rounds), size)]


def _rounds(slots: Mapping[MatchPlace, BracketSlot], side: BracketSide) -> list[list[MatchPlace]]:
    return [
        list(places) for _, places in groupby((each for each in slots if each.side == side), lambda each: each.round)
    ]


class _Drawing:
    def __init__(self, event: Event, stage: int, slots: Mapping[MatchPlace, BracketSlot]) -> None:
        self._event = event
        self._stage = stage
        self._slots = slots
        # Boxes and numbers are those of the first draw, so that a no-show leaves a printed bracket true.
        self._first_draw = bracket_of(event.without(event.matches.values()), stage)
        boxed = [place for place, slot in self._first_draw.items() if not slot.is_bye]
        if DECIDER in boxed and slots[DECIDER].is_bye:
            boxed.remove(DECIDER)
        self._numbers = {place: number for number, place in enumerate(boxed, 1)}

    def section(self, title: str, rounds: Sequence[Sequence[MatchPlace]]) -> Section | None:
        """A bye has no box: its team appears where it first plays."""
        columns = [column for column in rounds if any(place in self._numbers for place in column)]
        if not columns:
            return None
        boxes = {}
        for across, column in enumerate(columns):
            for down, place in enumerate(column):
                if place in self._numbers:
                    boxes[place] = self._box(self._slots[place], across, (down + 0.5) / len(column))
        headings = [self._heading(column[0]) for column in columns]
        wires = list(self._wires(boxes))
        is_in_play = any(box.table for box in boxes.values())
        has_the_final = is_final(self._event, self._stage, columns[-1][0])
        return Section(title, len(columns[0]), headings, list(boxes.values()), wires, is_in_play, has_the_final)

    def _heading(self, place: MatchPlace) -> str:
        if place.side == BracketSide.THIRD:
            return "Losing semifinalists"
        is_in_doubt = place == DECIDER and self._slots[place].match is None
        return "Again, if needed" if is_in_doubt else round_name(self._event, self._stage, place)

    def _box(self, slot: BracketSlot, column: int, middle: float) -> Box:
        match = slot.match
        entrants = []
        for feed, team in zip(map(self._past_the_byes, slot.feeds), slot.teams, strict=True):
            if team:
                score = self._score(match, team) if match else ""
                entrants.append(Entrant(self._event.names[team], team, score, bool(match and match.goes_on == team)))
            elif team == NOBODY:
                entrants.append(Entrant("Nobody"))
            elif isinstance(feed.source, MatchPlace):
                entrants.append(Entrant(f"{'Loser' if feed.is_loser else 'Winner'} of {self._numbers[feed.source]}"))
        table = match.table if match and not match.result else None
        return Box(column, middle, self._numbers[slot.place], entrants, table)

    def _score(self, match: Match, team: str) -> str:
        """In a match of several games, it is the games won."""
        games = [game for game in self._event.games_of(match) if game.was_played]
        if not games or (match.result and not match.was_played):
            return ""
        return figure(games_won(games)[team] if best_of(self._event, match) > 1 else match.score_of(team))

    def _past_the_byes(self, feed: Feed) -> Feed:
        while isinstance(feed.source, MatchPlace) and (slot := self._first_draw[feed.source]).is_bye:
            feed = slot.feeds[slot.teams[0] == NOBODY]
        return feed

    def _wires(self, boxes: Mapping[MatchPlace, Box]) -> Iterator[tuple[Box, Box]]:
        for place, box in boxes.items():
            for feed in map(self._past_the_byes, self._slots[place].feeds):
                if isinstance(feed.source, MatchPlace) and feed.source in boxes and not feed.is_loser:
                    yield boxes[feed.source], box
