from datetime import date, datetime, timedelta

from scorekeeper.stats.sittings import TimedGame, played_span, sittings_of


def played(name, day, hour, minute=0):
    began = datetime(2026, 12, day, hour, minute).astimezone()
    return TimedGame(name, began.date(), (began, began + timedelta(minutes=50)))


def test_a_night_runs_past_midnight_and_ends_with_a_long_break():
    games = [played("lunch", 18, 12), played("late", 18, 23), played("rematch", 19, 0, 10), played("next", 19, 20)]
    nights = [(sitting.day.day, sitting.games) for sitting in sittings_of(games)]
    assert nights == [(18, ["lunch"]), (18, ["late", "rematch"]), (19, ["next"])]


def test_a_correction_next_week_does_not_stretch_the_night():
    began = datetime(2026, 12, 18, 20).astimezone()
    times = [began, began + timedelta(hours=1), began + timedelta(days=7)]
    assert played_span(date(2026, 12, 18), times) == (times[0], times[1])
    assert played_span(date(2026, 11, 1), times) is None
