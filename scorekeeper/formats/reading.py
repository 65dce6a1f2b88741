"""Reads a game from a record or a sheet, telling which from the content."""

import re

from .csv_header import find_header
from .csv_reader import read_sheet
from .record_reader import read_record
from .text import FormatError, Reading, decode


def read_game(data: bytes | str, *, for_scoring: bool = True) -> Reading:
    text = decode(data)
    if header := find_header(text):
        return read_sheet(text, header, for_scoring=for_scoring)
    try:
        return read_record(data, for_scoring=for_scoring)
    except FormatError:
        figures = re.search(r"(?m)^\"?\d+\"?([,;\t|][^,;\t|\n]{0,12}){4}", text)
        if not figures or re.search(r"(?im)^[ \t]*(bids|took)[ \t]*:", text):
            raise
    line = text.count("\n", 0, figures.start()) + 1
    message = 'this looks like a sheet, but no row above it has headings like "Ann bid" and "Ann tricks".'
    raise FormatError(f"Row {line}: {message}", line)
