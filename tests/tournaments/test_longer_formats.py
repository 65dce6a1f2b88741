"""Pools, twice around, best of N, third place, one final and mixers, each played to its end."""

import random
from collections import Counter
from itertools import combinations, permutations, product

import pytest

from scorekeeper.formats.errors import FormatError
from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.formats.tournament.view import event_view
from scorekeeper.formats.tournament.writer import write_event
from scorekeeper.printing.bracket import bracket_sections
from scorekeeper.tournaments import results, roster
from scorekeeper.tournaments.advance import advance, playable
from scorekeeper.tournaments.bracket import rounds_for, seed_order
from scorekeeper.tournaments.match import MatchResult
from scorekeeper.tournaments.pools import pools_of, with_pool_mates_apart
from scorekeeper.tournaments.reports.forecast import forecasts
from scorekeeper.tournaments.reports.leaders import leaders_of
from scorekeeper.tournaments.reports.ranking import rankings
from scorekeeper.tournaments.reports.rounds import result_text
from scorekeeper.tournaments.reports.whereabouts import whereabouts
from scorekeeper.tournaments.series import best_of, decides, games_won
from scorekeeper.tournaments.standings import champion, overall, pool_standings
from tests.support.events import CLUB_FORMATS, NAMES, event_of, match_of, night, record_of, view_of, won


def check_is_in_order(event):
    seated = [match.table for match in event.unfinished if match.table]
    assert len(set(seated)) == len(seated)
    assert max(Counter(each for match in playable(event) for each in match.entrants).values(), default=1) == 1
    assert bool(playable(event)) != event.is_over
    assert not (event.is_league and seated)
    assert sorted(overall(event)) == sorted(event.by_key) == sorted(whereabouts(event))
    for stage, field in enumerate(event.fields):
        for last in event.meetings(stage):
            games = event.games_of(last)
            assert [game.game for game in games] == list(range(1, len(games) + 1))
            assert all(game.result and not decides(event, game) for game in games[:-1])
            assert last.result is None or decides(event, last) or field.is_closed
            assert len(games) <= best_of(event, last)
    assert advance(event) == event


@pytest.mark.parametrize("teams", [4, 5, 6, 7, 9, 12, 13])
@pytest.mark.parametrize("name", CLUB_FORMATS)
def test_a_disorderly_night_reaches_its_end_and_its_record_reads_back(name, teams):
    for seed in range(1 if name == "league" and teams > 7 else 3):
        rng = random.Random(f"{name} {teams} {seed}")
        states = list(night(rng, event_of(CLUB_FORMATS[name], teams, f"Tables: {rng.randint(1, 9)}"), upsets=14))
        for event in states:
            check_is_in_order(event)
        for event in (*rng.choices(states, k=3), states[-1]):
            again = read_event(write_event(event)).event
            assert (again, event_view(again)) == (event, event_view(event))
            assert rankings(event)
            assert leaders_of(event).headline
            assert all(result_text(event, match) for match in event.in_order)
            if event.stage.kind.is_knockout:
                bracket_sections(event, event.current)


@pytest.mark.parametrize("teams", [33, 128])
@pytest.mark.parametrize("stages", [["mixer, 4 rounds"], ["round robin, 16 pools", "single elimination, top 32"]])
def test_a_large_night_reaches_its_end(stages, teams):
    *_, last = night(random.Random(teams), event_of(stages, teams), upsets=12)
    check_is_in_order(last)
    assert read_event(write_event(last)).event == last


@pytest.mark.parametrize("name", [name for name in CLUB_FORMATS if name != "long most wins"])
def test_typing_whatever_is_next_plays_it_to_a_champion(name):
    rng = random.Random(name)
    lines = []
    while (view := view_of(CLUB_FORMATS[name], 5, *lines))["next"]:
        for one, other in view["next"]:
            lines.append(f"Result: {other}, {rng.randrange(1, 500, 2)}, {one}, {rng.randrange(0, 500, 2)}")
    assert view["champion"] == view["standings"][0]["team"]
    assert sum(row["wins"] for row in view["standings"]) == sum(row["losses"] for row in view["standings"]) + (
        3 if name == "long swiss" else 0
    )


def played_by_seed(event):
    """The team that is listed first always wins."""
    while event.unfinished:
        event = results.with_result(event, event.unfinished[0], MatchResult(event.unfinished[0].teams[0], (300, 200)))
    return event


