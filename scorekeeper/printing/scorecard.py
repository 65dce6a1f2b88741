"""What a game's scorecard holds, and how closely it is set. Each hand takes one line, and the chart takes the rest."""

from dataclasses import dataclass

from scorekeeper.engine.scoring.game import Start
from scorekeeper.engine.scoring.scoresheet import ScoreRow, Scoresheet
from scorekeeper.engine.words import figure, signed
from scorekeeper.formats.short_names import short_names
from scorekeeper.formats.summaries import bids_by_name, marks_of, team_bid
from scorekeeper.stats.story import Highlight, highlights

HANDS_ON_A_PAGE = 26
_SPACINGS = {"roomy": 5, "usual": 12, "close": 18, "tight": HANDS_ON_A_PAGE + 1}
"""The classes of print.css, each with the most rows that it has room for. One row may be the score carried in."""
_ROWS_OF_A_GAME_IN_PLAY = 10
_ROWS_WITHOUT_A_CHART = 15
_MOST_TEAMS_WITH_BAGS = 4
_LETTERS_OF_A_NAME = 8


@dataclass(frozen=True)
class TeamCells:
    bid: str = ""
    took: str = ""
    bags: str = ""
    points: str = ""
    total: str = ""
    was_set: bool = False


@dataclass(frozen=True)
class PadRow:
    number: str
    teams: list[TeamCells]


@dataclass(frozen=True)
class Scorecard:
    sheet: Scoresheet
    columns: list[str]
    rows: list[PadRow]
    highlights: list[Highlight]
    spacing: str
    is_one_page: bool


def scorecard_of(sheet: Scoresheet) -> Scorecard:
    teams = len(sheet.table.teams)
    rows = [_start_row(sheet.game.start)] if sheet.game.start else []
    begun = [row for row in sheet.rows if row.hand.is_finished or row.hand.bids]
    for row in begun:
        rows.append(PadRow(str(row.number), [_figures(row, team) for team in range(teams)]))
    rows += [PadRow("", [TeamCells()] * teams)] * (_least_rows(sheet) - len(rows))
    spacing = _spacing(len(rows), has_a_chart=bool(sheet.standing.hands_scored))
    figures = ["Bid", "Took", "Bags"] if teams <= _MOST_TEAMS_WITH_BAGS else ["Bid/took"]
    told = highlights(sheet)
    told = told[:4] if spacing == "roomy" else told[:3]
    return Scorecard(sheet, [*figures, "Points", "Total"], rows, told, spacing, len(begun) <= HANDS_ON_A_PAGE)


def _least_rows(sheet: Scoresheet) -> int:
    """A game that is not over gets empty rows, so that it can go on in pencil."""
    if not sheet.standing.hands_scored:
        return _ROWS_WITHOUT_A_CHART
    return 0 if sheet.outcome else _ROWS_OF_A_GAME_IN_PLAY


def _spacing(rows: int, *, has_a_chart: bool) -> str:
    if not has_a_chart and rows == _ROWS_WITHOUT_A_CHART:
        return "roomy"
    return next((name for name, most in _SPACINGS.items() if rows <= most), "close")


def _start_row(start: Start) -> PadRow:
    carried = zip(start.totals, start.bags, strict=True)
    return PadRow("", [TeamCells("start", bags=str(bags), total=figure(total)) for total, bags in carried])


def _figures(row: ScoreRow, team: int) -> TeamCells:
    seats = row.table.teams[team]
    took = str(row.hand.tricks_of(seats)) if row.hand.took else ""
    if not row.counted:
        return TeamCells(_bid(row, seats), took)
    score = row.scores[team]
    points = signed(score.points)
    if {"bags", "penalty", "their penalty", "adjusted"} & set(marks_of(row, score, seats)):
        points += "*"
    if score.was_set and len(row.scores) == 2:
        points += " set"
    total = figure(row.after.totals[team])
    return TeamCells(_bid(row, seats), took, str(score.bags), points, total, score.was_set)


def _bid(row: ScoreRow, seats: tuple[int, ...]) -> str:
    """Only two teams leave room for names. Otherwise partners' bids are in the order of their seats."""
    table = row.table
    if row.hand.thrown_in:
        return "thrown in"
    if row.hand.points:
        return "points only"
    if len(seats) == 1:
        return team_bid(row.hand, seats)
    names = short_names(table.players, _LETTERS_OF_A_NAME) if len(table.teams) == 2 else [""] * table.size
    return ", ".join(bids_by_name(row, seats, names))
