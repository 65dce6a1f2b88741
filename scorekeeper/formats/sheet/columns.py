"""Finds a sheet's header, and reads from each heading what its column holds and whose name it has."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import islice

from scorekeeper.engine.typed import name_key, tidy
from scorekeeper.formats.errors import FormatError
from scorekeeper.formats.record.lines import parse_line, without_bullet
from scorekeeper.formats.record.names import members

from .cells import (
    MOST_COLUMNS,
    SEPARATORS,
    CsvRow,
    figure_in,
    hand_number_in,
    split_rows,
    whole,
)

Choices = Mapping[str, str]
"""What the user says of a sheet. The keys are "kind3" and "whose3" for column 3, "partners" and "last"."""


class ColumnKind(StrEnum):
    BID = "bid"
    TRICKS = "tricks"
    TOTAL = "total"
    SCORE = "score"
    """Either each hand's points or a running total."""
    POINTS = "points"
    BAGS = "bags"
    HAND = "hand"
    GAME = "game"
    DATE = "date"
    DEALER = "dealer"
    NOTE = "note"
    DETAILS = "details"
    TEAM = "team"
    PLAYER = "player"
    UNKNOWN = "unknown"
    IGNORED = "ignored"


SCORES = (ColumnKind.TOTAL, ColumnKind.SCORE, ColumnKind.POINTS)
OWNED = (ColumnKind.BID, ColumnKind.TRICKS, *SCORES, ColumnKind.BAGS)
"""The kinds of column that belong to a player or a team."""
CHOOSABLE = (
    ColumnKind.BID,
    ColumnKind.TRICKS,
    ColumnKind.POINTS,
    ColumnKind.TOTAL,
    ColumnKind.BAGS,
    ColumnKind.IGNORED,
)
TEAM_WORD = r"(?:us|them|we|they|our|ours|their|theirs|home|away|(?:team|pair|side) ?(?:[1-3a-c]|one|two|three))"

_A_HAND = "(?:hand|round|deal)"
_OWNED_WORDS = {
    ColumnKind.BID: "(?:tricks|books) bid|bids?|contract",
    ColumnKind.TRICKS: "(?:tricks|books)(?: (?:taken|won|made))?|took|made|won|taken|got|actual",
    ColumnKind.TOTAL: (
        "(?:running|cumulative|total|game) (?:score|points|pts)|(?:running|cumulative|game) total|totals?"
    ),
    ColumnKind.SCORE: f"{_A_HAND} total|scores?",
    ColumnKind.POINTS: f"(?:{_A_HAND} )?(?:points|pts)|{_A_HAND} score",
    ColumnKind.BAGS: "(?:total )?(?:sand ?)?bags|overtricks",
}
_WORD = "(?a:{})".format("|".join(f"(?P<{kind}>{words})" for kind, words in _OWNED_WORDS.items()))
_OWNED_HEADINGS = [
    re.compile(rf"(?i)(?P<name>){_WORD}:?"),
    re.compile(rf"(?i)(?P<name>.+?)(?: - |: | \(|[ _]){_WORD}\)?:?"),
    re.compile(rf"(?i){_WORD} \((?P<name>.+)\)"),
    re.compile(rf"(?i){_WORD}(?: - |: |[ _])(?P<name>.+)"),
]
_CERTAIN_WORDS = re.compile(rf"(?i)running|cumulative|{_A_HAND} (?!total)")
_THEIR_HAND = re.compile(r"(?i)(.+?)(?: - |: | \(|[ _])(?:this )?(?:hand|round)\)?:?")
_NUMBER = r"(?: ?#| no\.?| number)?"
_ROW_WORDS = {
    ColumnKind.HAND: rf"(?:{_A_HAND}|rd\.?|rnd){_NUMBER}|#|no\.?",
    ColumnKind.GAME: rf"(?:game|match){_NUMBER}",
    ColumnKind.DATE: "(?:game )?date|date played|played on",
    ColumnKind.DEALER: "dealer|dealt by",
    ColumnKind.NOTE: "notes?|comments?",
    ColumnKind.DETAILS: "details",
    ColumnKind.TEAM: "teams?|team name|side|pair|partners|partnership",
    ColumnKind.PLAYER: "players?|player name|names?|who",
}
_ROW_HEADING = re.compile("(?:{}):?".format("|".join(f"(?P<{kind}>{words})" for kind, words in _ROW_WORDS.items())))
_LIKE_A_BID = re.compile(r"(?i)(?:b|blind ?)?(?:[0-9]{1,2}|n|n[eiu]l\w*)|-")
_LONGEST_HEADING = 200
_ROWS_SEARCHED = 150
_CELLS_SEARCHED = 400


@dataclass(frozen=True)
class Column:
    index: int
    heading: str
    kind: ColumnKind
    name: str = ""
    group: str = ""
    """The team that it stands under, where the sheet shows one."""
    is_certain: bool = False
    """Whether the user chose its kind, or its heading leaves no doubt, like "running total"."""
    team: int | None = None
    seat: int | None = None
    """Set for one player's own bids or tricks."""

    @property
    def person(self) -> str:
        return re.sub(r"['’][sS]$", "", self.name)

    @property
    def is_nameless(self) -> bool:
        return name_key(self.name) in ("", "team", "total", "hand", "round")