def test_pools_snake_and_only_pool_mates_meet():
    event = event_of("round robin, 4 pools", 10)
    pools = [[NAMES.index(team) + 1 for team in pool] for pool in pools_of(event, 0)]
    assert pools == [[1, 8, 9], [2, 7, 10], [3, 6], [4, 5]]
    expected = [pair for pool in pools_of(event, 0) for pair in combinations(pool, 2)]
    assert sorted(match.teams for match in event.in_order) == sorted(expected)
    assert sum(forecasts(event)[0].games_by_round) == len(expected)


def test_a_late_team_joins_a_smallest_pool():
    event = roster.with_new_team(event_of("round robin, 3 pools", 8), "Late")
    assert [len(pool) for pool in pools_of(event, 0)] == [3, 3, 3]
    assert len(event.of_team(0, "Late")) == 2


def test_too_many_pools_are_refused():
    with pytest.raises(FormatError, match="4 pools need at least 8 teams"):
        event_of("round robin, 4 pools", 7)


@pytest.mark.parametrize("seed", range(6))
def test_top_8_takes_the_best_two_of_each_pool_and_they_meet_only_in_the_final(seed):
    states = night(random.Random(seed), event_of(["round robin, 4 pools", "single elimination, top 8"], 18))
    event = next(event for event in states if event.current)
    seeds = event.fields[1].seeds
    best = [[rank.team for rank in pool[:2]] for pool in pool_standings(event, 0)]
    assert (set(seeds[:4]), set(seeds[4:])) == ({one for one, _ in best}, {two for _, two in best})
    upper = {seeds[seed] for seed in seed_order(3)[:4]}
    assert all((one in upper) != (two in upper) for one, two in best)


def test_a_pool_winner_that_withdraws_leaves_its_place_to_its_own_pool():
    event = event_of(["round robin, 2 pools", "single elimination, top 2"], 6)
    event = won(won(event, "Aces", "Jacks"), "Aces", "Tens")
    event = played_by_seed(roster.without_team(event, event.by_key["Aces"]))
    assert set(event.fields[1].seeds) == {"Jacks", "Kings"}


def meeting_rounds(seeds):
    lines = {seed: line for line, seed in enumerate(seed_order(rounds_for(len(seeds))))}
    pairs = combinations(range(len(seeds)), 2)
    return [(lines[one] ^ lines[other]).bit_length() for one, other in pairs if seeds[one][0] == seeds[other][0]]


@pytest.mark.parametrize(("pools", "top"), [(2, 4), (2, 6), (2, 8), (3, 4), (3, 6), (3, 8), (3, 12), (4, 6), (4, 8)])
def test_no_seeding_keeps_pool_mates_apart_for_longer(pools, top):
    rng = random.Random(top)
    for _ in range(12):
        seeds = [f"{pool}{place}" for place in range(6) for pool in rng.sample("ABCD"[:pools], pools)][:top]
        places = [seeds[first : first + pools] for first in range(0, top, pools)]
        every_way = (sum(order, ()) for order in product(*map(permutations, places)))
        found = with_pool_mates_apart(seeds, {team: ord(team[0]) for team in seeds})
        assert [team[1] for team in found] == [team[1] for team in seeds]
        assert min(meeting_rounds(found)) == max(min(meeting_rounds(order)) for order in every_way)


@pytest.mark.parametrize("teams", range(2, 9))
def test_twice_around_each_pair_meets_once_in_each_half(teams):
    event = event_of("round robin, twice", teams)
    half = teams - 1 + teams % 2
    for rounds in (range(1, half + 1), range(half + 1, 2 * half + 1)):
        met = sorted(match.teams for match in event.in_order if match.place.round in rounds)
        assert met == sorted(combinations(event.by_key, 2))


def test_best_of_3_keeps_the_pair_next_and_counts_matches():
    games = ["Result: Aces, 350, Kings, 100", "Result: Kings, 360, Aces, 300", "Result: Kings, 355, Aces, 340"]
    for played in range(3):
        view = view_of("round robin, best of 3", 2, *games[:played])
        assert (view["next"], [row["wins"] for row in view["standings"]]) == ([["Aces", "Kings"]], [0, 0])
    view = view_of("round robin, best of 3", 2, *games)
    assert (view["next"], view["champion"]) == ([], "Kings")
    assert view["standings"][0] == {
        **{"team": "Kings", "wins": 1, "losses": 0},
        **{"points_for": 815, "points_against": 990, "byes": 0},
    }
    with pytest.raises(FormatError, match="already over"):
        view_of("round robin, best of 3", 2, games[0], games[0], games[0])


