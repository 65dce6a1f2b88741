"""Where the losers drop."""

import pytest

from scorekeeper.tournaments import results
from scorekeeper.tournaments.match import MatchResult
from scorekeeper.tournaments.reports.rounds import round_name
from tests.support.events import event_of


@pytest.mark.parametrize("teams", [8, 9, 12, 16, 17, 24, 32, 48, 65])
def test_when_the_better_seed_always_wins_only_the_last_two_games_are_rematches(teams):
    event = event_of("double elimination", teams)
    met = set()
    rematches = []
    while event.unfinished:
        match = event.unfinished[0]
        if match.teams in met:
            rematches.append(round_name(event, 0, match.place))
        met.add(match.teams)
        event = results.with_result(event, match, MatchResult(match.teams[0], (350, 200)))
    assert rematches == ["Losers' final", "Final"]
