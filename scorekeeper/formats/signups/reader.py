"""Reads a sign-up sheet: columns under headings, columns without any, or a team on each typed line."""

import re
from collections.abc import Sequence

from scorekeeper.engine.words import quoted
from scorekeeper.formats.errors import FormatError, at_line
from scorekeeper.formats.record.lines import without_bullet
from scorekeeper.formats.record.values import without_comment
from scorekeeper.formats.sheet.cells import SEPARATORS, CsvRow, split_rows
from scorekeeper.formats.text import decode
from scorekeeper.tournaments.event import MOST_PLAYERS

from .headings import NAMES, SignUpKind, heading_columns
from .lines import SignUpLine, names_its_players, read_line, read_team
from .names import people_in, read_players, without_details
from .rows import columns_from_cells, read_rows
from .teams import SignUps, gather

_MOST_LINES = 500
_MOST_COLUMNS = 200
_MOST_TITLE_ROWS = 12
_SEVERAL_NAMES = re.compile(r"(?i)[,;\t&/+]| and ")
_LABELED = re.compile(r"(?i)(team|player): *(?=[^\s,;])")
_COUNTED = re.compile(r"\s*#?\d{1,3}[.)]\s*(?=\D)")
_TITLE = re.compile(r"(?i)\b(?:tournament|tourney|sign[- ]?ups?|roster|registrations?|responses|teams)\b|^sep=")


def read_signups(data: bytes | str) -> SignUps:
    text = decode(data)
    if sum(bool(line.strip(f"{SEPARATORS} ")) for line in text.split("\n")) > _MOST_LINES:
        raise FormatError(f"A list of teams can have {_MOST_LINES} lines at most.")
    warnings: list[str] = []
    entries = _read_under_headings(text, warnings)
    if entries is None:
        entries = _read_list(text.split("\n"), warnings)
    if not entries:
        raise FormatError("There are no names here. Give at least two teams, each on a line of its own.")
    return gather(entries, warnings)


def _read_under_headings(text: str, warnings: list[str]) -> list[SignUpLine] | None:
    """None if no row has headings for two or more columns, or if these are Team and Player lines."""
    if any(map(_LABELED.match, text.split("\n"))):
        return None
    # A table that was copied from an e-mail or a PDF has only spaces between its columns.
    splits = [_rows(text, separator) for separator in SEPARATORS] + [_rows(re.sub("  +", "\t", text), "\t")]
    found = []
    for rows in splits:
        for place, row in enumerate(rows[:_MOST_TITLE_ROWS]):
            if len(row.filled) > 1 and (columns := heading_columns(row.cells)):
                found.append((columns, rows[:place], row, rows[place + 1 :]))
                break
    if not found:
        return None
    columns, titles, heading, body = max(found, key=lambda each: sum(column.holds in NAMES for column in each[0]))
    warnings += [_title_warning(row.line) for row in titles]
    if unknown := [without_details(heading.cell(each.index)) for each in columns if each.holds == SignUpKind.UNKNOWN]:
        warnings.append(f"Columns that were not used: {', '.join(map(quoted, unknown))}.")
    return read_rows([row for row in body if row.cells != heading.cells], columns, warnings)


def _rows(text: str, separator: str) -> list[CsvRow]:
    rows = list(split_rows(text, separator)) if separator in text else []
    for row in rows:
        if len(row.cells) > _MOST_COLUMNS:
            raise FormatError(f"A list of teams can have {_MOST_COLUMNS} columns at most.", row.line)
    return rows


def _read_list(raw: Sequence[str], warnings: list[str]) -> list[SignUpLine]:
    lines = {}
    for number, line in enumerate(raw, 1):
        if without_bullet(line).strip(f"{SEPARATORS} ") and not line.startswith("# "):
            lines[number] = without_comment(line)
    are_people = False
    for number, line in list(lines.items())[:_MOST_TITLE_ROWS]:
        text = line.strip(f'{SEPARATORS} "')
        if _LABELED.match(line) or _COUNTED.match(line) or _has_players(text):
            break
        if columns := heading_columns([text]):
            are_people = columns[0].holds != SignUpKind.TEAM and "name" not in text.lower()
        elif _TITLE.search(text) or _stands_apart(number, lines):
            warnings.append(_title_warning(number))
        else:
            break
        del lines[number]

    if everybody := _all_on_one_line(lines):
        return everybody
    if rows := _as_columns(lines):
        return read_rows(rows, columns_from_cells(rows), warnings)
    entries = []
    for number, line in _without_numbering(lines).items():
        with at_line(number):
            entries += _read_typed_line(line, number, are_people)
    return entries


