"""What a release answered, this checkout answers too, from what that release stored."""

import json

import pytest

from tests.releases.questions import QUESTIONS, RELEASES, Installation
from tests.support import ROOT

WORDING = {"text", "reason", "reasons", "summary", "message", "warnings"}
# An old link leads to the table's current game. It still opens its own.
CORRECTED = {
    f"/ruled {role}/leads to: '/games/4f32d73cc410' became '/games/e5446544d155'" for role in ("keep", "watch")
}
# Averages leave out the figures that only a Nil made known, and the bags of a hand that was not bid. That leaves the
# average of tricks with fewer than three games, so it is not shown.
CORRECTED |= {
    "/statistics: ['3 of 3', '7 of 8', 'over 6', 'over 3', 'over 9'] became ['3 of 3', '7 of 8', 'over 5', 'over 8']"
}


def broken_promises(then, now, place=""):
    """Keys may be added and messages reworded. Anything else that differs is named."""
    if type(then) is not type(now):
        yield f"{place}: {then!r} became {now!r}"
    elif place.rpartition("/")[2] in WORDING:
        if bool(then) != bool(now):
            yield f"{place}: {then!r} became {now!r}"
    elif isinstance(then, dict):
        for key, value in then.items():
            yield from broken_promises(value, now[key], f"{place}/{key}") if key in now else [f"{place}/{key} is gone"]
    elif isinstance(then, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from broken_promises(*pair, f"{place}/{index}")
    elif then != now:
        yield f"{place}: {then!r} became {now!r}"


@pytest.mark.parametrize(
    "answers", sorted(RELEASES.glob("*/answers/*.json")), ids=lambda path: "-".join(path.parts[-3::2])
)
def test_the_answers_are_those_of_the_release(answers, tmp_path):
    now = QUESTIONS[answers.stem](Installation(ROOT, answers.parents[1], tmp_path))
    assert set(broken_promises(json.loads(answers.read_text("utf-8")), now)) - CORRECTED == set()


def test_the_first_release_was_asked_every_question():
    assert {answers.stem for answers in RELEASES.glob("1/answers/*.json")} == set(QUESTIONS)


@pytest.mark.parametrize(
    ("now", "broken"),
    [
        ({"totals": [1, 2], "text": "Reworded.", "added": 1}, 0),
        ({"totals": [1, 3], "text": "Said."}, 1),
        ({"totals": [1, 2, 3], "text": None}, 2),
        ({"text": ""}, 2),
    ],
)
def test_a_broken_promise_is_noticed(now, broken):
    assert len(list(broken_promises({"totals": [1, 2], "text": "Said."}, now))) == broken