@dataclass(frozen=True)
class Header:
    rows: tuple[CsvRow, ...]
    columns: tuple[Column, ...]
    separator: str = ","

    @property
    def line(self) -> int:
        return self.rows[-1].line

    @property
    def who(self) -> Column | None:
        """The column that says whose each row is, if the sheet has one."""
        return next(iter(self.of_kind(ColumnKind.PLAYER) + self.of_kind(ColumnKind.TEAM)), None)

    def of_kind(self, *kinds: ColumnKind) -> list[Column]:
        return [column for column in self.columns if column.kind in kinds]

    def with_columns(self, changed: Iterable[Column]) -> "Header":
        """These columns take the place of those with the same index."""
        by_index = {column.index: column for column in (*self.columns, *changed)}
        return replace(self, columns=tuple(by_index[index] for index in sorted(by_index)))

    def taken_as(self, kind: ColumnKind, columns: Sequence[Column]) -> "Header":
        """Gives a kind to columns that are headed by a name alone."""
        return self.with_columns(replace(column, kind=kind, name=column.heading) for column in columns)


def is_team_word(name: str) -> bool:
    return re.fullmatch(TEAM_WORD, name_key(name)) is not None


def is_a_team(name: str) -> bool:
    return is_team_word(name) or len(members(name)) > 1


def _read_heading(index: int, cell: str) -> Column:
    heading = tidy(cell[:_LONGEST_HEADING])
    if found := _ROW_HEADING.fullmatch(name_key(heading)):
        return Column(index, heading, ColumnKind(str(found.lastgroup)))
    for pattern in _OWNED_HEADINGS:
        if found := pattern.fullmatch(heading):
            kind = next(kind for kind in _OWNED_WORDS if found[kind])
            return Column(index, heading, kind, found["name"], is_certain=bool(_CERTAIN_WORDS.match(found[kind])))
    return Column(index, heading, ColumnKind.UNKNOWN)


def read_headings(row: CsvRow) -> Header:
    columns = [_read_heading(index, cell) for index, cell in enumerate(row.cells[:MOST_COLUMNS]) if cell]
    header = Header((row,), tuple(columns))
    # "Us hand" and "Them hand" hold a hand's points. One alone, like "Best hand", is no team's.
    points = []
    for column in header.of_kind(ColumnKind.UNKNOWN):
        if found := _THEIR_HAND.fullmatch(column.heading):
            points.append(replace(column, kind=ColumnKind.POINTS, name=found[1], is_certain=True))
    return header.with_columns(points) if len(points) > 1 else header


def as_exported(header: Header) -> Header:
    """In the app's own headings, all but the last word is a name, even one like "Total" or "Tricks"."""
    header = read_headings(header.rows[-1])
    owned = []
    for column in header.columns:
        name, _, word = column.heading.rpartition(" ")
        kind = _read_heading(column.index, word).kind
        if name and kind in OWNED:
            owned.append(replace(column, kind=kind, name=name, is_certain=True))
    return header.with_columns(owned)


def find_header(text: str) -> Header | None:
    """The header, split by the separator that gives the most known headings. None if the text is no sheet."""
    headers = []
    for separator in filter(text.__contains__, SEPARATORS):
        try:
            rows = list(islice(split_rows(text, separator), _ROWS_SEARCHED))
        except FormatError:
            continue
        cells = 0
        for place, row in enumerate(rows):
            if header := _header_at(rows, place):
                headers.append(replace(header, separator=separator))
            cells += len(row.filled)
            if header or cells > _CELLS_SEARCHED:
                break
    return max(headers, key=lambda header: len(header.of_kind(ColumnKind.HAND, *OWNED)), default=None)


def _header_at(rows: Sequence[CsvRow], place: int) -> Header | None:
    row = rows[place]
    if len(row.cells) < 2 or not _may_be_headings(row):
        return None
    below = rows[place + 1] if place + 1 < len(rows) else CsvRow(0, 0, ())
    header = _with_corner(read_headings(row), below)
    if joined := _with_names_below(header, below):
        return joined
    has_only_names = _has_only_names(header, below)
    if _has_figures(header, below) and not (has_only_names and header.who):
        return _with_names_above(header, rows[max(place - 2, 0) : place], below)
    return header.taken_as(ColumnKind.SCORE, header.of_kind(ColumnKind.UNKNOWN)) if has_only_names else None


def _may_be_headings(row: CsvRow) -> bool:
    first = without_bullet(row.filled[0])
    line = parse_line(row.line, first, may_be_a_title=True) if ":" in first else None
    if line is None:
        return not first.startswith("# ")
    # "Bids: Ann" can be a heading, and "Bids: 4" is a line of a record.
    return line.keyword in ("bids", "took", "team") and line.value[:1].isalpha()


def is_a_name(cell: str) -> bool:
    return bool(cell) and figure_in(cell) is None and hand_number_in(cell) is None


