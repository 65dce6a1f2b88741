"""Sorts a sheet's rows into lines about the game, hands, and the final score."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.table import MOST_PLAYERS
from scorekeeper.engine.scoring.game import MOST_HANDS
from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import quoted
from scorekeeper.formats.errors import FormatError, at_line
from scorekeeper.formats.record.lines import (
    HEADER_KEYWORDS,
    NOT_KEPT,
    Line,
    check_alone,
    check_format,
    is_near_miss,
    keyword_of,
    unknown_line,
)
from scorekeeper.formats.record.names import even_sides, members, opposed_names
from scorekeeper.formats.record.reader import ONE_GAME
from scorekeeper.formats.record.rule_talk import check_no_rules_in
from scorekeeper.formats.record.values import read_date, without_time

from .cells import UNSAVED, CsvRow, figure_in, hand_number_in
from .columns import (
    CHOOSABLE,
    OWNED,
    SCORES,
    Choices,
    Column,
    ColumnKind,
    Header,
    is_team_word,
    read_headings,
)
from .stacked import unstacked

A_GREAT_HAND = 250
"""Few hands are worth more to a team, even with a Nil."""
_SLIP = 120
"""How far a final score may be from the sum of its hands: a bag penalty, and a mistake in the math."""
_ABOUT_THE_GAME = (*HEADER_KEYWORDS, "team", "end")
_FOOTER = re.compile(r"(?:(?:grand|game|final|sub) ?)?(?:totals?|scores?)(?: (?:scores?|points))?|final|sum|result")
_DITTO = ("", '"', "”", "''", "〃", "-", "ditto", "same", UNSAVED)
_MOST_CELLS_IN_A_TITLE = 24
_MOST_OTHER_ROWS = 200
_MOST_SPELLINGS = 10
"""Of one date. Reading a date is slow."""


@dataclass
class Layout:
    header: Header
    about: list[Line] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    """The cells of titles and of the final row, which may name the partners."""
    hands: list[CsvRow] = field(default_factory=list)
    after_gaps: list[CsvRow] = field(default_factory=list)
    """The hands that have no number and follow an empty row."""
    final: CsvRow | None = None
    may_end_in_a_sum: bool = False
    """Whether the last row has no label, and could be either a hand or the final score."""
    warnings: list[str] = field(default_factory=list)

    def number_of(self, row: CsvRow) -> str:
        """What stands in the row's Hand column, which may be a first one with no heading."""
        if numbering := self.header.of_kind(ColumnKind.HAND):
            return row.cell(numbering[0].index)
        return row.cell(0) if self.header.columns[0].index else ""

    def has(self, row: CsvRow, *kinds: ColumnKind) -> bool:
        return any(row.cell(column.index) for column in self.header.of_kind(*kinds))

    def is_bare(self, row: CsvRow) -> bool:
        """Whether the row tells nothing of a hand but its scores."""
        return not self.has(row, ColumnKind.BID, ColumnKind.TRICKS, ColumnKind.DETAILS, ColumnKind.NOTE)


def lay_out(layout: Layout, rows: Sequence[CsvRow], choices: Choices) -> None:
    """Fills in a layout that has only its header."""
    header = layout.header
    body, breaks = _take_rows_about_the_game(layout, rows)
    _check_one_game(header, body)
    _take_date(layout, rows, body)
    if header.who:
        who = header.who.index
        nobodys = {row for row in body if _is_footer(row) and row.cell(who) in ("", row.filled[0])}
        _warn_of_sums(layout, [row for row in body if row in nobodys])
        body = [row for row in body if row not in nobodys]
    layout.header, joined = unstacked(header, body)
    _take_team_scores(layout, joined)
    chosen = []
    for column in layout.header.of_kind(*OWNED, ColumnKind.UNKNOWN):
        if (kind := choices.get(f"kind{column.index}", "")) in CHOOSABLE:
            name = column.heading if column.kind == ColumnKind.UNKNOWN else column.name
            chosen.append(replace(column, kind=ColumnKind(kind), name=name, is_certain=True))
    layout.header = layout.header.with_columns(chosen)
    breaks += _take_hands(layout, joined)
    _check_no_totals_between(layout)
    _take_unlabeled_sum(layout, choices)
    _check_hands_follow_on(layout, breaks, rows)
    if unsaved := next((row for row in body if UNSAVED in row.cells), None):
        cure = "To have them checked, open the workbook in a spreadsheet and save it again."
        layout.warnings.append(f"From row {unsaved.number}, formulas have no saved result. {cure}")


