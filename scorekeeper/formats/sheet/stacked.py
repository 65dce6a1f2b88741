"""Turns a sheet with a row for each team or player into one with a row for each hand."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.engine.rules.table import MOST_PLAYERS
from scorekeeper.engine.scoring.game import MOST_HANDS
from scorekeeper.engine.typed import name_key, tidy
from scorekeeper.engine.words import listing, quoted
from scorekeeper.formats.errors import FormatError
from scorekeeper.formats.record.reader import ONE_GAME

from .cells import CsvRow, hand_number_in
from .columns import OWNED, SCORES, Column, ColumnKind, Header, is_a_name

_People = dict[str, tuple[str, str]]
"""Each one's name and team, by the key of the name, in the order that they first appear."""
_HAND_COLUMN = Column(0, "Hand", ColumnKind.HAND)


def unstacked(header: Header, rows: Sequence[CsvRow]) -> tuple[Header, Sequence[CsvRow]]:
    """The header and rows with a column for each figure of each person. Any other sheet is left as it is."""
    owned = header.of_kind(*OWNED)
    numbered = [column for column in owned if hand_number_in(column.name)]
    if numbered and rows and not header.of_kind(ColumnKind.HAND):
        corner = header.columns[0]
        if header.who or ((corner.index or corner.kind == ColumnKind.UNKNOWN) and is_a_name(rows[0].cell(0))):
            return _from_hands_across(header, rows, numbered)
    names = {column.name for column in owned if not column.is_nameless}
    if header.who is None or len(header.of_kind(ColumnKind.BID)) > 1 or len(names) > 1:
        return header, rows
    return _from_hands_down(header, rows, header.who.index)


def _people(header: Header, rows: Sequence[CsvRow], who: int) -> _People:
    teams = [column for column in header.of_kind(ColumnKind.TEAM) if column.index != who]
    people: _People = {}
    team = ""
    for row in rows:
        name = tidy(row.cell(who))
        if not name:
            raise FormatError("This row does not say which team or player it is for.", row.line)
        if teams:
            team = tidy(row.cell(teams[0].index)) or team
        _, first_team = people.setdefault(name_key(name), (name, team))
        if name_key(first_team) != name_key(team):
            raise FormatError(f"{quoted(name)} is on a different team than before. {ONE_GAME}", row.line)
        if len(people) > MOST_PLAYERS:
            raise FormatError(f"{quoted(name)} is one name too many for a game. {ONE_GAME}", row.line)
    return people


def _hands(header: Header, rows: Sequence[CsvRow], who: int) -> list[tuple[str, dict[str, CsvRow]]]:
    """Each hand's number as written, and its rows by person. With no numbers, a hand ends when a name comes again."""
    numbering = [column.index for column in header.of_kind(ColumnKind.HAND)]
    if not numbering and header.columns[0].index:
        numbering = [0]
    hands: list[tuple[str, dict[str, CsvRow]]] = []
    for row in rows:
        number = row.cell(numbering[0]) if numbering else ""
        person = name_key(row.cell(who))
        if not hands or number not in ("", hands[-1][0]) or person in hands[-1][1]:
            hands.append((number, {}))
        hands[-1][1][person] = row
        if len(hands) > 2 * MOST_HANDS:
            raise FormatError(f"A game can have {MOST_HANDS} hands at most.", row.line)
    return hands


