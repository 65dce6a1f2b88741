"""Reads a spreadsheet's rows by their columns. Without headings, the cells show which columns hold names."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.engine.typed import name_key, tidy
from scorekeeper.engine.words import listing
from scorekeeper.formats.sheet.cells import CsvRow

from .headings import SignUpColumn, SignUpKind
from .lines import SignUpLine, partners_in
from .names import is_a_name, is_blank, people_in, without_details

_LARGEST_TEAM = 3
_CALLED_OFF = re.compile(r"(?i)refunded|cancell?ed|not attending|declined|deleted|withdrawn|withdrew|dropped(?: out)?")
_ANSWER = re.compile(r"(?i)[xyn]|true|false|cash|venmo|zelle|paypal|cash ?app|attending|checked in")
"""In a column without a heading, these are not taken for names."""
_TOTAL = re.compile(r"(?i)(?:grand )?totals?(?: (?:teams|players|paid|collected))?:?[ \d$.]*")


def read_rows(rows: Sequence[CsvRow], columns: Sequence[SignUpColumn], warnings: list[str]) -> list[SignUpLine]:
    columns = [column for column in columns if not _holds_yes_or_no(rows, column.index)]
    team_columns = _team_columns(rows, columns)
    entries = []
    for row in rows:
        if _TOTAL.fullmatch(row.filled[0]):
            continue
        name = _team_name(row, team_columns)
        players = _players(row, columns) or partners_in(name)
        status = next(filter(_CALLED_OFF.fullmatch, row.cells), None)
        if status and (name or players):
            warnings.append(f"Line {row.line} was left out: {listing(players) or name}, {status.lower()}.")
        elif name or players:
            entries.append(SignUpLine(row.line, name, tuple(players)))
        elif any(character.isalnum() for character in "".join(row.cells)):
            warnings.append(f"Line {row.line} names nobody, and was left out.")
    has_partners = sum(column.holds in (SignUpKind.PLAYER, SignUpKind.FIRST_NAME) for column in columns) > 1
    return entries if has_partners else _with_merged_cells_filled(entries)


def _holds_yes_or_no(rows: Sequence[CsvRow], index: int) -> bool:
    """As a column headed "Partner?" may."""
    answers = {row.cell(index).lower() for row in rows} - {""}
    return bool(answers) and answers <= {"y", "n", "yes", "no", "true", "false"}


def _team_columns(rows: Sequence[CsvRow], columns: Sequence[SignUpColumn]) -> list[int]:
    teams = [column.index for column in columns if column.holds == SignUpKind.TEAM]
    if teams or any(len(_players(row, columns)) > 1 for row in rows):
        return teams
    return [column.index for column in columns if column.holds == SignUpKind.SLOT and _groups_rows(rows, column.index)]


def _team_name(row: CsvRow, team_columns: Sequence[int]) -> str:
    cells = [without_details(row.cell(index)) for index in team_columns]
    answers = [cell for cell in cells if not is_blank(cell)]
    for answer in answers:
        if not re.fullmatch(r"[1-9]\d?\d?", answer):
            return answer
    return f"Team {answers[0]}" if answers else ""


def _players(row: CsvRow, columns: Sequence[SignUpColumn]) -> list[str]:
    last_names = _last_name_columns(columns)
    players = []
    for column in columns:
        cell = row.cell(column.index)
        if column.holds == SignUpKind.PLAYERS and column == columns[-1]:
            # A list that was typed without quotation marks runs on into further cells.
            cell = ",".join(row.cells[column.index :])
        if column.holds == SignUpKind.PLAYERS:
            for part in re.split(r"[,;\n](?! ?[JS]r\b)", cell):
                players += people_in(part)
        elif column.holds in (SignUpKind.PLAYER, SignUpKind.FIRST_NAME):
            last_name = without_details(row.cell(last_names[column])) if column in last_names else ""
            for name in people_in(cell):
                players.append(name if is_blank(last_name) else tidy(f"{name} {last_name}"))
    return list({name_key(name): name for name in players}.values())


def _last_name_columns(columns: Sequence[SignUpColumn]) -> dict[SignUpColumn, int]:
    """For each column of first names, where its last names are."""
    firsts = [column for column in columns if column.holds == SignUpKind.FIRST_NAME]
    if not firsts:
        firsts = [column for column in columns if column.holds == SignUpKind.PLAYER]
    lasts = [column.index for column in columns if column.holds == SignUpKind.LAST_NAME]
    return dict(zip(firsts, lasts, strict=False))


def _with_merged_cells_filled(entries: list[SignUpLine]) -> list[SignUpLine]:
    """A sheet with two rows for each team may give the team's name in the upper one only."""
    uppers = entries[0::2]
    lowers = entries[1::2]
    if len(uppers) < 2 or len(uppers) != len(lowers) or any(len(entry.players) != 1 for entry in entries):
        return entries
    if not all(entry.name for entry in uppers) or any(entry.name for entry in lowers):
        return entries
    return [replace(upper, players=upper.players + lower.players) for upper, lower in zip(uppers, lowers, strict=True)]


def columns_from_cells(rows: Sequence[CsvRow]) -> list[SignUpColumn]:
    """What the columns of a sheet without headings hold."""
    width = max(len(row.cells) for row in rows)
    counts = [sum(_looks_like_a_name(row.cell(index)) for row in rows) for index in range(width)]
    # A column that few rows fill is for remarks, and one that says the same in every row is not for names.
    named = [index for index, count in enumerate(counts) if count and 2 * count >= max(counts)]
    named = [index for index in named if len(rows) <= _LARGEST_TEAM or len({row.cell(index) for row in rows}) > 1]
    if len(named) < 2:
        return [SignUpColumn(index, SignUpKind.TEAM) for index in named]

    for team in (named[0], named[-1]):
        others = [index for index in named if index != team]
        if len(others) <= 2 and _groups_rows(rows, team) and _differ_within_groups(rows, team, others):
            parts = zip(others, (SignUpKind.FIRST_NAME, SignUpKind.LAST_NAME), strict=False)
            return [SignUpColumn(team, SignUpKind.TEAM), *(SignUpColumn(index, holds) for index, holds in parts)]

    first, *rest = named
    is_a_pair = len(rest) == 1 and not any(re.search(r"(?i)[,&/+]| and ", row.cell(rest[0])) for row in rows)
    columns = [SignUpColumn(first, SignUpKind.PLAYER if is_a_pair else SignUpKind.TEAM)]
    return columns + [SignUpColumn(index, SignUpKind.PLAYER if len(rest) > 1 else SignUpKind.PLAYERS) for index in rest]


def _looks_like_a_name(cell: str) -> bool:
    return is_a_name(without_details(cell)) and not _ANSWER.fullmatch(cell)


def _groups_rows(rows: Sequence[CsvRow], index: int) -> bool:
    """Whether most of the column's values are shared, each by no more rows than a team has players."""
    counts = Counter(name_key(row.cell(index)) for row in rows if row.cell(index)).values()
    shared = [count for count in counts if count > 1]
    return 2 * len(shared) > len(counts) and max(counts) <= _LARGEST_TEAM


def _differ_within_groups(rows: Sequence[CsvRow], team: int, others: Sequence[int]) -> bool:
    """False where rows of one team repeat each other, as when both partners signed up."""
    different = {(row.cell(team), frozenset(row.cell(index) for index in others)) for row in rows}
    return len(different) > len({row.cell(team) for row in rows})
