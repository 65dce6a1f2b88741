"""Lays out the chart of the race, for screen and paper alike."""

import math
from dataclasses import dataclass

from scorekeeper.engine.scoring.scoresheet import Scoresheet
from scorekeeper.engine.scoring.standing import Standing

_LEFT = 40
_RIGHT = 10
_TOP = 10
_BOTTOM = 20
_BETWEEN_MARKS = 15


@dataclass(frozen=True)
class Chart:
    width: int
    height: int
    points: list[list[tuple[float, float]]]
    """Each team's place before the first hand, and after every hand."""
    levels: list[tuple[float, int]]
    hands: list[tuple[float, int]]
    zero: float
    left: int = _LEFT

    @property
    def lines(self) -> list[str]:
        """Returns each team's points as an SVG polyline wants them."""
        return [" ".join(f"{x},{y}" for x, y in line) for line in self.points]

    @property
    def marks(self) -> list[tuple[float, float]]:
        """Returns where each team's mark goes: at the end of its line, or as near as the other marks allow."""
        ends = [line[-1] for line in self.points]
        from_the_top = sorted(range(len(ends)), key=lambda team: ends[team][1])
        lowest = self.height - _BOTTOM
        gap = min(_BETWEEN_MARKS, (lowest - _TOP) / len(ends))
        above = -math.inf
        for place, team in enumerate(from_the_top, 1):
            x, y = ends[team]
            above = min(max(y, above + gap), lowest - gap * (len(ends) - place))
            ends[team] = (x, round(above, 1))
        return ends


def race_chart(sheet: Scoresheet, width: int, height: int) -> Chart:
    standings = [Standing.at_start(sheet.game).totals, *(row.after.totals for row in sheet.rows if row.counted)]
    low = min(0, *map(min, standings))
    high = max(50, *map(max, standings))
    step = _round_step((high - low) / 5)
    last = max(1, len(standings) - 1)

    def x(hand: int) -> float:
        return round(_LEFT + (width - _LEFT - _RIGHT) * hand / last, 1)

    def y(total: int) -> float:
        return round(_TOP + (height - _TOP - _BOTTOM) * (high - total) / (high - low), 1)

    points = []
    for totals in zip(*standings, strict=True):
        points.append([(x(hand), y(total)) for hand, total in enumerate(totals)])
    every = _round_step(last / 8)
    return Chart(
        width,
        height,
        points,
        [(y(level), level) for level in range(math.ceil(low / step) * step, high + 1, step)],
        [(x(hand), hand) for hand in range(every, last + 1, every)],
        y(0),
    )


def _round_step(least: float) -> int:
    power: int = 10 ** max(0, math.floor(math.log10(least)))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
