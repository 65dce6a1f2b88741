"""Reads a score sheet: our own export, or one that somebody typed. Rows become record lines."""

import re
from collections.abc import Iterator, Sequence

from scorekeeper.engine.errors import GameError, ScorekeeperError
from scorekeeper.engine.rules.bids import parse_bid
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import MOST_HANDS, Game
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.engine.typed import name_key, parse_number, plain_dashes, tidy
from scorekeeper.engine.words import quoted
from scorekeeper.formats.audit import Audit, audit_totals, holds_hand_points
from scorekeeper.formats.errors import FormatError, SheetError, at_line
from scorekeeper.formats.reading import Reading
from scorekeeper.formats.record.heading import read_table
from scorekeeper.formats.record.lines import (
    HEADER_KEYWORDS,
    Line,
    check_format,
    is_near_miss,
    keyword_in,
    parse_line,
    unknown_line,
)
from scorekeeper.formats.record.reader import read_lines
from scorekeeper.formats.record.values import write_name, write_text

from .cells import CsvRow, split_rows
from .header import Column, Header
from .seating import columns_in_order, implied_lines, team_of

_ABOUT_THE_GAME = (*HEADER_KEYWORDS, "end")
_FOOTERS = ("total", "totals", "final", "final score", "sum")


def read_sheet(text: str, header: Header, *, for_scoring: bool = True) -> Reading:
    rows = list(split_rows(text, header.separator))
    try:
        return _read(rows, header, for_scoring)
    except FormatError as error:
        number = next((row.number for row in rows if row.line == error.line), error.line)
        raise SheetError.at(number, error.line, str(error)) from None


def _read(rows: Sequence[CsvRow], header: Header, for_scoring: bool) -> Reading:
    about, hands, warnings = _sort_rows(rows, header)
    with at_line(header.rows[-1].line):
        implied, guesses = implied_lines(header, about)
        table = read_table(about + implied)
        bids, tricks = (columns_in_order(header, kind, table) for kind in ("bid", "tricks"))
    warnings += guesses
    warnings += (f"The column {quoted(column.heading)} was not read." for column in header.of_kind("unknown"))

    lines = [line for line in about + implied if line.keyword != "end"]
    for number, row in enumerate(hands[: MOST_HANDS + 1], 1):
        with at_line(row.line):
            lines.append(Line(row.line, "hand", _hand_number(row, header, number)))
            lines += _figures(row, "bids", bids, table, may_be_partial=row is hands[-1])
            lines += _figures(row, "took", tricks, table, may_be_partial=False)
            lines += _extras(row, header)
    game = read_lines(lines + [line for line in about if line.keyword == "end"], for_scoring=for_scoring)
    audit = _audit(game, hands, header, warnings) if for_scoring else None
    return Reading(game, tuple(warnings), audit)


def _sort_rows(rows: Sequence[CsvRow], header: Header) -> tuple[list[Line], list[CsvRow], list[str]]:
    about: list[Line] = []
    hands: list[CsvRow] = []
    warnings: list[str] = []
    entered = [column for column in header.columns if column.kind in ("bid", "tricks", "details", "note")]
    for row in rows:
        cells = [cell for cell in row.cells if cell]
        repeats_header = any(row.cells == heading.cells for heading in header.rows)
        above = row.number < header.rows[0].number
        # Among the hands, a row that starts with a hash may be a spreadsheet's "#REF!".
        if not cells or repeats_header or ((above or len(cells) == 1) and re.match(r"sep=.?$|#\D", cells[0])):
            continue
        numbered = not above and any(row.cell(column.index).isdigit() for column in header.of_kind("hand"))
        if not numbered and (line := _line_about_game(row.line, cells)):
            about.append(line)
        elif above:
            if is_near_miss(cells[0]):
                raise FormatError(unknown_line(cells[0]), row.line)
            warnings.append(f"Row {row.number} is above the header, and was taken for a title.")
        elif name_key(cells[0]).rstrip(":") in _FOOTERS:
            warnings.append(f"Row {row.number} sums up the sheet, and was not read.")
        elif any(row.cell(column.index) for column in entered) or not re.fullmatch(
            r"(?i)(hand|round)?[ #]*\d+", cells[0]
        ):
            hands.append(row)
    return about, hands, warnings


