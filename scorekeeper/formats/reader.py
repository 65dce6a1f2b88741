"""Reads a game from a record, a sheet or a workbook, telling which from the content."""

import re
from dataclasses import replace

from scorekeeper.engine.scoring.game import MOST_HANDS
from scorekeeper.engine.words import listing, quoted
from scorekeeper.invocation import command_line

from .errors import FormatError, SheetError
from .reading import Reading
from .record.reader import read_record
from .sheet.columns import Choices, find_header
from .sheet.reader import Sheet, read_sheet
from .signups.reader import read_signups
from .signups.teams import SignUps
from .text import LARGEST_EVENT, decode
from .tournament.lines import is_an_event
from .workbook import is_workbook, worksheets

MOST_HANDS_IN_A_WORKBOOK = 1000
_HEADINGS = 'headings like "Ann bid" and "Ann tricks"'


def holds_an_event(data: bytes | str) -> bool:
    try:
        return is_an_event(decode(data, LARGEST_EVENT))
    except FormatError:
        # The reader of games says what is wrong with it.
        return False


def read_game(data: bytes | str, *, for_scoring: bool = True) -> Reading:
    """The game in a file, read with no help from the user. Of a workbook it is the first, which holds any others."""
    if isinstance(data, bytes) and is_workbook(data):
        return _read_workbook(data, for_scoring)
    found = read_record_or_sheet(decode(data), {}, for_scoring=for_scoring)
    return found.reading() if isinstance(found, Sheet) else found


def read_record_or_sheet(text: str, choices: Choices, *, for_scoring: bool = True) -> Reading | Sheet:
    """A record's game, or what a sheet was taken for. A sheet keeps its error, as other choices may cure it."""
    if is_an_event(text):
        command = command_line("event", "FILE")
        raise FormatError(f"This is a tournament's record, not one game. Read it with: {command}")
    try:
        as_record = read_record(text, for_scoring=for_scoring)
    except FormatError as error:
        if header := find_header(text):
            return read_sheet(text, header, choices, for_scoring=for_scoring)
        raise _missing_header(text) or error from None
    # A sheet's rows can pass for a record's title lines, but only with warnings.
    if as_record.warnings and (header := find_header(text)):
        return read_sheet(text, header, choices, for_scoring=for_scoring)
    return as_record


def read_worksheets(data: bytes, *, for_scoring: bool = True) -> tuple[dict[str, Sheet], list[str]]:
    """The worksheets that are score sheets, by name, and a warning for each of the others that is not blank."""
    sheets = {}
    blank = {}
    warnings = []
    hands = 0
    titles = 0
    for name, cells in worksheets(data).items():
        text = decode(cells)
        if header := find_header(text):
            room = min(MOST_HANDS, MOST_HANDS_IN_A_WORKBOOK - hands)
            sheet = read_sheet(text, header, {}, for_scoring=for_scoring, most_hands=room)
            hands += min(len(sheet.layout.hands), MOST_HANDS)
            titles += len(sheet.layout.titles)
            if max(hands, titles) > MOST_HANDS_IN_A_WORKBOOK:
                what = f"{MOST_HANDS_IN_A_WORKBOOK:,} {'hands' if hands > titles else 'titles'}"
                raise SheetError(f"This workbook has over {what}. Move {quoted(name)} and the rest to another one.")
            if isinstance(sheet.result, Reading) and not sheet.result.game.hands:
                blank[name] = sheet
            else:
                sheets[name] = sheet
        elif text.strip():
            warnings.append(f"The worksheet {quoted(name)} has no {_HEADINGS}, and was not read.")
    if not sheets and not blank:
        raise SheetError(f"No worksheet has a row of {_HEADINGS}.")
    return sheets or dict(list(blank.items())[:1]), warnings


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
    sheets, unread = read_worksheets(data, for_scoring=for_scoring)
    games = []
    errors = []
    for name, sheet in sheets.items():
        if isinstance(sheet.result, Reading):
            games.append(replace(sheet.result, worksheet=name))
        else:
            errors.append(SheetError(f"Worksheet {quoted(name)}. {sheet.result}", sheet.result.line))
            unread.append(f"The worksheet {quoted(name)} was not read. {sheet.result}")
    if not games:
        raise errors[0]
    first, *others = games
    first = first.with_warnings(*unread)
    if not others:
        return first
    more = listing([quoted(other.worksheet) for other in others])
    only = f"This is only the worksheet {quoted(first.worksheet)}. Importing the workbook also takes {more}."
    return replace(first.with_warnings(only), worksheets=(first, *others))