def _take_rows_about_the_game(layout: Layout, rows: Sequence[CsvRow]) -> tuple[list[CsvRow], list[int]]:
    """Returns the rows of figures that are left, and the lines of the others."""
    header = layout.header
    body = []
    breaks = []
    for row in rows:
        first = row.filled[0]
        is_above = row.number < header.rows[0].number
        # Among the hands, a row that starts with a hash may be a spreadsheet's "#REF!".
        is_comment = (is_above or len(row.filled) == 1) and re.match(r"sep=.?$|#\D", first)
        if row in header.rows or is_comment or all(re.fullmatch(r"[:=_-]{3,}", cell) for cell in row.filled):
            continue
        if not is_above and re.match(r"(?i)winners? ?(?::|$)", first):
            layout.warnings.append(f"Row {row.number} names the winner, and was not read.")
        elif any(row.cells == heading.cells for heading in header.rows):
            pass
        elif is_above or _is_about_the_game(row, header):
            _take_lines(layout, row)
        else:
            body.append(row)
            continue
        breaks.append(row.line)
        if len(layout.about) + max(len(layout.titles), len(layout.warnings)) > _MOST_OTHER_ROWS:
            raise FormatError(f"There are over {_MOST_OTHER_ROWS} titles and lines about the game.", row.line)
    return body, breaks


def _is_about_the_game(row: CsvRow, header: Header) -> bool:
    first, *others = row.filled
    head, colon, rest = first.partition(":")
    if keyword_of(head) not in _ABOUT_THE_GAME or not (rest or others):
        return False
    if any(row.cell(column.index).isdigit() for column in header.of_kind(ColumnKind.HAND)):
        return False
    if colon or name_key(first).startswith(("start", "rule", "format")):
        return True
    # "Us" may start a team's row of figures.
    return all(figure_in(row.cell(column.index)) is None for column in header.of_kind(*OWNED))


def _take_lines(layout: Layout, row: CsvRow) -> None:
    """Reads a title, or lines about the game, of which one row may hold several."""
    if len(row.filled) > _MOST_CELLS_IN_A_TITLE:
        raise FormatError("This row has too many cells to be a title or a line about the game.", row.line)
    for keyword, values in _split_at_keywords(row):
        text = (" = " if keyword == "rule" else ", ").join(values)
        if not keyword or (keyword == "title" and len(values) > 1):
            _check_title(values[1:] if keyword else values, row.line, has_keyword=bool(keyword))
            ending = "." if keyword else NOT_KEPT
            layout.warnings.append(f"Row {row.number}: {quoted(text)} was taken for a title{ending}")
        if keyword in ("", "title"):
            layout.titles += values
        if keyword == "rules":
            check_no_rules_in(text, row.line, "row", has_keyword=True)
        if keyword == "format":
            check_format(text, row.line)
        if keyword:
            layout.about.append(Line(row.line, keyword, text))


def _split_at_keywords(row: CsvRow) -> list[tuple[str, list[str]]]:
    """Each keyword with the cells that follow it. Cells before the first keyword have an empty one."""
    parts: list[tuple[str, list[str]]] = [("", [])]
    for before, cell in pairwise(("", *row.cells)):
        if not cell:
            continue
        head, colon, rest = cell.partition(":")
        keyword = keyword_of(head) or ""
        # Among names, only a colon or a gap tells a keyword from a team called "Us".
        is_free = not before or parts[-1][0] in ("", "title", "date")
        may_start = parts == [("", [])] if keyword == "team" else is_free
        if keyword in _ABOUT_THE_GAME and (colon or may_start):
            parts.append((keyword, [rest.strip()] if rest.strip() else []))
        else:
            parts[-1][1].append(cell)
    return [(keyword, values) for keyword, values in parts if values]