def _from_hands_down(header: Header, rows: Sequence[CsvRow], who: int) -> tuple[Header, list[CsvRow]]:
    for row in rows:
        check_no_strays(header, row, first_is_free=True)
    people = _people(header, rows, who)
    hands = _hands(header, rows, who)
    columns = [_HAND_COLUMN]
    sources = []
    for person, (name, team) in people.items():
        own_rows = [hand[person] for _, hand in hands if person in hand]
        for column in header.of_kind(*OWNED):
            # A team's figure may be on one partner's row alone.
            if column.kind == ColumnKind.BID or any(row.cell(column.index) for row in own_rows):
                heading = f"{name} {column.heading}"
                columns.append(replace(column, index=len(columns), heading=heading, name=name, group=team))
                sources.append((person, column.index))
    shared = header.of_kind(ColumnKind.GAME, ColumnKind.DEALER, ColumnKind.NOTE, ColumnKind.DETAILS, ColumnKind.UNKNOWN)
    columns += [replace(column, index=index) for index, column in enumerate(shared, len(columns))]

    joined = []
    for number, hand in hands:
        first = next(iter(hand.values()))
        if missing := [name for person, (name, _) in people.items() if person not in hand]:
            check = f"Check its number, and the spelling of {listing([quoted(name) for name, _ in people.values()])}."
            raise FormatError(f"The hand that starts here has no row for {quoted(missing[0])}. {check}", first.line)
        cells = [number, *(hand[person].cell(index) for person, index in sources)]
        for column in shared:
            texts = dict.fromkeys(row.cell(column.index) for row in hand.values())
            cells.append("\n".join(filter(None, texts)))
        lines = [first.line, *(hand[person].line for person, _ in sources), *[first.line] * len(shared)]
        joined.append(replace(first, cells=tuple(cells), lines=tuple(lines)))
    return replace(header, columns=tuple(columns)), joined


def _from_hands_across(
    header: Header, rows: Sequence[CsvRow], numbered: Sequence[Column]
) -> tuple[Header, list[CsvRow]]:
    """Each hand has columns of its own, and a last one may hold the final score."""
    who = header.who.index if header.who else 0
    people = _people(header, rows, who)
    if len(people) < len(rows):
        raise FormatError(f"A name has more than one row. {ONE_GAME}", rows[len(people)].line)
    if len(header.rows[-1].cells) > header.columns[-1].index + 1:
        raise FormatError("This sheet has too many columns. Give each hand a row instead.", header.line)
    hands: dict[str, dict[ColumnKind, int]] = {}
    kinds: dict[ColumnKind, Column] = {}
    for column in numbered:
        kinds.setdefault(column.kind, column)
        if hands.setdefault(column.name, {}).setdefault(column.kind, column.index) != column.index:
            raise FormatError(f"There are two columns for {quoted(column.heading)}. {ONE_GAME}", header.line)
    if finals := [column for column in header.of_kind(*SCORES) if column not in numbered]:
        kind = next((kind for kind in SCORES if kind in kinds), ColumnKind.TOTAL)
        kinds.setdefault(kind, finals[-1])
        hands["Final"] = {kind: finals[-1].index}

    columns = [_HAND_COLUMN]
    lines = [rows[0].line]
    cells = {number: [number] for number in hands}
    for row, (name, team) in zip(rows, people.values(), strict=True):
        for kind, column in kinds.items():
            columns.append(Column(len(columns), f"{name} {kind}", kind, name, team, column.is_certain))
            lines.append(row.line)
            for number, places in hands.items():
                cells[number].append(row.cell(places[kind]) if kind in places else "")
    unread = [column for column in header.of_kind(ColumnKind.UNKNOWN) if column.index != who]
    columns += [replace(column, index=index) for index, column in enumerate(unread, len(columns))]
    lines += [rows[0].line] * len(unread)
    joined = [replace(rows[0], cells=tuple(each), lines=tuple(lines)) for each in cells.values()]
    return replace(header, columns=tuple(columns)), joined


def check_no_strays(header: Header, row: CsvRow, first_is_free: bool) -> None:
    """Refuses a cell that has no heading. The first column may need none, as it can hold the hands' numbers."""
    headed = {column.index for column in header.columns}
    for index, cell in enumerate(row.cells):
        if cell and index not in headed and (index or not first_is_free):
            raise FormatError(f"{quoted(cell)} is in a column that has no heading.", row.line)
