import random

import pytest

from scorekeeper.printing.lettering import LEADING, fit, width_of


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Aces", ["Aces"]),
        ("Third Street Lodge No. 44", ["Third Street", "Lodge No. 44"]),
        ("Third Street Lodge Spades Club No. 44", ["Third Street L…", "es Club No. 44"]),
    ],
)
def test_a_name_is_wrapped_and_then_loses_its_middle(text, lines):
    assert fit(text, 75, 22, 16, 10).lines == lines


def test_any_name_stays_inside_its_space():
    rng = random.Random(1)
    for _ in range(300):
        text = "W" + "".join(rng.choices("WMil aeo 黑桃&-", k=rng.randrange(40)))
        width = rng.randint(50, 250)
        height = rng.randint(20, 60)
        name = fit(text, width, height, 16, 9.5)
        assert 9.5 <= name.size <= 16
        assert max(map(width_of, name.lines)) * name.size <= width + 0.01
        assert len(name.lines) * name.size * LEADING <= height