def _check_title(cells: Sequence[str], line: int, has_keyword: bool) -> None:
    """No rule may pass for a title, whether in one cell or as a name beside its value."""
    for text in (*cells, *map(": ".join, pairwise(cells))):
        is_mistyped = is_near_miss(text)
        if not is_mistyped:
            check_no_rules_in(text, line, "row", has_keyword=has_keyword)
        check_alone(Line(line, "title", text))
        if is_mistyped:
            raise FormatError(unknown_line(text), line)


def _is_footer(row: CsvRow) -> bool:
    return bool(row.filled and _FOOTER.fullmatch(name_key(row.filled[0].partition(":")[0])))


def _warn_of_sums(layout: Layout, rows: Sequence[CsvRow]) -> None:
    layout.warnings += (f"Row {row.number} sums up the sheet, and was not read." for row in rows[:10])


def _check_one_game(header: Header, body: Sequence[CsvRow]) -> None:
    for column in header.of_kind(ColumnKind.GAME):
        marked = [row for row in body if row.cell(column.index)]
        for before, row in pairwise(marked):
            if row.cell(column.index) != before.cell(column.index):
                rename = "" if header.of_kind(ColumnKind.HAND) else ' If these are hands, head the column "Hand".'
                raise FormatError(f"{quoted(column.heading)} changes here. {ONE_GAME}{rename}", row.line)
    for row in body[1:]:
        is_titled = len(row.filled) == 1 and re.fullmatch(r"(?:game|match) ?#? ?\d+:?", name_key(row.filled[0]))
        is_wordy = not any(cell[-1:].isdigit() for cell in row.cells) and not _is_footer(row)
        if is_titled or (is_wordy and len(read_headings(row).of_kind(*OWNED)) > 1):
            raise FormatError(f"This row is another heading. {ONE_GAME}", row.line)


def _take_date(layout: Layout, rows: Sequence[CsvRow], body: Sequence[CsvRow]) -> None:
    """Dates the game by its Date row, or else by a Date column, or else by a date alone above the header."""
    for column in layout.header.of_kind(ColumnKind.DATE)[:1]:
        _take_date_column(layout, column, [row for row in body if not _is_footer(row)])
    for row in rows:
        if row.number >= layout.header.rows[0].number or any(line.keyword == "date" for line in layout.about):
            return
        with suppress(GameError):
            if len(row.filled) == 1:
                layout.about.append(Line(row.line, "date", read_date(row.filled[0]).isoformat()))
                layout.warnings = [text for text in layout.warnings if not text.startswith(f"Row {row.number}:")]


def _take_date_column(layout: Layout, column: Column, body: Sequence[CsvRow]) -> None:
    heading = quoted(column.heading)
    first_rows: dict[str, CsvRow] = {}
    for row in body:
        if (text := without_time(row.cell(column.index))).lower() not in _DITTO:
            first_rows.setdefault(text, row)
    if not first_rows:
        return
    date = next(iter(first_rows))
    day = _day(date)
    spellings = enumerate(first_rows.items())
    other = next((row for place, (text, row) in spellings if place == _MOST_SPELLINGS or _day(text) != day), None)
    given = next((line for line in layout.about if line.keyword == "date"), None)
    # A game can run past midnight, or be finished another day.
    if other and layout.header.of_kind(ColumnKind.HAND) and layout.header.of_kind(ColumnKind.BID):
        layout.warnings.append(f"{heading} changes at row {other.number}. Numbered hands are read as one game.")
    elif other:
        raise FormatError(f"{heading} changes here. {ONE_GAME} If not, give every hand the same date.", other.line)
    elif given and _day(given.value) != day:
        layout.warnings.append(f"The column {heading} differs from the Date row, which was kept.")
    elif not given:
        try:
            layout.about.append(Line(first_rows[date].line, "date", read_date(date).isoformat()))
        except GameError as error:
            layout.warnings.append(f"The column {heading} was not read. {error}")


def _day(text: str) -> str:
    """A key that is the same for every clear spelling of a date."""
    try:
        return read_date(text).isoformat()
    except GameError:
        return name_key(text)


