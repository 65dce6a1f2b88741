"""The pairing search against brute force."""

import random
from itertools import combinations

import pytest

from scorekeeper.tournaments.pairings.swiss import best_pairing


def every_pairing(teams):
    if not teams:
        yield []
    for other in teams[1:]:
        for rest in every_pairing([team for team in teams[1:] if team != other]):
            yield [(teams[0], other), *rest]


@pytest.mark.parametrize("teams", [2, 4, 6, 8, 10])
def test_it_has_the_fewest_rematches_and_among_those_the_nearest_opponents(teams):
    rng = random.Random(teams)
    for _ in range(60):
        share = rng.random()
        met = {pair for pair in combinations(range(teams), 2) if rng.random() < share}
        fresh = [
            sum(1 << other for other in range(teams) if other != one and tuple(sorted((one, other))) not in met)
            for one in range(teams)
        ]
        best = min(every_pairing(list(range(teams))), key=lambda pairs: len(met.intersection(pairs)))
        assert best_pairing(fresh, False, 0) == best
