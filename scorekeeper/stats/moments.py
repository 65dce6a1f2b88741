"""What the table cheers or groans at when a hand is scored: a Nil, a big bid, a set, a bag penalty."""

from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.engine.scoring.lines import LineRule
from scorekeeper.engine.scoring.scoresheet import ScoreRow
from scorekeeper.engine.words import count

from .story import as_subject

_CONTRACT_LINES = LineRule.SET, LineRule.TEN, LineRule.BLIND


@dataclass(frozen=True)
class HandMoment:
    icon: str
    """Its name in templates/shared/icons.html."""
    text: str
    points: int
    is_good: bool = False


def moments_of(row: ScoreRow) -> list[HandMoment]:
    """Returns the hand's moments: any good news, and then the costliest first."""
    found: list[HandMoment] = []
    for team in range(len(row.scores)):
        found += _of_a_team(row, team)
    return sorted(found, key=lambda moment: (not moment.is_good, -abs(moment.points)))


def _of_a_team(row: ScoreRow, team: int) -> Iterator[HandMoment]:
    table = row.table
    score = row.scores[team]
    subject = as_subject(table.labels[team])
    nil_lines = [line for line in score.lines if line.rule == LineRule.NIL]
    # A hand that was thrown in may have Nils among its bids, and no lines for them.
    for seat, line in zip(row.hand.nils(table.teams[team]), nil_lines, strict=False):
        name = table.players[seat]
        bid = row.hand.bids[seat]
        if seat in score.nils_made:
            yield HandMoment("star", f"{name} made {bid}!", line.points, is_good=True)
        else:
            yield HandMoment("down", f"{name}'s {bid} got busted", line.points)
    for line in score.lines:
        if line.rule == LineRule.BOSTON:
            yield HandMoment("crown", f"{subject} ran a Boston!", line.points, is_good=True)
        elif line.rule in (LineRule.TEN, LineRule.BLIND) and not score.was_set:
            blind = "blind " if line.rule == LineRule.BLIND else ""
            yield HandMoment("flame", f"{subject} made {blind}{score.contract}!", line.points, is_good=True)
    if score.was_set:
        cost = sum(line.points for line in score.lines if line.rule in _CONTRACT_LINES)
        yield HandMoment("down", f"{subject} got set", cost)
    penalty = sum(line.points for line in score.lines if line.rule == LineRule.BAG_PENALTY)
    if penalty:
        yield HandMoment("bag", f"{subject} hit {count(table.rules.bag_limit or 0, 'bag')}", penalty)
