"""Every point is a line."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ScoreLine:
    """One reason for a team's points. `rule` names the part of the rulebook behind it."""

    team: int
    rule: str
    points: int
    text: str
