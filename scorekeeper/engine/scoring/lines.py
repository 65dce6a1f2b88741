"""The lines of a score. Every point belongs to one."""

from dataclasses import dataclass
from enum import StrEnum


class LineRule(StrEnum):
    """The rule behind a line. Each is named like the rulebook's `Topic` that the line links to."""

    CONTRACT = "contract"
    SET = "set"
    TEN = "ten"
    BLIND = "blind"
    BOSTON = "boston"
    NIL = "nil"
    DOUBLE_NIL = "double_nil"
    BAGS = "bags"
    BAG_PENALTY = "bag_penalty"
    PENALTY = "penalty"
    ADJUSTMENT = "adjustment"
    POINTS = "points"


@dataclass(frozen=True)
class ScoreLine:
    """One reason for a team's points, such as "Bid 7 and took 8: made"."""

    team: int
    rule: LineRule
    points: int
    text: str
