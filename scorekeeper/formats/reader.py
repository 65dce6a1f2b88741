"""Reads a game from a record or a sheet, telling which from the content."""

import re

from .decoding import decode
from .errors import FormatError, SheetError
from .reading import Reading
from .record.reader import read_record
from .sheet.header import find_header
from .sheet.reader import read_sheet


def read_game(data: bytes | str, *, for_scoring: bool = True) -> Reading:
    text, as_record = decode(data), None
    try:
        as_record = read_record(text, for_scoring=for_scoring)
    except FormatError as error:
        refusal = error
    # A sheet's rows can pass for a record's title lines, but only with warnings.
    if (as_record is None or as_record.warnings) and (header := find_header(text)):
        return read_sheet(text, header, for_scoring=for_scoring)
    if as_record is None:
        raise _missing_header(text) or refusal
    return as_record


def _missing_header(text: str) -> FormatError | None:
    figures = re.search(r"(?m)^\"?\d+\"?([,;\t|][^,;\t|\n]{0,12}){4}", text)
    if not figures or re.search(r"(?im)^[ \t]*(bids|took)[ \t]*:", text):
        return None
    line = text.count("\n", 0, figures.start()) + 1
    message = 'This looks like a sheet, but no row above it has headings like "Ann bid" and "Ann tricks".'
    return SheetError.at(line, line, message)
