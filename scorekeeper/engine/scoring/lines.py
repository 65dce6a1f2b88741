"""Every point is a line."""

from dataclasses import dataclass
from enum import StrEnum


class LineRule(StrEnum):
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
    """One reason for a team's points. `rule` names the part of the rulebook behind it."""

    team: int
    rule: LineRule
    points: int
    text: str
