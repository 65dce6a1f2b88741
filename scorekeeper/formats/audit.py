"""Checks a paper sheet's own figures against ours, and says where and why they first differ."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.engine.rules.bids import WITH_PARTNER
from scorekeeper.engine.scoring.comparison import under_other_presets
from scorekeeper.engine.scoring.game import LONGEST_NOTE, Game
from scorekeeper.engine.scoring.hand_score import TeamScore
from scorekeeper.engine.scoring.lines import LineRule
from scorekeeper.engine.scoring.scoresheet import ScoreRow, Scoresheet
from scorekeeper.engine.words import count, figure, signed

Figures = Mapping[tuple[int, int], int]
"""What the sheet says, by hand number and team."""
NOTE_START = "Audit of the imported sheet: "
"""Stored games hold these words, and are known again by leaving such notes out. Do not reword them."""
_SWAPPED = "The two teams' numbers look like they're in each other's columns."
_HIDDEN_NIL = (
    "a Nil that the sheet does not show. To get it in, give each player a bid and a tricks column, "
    "or leave that hand's bids and tricks empty so that its points stand."
)


@dataclass(frozen=True)
class PaperScores:
    """What somebody worked out on the sheet."""

    totals: Figures = field(default_factory=dict)
    points: Figures = field(default_factory=dict)
    bags: Figures = field(default_factory=dict)
    final: Mapping[int, int] = field(default_factory=dict)
    """By team."""

    def rise(self, number: int, team: int, ours_before: int) -> int | None:
        """From the paper's own total before, so that one slip does not spoil every later hand."""
        total = self.totals.get((number, team))
        return None if total is None else total - self.totals.get((number - 1, team), ours_before)


@dataclass(frozen=True)
class Audit:
    text: str
    hand: int | None = None
    """The first hand that differs; None when the sheet agrees throughout."""
    team: int | None = None

    def noted_in(self, game: Game) -> Game:
        """A difference becomes a note on its hand."""
        if self.hand is None:
            return game
        hand = game.hand(self.hand)
        note = NOTE_START + self.text
        note = note if len(note) <= LONGEST_NOTE else f"{note[: LONGEST_NOTE - 1]}…"
        return game.with_hand(self.hand, replace(hand, notes=(*hand.notes, note)))


def are_its_points(points: int, score: TeamScore) -> bool:
    """A column of points may leave a bag penalty to the total."""
    penalty = sum(line.points for line in score.lines if line.rule == LineRule.BAG_PENALTY)
    return points in (score.points, score.points - penalty)


def agreements(row: ScoreRow, paper: PaperScores) -> Iterator[bool]:
    """For each figure that the paper has for this hand, whether the hand accounts for it."""
    for team, score in enumerate(row.scores if row.counted else ()):
        if (rise := paper.rise(row.number, team, row.before.totals[team])) is not None:
            yield rise == score.points or paper.totals[row.number, team] == row.after.totals[team]
        if (points := paper.points.get((row.number, team))) is not None:
            yield are_its_points(points, score)


def audit(sheet: Scoresheet, paper: PaperScores) -> Audit | None:
    """None if the paper has no totals to check, and its points hold no surprise."""
    if difference := next(_differences(sheet, paper), None):
        return difference
    bare = sum(bool(row.hand.points) for row in sheet.rows)
    if not sheet.rows or not (paper.final or (paper.totals and (paper.points or bare < len(sheet.rows)))):
        return None
    if bare:
        return Audit(f"The sheet's own totals add up. The rules cannot check {count(bare, 'hand')} with only points.")
    if not paper.totals:
        return Audit("The sheet's final score agrees with the rules.")
    return Audit("The sheet's own totals agree with the rules at every hand.")


def _differences(sheet: Scoresheet, paper: PaperScores) -> Iterator[Audit]:
    for row in sheet.rows:
        for team, score in enumerate(row.scores):
            place = row.number, team
            points = paper.points.get(place) if row.counted and place not in paper.totals else None
            if paper.totals.get(place, row.after.totals[team]) != row.after.totals[team]:
                yield _in_a_hand("totals", row, team, paper.totals, row.after.totals)
            if points is not None and not are_its_points(points, score):
                yield _in_a_hand("points", row, team, paper.points, [each.points for each in row.scores])
    for team, theirs in sorted(paper.final.items()) if sheet.rows else ():
        if theirs != sheet.totals[team]:
            gap = _gap(sheet.table.labels[team], theirs, sheet.totals[team])
            cause = _final_causes(sheet, team, paper)
            yield Audit(f"The final score differs: {gap}. {next(cause)}", len(sheet.rows), team)


