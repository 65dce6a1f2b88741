"""Everybody plays everybody in their pool, once or twice. The whole stage is drawn at once."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, count

from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.match import NOBODY, BracketSide, Match, MatchPlace
from scorekeeper.tournaments.pools import pools_of

Pairing = tuple[int, str, str]
"""A round, and the two teams."""


def draws(event: Event) -> list[Match]:
    still_in = set(event.still_in(event.current))
    matches = event.meetings(event.current)
    times = 2 if event.stage.twice else 1
    pairs: list[Pairing] = []
    for pool in pools_of(event, event.current):
        teams = [team for team in pool if team in still_in]
        pairs += _fitted_in(teams, matches, times) if matches else _circle(teams, times)
    numbered = enumerate(sorted(pairs, key=lambda pair: pair[0]), len(matches) + 1)
    return [
        event.drawn(MatchPlace(BracketSide.MAIN, turn, number), one, other) for number, (turn, one, other) in numbered
    ]


def _circle(teams: Sequence[str], times: int) -> Iterator[Pairing]:
    """The first team stays and the rest move round. With an odd number, each sits out once."""
    first, *ring = (*teams, NOBODY) if len(teams) % 2 else teams or (NOBODY,)
    for turn in range(1, times * len(ring) + 1):
        seats = [first, *ring]
        pairs = ((seats[each], seats[-1 - each]) for each in range(len(seats) // 2))
        yield from ((turn, *pair) for pair in pairs if all(pair))
        ring = [ring[-1], *ring[:-1]]


def _fitted_in(teams: Sequence[str], matches: Sequence[Match], times: int) -> Iterator[Pairing]:
    """A late team's matches, each in the first round to come in which both are free."""
    met = Counter(frozenset(match.teams) for match in matches)
    busy = defaultdict[str, set[int]](set)
    for match in matches:
        for team in match.teams:
            busy[team].add(match.place.round)
    now = min((match.place.round for match in matches if match.result is None), default=matches[-1].place.round)
    missing = []
    for meeting in range(times):
        missing += [pair for pair in combinations(teams, 2) if met[frozenset(pair)] <= meeting]
    for turn in count(now):
        if not missing:
            return
        for one, other in list(missing):
            if turn not in busy[one] and turn not in busy[other]:
                busy[one].add(turn)
                busy[other].add(turn)
                missing.remove((one, other))
                yield turn, one, other
