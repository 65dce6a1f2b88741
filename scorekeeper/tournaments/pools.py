"""A round robin's pools, and how those who come out of them are seeded in a bracket."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from string import ascii_uppercase

from .bracket import rounds_for, seed_order
from .event import Event

_FOR_A_ROUND_SOONER = 100
"""How much worse it is for pool-mates to meet one round sooner."""


def pools_of(event: Event, stage: int) -> list[list[str]]:
    """Returns the teams of each pool, best seed first. A stage without pools is one pool."""
    teams = event.fields[stage].teams
    count = number_of_pools(event.stages[stage].pools, len(teams))
    pools: list[list[str]] = [[] for _ in range(count)]
    for seed, team in enumerate(teams):
        row, column = divmod(seed, count)
        pools[-1 - column if row % 2 else column].append(team)
    return pools


def number_of_pools(planned: int | None, teams: int) -> int:
    """Fewer than planned, if a pool would have only one team."""
    return max(1, min(planned or 1, teams // 2))


def pool_name(number: int) -> str:
    return f"Pool {ascii_uppercase[number]}"


def pool_numbers(event: Event, stage: int) -> dict[str, int]:
    return {team: number for number, pool in enumerate(pools_of(event, stage)) for team in pool}


def with_pool_mates_apart(seeds: Sequence[str], pools: Mapping[str, int]) -> tuple[str, ...]:
    """Reorders a bracket's seeds so that pool-mates meet late. Only teams of equal place in their pools swap."""
    rounds = rounds_for(len(seeds))
    lines = {seed: line for line, seed in enumerate(seed_order(rounds))}
    mates = {team: [other for other in seeds if other != team and pools[other] == pools[team]] for team in seeds}
    finish = {team: sum(seeds.index(mate) < seeds.index(team) for mate in mates[team]) for team in seeds}
    seed_of = {team: seed for seed, team in enumerate(seeds)}

    def cost(team: str) -> float:
        # Two lines of a bracket meet in the round given by the highest bit in which their numbers differ.
        meetings = ((lines[seed_of[team]] ^ lines[seed_of[mate]]).bit_length() for mate in mates[team])
        return sum(_FOR_A_ROUND_SOONER ** (rounds - meeting) for meeting in meetings)

    def swap(one: str, other: str) -> None:
        seed_of[one], seed_of[other] = seed_of[other], seed_of[one]

    # The lowest seeds are tried first, so that a pool's winner moves only if nothing else will do.
    pairs = [(one, other) for one, other in combinations(reversed(seeds), 2) if finish[one] == finish[other]]
    is_better = True
    while is_better:
        is_better = False
        for one, other in pairs:
            before = cost(one) + cost(other)
            swap(one, other)
            if cost(one) + cost(other) < before:
                is_better = True
                break
            swap(one, other)
    return tuple(sorted(seeds, key=seed_of.__getitem__))
