"""Lays out a bracket, for screen and paper alike, in sections that each fit a TV or a page."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from scorekeeper.engine.words import figure
from scorekeeper.tournaments.bracket import DECIDER, BracketSlot, Feed, bracket_of
from scorekeeper.tournaments.event import NOBODY, BracketSide, Event, Field, MatchPlace, Team
from scorekeeper.tournaments.reports.forecast import forecasts
from scorekeeper.tournaments.reports.rounds import is_final, ordinal, round_name
from scorekeeper.tournaments.stages import StageKind

_BOX_WIDTH = 226
_BOX_HEIGHT = 52
_ACROSS = 262
_DOWN = 64
_TOP = 26
_LEFT = 24
_TYPE_SIZE = 16
_TYPE_SIZE_ON_TWO_LINES = 12
_LETTERS_AT_FULL_SIZE = 16
_MOST_LETTERS_ON_A_LINE = 23


@dataclass(frozen=True)
class SectionSize:
    """How much one section may hold."""

    rows: int = 8
    columns: int = 4
    least_height: int = 0


ON_A_PAGE = SectionSize()
ON_A_TV = SectionSize(rows=4, columns=3)
FILLING_A_PAGE = SectionSize(least_height=700)


@dataclass(frozen=True)
class Entrant:
    text: str
    team: str | None = None
    """None while the text only says where the team will come from."""
    score: str = ""
    goes_on: bool = False

    @property
    def lines(self) -> list[str]:
        """Returns the whole name. A long one is on two lines, broken at the space nearest to its middle."""
        if len(self.text) <= _MOST_LETTERS_ON_A_LINE:
            return [self.text]
        middle = len(self.text) // 2
        spaces = [place for place, letter in enumerate(self.text) if letter == " "]
        cut = min(spaces, key=lambda place: abs(place - middle), default=middle)
        if max(cut, len(self.text) - cut - 1) > _MOST_LETTERS_ON_A_LINE:
            cut = middle
        return [self.text[:cut].strip(), self.text[cut:].strip()]

    @property
    def size(self) -> float:
        """A long name is set smaller, to keep clear of its score."""
        largest = _TYPE_SIZE if len(self.lines) == 1 else _TYPE_SIZE_ON_TWO_LINES
        fitting = _TYPE_SIZE * _LETTERS_AT_FULL_SIZE / max(map(len, self.lines))
        return round(min(largest, fitting), 1)


@dataclass(frozen=True)
class Box:
    x: int
    y: int
    number: int
    entrants: list[Entrant]
    table: int | None
    """While it is in play."""


@dataclass(frozen=True)
class Section:
    title: str
    width: int
    height: int
    headings: list[tuple[int, str]]
    boxes: list[Box]
    lines: str
    """As an SVG path."""
    is_in_play: bool
    has_the_final: bool
    box_width: int = _BOX_WIDTH


def bracket_sections(event: Event, stage: int, space: SectionSize = ON_A_PAGE) -> list[Section]:
    if stage >= len(event.fields):
        event = _with_places_for_teams(event, stage)
        stage = 0
    slots = bracket_of(event, stage)
    drawing = _Drawing(event, stage, slots)
    parts = list(_split(slots, event.stages[stage].kind, space))
    sections = (
        drawing.section(title, columns, space.least_height if len(parts) == 1 else 0) for title, columns in parts
    )
    return [section for section in sections if section]


def _with_places_for_teams(event: Event, stage: int) -> Event:
    """Until the stage is drawn, its bracket shows where each place in the standings will lead."""
    places = [ordinal(place + 1) for place in range(forecasts(event)[stage].teams)]
    teams = tuple(Team(place, f"{place} {'place' if stage else 'seed'}") for place in places)
    return Event(stages=(replace(event.stages[stage], top=None),), teams=teams, fields=(Field(tuple(places)),))


def _split(
    slots: Mapping[MatchPlace, BracketSlot], kind: StageKind, space: SectionSize
) -> Iterator[tuple[str, list[list[MatchPlace]]]]:
    rounds = {side: _rounds(slots, side) for side in BracketSide}
    if len(rounds[BracketSide.MAIN]) + len(rounds[BracketSide.FINAL]) <= space.columns:
        rounds[BracketSide.MAIN] += rounds.pop(BracketSide.FINAL)
    for side, columns in rounds.items():
        name = {BracketSide.MAIN: "Winners' side", BracketSide.LOSERS: "Losers' side", BracketSide.FINAL: "The final"}[
            side
        ]
        name = name if kind == StageKind.DOUBLE else "The bracket"
        for first in range(0, len(columns), space.columns):
            band = columns[first : first + space.columns]
            parts = max(1, len(band[0]) // space.rows)
            for part in range(parts):
                title = (
                    name + (", later rounds" if first else "") + (f", part {part + 1} of {parts}" if parts > 1 else "")
                )
                yield title, [each[part * len(each) // parts : (part + 1) * len(each) // parts] for each in band]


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

    def section(self, title: str, rounds: Sequence[Sequence[MatchPlace]], least_height: int) -> Section | None:
        """A bye has no box: its team appears where it first plays."""
        columns = [column for column in rounds if any(place in self._numbers for place in column)]
        if not columns:
            return None
        height = max(least_height, _DOWN * len(columns[0]))
        corners = {
            place: (_LEFT + _ACROSS * across, _TOP + (height * (2 * down + 1) // len(column) - _BOX_HEIGHT) // 2)
            for across, column in enumerate(columns)
            for down, place in enumerate(column)
            if place in self._numbers
        }
        boxes = [self._box(self._slots[place], *corner) for place, corner in corners.items()]
        headings = [(_LEFT + _ACROSS * across, self._heading(column[0])) for across, column in enumerate(columns)]
        width = _LEFT + _ACROSS * (len(columns) - 1) + _BOX_WIDTH + 2
        lines = "".join(self._lines(corners))
        is_in_play = any(box.table for box in boxes)
        has_the_final = is_final(self._event, self._stage, columns[-1][0])
        return Section(title, width, _TOP + height, headings, boxes, lines, is_in_play, has_the_final)

    def _heading(self, place: MatchPlace) -> str:
        is_in_doubt = place == DECIDER and self._slots[place].match is None
        return "Again, if needed" if is_in_doubt else round_name(self._event, self._stage, place)

    def _box(self, slot: BracketSlot, x: int, y: int) -> Box:
        match = slot.match
        entrants = []
        for feed, team in zip(map(self._past_the_byes, slot.feeds), slot.teams, strict=True):
            if team:
                score = figure(match.score_of(team)) if match and match.was_played else ""
                entrants.append(Entrant(self._event.names[team], team, score, bool(match and match.goes_on == team)))
            elif team == NOBODY:
                entrants.append(Entrant("Nobody"))
            elif isinstance(feed.source, MatchPlace):
                entrants.append(Entrant(f"{'Loser' if feed.is_loser else 'Winner'} of {self._numbers[feed.source]}"))
        return Box(x, y, self._numbers[slot.place], entrants, match.table if match and not match.result else None)

    def _past_the_byes(self, feed: Feed) -> Feed:
        while isinstance(feed.source, MatchPlace) and (slot := self._first_draw[feed.source]).is_bye:
            feed = slot.feeds[slot.teams[0] == NOBODY]
        return feed

    def _lines(self, corners: Mapping[MatchPlace, tuple[int, int]]) -> Iterator[str]:
        for place, (x, y) in corners.items():
            for feed in map(self._past_the_byes, self._slots[place].feeds):
                if isinstance(feed.source, MatchPlace) and feed.source in corners and not feed.is_loser:
                    left, top = corners[feed.source]
                    turn = x - _ACROSS + _BOX_WIDTH + 10
                    yield f"M{left + _BOX_WIDTH} {top + _BOX_HEIGHT // 2}H{turn}V{y + _BOX_HEIGHT // 2}H{x}"