def test_a_longer_match_stays_at_its_table():
    event = event_of("single elimination, best of 3", 8, "Tables: 2")
    match = event.at_tables[2]
    assert won(event, *match.teams).at_tables[2].teams == match.teams


def test_a_corrected_game_can_end_a_match_sooner_or_reopen_it():
    event = won(
        won(won(event_of("single elimination, best of 3", 2), "Aces", "Kings"), "Kings", "Aces"), "Kings", "Aces"
    )
    first, second, _ = event.in_order
    sooner = results.with_result(event, second, first.result)
    assert (len(sooner.matches), champion(sooner)) == (2, "Aces")
    reopened = results.with_result(sooner, first, second.result)
    assert (games_won(reopened.in_order), reopened.unfinished[0].game) == ({"Aces": 1, "Kings": 1}, 3)


def test_only_the_final_may_be_best_of_3():
    event = played_by_seed(event_of("single elimination, third place, final best of 3", 4))
    assert [(match.place.side, match.game) for match in event.in_order][2:] == [
        ("third", 1),
        ("round", 1),
        ("round", 2),
    ]
    assert leaders_of(event).how_they_won == "Beat Kings in the final, 2 games to 0"


@pytest.mark.parametrize("teams", [4, 5, 6, 8, 11])
def test_the_third_place_game_decides_third_and_fourth(teams):
    event = event_of("single elimination, third place", teams)
    while event.unfinished[0].place.side != "third":
        event = won(event, *event.unfinished[0].teams)
    assert sorted(event_view(event)["next"]) == [["Aces", "Kings"], ["Queens", "Jacks"]]
    event = won(event, "Kings", "Aces")
    assert champion(event) is None
    event = won(event, "Jacks", "Queens", (251, 250))
    assert (champion(event), overall(event)[:4]) == ("Kings", ["Kings", "Aces", "Jacks", "Queens"])


@pytest.mark.parametrize("teams", [2, 3])
def test_with_one_losing_semifinalist_or_none_there_is_no_game_for_third(teams):
    assert len(played_by_seed(event_of("single elimination, third place", teams)).matches) == teams - 1


def test_with_one_final_the_unbeaten_team_gets_no_second_chance():
    event = event_of("double elimination, one final", 4)
    while event.unfinished[0].place.side != "final":
        event = won(event, *event.unfinished[0].teams)
    event = won(event, "Kings", "Aces")
    assert (champion(event), overall(event)[1], match_of(event, "Aces", "Kings").place.round) == ("Kings", "Aces", 1)


@pytest.mark.parametrize(
    ("stage", "cause"),
    [
        ("swiss, 3 rounds, 2 pools", "cannot have pools"),
        ("round robin, best of 4", "odd number"),
        ("round robin, third place", "third place"),
        ("single elimination, one final", "one final"),
        ("mixer", "number of rounds"),
        ("most wins\nEvery: 7 days", "days between"),
        ("round robin\nEvery: so often", "Every: 7 days"),
    ],
)
def test_an_option_that_does_not_fit_names_its_cause(stage, cause):
    with pytest.raises(FormatError, match=cause):
        read_event(record_of([stage], 8))


@pytest.mark.parametrize(
    "typed", ["Single Elimination, Best of Three, 3rd place game", "knockout (third-place, best-of-3 games)"]
)
def test_options_read_as_people_type_them(typed):
    assert event_of(typed, 4).stage == event_of("single elimination, best of 3, third place", 4).stage


def test_a_pair_that_began_out_of_turn_stays_next():
    view = view_of("round robin, best of 3\nEvery: 7 days", 4, "Result: Kings, 350, Aces, 100")
    assert view["next"][0] == ["Aces", "Kings"]


def test_a_team_that_left_its_pool_early_is_last_of_all():
    event = event_of("round robin, 2 pools", 7)
    assert overall(played_by_seed(roster.without_team(event, event.by_key["Aces"])))[-1] == "Aces"
