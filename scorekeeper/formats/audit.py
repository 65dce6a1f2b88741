"""Checks a paper sheet's running totals against ours, and says where and why they first part."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from scorekeeper.engine.scoring.comparison import under_other_presets
from scorekeeper.engine.scoring.lines import LineRule
from scorekeeper.engine.scoring.scoresheet import Row, Scoresheet
from scorekeeper.engine.words import figure, signed

PaperFigures = Mapping[tuple[int, int], int]
"""What the sheet says, by hand number and team."""


@dataclass(frozen=True)
class Audit:
    text: str
    hand: int | None = None
    """The first hand that differs; None when the sheet agrees throughout."""
    team: int | None = None


def audit_totals(sheet: Scoresheet, paper: PaperFigures) -> Audit:
    for row in sheet.rows:
        for team, label in enumerate(row.table.labels):
            theirs, ours = paper.get((row.number, team)), row.after.totals[team]
            if theirs not in (None, ours):
                gap = f"the sheet has {figure(paper[row.number, team])} for {label}, and the rules give {figure(ours)}"
                cause = next(_causes(sheet, row, team, paper))
                lines = "; ".join(f"{line.text} ({signed(line.points)})" for line in row.scores[team].lines)
                working = f" From {figure(row.before.totals[team])}: {lines}." if lines else ""
                return Audit(f"The totals first part at hand {row.number}: {gap}. {cause}{working}", row.number, team)
    return Audit("The sheet's own totals agree with the rules at every hand.")


def holds_hand_points(sheet: Scoresheet, paper: PaperFigures) -> bool:
    """Whether a column headed only "score" holds each hand's points rather than a running total."""
    known = [(sheet.rows[number - 1], team, value) for (number, team), value in paper.items()]
    as_points = sum(value == row.scores[team].points for row, team, value in known)
    return as_points > sum(value == row.after.totals[team] for row, team, value in known)


def _causes(sheet: Scoresheet, row: Row, team: int, paper: PaperFigures) -> Iterator[str]:
    """Explanations that fit the figures, the likeliest first."""
    theirs, ours = paper[row.number, team], row.after.totals[team]
    if not row.counted:
        yield "The game was already over." if row.hand.is_finished else "This hand is unfinished."
    if len(row.scores) == 2 and (theirs, paper.get((row.number, 1 - team))) == (row.after.totals[1 - team], ours):
        yield "The two totals seem to be in each other's columns."
    for line in row.scores[team].lines:
        what = "the bag penalty" if line.rule == LineRule.BAG_PENALTY else f"“{line.text}”"
        slips = {-line.points: "left out", -2 * line.points: "counted the wrong way", line.points: "counted twice"}
        if theirs - ours in slips:
            yield f"It looks as if {what} was {slips[theirs - ours]}."
    for preset, scores in under_other_presets(row).items():
        if not isinstance(scores, str) and row.before.totals[team] + scores[team].points == theirs:
            yield f"The sheet's figure is what the {preset} rules would give."
    if sorted(str(theirs)) == sorted(str(ours)):
        yield "Two digits seem to have changed places."
    yield f"No single rule accounts for the {abs(theirs - ours)} between them, so it may be a slip in the adding."