def _take_team_scores(layout: Layout, rows: Sequence[CsvRow]) -> None:
    """Beside other figures, columns that are headed by nothing but a team hold its scores."""
    header = layout.header
    unknown = []
    for column in header.of_kind(ColumnKind.UNKNOWN):
        cells = [cell for row in rows[:MOST_HANDS] if (cell := row.cell(column.index)) not in ("", "-", UNSAVED)]
        if 2 * sum(figure_in(cell) is not None for cell in cells) > len(cells):
            unknown.append(column)
    if len(unknown) < 2 or header.of_kind(ColumnKind.SCORE):
        return
    people = {column.person for column in header.of_kind(*OWNED) if not column.is_nameless}
    # More than three names in the headings are players'.
    teams = [column.group for column in header.columns] + (list(people) if len(people) <= 3 else [])
    for line in layout.about:
        with at_line(line.number):
            teams += opposed_names(line.value) if line.keyword == "teams" else []
    keys = set(map(name_key, teams))
    columns = [column for column in unknown if len(members(column.heading)) > 1]
    if not even_sides([members(column.heading) for column in columns]):
        columns = [column for column in unknown if is_team_word(column.heading) or name_key(column.heading) in keys]
    if len(columns) > 1:
        layout.header = header.taken_as(ColumnKind.SCORE, columns)


def _take_hands(layout: Layout, rows: Sequence[CsvRow]) -> list[int]:
    """Sorts rows of figures into hands and the final score. Returns the lines of those that are totals."""
    for kind in OWNED:
        if (alike := len(layout.header.of_kind(kind))) > 2 * MOST_PLAYERS:
            message = f"There are {alike} {kind} columns, too many for one game. {ONE_GAME}"
            raise FormatError(message, layout.header.line)
    figures = layout.header.of_kind(*SCORES, ColumnKind.BAGS)
    footers = []
    finals: list[CsvRow] = []
    for row in rows:
        number = layout.number_of(row)
        has_figures = any(row.cell(column.index) not in ("", UNSAVED) for column in figures)
        lacks_its_number = not number and layout.hands and layout.number_of(layout.hands[-1])
        if not layout.hands and set(row.filled) == {"0"}:
            continue
        if _is_footer(row) or (has_figures and lacks_its_number and layout.is_bare(row)):
            footers.append(row)
            finals.append(row)
        elif has_figures or not layout.is_bare(row) or not _is_number_or_empty(number):
            layout.hands.append(row)
            finals = []
    # The last total may be that of something else, such as the bags.
    if finals:
        layout.final = next((row for row in reversed(finals) if layout.has(row, *SCORES)), finals[-1])
        layout.titles += (re.sub(r"-?\d+", ",", cell) for cell in layout.final.filled[:_MOST_CELLS_IN_A_TITLE])
    _warn_of_sums(layout, [row for row in footers if row is not layout.final])
    while layout.hands and _is_filled_down(layout):
        layout.hands.pop()
    if len(layout.hands) > MOST_HANDS + 1:
        raise FormatError(f"A game can have {MOST_HANDS} hands at most.", layout.hands[MOST_HANDS].line)
    return [row.line for row in footers]


def _is_number_or_empty(cell: str) -> bool:
    return cell in ("", UNSAVED) or hand_number_in(cell) is not None


def _is_filled_down(layout: Layout) -> bool:
    """Whether the last row is only formulas that run on below the hands, and show nothing or the same totals."""
    header = layout.header
    row = layout.hands[-1]
    if not (layout.is_bare(row) and _is_number_or_empty(layout.number_of(row))):
        return False
    may_run = header.of_kind(ColumnKind.TOTAL) or (
        header.of_kind(ColumnKind.SCORE) if header.of_kind(ColumnKind.BID) else []
    )
    # Until it is known that these are totals, the second row may be a hand that scored like the first.
    if len(layout.hands) == 2 and not header.of_kind(ColumnKind.BID):
        may_run = [column for column in may_run if column.is_certain]
    for column in header.of_kind(*SCORES):
        cell = row.cell(column.index)
        above = [figure_in(hand.cell(column.index)) for hand in layout.hands[-2:-1] if column in may_run]
        if cell not in ("", "-", UNSAVED) and figure_in(cell) not in (0, *above):
            return False
    return True


def _figures(rows: Sequence[CsvRow], columns: Sequence[Column]) -> list[list[int]]:
    """Those of each column, from the top."""
    return [[figure_in(row.cell(column.index)) or 0 for row in rows] for column in columns]


