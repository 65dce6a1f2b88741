"""The clock where tables are in different rounds, and the hour at which most wins stops."""

import datetime
from dataclasses import replace

import pytest

from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.sync.arrival import CopyChoice
from scorekeeper.sync.files import import_one
from scorekeeper.tournaments import clock
from tests.support.events import event_of, hour_in, record_of
from tests.support.pages import Fields, words


def slips_at(night, *tables):
    for one, other in [night.event.at_tables[table].teams for table in tables]:
        night.slip(one, 250, other, 100)


@pytest.mark.parametrize("kind", ["double", "single", "round robin"])
def test_a_match_that_sits_down_while_the_clock_runs_gets_the_whole_time(hall, wait, kind):
    night = hall(8, format=kind, minutes="30")
    night.do("clock", do="start", minutes="30")
    wait(20)
    slips_at(night, 1, 2)
    assert "Call time tables 3 and 4" in night.read("tables")
    wait(29)
    assert ("Time!" in night.phone_at(1).read(), "Time!" in night.phone_at(4).read()) == (False, True)
    assert "Pause all tables +5 min all tables Call time table" in night.read("tables")
    wait(1)
    assert "Time!" in night.phone_at(1).read()


def test_the_tv_does_not_call_time_above_a_table_that_has_no_clock(hall):
    night = hall(8, format="double")
    night.do("clock", do="call")
    slips_at(night, 1, 2)
    heading, tables = night.organizer.read(f"{night.path}/tv").split("Who plays where", 1)
    assert ("Time!" in heading, tables.count("Time!")) == (False, 2)


def test_a_new_swiss_round_waits_for_its_clock_to_be_started(hall):
    night = hall(4, format="games", rounds="2")
    night.do("clock", do="start", minutes="30")
    slips_at(night, 1, 2)
    assert "Start the clock" in night.read("tables")


def test_a_night_does_not_start_after_its_stop_hour(hall):
    night = hall(4, start=False, format="most wins", until=hour_in(-5))
    assert "already past" in words(night.do("start", refused=422))
    assert not night.event.has_started


def set_hour(night, hour, **options):
    fields = Fields(night.organizer.page(f"{night.path}/stages/1")).values
    return night.do("stages/1", **{**fields, "until": hour, "do": "save"}, **options)


def test_a_stop_hour_cannot_be_moved_into_the_past_and_a_later_one_opens_the_stage_again(hall, wait):
    night = hall(4, format="most wins", until=hour_in(30))
    assert "already past" in words(set_hour(night, hour_in(-5), refused=422))
    wait(31)
    assert "Time!" in night.read("tables")
    set_hour(night, hour_in(30))
    slips_at(night, 1, 2)
    assert (len(night.playing()), "Time!" in night.read("tables")) == (2, False)


@pytest.mark.parametrize(
    ("now", "hour", "minutes"),
    [("21:35", "21:30", -5), ("20:00", "00:30", 270), ("00:10", "23:50", -20), ("08:00", "21:30", 810)],
)
def test_a_stop_hour_is_tomorrows_only_when_the_night_runs_over_midnight(now, hour, minutes):
    moment = datetime.datetime.fromisoformat(f"2026-12-18T{now}").timestamp()
    event = clock.with_stop_hour(event_of(f"most wins, until {hour}", 4), moment)
    assert clock.next_alarm(event) == moment + 60 * minutes


def test_an_imported_night_stops_at_its_hour_and_stays_stopped(store, wait):
    lines = ["Result: Aces, 350, Queens, 100"]
    stages = [f"most wins, until {hour_in(30)}"]
    event_id = import_one(store, read_event(record_of(stages, 4, *lines))).stored_id

    def is_closed():
        return store.events.on_time(store.events.load(event_id)).event.fields[0].is_closed

    assert not is_closed()
    wait(31)
    assert is_closed()
    later = read_event(record_of(stages, 4, *lines, "Result: Kings, 350, Jacks, 100"))
    import_one(store, replace(later, identity=store.events.load(event_id).identity), otherwise=CopyChoice.TAKE)
    assert (is_closed(), len(store.events.listed())) == (True, 1)
