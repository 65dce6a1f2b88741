"""Reads a score sheet once: its rows, then its seats, then its hands as a record's lines, then its own scores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from scorekeeper.engine.errors import GameError, ScorekeeperError
from scorekeeper.engine.rules.bids import nil_seats, parse_bid
from scorekeeper.engine.rules.table import Table, is_unnamed
from scorekeeper.engine.scoring.game import MOST_HANDS
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.engine.typed import parse_number, tidy
from scorekeeper.engine.words import quoted
from scorekeeper.formats.audit import audit
from scorekeeper.formats.errors import FormatError, SheetError, at_line
from scorekeeper.formats.reading import Reading
from scorekeeper.formats.record.heading import ID_OF_A_SHEET, read_table
from scorekeeper.formats.record.lines import Line, check_alone, parse_line, unknown_line
from scorekeeper.formats.record.partners import read_names, table_lines
from scorekeeper.formats.record.reader import read_lines
from scorekeeper.formats.record.values import read_bids, read_took, write_by_team, write_name, write_text, write_took
from scorekeeper.formats.text import is_our_own

from .cells import (
    MOST_ROWS,
    UNSAVED,
    CsvRow,
    digest,
    figure_in,
    hand_number_in,
    split_rows,
    whole,
)
from .columns import SCORES, Choices, Column, ColumnKind, Header, as_exported
from .rows import Layout, lay_out
from .scores import PointsOrTotalsError, completed, read_paper, ways_to_share
from .seats import Seating, find_seatings, in_seat_order, with_owners
from .stacked import check_no_strays
from .writer import ALL_GAMES_HEADINGS

_UNSAVED_FORMULA = "is a formula with no saved result. Open the workbook in a spreadsheet and save it again."


@dataclass
class Sheet:
    """What a sheet was taken for, as far as it could be read, and the game or the error that came of that."""

    text: str
    layout: Layout
    is_export: bool
    seatings: list[Seating] = field(default_factory=list)
    """Those that the user can choose from."""
    seating: Seating | None = None
    seating_doubt: str = ""
    table: Table | None = None
    open_columns: Sequence[Column] = ()
    """Those that could hold either points or totals. Until the user says which, there is no game."""
    result: Reading | FormatError = field(init=False)

    def reading(self) -> Reading:
        if isinstance(self.result, FormatError):
            raise self.result
        return self.result


def read_sheet(
    text: str, header: Header, choices: Choices, *, for_scoring: bool = True, most_hands: int = MOST_HANDS
) -> Sheet:
    is_export = is_our_own(text)
    sheet = Sheet(text, Layout(as_exported(header) if is_export else header), is_export)
    rows: list[CsvRow] = []
    try:
        rows += islice(split_rows(text, header.separator), MOST_ROWS + 1)
        with at_line(header.line):
            sheet.result = _read(sheet, rows, choices, for_scoring, most_hands)
    except FormatError as error:
        number = next((row.number for row in rows if row.line == error.line), error.line)
        sheet.result = SheetError.at(number, error.line, str(error))
        sheet.open_columns = error.columns if isinstance(error, PointsOrTotalsError) else ()
    return sheet


def _read(sheet: Sheet, rows: Sequence[CsvRow], choices: Choices, for_scoring: bool, most_hands: int) -> Reading:
    layout = sheet.layout
    if layout.header.rows[-1].cells == ALL_GAMES_HEADINGS:
        cure = "To move games, use a backup, or each game's own record or CSV."
        raise GameError(f"This is the list of all games, which leaves out too much to read back. {cure}")
    if len(rows) > MOST_ROWS:
        raise FormatError(f"A game can have {MOST_HANDS} hands at most.", rows[MOST_ROWS].line)
    who = layout.header.who
    lay_out(layout, rows, choices)
    if len(layout.hands) > most_hands:
        raise FormatError(f"A game can have {MOST_HANDS} hands at most.", layout.hands[most_hands].line)
    for column in layout.header.of_kind(ColumnKind.UNKNOWN):
        layout.warnings.append(f"The column {quoted(column.heading)} was not read.")

    about = _seat_players(sheet, choices, has_team_rows=who is not None and who.kind == ColumnKind.TEAM)
    table = sheet.table = read_table(about)
    layout.header, by_order = with_owners(layout.header, table, choices)
    hand_lines, bare = _hand_lines(layout, table)
    heading = [line for line in about if line.keyword != "end"]
    end = [line for line in about if line.keyword == "end"]
    try:
        game = read_lines([*heading, *hand_lines, *end], for_scoring=for_scoring)
    except FormatError as error:
        # A dash only makes sense beside a partner's figure.
        may_be_the_seats = sheet.seating_doubt and any("-" in line.value.split() for line in hand_lines)
        hint = f" If these are not the partners, {_cure(table)}." if may_be_the_seats else ""
        raise FormatError(f"{error}{hint}", error.line) from None
    game = replace(game, id=game.id or ID_OF_A_SHEET + digest(rows))
    if not for_scoring:
        return Reading(game, tuple(layout.warnings))

    scored = score_game(game)
    paper = read_paper(layout, scored, bare)
    shares_tricks = 0 < len(layout.header.of_kind(ColumnKind.TRICKS)) < table.size
    scored = completed(layout, scored, paper, bare, shares_tricks)
    finding = audit(scored, paper)
    is_borne_out = (paper.totals or paper.points) and not bare and not (finding and finding.hand)
    if by_order and not is_borne_out:
        read_as = [f"{quoted(column.heading)} as for {table.labels[column.team or 0]}" for column in by_order]
        layout.warnings.append(f"Columns were read in the teams' order: {', '.join(read_as)}.")
    if sheet.seating_doubt:
        layout.warnings.insert(0, f"{sheet.seating_doubt} If that is wrong, {_cure(table)}.")
    return Reading(scored.game, tuple(layout.warnings), finding)


def _seat_players(sheet: Sheet, choices: Choices, has_team_rows: bool) -> list[Line]:
    """Settles the seating. Returns the lines about the game, with the players clockwise."""
    layout = sheet.layout
    header = layout.header
    if sheet.is_export and any(line.keyword == "players" for line in layout.about):
        return layout.about
    for line in layout.about:
        check_alone(line)
    for column in header.of_kind(ColumnKind.UNKNOWN):
        check_alone(Line(header.line, "title", column.heading))
    named, others = read_names(layout.about)
    sheet.seatings, is_shown = find_seatings(layout, named, has_team_rows)
    # Details give cards and figures by seat, so nobody can be moved.
    if any(layout.has(row, ColumnKind.DETAILS) for row in layout.hands):
        del sheet.seatings[1:]
    chosen = next((each for each in sheet.seatings if str(each) == choices.get("partners")), None)
    seating = sheet.seating = chosen or sheet.seatings[0]
    if not (chosen or is_shown):
        sheet.seating_doubt = f"The sheet does not show who the partners are, so it was read as {seating}."
    return table_lines(layout.about, header.line, seating.players, seating.team_names, seating.shape) + others


def _cure(table: Table) -> str:
    if is_unnamed(table.players[0]):
        return 'add a row "Rule: teams = solo"'
    return 'add a row "Rule: teams = pairs"' if table.size < 4 else 'add a row like "Teams: Ann & Cal, Ben & Dee"'


def _hand_lines(layout: Layout, table: Table) -> tuple[list[Line], set[int]]:
    """The hands as a record's lines, and the numbers of those with only their scores, which get 0 points for now."""
    header = layout.header
    bids = in_seat_order(header, ColumnKind.BID, table)
    tricks = in_seat_order(header, ColumnKind.TRICKS, table)
    scores = header.of_kind(*SCORES)
    if not tricks and not scores:
        raise GameError('There are no columns for the tricks. Head them like "Ann tricks".')
    lines = []
    bare = set()
    for number, row in enumerate(layout.hands, 1):
        check_no_strays(header, row, first_is_free=not header.of_kind(ColumnKind.HAND))
        with at_line(row.line):
            lines.append(Line(row.line, "hand", str(_hand_number(layout.number_of(row)) or number)))
            extras = list(_extra_lines(row, header))
        is_last = row is layout.hands[-1]
        is_told = any(line.keyword in ("points", "thrown in", "trick") for line in extras)
        is_in_play = is_last and bool(tricks) and layout.has(row, ColumnKind.BID)
        has_score = any(figure_in(row.cell(column.index)) is not None for column in scores)
        if has_score and not (is_told or is_in_play or layout.has(row, ColumnKind.TRICKS)):
            bare.add(number)
            lines.append(Line(row.line, "points", write_by_team([0] * len(table.teams))))
            if made := [f"{column.person} {cell}" for column in bids if (cell := whole(row.cell(column.index)))]:
                lines.append(Line(row.line, "note", write_text(f"Bid: {', '.join(made)}")))
        elif tricks and not bids and not table.rules.first_hand_bids_itself:
            raise GameError('There are no columns for the bids. Head them like "Ann bid".')
        else:
            lines += _bids_and_took(row, bids, tricks, table, is_last)
        lines += extras
    return lines, bare


