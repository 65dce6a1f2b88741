"""The Import page's preview: what each file was read as, and what storing it would do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from flask import render_template

from scorekeeper.engine.scoring.scoresheet import Scoresheet, score_game
from scorekeeper.engine.words import count
from scorekeeper.formats.errors import FormatError
from scorekeeper.formats.reader import holds_an_event, read_record_or_sheet, read_worksheets
from scorekeeper.formats.reading import Reading
from scorekeeper.formats.record.writer import write_record
from scorekeeper.formats.sheet.columns import Choices
from scorekeeper.formats.sheet.reader import Sheet
from scorekeeper.formats.text import LARGEST_EVENT, LARGEST_FILE, decode
from scorekeeper.formats.tournament.reader import EventReading, read_event
from scorekeeper.formats.tournament.writer import write_event
from scorekeeper.formats.workbook import is_workbook
from scorekeeper.sync.arrival import Arrival
from scorekeeper.sync.files import arrival_of
from scorekeeper.web.services import store

from .group import group_word
from .sheet_choices import SheetView, sheet_view


@dataclass(frozen=True)
class Source:
    """A file or a worksheet. The page carries these in hidden fields, so the server keeps no draft."""

    name: str
    text: str = ""
    choices: Choices = field(default_factory=dict)
    problem: str = ""
    """Why it has no text."""


@dataclass(frozen=True)
class GamePreview:
    reading: Reading
    sheet: Scoresheet
    record: str
    arrival: Arrival


@dataclass(frozen=True)
class EventPreview:
    reading: EventReading
    record: str
    arrival: Arrival


@dataclass(frozen=True)
class FilePreview:
    source: Source
    error: str = ""
    game: GamePreview | None = None
    event: EventPreview | None = None
    sheet: SheetView | None = None
    """Present for a typed sheet, even one with an error, which another choice may cure."""

    @property
    def is_a_game(self) -> bool:
        return bool(self.game or self.sheet)

    @property
    def has_a_question(self) -> bool:
        return bool(self.sheet and self.sheet.points_or_totals)


def previews_of(name: str, data: bytes | str) -> list[FilePreview]:
    """One for a file, or one for each score sheet in a workbook."""
    try:
        if isinstance(data, str) or not is_workbook(data):
            return [read_source(Source(name, decode(data, LARGEST_EVENT if holds_an_event(data) else LARGEST_FILE)))]
        sheets, unread = read_worksheets(data)
    except FormatError as error:
        return [read_source(Source(name, problem=error.with_place))]
    previews = []
    for title, sheet in sheets.items():
        previews.append(_sheet_preview(Source(f"{name}, {title}" if len(sheets) > 1 else name, sheet.text), sheet))
    return previews + ([read_source(Source(name, problem=" ".join(unread)))] if unread else [])


def read_source(source: Source) -> FilePreview:
    if source.problem:
        return FilePreview(source, source.problem)
    try:
        if holds_an_event(source.text):
            return FilePreview(source, event=_event_preview(read_event(source.text)))
        found = read_record_or_sheet(decode(source.text), source.choices)
    except FormatError as error:
        return FilePreview(source, error.with_place)
    return _sheet_preview(source, found) if isinstance(found, Sheet) else FilePreview(source, game=_game_preview(found))


def _sheet_preview(source: Source, sheet: Sheet) -> FilePreview:
    view = None if sheet.is_export else sheet_view(sheet, source.choices, group_word())
    if isinstance(sheet.result, FormatError):
        return FilePreview(source, sheet.result.with_place, sheet=view)
    return FilePreview(source, game=_game_preview(sheet.result), sheet=view)


def _game_preview(reading: Reading) -> GamePreview:
    game = reading.game_to_store
    return GamePreview(reading, score_game(game), write_record(game), arrival_of(store(), game))


def _event_preview(reading: EventReading) -> EventPreview:
    record = write_event(reading.event, reading.games, reading.identity)
    return EventPreview(reading, record, arrival_of(store(), reading))


def _store_button(previews: Sequence[FilePreview]) -> str:
    """Its label. Empty if there is nothing to store."""
    arrivals = [found.arrival for each in previews if (found := each.game or each.event) and found.arrival.has_news]
    if any(arrival.stored_id for arrival in arrivals):
        return "Save my choice" if len(arrivals) == 1 else "Save these choices"
    parts = [count(number, noun) for noun, number in sorted(Counter(arrival.noun for arrival in arrivals).items())]
    return f"Store {' and '.join(parts)}" if parts else ""


def show(previews: Sequence[FilePreview], tapped: int | None = None, error: str = "") -> str:
    """`tapped` is the place of the sheet whose button was just tapped."""
    button = _store_button(previews)
    return render_template("history/import.html", previews=previews, tapped=tapped, button=button, error=error)
