"""Who gets the next table in a stage of most wins."""

import random
from collections import Counter

import pytest

from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.tournaments import plans, results, roster
from scorekeeper.tournaments.match import MatchResult
from scorekeeper.tournaments.reports.whereabouts import whereabouts
from tests.support.events import any_result, event_of, record_of


def hall(teams, tables):
    return event_of("most wins", teams, f"Tables: {tables}")


def slip_at(event, table):
    match = event.at_tables[table]
    return results.with_result(event, match, MatchResult(match.teams[0], (350, 200)))


def games(event):
    return Counter({team: len(event.of_team(0, team)) for team in event.by_key})


def first_in_line(event):
    return {team for team, where in whereabouts(event).items() if "1st in line" in where.text}


def test_nine_teams_on_three_tables_take_turns():
    event = hall(9, 3)
    seated = []
    for table in (1, 1, 1, 2, 3):
        promised = first_in_line(event)
        event = slip_at(event, table)
        assert promised <= set(event.at_tables[table].teams)
        seated.append(" v ".join(event.at_tables[table].teams))
    assert seated == ["Jacks v Sevens", "Tens v Sixes", "Aces v Jacks", "Sevens v Sixes", "Kings v Queens"]


@pytest.mark.parametrize(("teams", "tables"), [(3, 1), (4, 1), (5, 2), (6, 1), (6, 2), (6, 3), (8, 3), (9, 3), (13, 6)])
def test_in_any_order_of_finishing_teams_stay_within_a_game_and_nobody_jumps_the_line(teams, tables):
    rng = random.Random(f"{teams} {tables}")
    event = hall(teams, tables)
    for _ in range(5 * teams):
        before = event
        # The low tables are much the quicker.
        match = before.at_tables[min(rng.choices(list(before.at_tables), k=2))]
        event = results.with_result(before, match, any_result(rng, match))
        assert max(games(event).values()) - min(games(event).values()) <= 1
        sat_down = {team for key, new in event.matches.items() if key not in before.matches for team in new.teams}
        assert first_in_line(before) <= sat_down or not sat_down
        assert all(new.teams != match.teams for new in event.unfinished)


def test_short_of_tables_who_waits_first_is_drawn_by_lot():
    planned = read_event(record_of(["most wins"], 9, "Tables: 3")).event
    nights = [plans.started(planned, rng=random.Random(seed)) for seed in range(30)]
    assert {team for night in nights for team in night.fields[0].waiting} == set(planned.by_key)
    assert {night.fields[0].seeds for night in nights} == {tuple(planned.by_key)}


def test_with_a_table_for_all_winners_play_winners():
    event = slip_at(slip_at(hall(8, 4), 3), 1)
    assert {event.at_tables[table].teams for table in (1, 3)} == {("Aces", "Queens"), ("Tens", "Eights")}


def test_of_two_that_have_waited_equally_long_the_opponent_is_one_not_yet_met():
    event = hall(9, 3)
    for table in (1, 2, 3, 1, 2, 3, 2, 1, 3):
        event = slip_at(event, table)
    assert len({match.teams for match in event.in_order}) == len(event.in_order)


def test_two_teams_play_each_other_again():
    assert len(slip_at(hall(2, 1), 1).matches) == 2


def test_a_late_team_is_next_to_sit_and_holds_nobody_up():
    event = hall(8, 3)
    for table in (1, 2, 3) * 4:
        event = slip_at(event, table)
    event = roster.with_new_team(event, "Latecomers")
    assert first_in_line(event) == {"Latecomers"}
    for table in (1, 2, 3):
        event = slip_at(event, table)
        assert len(event.at_tables) == 3
    assert "Latecomers" in event.at_tables[1].teams
