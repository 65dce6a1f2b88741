"""Finds a sheet's header row and works out what each column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from scorekeeper.engine.typed import name_key, tidy
from scorekeeper.formats.errors import FormatError
from scorekeeper.formats.record.lines import parse_line

from .cells import SEPARATORS, CsvRow, split_rows

_ROWS_SEARCHED = 150
_LONGEST_HEADING = 200
_OF_SOMEONE = {
    "bid": ("bid", "bids"),
    "tricks": ("tricks taken", "tricks won", "books made", "tricks", "took", "books", "made", "won", "taken"),
    "total": ("running total", "running score", "total score", "total"),
    "score": ("score",),
    "worked out": ("points", "bags"),
}
_OF_THE_HAND = {
    "hand": ("hand", "hand #", "hand no", "hand no.", "hand number", "round", "round #", "#", "no", "no."),
    "dealer": ("dealer",),
    "note": ("note", "notes", "comment", "comments"),
    "details": ("details",),
}
_KINDS = {word: kind for kind, words in _OF_SOMEONE.items() for word in words}
_WORD = f"(?P<word>(?a:{'|'.join(_KINDS)}))"
_HEADINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>){_WORD}:?",
        rf"(?P<name>.+?)(?: - |: | \(|[ _]){_WORD}\)?:?",
        rf"{_WORD} \((?P<name>.+)\)",
        rf"{_WORD}(?: - |: |[ _])(?P<name>.+)",
    )
]


@dataclass(frozen=True)
class Column:
    index: int
    heading: str
    kind: str
    """A key of the tables above, or "unknown"."""
    name: str = ""


@dataclass(frozen=True)
class Header:
    separator: str
    rows: tuple[CsvRow, ...]
    """One row, or a row of names above a row of "Bid" and "Tricks"."""
    columns: tuple[Column, ...]

    def of_kind(self, kind: str) -> list[Column]:
        return [column for column in self.columns if column.kind == kind]


def find_header(text: str) -> Header | None:
    for separator in filter(text.__contains__, SEPARATORS):
        try:
            rows = list(islice(split_rows(text, separator), _ROWS_SEARCHED))
        except FormatError:
            continue
        for above, row in zip([None, *rows], rows, strict=False):
            first = next(cell for cell in row.cells if cell)
            if len(row.cells) < 3 or first.startswith("# ") or (":" in first and _is_record_line(row, first)):
                continue
            columns = [_column(index, cell) for index, cell in enumerate(row.cells[:100]) if cell]
            kinds = [column.kind for column in columns]
            if "bid" in kinds and kinds.count("bid") + kinds.count("tricks") >= 3:
                if above and any(column.kind == "bid" and not column.name for column in columns):
                    return Header(separator, (above, row), _with_names(columns, above))
                return Header(separator, (row,), tuple(columns))
    return None


def _is_record_line(row: CsvRow, first: str) -> bool:
    line = parse_line(row.line, first)
    return line is not None and line.keyword not in ("bids", "took")


def _column(index: int, cell: str) -> Column:
    heading = tidy(cell[:_LONGEST_HEADING])
    for kind, words in _OF_THE_HAND.items():
        if name_key(heading) in words:
            return Column(index, heading, kind)
    for pattern in _HEADINGS:
        if found := pattern.fullmatch(heading):
            return Column(index, heading, _KINDS[found["word"].lower()], found["name"])
    return Column(index, heading, "unknown")


def _with_names(columns: Sequence[Column], names: CsvRow) -> tuple[Column, ...]:
    """A merged cell is saved in its first column only, so a name runs on until the next."""
    named = []
    for column in columns:
        name = column.name
        if column.kind in _OF_SOMEONE and not name:
            name = next((tidy(names.cell(left)) for left in range(column.index, -1, -1) if names.cell(left)), "")
        named.append(Column(column.index, tidy(f"{name} {column.heading}"), column.kind, name))
    below = {column.index for column in columns}
    tall = [_column(index, cell) for index, cell in enumerate(names.cells[:100]) if cell and index not in below]
    return (*named, *tall)
