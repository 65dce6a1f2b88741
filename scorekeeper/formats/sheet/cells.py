"""Cells of a spreadsheet: splitting a file into them, reading their figures, and keeping text from being a formula."""

import csv
import hashlib
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from scorekeeper.engine.typed import name_key, plain_dashes, tidy
from scorekeeper.formats.errors import FormatError

SEPARATORS = ",;\t|"
MOST_ROWS = 10_000
MOST_COLUMNS = 100
UNSAVED = "=?"
"""Stands for a workbook's formula whose result was not saved."""
Cells = Sequence[str | int]

_NOT_ITS_CONTENT = re.compile(r"(?i)sep=|(teams|players) *:")
_FIGURE = re.compile(r"[+-]?[0-9]{1,12}")
_FORMULA = r"[=+\-@＝＋－＠]"
_NEEDS_GUARD = re.compile(rf"['\s]*+{_FORMULA}")
# A spreadsheet that splits on semicolons, bars or tabs sees no quoting, so a cell can start after any of them.
_AFTER_A_SPLIT = rf"""(?=(?:['"]|[^\S\t\n])*+{_FORMULA})"""
_SPLITS, _GUARDED_SPLITS = (re.compile(rf"([;|\t\n]){guard}{_AFTER_A_SPLIT}") for guard in ("", "'"))


@dataclass(frozen=True)
class CsvRow:
    number: int
    """As a spreadsheet numbers it. A cell with line breaks makes this differ from `line`."""
    line: int
    cells: tuple[str, ...]
    lines: tuple[int, ...] = ()
    """That of each cell, in a row that was put together from several."""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def line_of(self, column: int) -> int:
        return self.lines[column] if self.lines else self.line


def _guarded(text: str) -> str:
    text = _SPLITS.sub(r"\1'", text)
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def _unguarded(text: str) -> str:
    if "'" not in text:
        return text
    return _GUARDED_SPLITS.sub(r"\1", text[1:] if text.startswith("'") and _NEEDS_GUARD.match(text) else text)


def csv_bytes(rows: Iterable[Cells]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    # Without the byte order mark, Excel garbles every name that is not ASCII.
    return text.getvalue().encode("utf-8-sig")


def split_rows(text: str, separator: str) -> Iterator[CsvRow]:
    """Every row that has anything in it."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for number, raw in enumerate(reader, 1):
            cells = [_unguarded(cell.strip()).strip() for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield CsvRow(number, line, tuple(cells))
            line = reader.line_num + 1
    except csv.Error:
        raise FormatError(
            "A cell here is far too long. Look for a quotation mark that is never closed.", line
        ) from None


def whole(cell: str) -> str:
    """The cell without empty decimals: a spreadsheet may save 4 as "4.0"."""
    return cell if cell.isdigit() else re.sub(r"(?<=\d)[.,]00?$", "", plain_dashes(tidy(cell)))


def figure_in(cell: str) -> int | None:
    """Points as a spreadsheet may show them: "1,020", or "(80)" for a loss."""
    if cell and not _FIGURE.fullmatch(cell):
        cell = re.sub(r"(?<=\d),(?=\d{3})", "", whole(cell))
        cell = re.sub(r"^\((\d+)\)$", r"-\1", cell)
    return int(cell) if _FIGURE.fullmatch(cell) else None


def hand_number_in(cell: str) -> int | None:
    found = re.fullmatch(r"(?i)(?:hand|round|deal|rd|[hr])?\.? ?#? ?([0-9]{1,9})(?:st|nd|rd|th)?[.:)]?", whole(cell))
    return int(found[1]) if found else None


def digest(rows: Iterable[CsvRow]) -> str:
    """A short id for these cells, whichever separator, letter case and encoding they were saved with.

    It leaves out who the partners are, since a row that says so is how a sheet is put right.
    """
    text = "\0".join(",".join(row.cells) for row in rows if not _NOT_ITS_CONTENT.match(row.cells[0]))
    text = re.sub(r"(?<=\d)\.00?\b", "", plain_dashes(text))
    text = re.sub(r" ?[,;|] ?", ",", name_key(text))
    # A code page can be misread, so accented letters all count as the same.
    return hashlib.sha256(text.encode("ascii", "replace")).hexdigest()[:16]
