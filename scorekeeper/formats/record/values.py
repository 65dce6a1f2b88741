"""Reads and writes the values on a record's lines: names, bids, trick counts and dates."""

import datetime
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.bids import WITH_PARTNER, Bids, parse_bid
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Took
from scorekeeper.engine.typed import parse_number, plain_dashes, tidy
from scorekeeper.engine.words import count, listing, quoted
from scorekeeper.formats.text import is_our_own

_QUOTED = r'"((?:[^"]|"")*+)"|“([^”]{0,500}+)”'  # Phones curl the quotation marks.
_FIELD = re.compile(rf'\s*+(?:(?:{_QUOTED})\s*+|(?!")([^,;]*+))([,;]|$)')
_QUOTED_OR_COMMENT = re.compile(rf"{_QUOTED}|(?P<comment>\s#(?:\s(?!\d{{1,4}}\b(?![-.]\d))|$))")
_QUOTED_CELL_FIRST = re.compile(rf"({_QUOTED})([,;\t].*)?")
_FREE_TEXT = re.compile(r"(?i)\W*(?:title|note|adjust)\b")
_LONGEST_DATE = 60
_TIME = re.compile(r"(?i)(?:^|,? (?:at )?|T)\d{1,2}(?::\d\d(?::[\d.]+)?| ?[ap]\.?m\b).*")
_NO_PART_OF_A_DATE = re.compile(
    r"(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th)\b|\bof\b|(?<=sep)t\b"
)
"""The weekday, the end of "18th of", and the letter by which "Sept" is longer than other short months."""
_T = TypeVar("_T")


def split_fields(text: str, most: int | None = None) -> list[str]:
    """Fields between commas or semicolons, quoted as in CSV. Field number `most` takes all the rest."""
    fields: list[str] = []
    position = 0
    end = len(text.rstrip())
    while True:
        if len(fields) + 1 == most:
            return [*fields, read_text(text[position:])]
        found = _FIELD.match(text, position)
        if not found:
            raise GameError(f"The quotation marks in {quoted(text.strip())} do not pair up.")
        fields.append(_unquoted(found) if found[3] is None else tidy(found[3]))
        if not found[4] or found.end() >= end:
            return fields
        position = found.end()


def read_text(text: str) -> str:
    """A single value, which may hold commas without being quoted."""
    found = re.fullmatch(_QUOTED, text.strip())
    return _unquoted(found) if found else tidy(text)


def _unquoted(found: re.Match[str]) -> str:
    return found[2] if found[1] is None else found[1].replace('""', '"')


def write_name(name: str) -> str:
    return _in_quotes(name) if not name or re.search(r'[,;"“:()]', name) else write_text(name)


def write_text(text: str) -> str:
    return text if read_text(text) == text else _in_quotes(text)


def _in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def without_comment(line: str) -> str:
    """The line up to a " # " that is not in quotation marks. "Table # 3" and "#Winning" are no comments."""
    for found in _QUOTED_OR_COMMENT.finditer(line):
        if found["comment"]:
            return line[: found.start()].rstrip()
    return line


def _out_of_cells(line: str) -> str:
    line = line.strip(",;\t ")
    found = _QUOTED_CELL_FIRST.fullmatch(line)
    return read_text(found[1]) + (found[4] or "") if found else line


def as_typed(record: str) -> str:
    """A record without comments, or the quotation marks and empty cells that a spreadsheet saves around its lines."""
    is_exported = is_our_own(record)
    is_from_a_spreadsheet = re.search(r'(?m)^(?:"|Format: \d+[,;\t])', record)
    if is_exported and not is_from_a_spreadsheet:
        return record
    lines = []
    for saved in record.split("\n"):
        line = _out_of_cells(saved)
        if "#" in line and not is_exported and not _FREE_TEXT.match(line):
            line = without_comment(line)
        lines.append(line)
    return "\n".join(lines)


