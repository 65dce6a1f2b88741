"""The Import page's preview: what each file was read as, and what storing it would do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from flask import render_template

from scorekeeper.engine.scoring.scoresheet import Scoresheet, score_game
from scorekeeper.engine.words import Word, count
from scorekeeper.formats.audit import Audit
from scorekeeper.formats.errors import FormatError
from scorekeeper.formats.reader import holds_an_event, read_record_or_sheet, read_worksheets
from scorekeeper.formats.reading import Reading
from scorekeeper.formats.record.writer import write_record
from scorekeeper.formats.sheet.columns import Choices
from scorekeeper.formats.sheet.reader import Sheet
from scorekeeper.formats.text import LARGEST_EVENT, LARGEST_FILE, decode
from scorekeeper.formats.tournament.reader import EventReading, read_event
from scorekeeper.formats.tournament.writer import write_event
from scorekeeper.formats.workbook import is_workbook, unpacked_size
from scorekeeper.store import Store
from scorekeeper.sync.arrival import ArrivalView
from scorekeeper.sync.files import arrival_of
from scorekeeper.tournaments.reports.rounds import now_playing
from scorekeeper.web.guards import LARGEST_UPLOAD

from .sheet_choices import SheetView, sheet_view, without_hands

MOST_FILES = 100
_MOST_WARNINGS = 10
_MOST_COLUMNS = 1200
"""On one page. Each has a dozen buttons, and it is the server that draws them."""
_TOO_MUCH = "That is too much at once. Import this file afterward."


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
    sheet: Scoresheet
    """Without its hands."""
    hands: int
    warnings: tuple[str, ...]
    audit: Audit | None
    record: str
    arrival: ArrivalView


@dataclass(frozen=True)
class EventPreview:
    title: str
    teams: str
    results: int
    now_playing: str
    warnings: Sequence[str]
    record: str
    arrival: ArrivalView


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


def previews_of_files(store: Store, files: Sequence[tuple[str, bytes | str]], word: Word) -> list[FilePreview]:
    """Each file comes with its name. `word` is the group's for a trick."""
    previews: list[FilePreview] = []
    size = 0
    for name, content in files:
        if size > LARGEST_UPLOAD or len(previews) >= MOST_FILES:
            previews.append(_refused(name, _TOO_MUCH))
            continue
        previews += _previews_of_file(store, name, content, word)
        size += unpacked_size(content) if isinstance(content, bytes) else len(content)
    return _within_one_page(previews)


def previews_of_sources(store: Store, sources: Sequence[Source], word: Word) -> list[FilePreview]:
    return _within_one_page([_source_preview(store, source, word) for source in sources])


def _within_one_page(previews: Sequence[FilePreview]) -> list[FilePreview]:
    shown = []
    columns = 0
    for preview in previews:
        columns += len(preview.sheet.columns) if preview.sheet else 0
        is_over = preview.sheet and columns > _MOST_COLUMNS
        shown.append(_refused(preview.source.name, _TOO_MUCH) if is_over else preview)
    return shown


def _previews_of_file(store: Store, name: str, data: bytes | str, word: Word) -> list[FilePreview]:
    """One for a file, or one for each score sheet in a workbook."""
    try:
        if isinstance(data, str) or not is_workbook(data):
            text = decode(data, LARGEST_EVENT if holds_an_event(data) else LARGEST_FILE)
            return [_source_preview(store, Source(name, text), word)]
        sheets, unread = read_worksheets(data)
    except FormatError as error:
        return [_refused(name, error.with_place)]
    previews = []
    for title, sheet in sheets.items():
        source = Source(f"{name}, {title}" if len(sheets) > 1 else name, sheet.text)
        previews.append(_sheet_preview(store, source, sheet, word))
    return previews + ([_refused(name, " ".join(unread))] if unread else [])


def _refused(name: str, problem: str) -> FilePreview:
    return FilePreview(Source(name, problem=problem), problem)


def _source_preview(store: Store, source: Source, word: Word) -> FilePreview:
    if source.problem:
        return FilePreview(source, source.problem)
    try:
        if holds_an_event(source.text):
            return FilePreview(source, event=_event_preview(store, read_event(source.text)))
        found = read_record_or_sheet(decode(source.text), source.choices)
    except FormatError as error:
        return FilePreview(source, error.with_place)
    if isinstance(found, Sheet):
        return _sheet_preview(store, source, found, word)
    return FilePreview(source, game=_game_preview(store, found))


def _sheet_preview(store: Store, source: Source, sheet: Sheet, word: Word) -> FilePreview:
    view = None if sheet.is_export else sheet_view(sheet, source.choices, word)
    if isinstance(sheet.result, FormatError):
        return FilePreview(source, sheet.result.with_place, sheet=view)
    return FilePreview(source, game=_game_preview(store, sheet.result), sheet=view)


def _game_preview(store: Store, reading: Reading) -> GamePreview:
    game = reading.game_to_store
    sheet = score_game(game)
    warnings = (reading.warnings + sheet.warnings)[:_MOST_WARNINGS]
    arrival = arrival_of(store, game).view()
    return GamePreview(without_hands(sheet), len(sheet.rows), warnings, reading.audit, write_record(game), arrival)


def _event_preview(store: Store, reading: EventReading) -> EventPreview:
    event = reading.event
    results = sum(bool(match.result) and not match.is_bye for match in event.in_order)
    record = write_event(event, reading.games, reading.identity)
    arrival = arrival_of(store, reading).view()
    teams = count(len(event.teams), event.entrant)
    return EventPreview(event.title, teams, results, now_playing(event), reading.warnings, record, arrival)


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