def _gap(label: str, theirs: int, ours: int) -> str:
    return f"the sheet has {figure(theirs)} for {label}, and the rules give {figure(ours)}"


def _in_a_hand(what: str, row: ScoreRow, team: int, paper: Figures, ours: Sequence[int]) -> Audit:
    theirs = [paper.get((row.number, each)) for each in range(len(ours))]
    gap = _gap(row.table.labels[team], paper[row.number, team], ours[team])
    cause = _SWAPPED if theirs == [*reversed(ours)] else next(_causes(row, team, paper[row.number, team], ours[team]))
    lines = "; ".join(f"{line.text} ({signed(line.points)})" for line in row.scores[team].lines)
    working = f" From {figure(row.before.totals[team])}: {lines}." if lines else ""
    return Audit(f"The {what} first differ at hand {row.number}: {gap}. {cause}{working}", row.number, team)


def _causes(row: ScoreRow, team: int, theirs: int, ours: int) -> Iterator[str]:
    """Explanations that fit the figures, the likeliest first."""
    if not row.counted:
        yield "The game was already over." if row.hand.is_finished else "This hand is unfinished."
    nil = _may_hide_a_nil(row, team, theirs - ours)
    for line in row.scores[team].lines:
        what = "the bag penalty" if line.rule == LineRule.BAG_PENALTY else f"“{line.text}”"
        slips = {-line.points: "left out", -2 * line.points: "counted the wrong way", line.points: "counted twice"}
        if theirs - ours in slips:
            other = f" Or it may be {_HIDDEN_NIL}" if nil and line.rule != LineRule.BAG_PENALTY else ""
            yield f"It looks like {what} was {slips[theirs - ours]}.{other}"
    if nil:
        yield f"It looks like {_HIDDEN_NIL}"
    for preset, scores in under_other_presets(row).items():
        if not isinstance(scores, str) and scores[team].points - row.scores[team].points == theirs - ours:
            yield f"The sheet's number is what the {preset} rules would give."
    yield _slip(theirs, ours)


def _final_causes(sheet: Scoresheet, team: int, paper: PaperScores) -> Iterator[str]:
    theirs = paper.final[team]
    ours = sheet.totals[team]
    if [paper.final.get(each) for each in range(len(sheet.totals))] == [*reversed(sheet.totals)]:
        yield _SWAPPED
    if any(row.hand.is_finished and not row.counted for row in sheet.rows):
        yield "The game was over before the last hand."
    for row in sheet.rows:
        score = row.scores[team]
        if ours - theirs == score.points:
            yield f"It looks like hand {row.number} was left out."
        if any(line.rule == LineRule.BAG_PENALTY and line.points == ours - theirs for line in score.lines):
            yield f"It looks like the bag penalty of hand {row.number} was left out."
    if any(_may_hide_a_nil(row, team, theirs - ours) for row in sheet.rows):
        yield f"It looks like {_HIDDEN_NIL}"
    yield _slip(theirs, ours)


def _may_hide_a_nil(row: ScoreRow, team: int, gap: int) -> bool:
    """One bid for a whole team has no room for a Nil, so only the score shows it."""
    rules = row.table.rules.in_force
    seats = row.table.teams[team]
    bids = row.hand.bids
    is_by_team = row.counted and bool(bids) and any(bids[seat] == WITH_PARTNER for seat in seats)
    return is_by_team and not row.hand.nils(seats) and abs(gap) in (rules.nil, rules.blind_nil)


def _slip(theirs: int, ours: int) -> str:
    if sorted(str(theirs)) == sorted(str(ours)):
        return "Two digits look swapped."
    return f"No single rule explains the {abs(theirs - ours)} between them, so it may be a mistake in the math."