def split_words(text: str) -> list[str]:
    joined = re.sub(r"(?i)\bblind (?=\w)", "blind_", plain_dashes(tidy(text)))
    if re.search(r"(^|[,;]) ?[,;]", joined):
        raise GameError("A value is missing between two commas. Write a dash if a partner's number covers it.")
    return [word for word in re.split(r"[ ,;]+", joined) if word]


def _by_seat(table: Table, values: Sequence[_T], filler: _T, noun: str) -> tuple[_T, ...]:
    if len(values) not in (table.size, len(table.teams)):
        by_team = f", or {len(table.teams)}, one for each team" if len(table.teams) != table.size else ""
        raise GameError(f"Found {count(len(values), noun)}; there must be {table.size}, one for each player{by_team}.")
    return (*values, *[filler] * (table.size - len(values)))


def read_bids(text: str, table: Table) -> Bids:
    given = [None if word == "?" else parse_bid(word, table.rules) for word in split_words(text)]
    bids = _by_seat(table, given, WITH_PARTNER, "bid")
    if len(given) != table.size and any(bid and bid.is_nil for bid in given):
        raise GameError("A Nil belongs to one player, so give a value for each player, like: nil 7 5 -")
    bids = tuple(
        None if seat >= len(given) and not given[table.team_of(seat)] else bid for seat, bid in enumerate(bids)
    )
    return bids if any(bids) else ()


def read_took(text: str, table: Table) -> Took:
    return _by_seat(
        table, [None if word == "-" else parse_number(word) for word in split_words(text)], None, "trick count"
    )


def read_by_team(text: str, table: Table) -> tuple[int, ...]:
    if re.search(r"\d,\d{3}\b", text) and re.search(r"\d,?\s+\S", text):
        raise GameError("Write the numbers without a thousands comma, like 1000.")
    numbers = tuple(map(parse_number, split_words(text)))
    if len(numbers) != len(table.teams):
        raise GameError(f"Found {count(len(numbers), 'number')}; there must be {len(table.teams)}, one for each team.")
    return numbers


def write_by_team(numbers: Sequence[int]) -> str:
    return " ".join(map(str, numbers))


def _shortest(codes: list[str], table: Table) -> str:
    """The one-per-team form where it says the same."""
    by_team = set(codes[len(table.teams) :]) == {"-"}
    return " ".join(codes[: len(table.teams)] if by_team else codes)


def write_bids(bids: Bids, table: Table) -> str:
    return _shortest([bid.code if bid else "?" for bid in bids], table)


def write_took(took: Took, table: Table) -> str:
    return _shortest(["-" if tricks is None else str(tricks) for tricks in took], table)


def read_date(text: str) -> datetime.date:
    """The one day that the text can mean. "12/18/2026" is read, and "03/04/2026" is refused."""
    date = without_time(plain_dashes(tidy(text)))
    words = " ".join(re.findall(r"\d+|[^\W\d]+", _NO_PART_OF_A_DATE.sub("", date)))
    patterns = ["%Y %m %d", "%Y %B %d", "%Y %b %d"]
    for day_and_month in ("%m %d", "%d %m", "%d %B", "%d %b", "%B %d", "%b %d"):
        patterns += [f"{day_and_month} %Y", f"{day_and_month} %y"]
    if re.fullmatch(r"\d\d-\d\d-\d\d", date):
        patterns.append("%y %m %d")
    if re.fullmatch(r"(19|20)\d{6}", date):
        patterns.append("%Y%m%d")

    days = set()
    for pattern in patterns:
        with suppress(ValueError):
            days.add(datetime.datetime.strptime(words, pattern).date())
    if len(days) == 1:
        return days.pop()
    if days:
        meanings = listing([f"{day:%B} {day.day}, {day.year}" for day in sorted(days)], "or")
        raise GameError(f"{quoted(text)} is not a clear date: it could be {meanings}. Write the one you mean.")
    raise GameError(f"{quoted(text)} is not a clear date. Write a day with its year, like December 18, 2026.")


def without_time(date: str) -> str:
    return _TIME.sub("", date[:_LONGEST_DATE])
