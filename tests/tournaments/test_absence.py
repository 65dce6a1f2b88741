"""Teams that do not show, or that leave."""

import pytest

from scorekeeper.formats.errors import FormatError
from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.formats.tournament.view import event_view
from scorekeeper.formats.tournament.writer import write_event
from scorekeeper.tournaments import results, roster
from scorekeeper.tournaments.match import NEITHER_SHOWED
from scorekeeper.tournaments.reports.effects import effects
from scorekeeper.tournaments.reports.ranking import rankings
from scorekeeper.tournaments.reports.rounds import result_text
from scorekeeper.tournaments.reports.whereabouts import whereabouts
from scorekeeper.tournaments.standings import champion, overall
from tests.support.events import event_of, match_of, won


def records(event):
    return {row["team"]: (row["wins"], row["losses"]) for row in event_view(event)["standings"]}


def notes(event):
    return {line.name: line.note for line in rankings(event)[0].lines}


def without(event, *teams):
    for team in teams:
        event = roster.without_team(event, event.by_key[team])
    return event


def beat(winner, *losers):
    return [f"Result: {winner}, 350, {loser}, 200" for loser in losers]


def test_when_neither_shows_each_has_a_loss_and_ranks_below_a_team_that_played():
    event = event_of("swiss, 1 round", 4, "Absent: Queens, Aces", "Result: Kings, 350, Jacks, -100")
    assert list(records(event).items()) == [("Kings", (1, 0)), ("Jacks", (0, 1)), ("Aces", (0, 1)), ("Queens", (0, 1))]
    assert notes(event)["Jacks"] == "Ahead of Aces on fewer forfeits, 0 to 1"
    assert result_text(event, match_of(event, "Aces", "Queens")) == "Neither Aces nor Queens showed"
    assert read_event(write_event(event)).event == event


def test_in_double_elimination_neither_absent_team_goes_on():
    event = event_of("double elimination", 4, "Absent: Aces, Jacks", *beat("Kings", "Queens"))
    assert event_view(event)["next"] == [["Kings", "Queens"]]
    assert whereabouts(event)["Aces"].text == "Knocked out"
    assert overall(won(event, "Kings", "Queens"))[:2] == ["Kings", "Queens"]


@pytest.mark.parametrize("ending", [["Absent: Aces, Kings"], ["Withdrawn: Aces", "Withdrawn: Kings"]])
def test_a_final_that_nobody_plays_has_no_champion(ending):
    event = event_of("single elimination", 4, *beat("Aces", "Jacks"), *beat("Kings", "Queens"), *ending)
    assert event.is_over
    assert champion(event) is None
    assert records(event)["Kings"] == (1, 1)
    assert "Champions!" not in [each.text for each in whereabouts(event).values()]


@pytest.mark.parametrize("stage", ["single elimination", "double elimination", "swiss, 2 rounds", "round robin"])
@pytest.mark.parametrize("order", [1, -1])
def test_two_opponents_that_both_withdraw_have_no_win(stage, order):
    opponents = event_of(stage, 4).at_tables[1].teams
    event = without(event_of(stage, 4), *opponents[::order])
    assert [records(event)[team][0] for team in opponents] == [0, 0]
    assert set(overall(event)[2:]) == set(opponents)


def test_a_walkover_stands_once_its_winner_has_played_on():
    lines = [*beat("Jacks", "Tens"), "Withdrawn: Sevens", *beat("Aces", "Jacks"), "Withdrawn: Aces"]
    assert records(event_of("single elimination", 8, *lines))["Aces"] == (2, 0)


def test_a_bye_gives_no_place_to_a_team_that_never_plays():
    event = won(without(event_of("single elimination", 3), "Aces"), "Kings", "Queens")
    assert overall(event) == ["Kings", "Queens", "Aces"]


def test_a_finalist_that_leaves_keeps_the_second_place_that_it_played_for():
    event = event_of("single elimination", 4, *beat("Aces", "Jacks"), *beat("Kings", "Queens"), "Withdrawn: Aces")
    assert overall(event)[:2] == ["Kings", "Aces"]


def test_neither_showing_can_be_corrected():
    event = event_of("single elimination", 4, *beat("Kings", "Queens"))
    absent = results.with_result(event, match_of(event, "Aces", "Jacks"), NEITHER_SHOWED)
    assert champion(absent) == "Kings"
    assert event_view(won(absent, "Jacks", "Aces"))["next"] == [["Kings", "Jacks"]]


def test_an_early_leaver_is_struck_and_the_page_says_so():
    before = event_of("round robin", 6, *beat("Nines", "Aces"))
    event = without(before, "Nines")
    assert set(records(event).values()) == {(0, 0)}
    assert notes(event)["Nines"] == "Withdrew after 1 of 5 games, under half, so its games don't count"
    assert effects(before, event, {}).lost == ["Round 1: Nines beat Aces, 350 to 200"]
    assert result_text(event, match_of(event, "Aces", "Nines")).endswith("200 (not counted: Nines left early)")
    assert result_text(event, match_of(event, "Kings", "Nines")) == "Kings vs Nines (not counted: Nines left early)"


def test_a_struck_team_that_comes_back_has_its_results_again():
    event = event_of("round robin", 6, *beat("Nines", "Aces"), "Withdrawn: Nines")
    back = roster.with_team_back(event, event.by_key["Nines"])
    assert records(back)["Nines"] == (1, 0)
    assert len(back.unfinished) == 14


def test_with_half_its_games_played_a_leaver_keeps_them_and_forfeits_the_rest():
    event = event_of("round robin", 5, *beat("Tens", "Aces", "Kings"), "Withdrawn: Tens")
    assert list(records(event).items())[:3] == [("Tens", (2, 2)), ("Queens", (1, 0)), ("Jacks", (1, 0))]
    assert records(event)["Aces"] == (0, 1)


def test_a_team_that_comes_back_is_owed_the_forfeit_of_one_that_has_not():
    event = event_of("round robin", 5, *beat("Tens", "Aces", "Kings"), "Withdrawn: Tens", "Withdrawn: Jacks")
    assert records(roster.with_team_back(event, event.by_key["Jacks"]))["Jacks"] == (1, 0)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["Withdrawn: Aces", "Withdrawn: aces"], "Aces have already withdrawn"),
        (["Absent: Aces"], "names both teams"),
        (["Absent: Aces, Aces"], "cannot play themselves"),
        (["Absent: Aces, Kings"], "not due to meet"),
    ],
)
def test_a_bad_line_names_its_cause(lines, message):
    with pytest.raises(FormatError, match=message):
        event_of("single elimination", 4, *lines)
