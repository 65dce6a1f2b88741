"""Where to draw a player's rating, game by game."""

from dataclasses import dataclass

from .ratings import FIRST_RATING

_MOST_POINTS = 150
_LEFT = 38
_MARGIN = 8
_BOTTOM = 24
_ROOM_FOR_A_LABEL = 13
_LEAST_SPAN = 60
"""In rating points, so that a small change looks small."""


@dataclass(frozen=True)
class RatingChart:
    left: int
    right: int
    start: float
    """The height of everybody's first rating."""
    end: float
    """The height of the latest."""
    line: str
    """A polyline's points."""
    levels: list[tuple[float, int]]
    """The height and value of each line of the grid."""
    highest: int
    lowest: int


def rating_chart(ratings: list[int], width: int, height: int) -> RatingChart:
    """`ratings` has the first rating, and then the one after each of at least one game."""
    highest = max(ratings)
    lowest = min(ratings)
    span = max(highest - lowest, _LEAST_SPAN)
    top = (highest + lowest + span) / 2
    games = len(ratings) - 1
    right = width - _MARGIN

    def x(game: int) -> float:
        return round(_LEFT + (right - _LEFT) * game / games, 1)

    def y(rating: int) -> float:
        return round(_MARGIN + (height - _BOTTOM - _MARGIN) * (top - rating) / span, 1)

    # A long career is thinned out, but keeps its peak, its low and its end.
    shown = {*range(0, games, games // _MOST_POINTS + 1), ratings.index(highest), ratings.index(lowest), games}
    line = " ".join(f"{x(game)},{y(ratings[game])}" for game in sorted(shown))
    start = y(FIRST_RATING)
    levels = [(start, FIRST_RATING)]
    for level in (highest, lowest):
        if abs(y(level) - start) >= _ROOM_FOR_A_LABEL:
            levels.append((y(level), level))
    return RatingChart(_LEFT, right, start, y(ratings[-1]), line, levels, highest, lowest)