def _all_on_one_line(lines: dict[int, str]) -> list[SignUpLine]:
    """People, or pairs like "Ann & Cal", as a text message lists them. Empty if the line could be one team."""
    if len(lines) != 1:
        return []
    ((number, line),) = lines.items()
    if '"' in line or ":" in line:
        return []
    groups = [people_in(part.strip().removeprefix("and ")) for part in re.split("[,;]", line)]
    names = [name for group in groups for name in group]
    if not 1 + MOST_PLAYERS < len(names) <= _MOST_LINES:
        return []
    # The "and" before the last of a list of people does not make a pair.
    if all(len(group) <= 1 for group in groups[:-1]):
        groups = [[name] for name in names]
    return [SignUpLine(number, "", tuple(group)) for group in groups if group]


def _has_players(text: str) -> bool:
    found = names_its_players(text)
    return bool(found and _SEVERAL_NAMES.search(found[2]))


def _stands_apart(first: int, lines: dict[int, str]) -> bool:
    """Whether a line is the only one without a list of names, and is above a gap or a spreadsheet's rows."""
    rest = [line for number, line in lines.items() if number != first]
    if len(rest) < 2 or _SEVERAL_NAMES.search(lines[first].strip(f"{SEPARATORS} ")):
        return False
    if not all(map(_SEVERAL_NAMES.search, rest)):
        return False
    return first + 1 not in lines or all(line.strip().count("\t") > 1 for line in rest)


def _title_warning(line: int) -> str:
    return f"Line {line} was taken for a title."


def _as_columns(lines: dict[int, str]) -> list[CsvRow]:
    """The rows, if these lines came from a spreadsheet, which gives every row its separators. Empty if not."""
    if any(_COUNTED.match(line) or without_bullet(line).strip() != line.strip() for line in lines.values()):
        return []
    if any(names_its_players(line.split("\t")[0]) for line in lines.values()):
        return []
    text = "\n".join(lines.get(number, "") for number in range(1, max(lines, default=0) + 1))
    for separator in "\t,;|":
        counts = {re.sub(r'"[^"]*"', "", line).count(separator) for line in lines.values()}
        # Nobody types tabs between names, and pasting may lose those at the end of a row.
        if counts and 0 not in counts and (len(counts) == 1 or separator == "\t"):
            return _rows(text, separator)
    return []


def without_its_number(line: str) -> str:
    """Returns one line of a list without its bullet or its number."""
    return _COUNTED.sub("", without_bullet(line), count=1)


def _without_numbering(lines: dict[int, str]) -> dict[int, str]:
    is_numbered = sum(bool(_COUNTED.match(line)) for line in lines.values()) > max(2, len(lines) / 2)
    bare = {}
    for place, (number, line) in enumerate(lines.items(), 1):
        text = without_bullet(line)
        if _COUNTED.match(text):
            text = _COUNTED.sub("", text, count=1)
        elif is_numbered and re.fullmatch(r"\d+[.)]", text):
            continue
        elif is_numbered and re.match(r"\W*\d", text):
            text = text.removeprefix(f"{place} ")
        elif is_numbered:
            raise FormatError("It has no number, unlike the rest. Number it if it is a team, or delete it.", number)
        bare[number] = text.replace("\t", ",").strip(",; ")
    return bare


def _read_typed_line(text: str, number: int, are_people: bool) -> list[SignUpLine]:
    label = _LABELED.match(text)
    if label and label[1].lower() == "player":
        return [SignUpLine(number, "", (name,)) for name in read_players(text[label.end() :])]
    entry = read_team(text[label.end() :], number) if label else read_line(text, number)
    if are_people and entry.name and not entry.players and not label:
        return [SignUpLine(number, "", (entry.name,))]
    return [entry] if entry.name or entry.players else []
