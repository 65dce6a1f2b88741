"""Where to draw a career's ups and downs: its wins minus its losses, after each game."""

from dataclasses import dataclass
from itertools import accumulate

_STEPS = {"W": 1, "L": -1, "D": 0}
_MOST_POINTS = 150
_MOST_DOTS = 30
_LEFT = 34
_MARGIN = 8
_BOTTOM = 24
_ROOM_FOR_A_LABEL = 13


@dataclass(frozen=True)
class FormChart:
    left: int
    right: int
    zero: float
    """The height of as many wins as losses."""
    line: str
    """A polyline's points."""
    dots: list[tuple[float, float, str]]
    """Each game's place and letter. Of a long career, only the last game's."""
    levels: list[tuple[float, int]]
    """The height and value of each line of the grid."""
    now: int
    highest: int
    lowest: int


def form_chart(results: str, width: int, height: int) -> FormChart:
    """`results` has W, L or D for each game, and is not empty."""
    balances = list(accumulate(map(_STEPS.__getitem__, results), initial=0))
    highest = max(balances)
    lowest = min(balances)
    games = len(results)
    right = width - _MARGIN

    def x(game: int) -> float:
        return round(_LEFT + (right - _LEFT) * game / games, 1)

    def y(balance: int) -> float:
        return round(_MARGIN + (height - _BOTTOM - _MARGIN) * (highest - balance) / max(highest - lowest, 1), 1)

    # A long career is thinned out, but keeps its peak, its low and its end.
    shown = {*range(0, games, games // _MOST_POINTS + 1), balances.index(highest), balances.index(lowest), games}
    line = " ".join(f"{x(game)},{y(balances[game])}" for game in sorted(shown))
    dotted = range(1, games + 1) if games <= _MOST_DOTS else [games]
    dots = [(x(game), y(balances[game]), results[game - 1]) for game in dotted]
    levels = [(y(0), 0)]
    levels += [(y(level), level) for level in (highest, lowest) if abs(y(level) - y(0)) >= _ROOM_FOR_A_LABEL]
    return FormChart(_LEFT, right, y(0), line, dots, levels, balances[-1], highest, lowest)