def _hand_number(cell: str) -> int | None:
    number = hand_number_in(cell)
    if not number and cell not in ("", UNSAVED):
        raise GameError(unknown_line(cell) if ":" in cell else f"{quoted(cell)} is not a hand number.")
    return number


def _extra_lines(row: CsvRow, header: Header) -> Iterator[Line]:
    for column in header.of_kind(ColumnKind.DEALER, ColumnKind.NOTE, ColumnKind.DETAILS):
        cell = row.cell(column.index)
        if column.kind == ColumnKind.DETAILS:
            for content in filter(None, map(str.strip, cell.split("\n"))):
                line = parse_line(row.line, content)
                if line is None or line.keyword == "team":
                    raise GameError(unknown_line(content))
                yield line
        elif cell not in ("", UNSAVED):
            write = write_name if column.kind == ColumnKind.DEALER else write_text
            yield Line(row.line, column.kind, write(tidy(cell)))


def _bids_and_took(
    row: CsvRow, bids: Sequence[Column], tricks: Sequence[Column], table: Table, is_last: bool
) -> list[Line]:
    bid = _joined_cells(row, bids, table, may_be_partial=is_last)
    took = _joined_cells(row, tricks, table, may_be_partial=False)
    if bid and took and len(tricks) < table.size:
        # A Nil needs its own tricks. It gets as few of its team's as can be, until the score says otherwise.
        with at_line(row.line):
            by_seat = read_bids(bid, table)
            shared = read_took(took, table)
        for team, seats in enumerate(table.teams):
            if by_seat and nil_seats(by_seat, seats) and 0 <= (shared[team] or 0) <= table.tricks:
                shared = next(ways_to_share(by_seat, shared, seats))
        took = write_took(shared, table)
    return [Line(row.line, keyword, value) for keyword, value in (("bids", bid), ("took", took)) if value]


def _joined_cells(row: CsvRow, columns: Sequence[Column], table: Table, may_be_partial: bool) -> str:
    """The row's bids or tricks as a record gives them. A bad cell is refused by the name of its column."""
    cells = [whole(row.cell(column.index)) for column in columns]
    if not any(cells):
        return ""
    for column, cell in zip(columns, cells, strict=True):
        line = row.line_of(column.index)
        if cell == UNSAVED:
            raise FormatError(f"{quoted(column.heading)} {_UNSAVED_FORMULA}", line)
        if not cell and not may_be_partial:
            cure = "Write a number, or a dash if a partner's covers it."
            raise FormatError(f"{quoted(column.heading)} is empty. {cure}", line)
        try:
            if len(columns) < table.size and "nil" in cell.lower():
                raise GameError("a Nil belongs to one player, so give each player a bid column.")
            if cell not in ("", "?", "-"):
                parse_bid(cell, table.rules) if column.kind == ColumnKind.BID else parse_number(cell)
        except ScorekeeperError as error:
            raise FormatError(f"In {quoted(column.heading)}: {error}", line) from None
    return " ".join(cell or "?" for cell in cells)
