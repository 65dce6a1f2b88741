"""No heading or button on the desk, a phone or the TV says other than what is so."""

import re

from tests.support.pages import Fields, words


def on_two_clocks(hall, wait):
    """Tables 3 and 4 have 10 minutes left. Tables 1 and 2 have just sat down for later rounds."""
    night = hall(8, format="double", minutes="30")
    night.do("clock", do="start", minutes="30")
    wait(20)
    for one, other in [night.event.at_tables[table].teams for table in (1, 2)]:
        night.slip(one, 250, other, 100)
    return night


def called(night):
    return [table for table in night.event.at_tables if "Time!" in night.phone_at(table).read()]


def test_call_time_ends_only_the_games_on_the_clock_that_is_shown(hall, wait):
    night = on_two_clocks(hall, wait)
    assert "Pause all tables +5 min all tables Call time tables 3 and 4" in night.read("tables")
    night.do("clock", do="call")
    assert called(night) == [3, 4]


def test_calling_time_leaves_the_other_tables_paused(hall, wait):
    night = on_two_clocks(hall, wait)
    night.do("clock", do="pause")
    night.do("clock", do="call")
    wait(60)
    assert called(night) == [3, 4]


def test_calling_time_on_a_clock_that_has_just_run_out_ends_no_newer_game(hall, wait):
    night = on_two_clocks(hall, wait)
    shown = Fields(night.organizer.page(night.path, show="tables")).values["end"]
    wait(11)
    assert "clock has changed" in words(night.do("clock", do="call", end=shown, refused=422))
    assert called(night) == [3, 4]


def test_the_tv_says_whose_clock_it_shows_and_names_no_one_round(hall, wait):
    night = on_two_clocks(hall, wait)
    heading = night.organizer.read(f"{night.path}/tv").split("Who plays where")[0]
    assert "Double elimination tables 3 and 4 until" in heading


def test_most_wins_speaks_of_no_rounds(hall):
    night = hall(9, format="most wins", tables="3")
    for table in (1, 1, 1, 2):
        one, other = night.event.at_tables[table].teams
        night.slip(one, 250, other, 100)
    slip = night.organizer.read(f"{night.path}/{night.match(*night.event.at_tables[1].teams)}")
    assert not re.search(r"Round \d", night.read("tables") + night.read("matches") + slip)


def test_before_most_wins_is_ended_the_desk_says_whether_all_have_had_the_same_games(hall):
    night = hall(8, format="most wins", tables="3")
    assert "Ending now leaves 6 teams with 1 game and 2 teams with 0 games. It is fairest" in night.read("organise")
    one, other = night.event.at_tables[1].teams
    night.slip(one, 250, other, 100)
    assert "Ending now leaves every team with 1 game." in night.read("organise")
    assert "Ending now" not in hall(8, format="round robin").read("organise")


def test_each_team_in_line_is_told_its_place(hall):
    night = hall(9, format="most wins", tables="3")
    for team, place in zip(night.event.fields[0].waiting, ("1st", "2nd", "3rd"), strict=True):
        assert f"{place} in line for a table" in night.watcher().read(night.path, team=team)


def test_the_standings_show_forfeits(hall):
    night = hall(4, format="round robin")
    one, other = night.event.at_tables[1].teams
    night.do(night.match(one, other), absent=one)
    assert re.findall(r"(\w+) \(1 forfeit\)", night.read("standings")) == [one]


def test_a_plan_has_no_top_8_of_six_teams(hall):
    for teams, has_a_cut in ((6, False), (9, True)):
        night = hall(teams, start=False, format="games then knockout", rounds="3", top="8")
        assert ("top 8" in night.read("plan")) == has_a_cut
