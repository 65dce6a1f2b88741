"""The ways that a table can form teams."""

from enum import StrEnum


class TeamShape(StrEnum):
    PAIRS = "pairs"
    SOLO = "solo"
    TRIOS = "trios"

    @property
    def size(self) -> int:
        return {TeamShape.SOLO: 1, TeamShape.PAIRS: 2, TeamShape.TRIOS: 3}[self]


def teams_possible(players: int) -> tuple[TeamShape, ...]:
    """The ways this many players can form teams, the usual way first."""
    usual_first = (TeamShape.PAIRS, TeamShape.TRIOS, TeamShape.SOLO)
    return tuple(shape for shape in usual_first if players % shape.size == 0 and players > shape.size)
