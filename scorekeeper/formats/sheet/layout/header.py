"""Finds a sheet's header, which may be one row or several with merged cells."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from scorekeeper.engine.typed import tidy
from scorekeeper.formats.errors import FormatError
from scorekeeper.formats.record.lines import parse_line, without_bullet
from scorekeeper.formats.sheet.cells import SEPARATORS, CsvRow, figure_in, hand_number_in, split_rows, whole

from .headings import OF_SOMEONE, SCORES, Column, Kind, column_at, is_a_team, with_hand_points

_ROWS_SEARCHED = 150
MOST_COLUMNS = 100
_LIKE_A_BID = re.compile(r"(?i)(?:b|blind ?)?(?:[0-9]{1,2}|n|n[eiu]l\w*)|-")


@dataclass(frozen=True)
class Header:
    rows: tuple[CsvRow, ...]
    columns: tuple[Column, ...]
    has_team_rows: bool = False
    """Whether the names in its columns came from a column headed "Team"."""

    @property
    def line(self) -> int:
        return self.rows[-1].line

    def of_kind(self, *kinds: Kind) -> list[Column]:
        return [column for column in self.columns if column.kind in kinds]


def find_header(text: str) -> tuple[str, Header] | None:
    """With the separator that makes the most sense of it."""
    found = []
    for separator in filter(text.__contains__, SEPARATORS):
        try:
            rows = list(islice(split_rows(text, separator), _ROWS_SEARCHED))
        except FormatError:
            continue
        if header := next(_headers(rows), None):
            found.append((separator, header))
    return max(found, key=lambda each: len(each[1].of_kind(Kind.HAND, *OF_SOMEONE)), default=None)


def as_exported(header: Header) -> Header:
    """In the app's own headings, all but the last word is a name, even one like "Total" or "Tricks"."""
    columns = []
    for column in columns_of(header.rows[-1]):
        name, _, word = column.heading.rpartition(" ")
        kind = column_at(column.index, word).kind
        columns.append(replace(column, kind=kind, name=name) if name and kind in OF_SOMEONE else column)
    return Header(header.rows[-1:], tuple(columns))


def columns_of(row: CsvRow) -> list[Column]:
    return with_hand_points([column_at(index, cell) for index, cell in enumerate(row.cells[:MOST_COLUMNS]) if cell])


def _headers(rows: Sequence[CsvRow]) -> Iterator[Header]:
    for place, row in enumerate(rows):
        if len(row.cells) < 2 or not _may_be_headings(row):
            continue
        above = [each for each in rows[max(place - 2, 0) : place] if _may_be_headings(each)]
        above = above if above and above[-1] is rows[place - 1] else []
        below = rows[place + 1] if place + 1 < len(rows) else None
        header = _with_corner(Header((row,), tuple(columns_of(row))), below)
        if below and (turned := _over_names(header, below)):
            yield turned
        elif header.of_kind(Kind.TEAM, Kind.PLAYER) and _has_only_names(header, below):
            yield taken_as(header, Kind.SCORE, header.of_kind(Kind.UNKNOWN))
        elif _has_figures(header, below):
            yield _with_rows_above(header, above, below)
        elif _has_only_names(header, below):
            yield taken_as(header, Kind.SCORE, header.of_kind(Kind.UNKNOWN))


def _may_be_headings(row: CsvRow) -> bool:
    first = without_bullet(row.filled[0])
    line = parse_line(row.line, first, may_be_a_title=True) if ":" in first else None
    is_record_line = line is not None and (line.keyword not in ("bids", "took", "team") or not line.value[:1].isalpha())
    return not (first.startswith("# ") or is_record_line)


def _with_corner(header: Header, below: CsvRow | None) -> Header:
    """With hands across the page, the cell above the teams may be empty, or say "Hand"."""
    columns = [column for column in header.columns if column.index or column.kind != Kind.HAND]
    numbers = [hand_number_in(column.heading) for column in columns if column.kind == Kind.UNKNOWN]
    first = below.cell(0) if below else ""
    is_a_name = bool(first) and figure_in(first) is None and hand_number_in(first) is None
    if not is_a_name or numbers[:1] != [1] or not columns[0].index or header.of_kind(Kind.TEAM, Kind.PLAYER):
        return header
    turned = replace(header, columns=(Column(0, "Team", Kind.TEAM), *columns))
    return turned if _has_only_names(turned, below) else header


def _has_figures(header: Header, below: CsvRow | None) -> bool:
    kinds = Counter(column.kind for column in header.columns)
    if kinds[Kind.BID] and kinds[Kind.BID] + kinds[Kind.TRICKS] >= 3:
        return True
    has_who = kinds[Kind.TEAM] or kinds[Kind.PLAYER]
    is_likely = max(kinds[kind] for kind in (Kind.TRICKS, *SCORES)) >= (1 if has_who else 2)
    return is_likely and below is not None and any(figure_in(cell) is not None for cell in below.cells[:MOST_COLUMNS])


