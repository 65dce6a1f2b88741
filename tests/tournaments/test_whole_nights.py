"""What holds on every night, in every format and at every size."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise

import pytest

from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.formats.tournament.values import write_place
from scorekeeper.formats.tournament.view import event_view
from scorekeeper.formats.tournament.writer import write_event
from scorekeeper.tournaments.advance import advance, playable
from scorekeeper.tournaments.bracket import DECIDER
from scorekeeper.tournaments.log import Patch, PatchKind, TournamentEntry, TournamentLog
from scorekeeper.tournaments.reports.effects import effects
from scorekeeper.tournaments.reports.forecast import forecasts
from scorekeeper.tournaments.reports.whereabouts import whereabouts
from scorekeeper.tournaments.stages import StageKind
from scorekeeper.tournaments.standings import champion, overall, tallies
from tests.support.events import FORMATS, event_of, night, record_of

SIZES = [*range(2, 14), 16, 17]


def check_is_in_order(event):
    seated = [match for match in event.unfinished if match.table]
    assert len({match.table for match in seated}) == len(seated)
    assert max(Counter(team for match in playable(event) for team in match.teams).values(), default=1) == 1
    is_full = all(table in event.at_tables for table in range(1, event.tables + 1))
    assert is_full or all(match.table for match in playable(event))
    assert all(event.by_key[team].left_in is None for match in event.unfinished for team in match.teams)
    assert sorted(overall(event)) == sorted(event.by_key) == sorted(whereabouts(event))
    assert bool(seated) != event.is_over
    if event.is_over and not event.withdrawn and all(match.result.winner for match in event.in_order):
        assert champion(event) == overall(event)[0]
    assert advance(event) == event


@pytest.mark.parametrize("teams", SIZES)
@pytest.mark.parametrize("name", FORMATS)
def test_a_disorderly_night_reaches_a_champion(name, teams):
    for seed in range(2):
        rng = random.Random(f"{name} {teams} {seed}")
        states = list(night(rng, event_of(FORMATS[name], teams, f"Tables: {rng.randint(1, 9)}"), upsets=10))
        for before, after in pairwise(states):
            check_is_in_order(after)
            dropped = [match for key, match in before.matches.items() if match.was_played and key not in after.matches]
            kept = [match for match in before.in_order if match.was_played and match.key in after.matches]
            struck = [match for match in kept if before.counts(match) and not after.counts(match)]
            assert len(effects(before, after, {}).lost) == len(dropped) + len(struck)
        for event in (*rng.sample(states, 2), states[-1]):
            again = read_event(write_event(event)).event
            assert (again, event_view(again)) == (event, event_view(event))


@pytest.mark.parametrize("teams", [33, 64, 101, 128])
@pytest.mark.parametrize("name", [name for name in FORMATS if name != "round robin"])
def test_a_large_night_reaches_a_champion(name, teams):
    *_, last = night(random.Random(teams), event_of(FORMATS[name], teams), upsets=12)
    check_is_in_order(last)
    assert read_event(write_event(last)).event == last


@pytest.mark.parametrize("name", FORMATS)
def test_a_log_replays_and_undoes_every_step(name):
    states = list(night(random.Random(name), event_of(FORMATS[name], 7), upsets=8))
    states = [states[0], *(after for before, after in pairwise(states) if after != before)]
    log = TournamentLog()
    for event in states:
        log = log.add(TournamentEntry(Patch.between(log.event, event), ""))
        assert log.event == event
    for event in states[-2::-1]:
        log = log.add(TournamentEntry(Patch.between(log.event, log.undone(), PatchKind.UNDO), ""))
        assert log.event == event
    assert log.latest is None


def played_out(stage, teams, seed=0):
    *_, last = night(random.Random(seed), event_of(stage, teams))
    return last


@pytest.mark.parametrize("teams", SIZES)
def test_in_a_round_robin_every_pair_meets_once(teams):
    event = played_out("round robin", teams)
    assert sorted(match.teams for match in event.in_order) == sorted(combinations(event.by_key, 2))
    rounds = Counter((match.place.round, team) for match in event.in_order for team in match.teams)
    assert (max(rounds.values()), max(rounds)[0]) == (1, teams - 1 + teams % 2)


@pytest.mark.parametrize("teams", [*SIZES, 31, 128])
@pytest.mark.parametrize(("stage", "lives"), [("single elimination", 1), ("double elimination", 2)])
def test_a_knockout_puts_out_all_but_one(stage, lives, teams):
    for seed in range(4 if teams < 20 else 1):
        event = played_out(stage, teams, seed)
        losses = {team: tally.losses for team, tally in tallies(event, event.in_order).items()}
        has_decider = any(match.place == DECIDER for match in event.in_order)
        assert losses.pop(champion(event)) == has_decider
        assert list(losses.values()) == [lives] * (teams - 1)
        assert sum(forecasts(event)[0].games_by_round) == len(event.matches) - has_decider


@pytest.mark.parametrize("teams", range(3, 13))
def test_swiss_has_no_rematch_or_second_bye_until_all_have_met(teams):
    rounds = teams - 1 + teams % 2
    for seed in range(5):
        for planned in {min(rounds, 3), min(rounds, 5), rounds}:
            event = played_out(f"swiss, {planned} rounds", teams, seed)
            assert max(Counter(match.teams for match in event.in_order).values()) == 1
            assert len(event.matches) == planned * ((teams + 1) // 2)


@pytest.mark.parametrize("teams", [3, 4, 5])
def test_swiss_spreads_rematches_and_byes_evenly(teams):
    event = played_out("swiss, 9 rounds", teams)
    byes = [tallies(event, event.in_order)[team].byes for team in event.by_key]
    meetings = Counter(match.teams for match in event.in_order if not match.is_bye).values()
    assert (max(byes) - min(byes) <= 1, max(meetings) - min(meetings) <= 1) == (True, True)


@pytest.mark.parametrize("name", FORMATS)
def test_results_typed_in_their_order_give_the_same_night(name):
    states = list(night(random.Random(name), event_of(FORMATS[name], 9)))
    lines = []
    for before, after in pairwise(states):
        done = [after.matches.get(match.key, match) for match in before.unfinished]
        lines += [
            f"Result: {one}, {match.score_of(one)}, {other}, {match.score_of(other)}, {match.result.winner}"
            for match in done
            if match.result
            for other, one in [match.teams]
        ]
        if before.stage.kind == StageKind.MOST_WINS and not any(match.result for match in done):
            lines += [f"Draw: {write_place(match.place)}, {', '.join(match.teams)}" for match in after.unfinished]
            lines.append("Closed")
    reading = read_event(record_of(FORMATS[name], 9, *lines))
    assert not reading.warnings
    typed = reading.event
    assert event_view(typed) == event_view(states[-1])
    assert [replace(match, table=None) for match in typed.in_order] == [
        replace(match, table=None) for match in states[-1].in_order
    ]
