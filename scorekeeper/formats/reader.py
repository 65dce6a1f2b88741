"""Reads a game from a record, a sheet or a workbook, telling which from the content."""

import re
from dataclasses import replace

from scorekeeper.engine.words import listing, quoted
from scorekeeper.invocation import command_line

from .decoding import LARGEST_EVENT, decode
from .errors import FormatError, SheetError
from .reading import Reading
from .record.reader import read_record
from .sheet.layout.header import find_header
from .sheet.reader import read_sheet
from .signups.reader import read_signups
from .signups.teams import SignUps
from .tournament.lines import is_an_event
from .workbook import is_workbook, worksheets

_HEADINGS = 'headings like "Ann bid" and "Ann tricks"'


def holds_an_event(data: bytes | str) -> bool:
    try:
        return is_an_event(decode(data, LARGEST_EVENT))
    except FormatError:
        # The reader of games says what is wrong with it.
        return False


def read_game(data: bytes | str, *, for_scoring: bool = True) -> Reading:
    if isinstance(data, bytes) and is_workbook(data):
        return _read_workbook(data, for_scoring)
    text, as_record = decode(data), None
    if is_an_event(text):
        command = command_line("event", "FILE")
        raise FormatError(f"This is a tournament's record, not one game. Read it with: {command}")
    try:
        as_record = read_record(text, for_scoring=for_scoring)
    except FormatError as error:
        refusal = error
    # A sheet's rows can pass for a record's title lines, but only with warnings.
    if (as_record is None or as_record.warnings) and (found := find_header(text)):
        return read_sheet(text, *found, for_scoring=for_scoring)
    if as_record is None:
        raise _missing_header(text) or refusal
    return as_record


def read_signup_file(data: bytes) -> SignUps:
    """The teams in a text file, or in the worksheet that names the most players."""
    if not is_workbook(data):
        return read_signups(data)
    lists = {}
    errors = []
    for name, text in worksheets(data).items():
        try:
            lists[name] = read_signups(text)
        except FormatError as error:
            if text.strip():
                errors.append(SheetError(f"Worksheet {quoted(name)}. {error}", error.line))
    if not lists:
        raise errors[0] if errors else SheetError("This workbook is empty.")
    best = max(lists, key=lambda name: len(lists[name].singles) + sum(len(team.players) for team in lists[name].teams))
    unread = [f"The worksheet {quoted(name)} was not used." for name in lists if name != best]
    return replace(lists[best], warnings=(*lists[best].warnings, *unread, *map(str, errors)))


def _missing_header(text: str) -> FormatError | None:
    figures = re.search(r"(?m)^\"?\d+\"?([,;\t|][^,;\t|\n]{0,40}){2}", text)
    if not figures or re.search(r"(?im)^[ \t]*(bids|took|points)[ \t]*:", text):
        return None
    line = text.count("\n", 0, figures.start()) + 1
    return SheetError.at(line, line, f"This looks like a sheet, but no row above it has {_HEADINGS}.")


def _read_workbook(data: bytes, for_scoring: bool) -> Reading:
    """The first game, which holds any others. Worksheets that are still blank are passed over."""
    readings, errors, unread = [], [], []
    for name, cells in worksheets(data).items():
        try:
            text = decode(cells)
            if found := find_header(text):
                readings.append(replace(read_sheet(text, *found, for_scoring=for_scoring), worksheet=name))
            elif text.strip():
                unread.append(f"The worksheet {quoted(name)} has no {_HEADINGS}, and was not read.")
        except FormatError as error:
            errors.append(SheetError(f"Worksheet {quoted(name)}. {error}", error.line))
            unread.append(f"The worksheet {quoted(name)} was not read. {error}")
    games = [reading for reading in readings if reading.game.hands] or ([] if errors else readings[:1])
    if not games:
        raise errors[0] if errors else SheetError(f"No worksheet has a row of {_HEADINGS}.")
    first, *others = games
    first = first.with_warnings(*unread)
    if not others:
        return first
    more = listing([quoted(other.worksheet) for other in others])
    only = f"This is only the worksheet {quoted(first.worksheet)}. Importing the workbook also takes {more}."
    return replace(first.with_warnings(only), worksheets=(first, *others))
