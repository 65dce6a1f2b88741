"""Writes CSV for spreadsheets: one game, a template to type a game into, or a table of all games."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from scorekeeper.engine.rules.presets import rules_name
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.scoresheet import ScoreRow, Scoresheet
from scorekeeper.formats.record.writer import end_line, extra_lines, header_lines

from .cells import Cells, csv_bytes

_DASH = "–"  # A hyphen would start a formula.

_TEMPLATE_PLAYERS = ("Ann", "Ben", "Cal", "Dee")
_OF_THE_HAND = ("Hand", "Bid", "Tricks", "Nils", "Nils made", "Points", "Total", "Bags")
ALL_GAMES_HEADINGS = ("Game", "Date", "Title", "Rules", "Team", "Players", "Result", *_OF_THE_HAND)


def write_csv(sheet: Scoresheet) -> bytes:
    """The game's id, then its hands, then its players and rules."""
    game = sheet.game
    above = [[f"Id: {game.id}"]] if game.id else []
    about = [*header_lines(replace(game, id="")), *([end_line(game)] if game.stop else [])]
    headings = _headings(game.table, ("points", "total", "bags"), "Details")
    rows = (_cells(row, game.table_at(row.number - 1)) for row in sheet.rows)
    return csv_bytes([*above, headings, *rows, [], *([line] for line in about)])


def write_template() -> bytes:
    headings = _headings(Table(_TEMPLATE_PLAYERS), ("total",), "Notes")
    example: Cells = [1, 4, 5, 3, 3, "nil", 0, 5, 5, 141, 80, "An example: type over it. The totals are optional."]
    return csv_bytes(
        [["Title: Friday night"], ["Rules: standard"], [], headings, example, *([n] for n in range(2, 16))]
    )


def _headings(table: Table, team_figures: Sequence[str], last: str) -> list[str]:
    return [
        "Hand",
        *(f"{name} {what}" for name in table.players for what in ("bid", table.word.plural)),
        *(f"{label} {what}" for label in table.labels for what in team_figures),
        last,
    ]


def _cells(row: ScoreRow, before: Table) -> Cells:
    hand = row.hand
    cells: list[str | int] = [row.number]
    for seat in range(before.size):
        bid = "" if not hand.bids else given.code.replace("-", _DASH) if (given := hand.bids[seat]) else "?"
        took = "" if not hand.took else _DASH if (tricks := hand.took[seat]) is None else tricks
        cells += (bid, took)
    for team, score in enumerate(row.scores):
        cells += (score.points, row.after.totals[team], score.bags) if row.counted else ("", "", "")
    return [*cells, "\n".join(extra_lines(hand, before))]


def write_all_games(sheets: Iterable[Scoresheet]) -> bytes:
    """A row for each team in each hand of every game, to sort and add up."""
    rows = (row for number, sheet in enumerate(sheets, 1) for row in _team_rows(number, sheet))
    return csv_bytes(chain([ALL_GAMES_HEADINGS], rows))


def _team_rows(number: int, sheet: Scoresheet) -> Iterator[Cells]:
    """Only hands that count. A game with none still has a row for each team."""
    game = sheet.game
    counted: list[ScoreRow | None] = [row for row in sheet.rows if row.counted]
    about = (number, str(game.date or ""), game.title, rules_name(sheet.table))
    for row in counted or [None]:
        table = row.table if row else sheet.table
        for team, seats in enumerate(table.teams):
            figures = _figures(row, team) if row else ("",) * 6 + (sheet.totals[team], sheet.standing.bags[team])
            yield (*about, table.labels[team], table.names(seats), _result(sheet, team), *figures)


def _figures(row: ScoreRow, team: int) -> Cells:
    hand = row.hand
    score = row.scores[team]
    seats = row.table.teams[team]
    played = (score.contract, hand.tricks_of(seats), len(hand.nils(seats)), len(score.nils_made))
    return (row.number, *(played if hand.took else ("",) * 4), score.points, row.after.totals[team], score.bags)


def _result(sheet: Scoresheet, team: int) -> str:
    if sheet.outcome is None:
        return "unfinished"
    return {None: "draw", team: "won"}.get(sheet.outcome.winner, "lost")