def _with_corner(header: Header, below: CsvRow) -> Header:
    """With hands across the page, the cell above the teams may be empty, or say "Hand"."""
    unknown = header.of_kind(ColumnKind.UNKNOWN)
    if header.who or not unknown or hand_number_in(unknown[0].heading) != 1 or not is_a_name(below.cell(0)):
        return header
    corner = header.columns[0]
    turned = header.with_columns([Column(0, "Team", ColumnKind.TEAM)])
    return turned if (corner.index or corner.kind == ColumnKind.HAND) and _has_only_names(turned, below) else header


def _has_figures(header: Header, below: CsvRow) -> bool:
    kinds = Counter(column.kind for column in header.columns)
    if kinds[ColumnKind.BID] and kinds[ColumnKind.BID] + kinds[ColumnKind.TRICKS] >= 3:
        return True
    most_alike = max(kinds[kind] for kind in (ColumnKind.TRICKS, *SCORES))
    return most_alike >= (1 if header.who else 2) and _holds_a_figure(below)


def _holds_a_figure(row: CsvRow) -> bool:
    return any(figure_in(cell) is not None for cell in row.cells[:MOST_COLUMNS])


def _has_only_names(header: Header, below: CsvRow) -> bool:
    """Whether it is like a pad with a column for Us and one for Them, or with one for each hand."""
    names = header.of_kind(ColumnKind.UNKNOWN)
    if not names or any(figure_in(below.cell(column.index)) is None for column in names[:2]):
        return False
    if header.who:
        return all(hand_number_in(column.heading) for column in names)
    if not 2 <= len(names) <= 6:
        return False
    return bool(header.of_kind(ColumnKind.HAND)) or all(is_a_team(column.heading) for column in names)


def _over(row: CsvRow, column: Column) -> str:
    """What the row has above the column. A merged cell is saved in its first column only, so it runs on."""
    return tidy(next(filter(None, reversed(row.cells[: column.index + 1])), "")[:_LONGEST_HEADING])


def _joined(upper: CsvRow, lower: Header) -> Header:
    """The header with one more row on top, which heads any column that has no heading yet."""
    return replace(read_headings(upper).with_columns(lower.columns), rows=(upper, *lower.rows))


def _with_names_below(header: Header, below: CsvRow) -> Header | None:
    """Reads a row of "Bids" and "Tricks" above a row of names."""
    owned = header.of_kind(*OWNED)
    if len(owned) < 2 or header.who or any(column.name for column in owned):
        return None
    if not below.cells or _holds_a_figure(below) or not _may_be_headings(below):
        return None
    lower = read_headings(below)
    named = []
    for column in lower.of_kind(ColumnKind.UNKNOWN):
        over = _read_heading(column.index, _over(header.rows[0], column))
        if over.kind in OWNED:
            named.append(replace(over, heading=f"{column.heading} {over.heading}", name=column.heading))
    joined = _joined(header.rows[0], lower.with_columns(named))
    return joined if sum(bool(column.name) for column in joined.columns) >= 4 else None


def _with_names_above(header: Header, rows_above: Sequence[CsvRow], below: CsvRow) -> Header:
    """Reads names above "Bid" and "Tricks", and teams above names."""
    above = list(filter(_may_be_headings, rows_above)) if rows_above and _may_be_headings(rows_above[-1]) else []
    unnamed = [column for column in header.of_kind(ColumnKind.BID) or header.of_kind(*SCORES) if not column.name]
    if bidders := _bidders(header, below):
        header = header.taken_as(ColumnKind.BID, bidders)
    elif above and len({_over(above[-1], column) for column in unnamed}) > 1:
        names = above.pop()
        named = []
        for column in header.of_kind(*OWNED):
            if not column.name:
                name = _over(names, column)
                named.append(replace(column, heading=tidy(f"{name} {column.heading}"), name=name))
        header = _joined(names, header.with_columns(named))
    if not above:
        return header
    teams = above[-1]
    sizes = Counter(_over(teams, column) for column in header.of_kind(ColumnKind.BID) if not column.is_nameless)
    if list(sizes.values()) not in ([2, 2], [2, 2, 2], [3, 3]) or "" in sizes:
        return header
    grouped = [replace(column, group=_over(teams, column)) for column in header.columns]
    return _joined(teams, header.with_columns(grouped))


def _bidders(header: Header, below: CsvRow) -> list[Column]:
    """The columns headed by a name alone, where the tricks have columns and the players' bids have none."""
    bids = header.of_kind(ColumnKind.BID)
    tricks = header.of_kind(ColumnKind.TRICKS)
    if not tricks or header.who or not all(bid.is_nameless for bid in bids):
        return []
    unknown = header.of_kind(ColumnKind.UNKNOWN)
    like_bids = [column for column in unknown if _LIKE_A_BID.fullmatch(whole(below.cell(column.index)))]
    # A team's score may look like a bid.
    players = [column for column in like_bids if not is_a_team(column.heading)]
    for columns in (players, like_bids, unknown):
        if len(columns) in (4, 6) and len(bids) <= len(tricks) <= len(columns):
            return columns
    return []
