"""What the Import page says that a sheet was taken for, and the buttons that change it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.scoresheet import Scoresheet, score_game
from scorekeeper.engine.words import Word
from scorekeeper.formats.reading import Reading
from scorekeeper.formats.sheet.columns import CHOOSABLE, OWNED, SCORES, Choices, Column, ColumnKind, find_header
from scorekeeper.formats.sheet.reader import Sheet, read_sheet

_KIND_NAMES = {
    ColumnKind.POINTS: "points for the hand",
    ColumnKind.TOTAL: "running total",
    ColumnKind.SCORE: "points or total",
    ColumnKind.HAND: "hand number",
    ColumnKind.GAME: "game number",
    ColumnKind.NOTE: "notes",
    ColumnKind.UNKNOWN: "ignored",
}


@dataclass(frozen=True)
class SheetButton:
    label: str
    choices: Choices
    """What a tap on it adds to the choices so far."""
    is_on: bool = False
    outcome: Scoresheet | None = None


@dataclass(frozen=True)
class ColumnView:
    heading: str
    taken_for: str
    kinds: Sequence[SheetButton] = ()
    owners: Sequence[SheetButton] = ()


@dataclass(frozen=True)
class SheetView:
    columns: Sequence[ColumnView]
    partners: Sequence[SheetButton]
    partners_doubt: str
    last_row: Sequence[SheetButton]
    points_or_totals: Sequence[SheetButton]
    """The answers to a question that has to be answered before the game can be stored."""


def sheet_view(sheet: Sheet, choices: Choices, word: Word) -> SheetView:
    layout = sheet.layout
    columns = [_column_view(sheet, column, word) for column in layout.header.columns]
    partners = []
    for seating in sheet.seatings if len(sheet.seatings) > 1 else ():
        partners.append(SheetButton(str(seating), {"partners": str(seating)}, seating == sheet.seating))
    last_row = []
    if layout.may_end_in_a_sum:
        last_row.append(SheetButton("a hand", {"last": "hand"}, layout.final is None))
        last_row.append(SheetButton("the final score", {"last": "final"}, layout.final is not None))
    return SheetView(columns, partners, sheet.seating_doubt, last_row, _either_way(sheet, choices))


def without_hands(sheet: Scoresheet) -> Scoresheet:
    """A preview shows only how a game stands. Its hands would be slow to take back from a worker."""
    return replace(sheet, game=replace(sheet.game, hands=()), rows=())


def _kind_choices(columns: Sequence[Column], kind: ColumnKind) -> Choices:
    return {f"kind{column.index}": kind for column in columns}


def _either_way(sheet: Sheet, choices: Choices) -> list[SheetButton]:
    """The open columns as points and as totals, each with the score that it leads to."""
    if not sheet.open_columns or not (header := find_header(sheet.text)):
        return []
    buttons = []
    for label, kind in (("Points for each hand", ColumnKind.POINTS), ("Running totals", ColumnKind.TOTAL)):
        answer = _kind_choices(sheet.open_columns, kind)
        result = read_sheet(sheet.text, header, {**choices, **answer}).result
        outcome = without_hands(score_game(result.game)) if isinstance(result, Reading) else None
        buttons.append(SheetButton(label, answer, outcome=outcome))
    return buttons


def _column_view(sheet: Sheet, column: Column, word: Word) -> ColumnView:
    kind_names = {**_KIND_NAMES, ColumnKind.TRICKS: word.plural}
    name = "points or total" if column in sheet.open_columns else kind_names.get(column.kind, column.kind)
    if column.kind not in (*OWNED, ColumnKind.UNKNOWN, ColumnKind.IGNORED):
        return ColumnView(column.heading, name)
    kinds = []
    for kind in CHOOSABLE:
        # One team's scores are never points while the other's are totals.
        together = sheet.layout.header.of_kind(column.kind) if column.kind in SCORES and kind in SCORES else [column]
        label = kind_names.get(kind, kind)
        kinds.append(SheetButton(label, _kind_choices(together, kind), label == name))
    if sheet.table is None or column.kind not in OWNED:
        return ColumnView(column.heading, name, kinds)
    owners = _owner_buttons(column, sheet.table, len(sheet.layout.header.of_kind(column.kind)))
    owner = next((button.label for button in owners if button.is_on), "Nobody")
    return ColumnView(column.heading, f"{owner}: {name}", kinds, owners)


def _owner_buttons(column: Column, table: Table, columns_alike: int) -> list[SheetButton]:
    key = f"whose{column.index}"
    buttons = []
    if column.kind in (ColumnKind.BID, ColumnKind.TRICKS) and columns_alike > len(table.teams):
        for seat, player in enumerate(table.players):
            buttons.append(SheetButton(player, {key: f"player:{player}"}, seat == column.seat))
    else:
        for team, label in enumerate(table.labels):
            buttons.append(SheetButton(label, {key: f"team:{team}"}, team == column.team))
    return buttons