def _has_only_names(header: Header, below: CsvRow | None) -> bool:
    """As on a pad with a column for Us and one for Them, or with one for each hand."""
    names = header.of_kind(Kind.UNKNOWN)
    if below is None or not names or any(figure_in(below.cell(column.index)) is None for column in names[:2]):
        return False
    if header.of_kind(Kind.TEAM, Kind.PLAYER):
        return all(hand_number_in(column.heading) for column in names)
    are_teams = all(is_a_team(column.heading) for column in names)
    return 2 <= len(names) <= 6 and (are_teams or bool(header.of_kind(Kind.HAND)))


def taken_as(header: Header, kind: Kind, named: Sequence[Column]) -> Header:
    """Takes these columns, which are headed by a name alone, to hold this."""
    columns = (replace(each, kind=kind, name=each.heading) if each in named else each for each in header.columns)
    return replace(header, columns=tuple(columns))


def _over(row: CsvRow, index: int) -> str:
    """A merged cell is saved in its first column only, so it runs on until the next."""
    return tidy(next((row.cell(left) for left in range(index, -1, -1) if row.cell(left)), ""))


def _joined(upper: CsvRow, header: Header, columns: Sequence[Column]) -> Header:
    headed = {column.index for column in columns}
    tall = [column for column in columns_of(upper) if column.index not in headed]
    return Header((upper, *header.rows), tuple(sorted((*columns, *tall), key=lambda column: column.index)))


def _over_names(header: Header, below: CsvRow) -> Header | None:
    """A row of "Bids" and "Tricks" above a row of names."""
    kinds = header.of_kind(*OF_SOMEONE)
    if len(kinds) < 2 or any(column.name for column in kinds) or header.of_kind(Kind.TEAM, Kind.PLAYER):
        return None
    columns = columns_of(below)
    if any(figure_in(column.heading) is not None for column in columns) or not _may_be_headings(below):
        return None
    for place, column in enumerate(columns):
        over = column_at(column.index, _over(header.rows[0], column.index))
        if column.kind == Kind.UNKNOWN and over.kind in OF_SOMEONE:
            columns[place] = Column(column.index, f"{column.heading} {over.heading}", over.kind, column.heading)
    joined = _joined(header.rows[0], Header((below,), ()), columns)
    return joined if sum(bool(column.name) for column in joined.columns) >= 4 else None


def _bidders(header: Header, below: CsvRow | None) -> list[Column]:
    """Columns headed by a name alone, where the tricks have columns and the players' bids have none."""
    bids, tricks, unknown = (header.of_kind(kind) for kind in (Kind.BID, Kind.TRICKS, Kind.UNKNOWN))
    if not tricks or not all(bid.is_nameless for bid in bids) or header.of_kind(Kind.TEAM, Kind.PLAYER):
        return []
    like_bids = [column for column in unknown if below and _LIKE_A_BID.fullmatch(whole(below.cell(column.index)))]
    # A team's score may look like a bid.
    players = [column for column in like_bids if not is_a_team(column.heading)]
    ways = (players, like_bids, unknown)
    return next((each for each in ways if len(each) in (4, 6) and len(bids) <= len(tricks) <= len(each)), [])


def _with_rows_above(header: Header, above: list[CsvRow], below: CsvRow | None) -> Header:
    """Names stand above "Bid" and "Tricks", and teams above names."""
    if named := _bidders(header, below):
        header = taken_as(header, Kind.BID, named)
    elif above and _names_columns(above[-1], header.of_kind(Kind.BID) or header.of_kind(*SCORES)):
        names = above.pop()
        header = _joined(names, header, [_named(column, _over(names, column.index)) for column in header.columns])
    bidders = [column for column in header.of_kind(Kind.BID) if not column.is_nameless]
    sizes = list(Counter(_over(above[-1], column.index) for column in bidders).values()) if above else []
    if sizes not in ([2, 2], [2, 2, 2], [3, 3]) or not _over(above[-1], bidders[0].index):
        return header
    grouped = [replace(column, group=_over(above[-1], column.index)) for column in header.columns]
    return _joined(above[-1], header, grouped)


def _names_columns(row: CsvRow, columns: Sequence[Column]) -> bool:
    return len({_over(row, column.index) for column in columns if not column.name}) > 1


def _named(column: Column, name: str) -> Column:
    if column.kind not in OF_SOMEONE or column.name:
        return column
    return Column(column.index, tidy(f"{name} {column.heading}"), column.kind, name)