def _line_about_game(number: int, cells: Sequence[str]) -> Line | None:
    """Accepts "Rules: classic" in one cell or spread over several."""
    keyword, _, rest = cells[0].partition(":")
    keyword = keyword_in(keyword)
    if keyword not in _ABOUT_THE_GAME or not (rest or cells[1:]):
        return None
    values = [value for value in (rest.strip(), *cells[1:]) if value]
    if keyword == "format":
        check_format(", ".join(values), number)
    return Line(number, keyword, (" = " if keyword == "rule" else ", ").join(values))


def _hand_number(row: CsvRow, header: Header, due: int) -> str:
    headed = {column.index for column in header.columns}
    numbering = [column.index for column in header.of_kind("hand")]
    if not numbering and 0 not in headed:
        numbering = [0]
    for index, cell in enumerate(row.cells):
        if cell and index not in headed and index not in numbering:
            raise GameError(f"{quoted(cell)} is in a column that has no heading.")
    cell = _whole(row.cell(numbering[0])) if numbering else ""
    found = re.fullmatch(r"(?i)(?:hand|round)? ?#? ?([0-9]{1,9})[.:]?", cell or str(due))
    if not found:
        raise GameError(unknown_line(cell) if ":" in cell else f"{quoted(cell)} is not a hand number.")
    return found[1]


def _whole(cell: str) -> str:
    """A spreadsheet may save 4 as "4.0"."""
    return re.sub(r"(?<=\d)[.,]00?$", "", plain_dashes(tidy(cell)))


def _figures(row: CsvRow, keyword: str, columns: Sequence[Column], table: Table, may_be_partial: bool) -> list[Line]:
    cells = [_whole(row.cell(column.index)) for column in columns]
    if not any(cells):
        return []
    for column, cell in zip(columns, cells, strict=True):
        if not cell and not may_be_partial:
            raise GameError(f"{quoted(column.heading)} is empty. Write a number, or a dash if a partner's covers it.")
        try:
            if cell not in ("", "?", "-"):
                parse_bid(cell, table.rules) if keyword == "bids" else parse_number(cell)
        except ScorekeeperError as error:
            raise GameError(f"In {quoted(column.heading)}: {error}") from None
    return [Line(row.line, keyword, " ".join(cell or "?" for cell in cells))]


def _extras(row: CsvRow, header: Header) -> Iterator[Line]:
    for column in header.columns:
        cell = row.cell(column.index)
        if cell and column.kind in ("dealer", "note"):
            yield Line(row.line, column.kind, (write_name if column.kind == "dealer" else write_text)(tidy(cell)))
        elif column.kind == "details":
            for content in filter(None, map(str.strip, cell.split("\n"))):
                line = parse_line(row.line, content)
                if line is None:
                    raise GameError(unknown_line(content))
                yield line


def _audit(game: Game, hands: Sequence[CsvRow], header: Header, warnings: list[str]) -> Audit | None:
    columns = header.of_kind("total") or header.of_kind("score")
    with at_line(header.rows[-1].line):
        teams = [team_of(column, game.table) for column in columns]
    if None in teams and len(teams) == len(game.table.teams):
        teams = list(range(len(teams)))
        warnings += (
            f"{quoted(columns[team].heading)} was read as for {label}." for team, label in enumerate(game.table.labels)
        )
    paper = {}
    for column, team in zip(columns, teams, strict=True):
        if team is None:
            warnings.append(f"The column {quoted(column.heading)} names no team, and was not checked.")
            continue
        for number, row in enumerate(hands[: len(game.hands)], 1):
            if cell := _whole(row.cell(column.index)):
                paper[number, team] = _paper_total(cell, column, row)
    sheet = score_game(game)
    if not paper or (not header.of_kind("total") and holds_hand_points(sheet, paper)):
        return None
    return audit_totals(sheet, paper)


def _paper_total(cell: str, column: Column, row: CsvRow) -> int:
    digits = re.sub(r"^\((\d+)\)$", r"-\1", re.sub(r"(?<=\d),(?=\d{3})", "", cell))
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", digits):
        raise FormatError(f"In {quoted(column.heading)}: {quoted(cell)} is not a whole number.", row.line)
    return int(digits)
