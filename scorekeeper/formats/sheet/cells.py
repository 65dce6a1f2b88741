"""Cells of a spreadsheet: splitting a file into them, and keeping text from becoming a formula."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.formats.errors import FormatError

SEPARATORS = ",;\t|"
_NEEDS_GUARD = re.compile(r"['\s]*[=+\-@＝＋－＠]")


@dataclass(frozen=True)
class CsvRow:
    number: int
    """As a spreadsheet numbers it. A cell with line breaks makes this differ from `line`."""
    line: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def guarded(text: str) -> str:
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _NEEDS_GUARD.match(text) else text


def split_rows(text: str, separator: str) -> Iterator[CsvRow]:
    """Every row that has anything in it."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for number, cells in enumerate(reader, 1):
            if any(cell.strip() for cell in cells):
                yield CsvRow(number, line, tuple(_unguarded(cell.strip()).strip() for cell in cells))
            line = reader.line_num + 1
    except csv.Error:
        raise FormatError(
            "A cell here is far too long. Look for a quotation mark that is never closed.", line
        ) from None