def _check_no_totals_between(layout: Layout) -> None:
    """Refuses rows that give the total so far, which on paper is often written under each hand."""
    hands = layout.hands
    columns = layout.header.of_kind(*SCORES)
    if len({column.kind for column in columns}) != 1:
        return
    teams = _figures(hands, columns)
    added_up = [0] * len(hands)  # How many teams have a figure there that is the sum of the two above.
    found = []
    for place in range(2, len(hands)):
        if not layout.is_bare(hands[place]):
            continue
        for first, second, third in (team[place - 2 : place + 1] for team in teams):
            added_up[place] += bool(first and second) and first + second == third
        if columns[0].kind == ColumnKind.POINTS and len(hands) > 3 and not layout.number_of(hands[place]):
            is_subtotal = place < len(hands) - 1 and all(team[place] == sum(team[:place]) != 0 for team in teams)
            found += [place] if is_subtotal or added_up[place] == len(teams) > 1 else []
    # The first hand may have a total of its own or not, and slips may spoil half of the sums.
    for start in (2, 3):
        counts = added_up[start::2]
        if sum(counts) > len(teams) and 2 * sum(counts) >= len(counts) * len(teams):
            found.append(start)
    if found:
        cure = 'Delete such rows, or give only the hands a number in a "Hand" column.'
        message = f"This row looks like the total so far, which would be added again as a hand. {cure}"
        raise FormatError(message, hands[min(found)].line)


def _take_unlabeled_sum(layout: Layout, choices: Choices) -> None:
    """A last row with scores alone and no label is the final score if it adds up those above."""
    header = layout.header
    hands = layout.hands
    if len(hands) < 3 or layout.final or layout.number_of(hands[-1]) or not layout.is_bare(hands[-1]):
        return
    # Running totals often meet a sum by chance, as in 60, 120, 180. If they move, this is a hand.
    if any(0 != last != before for before, last in _figures(hands[-2:], header.of_kind(ColumnKind.TOTAL))):
        return
    teams = _figures(hands, header.of_kind(ColumnKind.POINTS) or header.of_kind(ColumnKind.SCORE))
    gaps = [abs(team[-1] - sum(team[:-1])) for team in teams]
    is_a_sum = any(team[-1] == sum(team[:-1]) != 0 for team in teams)
    largest_above = max((abs(figure) for team in teams for figure in team[:-1]), default=0)
    last = sorted(abs(team[-1]) for team in teams)
    is_near = bool(teams) and max(gaps) <= _SLIP
    is_too_large = bool(teams) and (last[-1] > max(largest_above, A_GREAT_HAND) or last[0] > largest_above * 1.5)
    if not (is_a_sum or (is_near and is_too_large)):
        return
    layout.may_end_in_a_sum = True
    row = f"Row {hands[-1].number}"
    if "last" in choices:
        layout.final = hands.pop() if choices["last"] == "final" else None
    elif not any(gaps) or is_too_large or (is_near and last[-1] > largest_above):
        layout.final = hands.pop()
        cure = "If it is a hand, number the hands."
        layout.warnings.append(f"{row} looks like the sum of those above, so it was read as the final score. {cure}")
    else:
        cure = 'If it is the final score, label it "Final" in a "Hand" column.'
        layout.warnings.append(f"{row} was read as a hand, though for one team it is the sum of those above. {cure}")


def _check_hands_follow_on(layout: Layout, breaks: Sequence[int], rows: Sequence[CsvRow]) -> None:
    """Refuses any of the lines in `breaks` between hands with no numbers, where it may start a second game."""
    filled = {row.number for row in rows}
    after_gaps = []
    for before, row in pairwise(layout.hands):
        if hand_number_in(layout.number_of(row)) is not None:
            continue
        if line := next((line for line in breaks if before.line < line < row.line), None):
            raise FormatError(f"This row comes between hands. {ONE_GAME} If not, number the hands.", line)
        if row.number - 1 not in filled:
            after_gaps.append(row)
    if 0 < len(after_gaps) < len(layout.hands) - 1:
        layout.after_gaps = after_gaps
        layout.warnings.append(f"Row {after_gaps[0].number} follows an empty row, and was read as the same game.")
