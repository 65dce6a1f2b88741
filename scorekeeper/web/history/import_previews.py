"""What storing some records or sheets would do."""

from dataclasses import dataclass

from flask import render_template

from scorekeeper.engine.scoring.scoresheet import Scoresheet, score_game
from scorekeeper.engine.words import count
from scorekeeper.formats.errors import FormatError
from scorekeeper.formats.reader import holds_an_event, read_game
from scorekeeper.formats.reading import Reading
from scorekeeper.formats.record.writer import write_record
from scorekeeper.formats.tournament.reader import EventReading, read_event
from scorekeeper.formats.tournament.writer import write_event
from scorekeeper.store.other_copies import OtherCopy
from scorekeeper.store.tournaments.records import Novelty, Recognised
from scorekeeper.web.services import store

KEEP_THE_STORED = "stored"
"""The answer to "Which counts?" that changes nothing. The others are the id to replace, and nothing for both."""


@dataclass(frozen=True)
class Way:
    """One way to read a game. A sheet that does not say who partners whom has several."""

    reading: Reading
    sheet: Scoresheet
    record: str
    copy: str | None
    is_binned: bool

    @property
    def sides(self) -> list[tuple[str, int]]:
        """By their players where these are known, since a team's own name is the same whoever is in it."""
        table = self.sheet.table
        names = (
            [f"{label} (a team)" for label in table.labels]
            if table.is_nobody(table.players[0])
            else map(table.names, table.teams)
        )
        return list(zip(names, self.sheet.totals, strict=True))

    @property
    def would_be_stored(self) -> bool:
        return self.copy is None or self.is_binned


@dataclass(frozen=True)
class EventPreview:
    reading: EventReading
    record: str
    recognised: Recognised

    @property
    def would_be_stored(self) -> bool:
        return self.recognised.novelty != Novelty.KNOWN


@dataclass(frozen=True)
class Preview:
    name: str
    error: str = ""
    doubt: str = ""
    ways: tuple[Way, ...] = ()
    other_copy: OtherCopy | None = None
    event: EventPreview | None = None

    @property
    def chosen(self) -> Way:
        """The partners that were chosen last time, so that the same file is not stored twice."""
        return next((way for way in self.ways if way.copy), self.ways[0])

    @property
    def stored(self) -> str | None:
        """The game that this file already is, with any of its pairings."""
        return next((way.copy for way in self.ways if not way.would_be_stored), None)


def previews_of(name: str, data: bytes | str) -> list[Preview]:
    try:
        if holds_an_event(data):
            return [Preview(name, event=_event_preview(read_event(data)))]
        games = read_game(data).each_game(name)
    except FormatError as error:
        return [Preview(name, error.with_place)]
    return [_preview(title, reading) for title, reading in games]


def _event_preview(reading: EventReading) -> EventPreview:
    record = write_event(reading.event, reading.games)
    return EventPreview(reading, record, store().event_records.recognise(reading.event))


def _preview(title: str, reading: Reading) -> Preview:
    ways = tuple(map(_way, reading.pairings or [reading]))
    is_new = len(ways) == 1 and ways[0].would_be_stored
    return Preview(title, "", reading.doubt, ways, store().other_copies.of_record(ways[0].sheet) if is_new else None)


def _way(reading: Reading) -> Way:
    game, games = reading.game_to_store, store().games
    copy = games.find_copy(game)
    return Way(reading, score_game(game), write_record(game), copy, copy is not None and games.status(copy).binned)


def show(previews: list[Preview]) -> str:
    games = [each for each in previews if each.ways]
    new = sum(each.chosen.would_be_stored for each in games)
    may_store = any(way.would_be_stored for each in games for way in each.ways)
    button = f"Store {count(new, 'game')}" if new else "Store with the partners chosen" if may_store else ""
    if events := sum(each.event.would_be_stored for each in previews if each.event):
        button = f"{button or 'Store'}{' and' if button else ''} {count(events, 'tournament')}"
    if any(each.other_copy for each in games):
        button = "Do as chosen"
    return render_template("history/import.html", previews=previews, button=button)
