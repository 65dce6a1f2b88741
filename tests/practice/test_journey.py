import pytest

from scorekeeper.engine.scoring.checks import checked
from scorekeeper.practice.journey.lessons import LESSONS, next_lesson
from tests.support.practicing import BY_THE_TEXT, MISTAKES, THOUGHTLESS, advised, played_out


@pytest.mark.parametrize("name", LESSONS)
def test_the_hints_reach_the_goal_and_the_lessons_mistake_misses_it(name):
    lesson = LESSONS[name]
    begun = lesson.begun()
    assert sorted(checked(begun.game).hands[0].play.cards) == sorted(begun.table.deck.cards)
    hinted, mistaken = (played_out(begun, learner) for learner in (advised(), MISTAKES[name]))
    seen = lesson.is_reached(hinted), hinted.row.scores[0].was_set, lesson.is_reached(mistaken)
    assert seen == (True, False, False), f"run python -m benchmarks.lesson_deals {name}"
    assert (lesson.how_missed(begun), lesson.how_missed(mistaken)[-1]) == ("", ".")


@pytest.mark.parametrize("name", BY_THE_TEXT)
def test_the_bid_that_a_lesson_leads_to_reaches_its_goal(name):
    assert LESSONS[name].is_reached(played_out(LESSONS[name].begun(), BY_THE_TEXT[name]))


@pytest.mark.parametrize("name", list(LESSONS)[1:])
def test_no_lesson_after_the_first_is_passed_without_thought(name):
    assert not any(LESSONS[name].is_reached(played_out(LESSONS[name].begun(), each)) for each in THOUGHTLESS)


def test_the_next_lesson_is_the_nearest_that_is_not_passed():
    first, second, third, *_, last = LESSONS
    assert [next_lesson({second}, after).name for after in ("", first, last)] == [first, third, first]
    assert next_lesson(LESSONS) is None
