from itertools import pairwise

import pytest

from scorekeeper.printing.chart import race_chart
from tests.support.records import sheet_of
from tests.support.tables import NAMES


def test_a_mark_is_at_the_end_of_its_line():
    chart = race_chart(sheet_of("9 4/9 4"), 360, 130)
    assert chart.marks == [line[-1] for line in chart.points]


@pytest.mark.parametrize("points", ["50 50 50 50 50 50", "300 0 0 1 0 2", "-80 -80 40 41 -79 0"])
def test_the_marks_of_a_close_game_do_not_hide_each_other_or_leave_the_chart(points):
    sheet = sheet_of(f"//Points: {points}", header=f"Players: {', '.join(NAMES)}", teams="solo")
    marks = race_chart(sheet, 360, 130).marks
    best_first = sorted(range(6), key=lambda team: -sheet.totals[team])
    heights = [marks[team][1] for team in best_first]
    assert all(lower - higher > 14.8 for higher, lower in pairwise(heights))
    assert 10 <= heights[0] < heights[-1] <= 110
