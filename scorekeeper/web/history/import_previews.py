"""The Import page's preview: what each file was read as, and what storing it would do."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from flask import render_template

from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import Scoresheet, score_game
from scorekeeper.engine.words import count
from scorekeeper.formats.decoding import LARGEST_EVENT, LARGEST_FILE, decode
from scorekeeper.formats.errors import FormatError
from scorekeeper.formats.reader import holds_an_event, read_record_or_sheet, read_worksheets
from scorekeeper.formats.reading import Reading
from scorekeeper.formats.record.writer import write_record
from scorekeeper.formats.sheet.columns import Choices
from scorekeeper.formats.sheet.reader import Sheet
from scorekeeper.formats.tournament.reader import EventReading, read_event
from scorekeeper.formats.tournament.writer import write_event
from scorekeeper.formats.workbook import is_workbook
from scorekeeper.store.other_copies import OtherCopy
from scorekeeper.store.tournaments.records import Novelty, Recognised
from scorekeeper.web.services import store

from .sheet_choices import SheetView, sheet_view

KEEP_THE_STORED = "stored"
"""The answer to "Which counts?" that changes nothing. The others are the id to replace, and nothing for both."""


@dataclass(frozen=True)
class Source:
    """A file or a worksheet. The page carries these in hidden fields, so the server keeps no draft."""

    name: str
    text: str = ""
    choices: Choices = field(default_factory=dict)
    problem: str = ""
    """Why it has no text."""


@dataclass(frozen=True)
class InHistory:
    """What History has of a game."""

    copy: str | None
    is_binned: bool
    other_copy: OtherCopy | None

    @property
    def would_be_stored(self) -> bool:
        return self.copy is None or self.is_binned


def _look_up(game: Game) -> InHistory:
    copy = store().games.find_copy(game)
    is_binned = copy is not None and store().games.status(copy).binned
    other_copy = store().other_copies.of_record(score_game(game)) if copy is None or is_binned else None
    return InHistory(copy, is_binned, other_copy)


@dataclass(frozen=True)
class GamePreview:
    reading: Reading
    sheet: Scoresheet
    record: str
    stored: InHistory


@dataclass(frozen=True)
class EventPreview:
    reading: EventReading
    record: str
    recognised: Recognised

    @property
    def would_be_stored(self) -> bool:
        return self.recognised.novelty != Novelty.KNOWN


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
    view = None if sheet.is_export else sheet_view(sheet, source.choices)
    if isinstance(sheet.result, FormatError):
        return FilePreview(source, sheet.result.with_place, sheet=view)
    return FilePreview(source, game=_game_preview(sheet.result), sheet=view)


def _game_preview(reading: Reading) -> GamePreview:
    game = reading.game_to_store
    return GamePreview(reading, score_game(game), write_record(game), _look_up(game))


def _event_preview(reading: EventReading) -> EventPreview:
    record = write_event(reading.event, reading.games)
    return EventPreview(reading, record, store().event_records.recognise(reading.event))


def _store_button(previews: Sequence[FilePreview]) -> str:
    """Its label. Empty if there is nothing to store."""
    games = [each.game.stored for each in previews if each.game]
    if any(game.other_copy for game in games):
        return "Do as chosen"
    parts = []
    if new_games := sum(game.would_be_stored for game in games):
        parts.append(count(new_games, "game"))
    if new_events := sum(each.event.would_be_stored for each in previews if each.event):
        parts.append(count(new_events, "tournament"))
    return f"Store {' and '.join(parts)}" if parts else ""


def show(previews: Sequence[FilePreview], tapped: int | None = None) -> str:
    """`tapped` is the place of the sheet whose button was just tapped."""
    return render_template("history/import.html", previews=previews, tapped=tapped, button=_store_button(previews))
