"""Swiss draws: each team meets the nearest in the standings that it has not yet met.

The first round is the top half against the bottom. Later ones are paired from the top, going back where that would
force a rematch now or in a round to come. The search is bounded, so it may settle for a rematch in a large field.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, count

from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.match import NOBODY, BracketSide, Match, MatchPlace
from scorekeeper.tournaments.standings import standings

Pairs = list[tuple[int, int]]
_STEPS_FOR_A_ROUND = 100_000
_STEPS_AHEAD = 20_000


def draws(event: Event, order: Sequence[str] = ()) -> list[Match]:
    """The next round, if it is due. `order` ranks the teams in place of the standings."""
    matches = event.meetings(event.current)
    teams = event.still_in(event.current)
    done = matches[-1].place.round if matches else 0
    planned = event.stage.rounds or 0
    if event.unfinished or done >= planned or len(teams) < 2:
        return []
    if matches:
        ranked = list(order) or [rank.team for rank in standings(event, event.current) if rank.team in teams]
    else:
        ranked = top_half_against_bottom(teams)
    entrants = [NOBODY, *ranked] if len(ranked) % 2 else ranked
    pairs = best_pairing(_fresh_opponents(entrants, matches), entrants[0] == NOBODY, planned - done - 1)
    named = sorted(([entrants[each] for each in pair if entrants[each]] for pair in pairs), key=len, reverse=True)
    return [event.drawn(MatchPlace(BracketSide.MAIN, done + 1, number), *pair) for number, pair in enumerate(named, 1)]


def top_half_against_bottom(seeds: Sequence[str]) -> list[str]:
    """An order in which neighbours meet. An odd one out is the lowest seed."""
    half = len(seeds) // 2
    return [*(team for pair in zip(seeds[:half], seeds[half:], strict=False) for team in pair), *seeds[2 * half :]]


def _fresh_opponents(entrants: Sequence[str], matches: Sequence[Match]) -> list[int]:
    """For each, a bit for everybody whom it may meet. Once all have met, that is those who have met least."""
    teams = [team for team in entrants if team]
    met = Counter(frozenset(match.teams) for match in matches)
    least = min(met[frozenset(pair)] for pair in combinations(teams, 2))
    # A round that a late team missed counts as its bye.
    drawn = Counter(team for match in matches if not match.is_bye for team in match.teams)
    most = max(drawn[team] for team in teams)

    def may_meet(one: str, other: str) -> bool:
        return met[frozenset((one, other))] == least if one and other else drawn[one or other] == most

    return [
        sum(1 << place for place, other in enumerate(entrants) if other != one and may_meet(one, other))
        for one in entrants
    ]


class _OutOfSteps(Exception):
    pass


class _PairingSearch:
    """Counts steps and not time, so that every machine makes the same draw."""

    def __init__(self, has_bye: bool, steps: int) -> None:
        self._has_bye = has_bye
        self._steps = steps

    def pairings(self, fresh: Sequence[int], rematches: int = 0) -> Iterator[Pairs]:
        """The nearest first."""
        return self._of((1 << len(fresh)) - 1, fresh, rematches, set())

    def _of(self, left: int, fresh: Sequence[int], rematches: int, dead_ends: set[tuple[int, int]]) -> Iterator[Pairs]:
        if not left:
            yield []
            return
        if (left, rematches) in dead_ends:
            return
        self._steps -= 1
        if self._steps < 0:
            raise _OutOfSteps
        first, *others = teams = [team for team in range(len(fresh)) if left >> team & 1]
        is_bye = self._has_bye and first == 0
        is_dead_end = True
        if sum(not fresh[team] & left for team in teams) <= 2 * rematches:
            for other in reversed(others) if is_bye else others:
                cost = 0 if fresh[first] >> other & 1 else 1
                if cost <= (0 if is_bye else rematches):
                    for rest in self._of(left ^ 1 << first ^ 1 << other, fresh, rematches - cost, dead_ends):
                        is_dead_end = False
                        yield [(first, other), *rest]
        if is_dead_end:
            dead_ends.add((left, rematches))

    def leaves_room(self, fresh: Sequence[int], pairs: Pairs, rounds: int) -> bool:
        """For that many more rounds, or as many as any team has opponents for."""
        after = list(fresh)
        for one, other in pairs:
            after[one] &= ~(1 << other)
            after[other] &= ~(1 << one)
        fewest = min(each.bit_count() for each in after)
        rounds = min(rounds, fewest)
        # While everybody may meet half the field, there is always a way (Dirac's theorem).
        if rounds == 0 or fewest - rounds + 1 >= len(after) / 2:
            return True
        return any(self.leaves_room(after, each, rounds - 1) for each in self.pairings(after))


def best_pairing(fresh: Sequence[int], has_bye: bool, rounds_after: int) -> Pairs:
    """`fresh` has whom each may meet. With `has_bye`, place 0 is the bye, which goes as low in the list as it may."""
    ahead = _PairingSearch(has_bye, _STEPS_AHEAD)
    pairs = None
    try:
        for pairs in _PairingSearch(has_bye, _STEPS_AHEAD).pairings(fresh):
            if ahead.leaves_room(fresh, pairs, rounds_after):
                return pairs
    except _OutOfSteps:
        if pairs:
            return pairs
    return next(filter(None, (_with_rematches(fresh, has_bye, rematches) for rematches in count())))


def _with_rematches(fresh: Sequence[int], has_bye: bool, rematches: int) -> Pairs | None:
    with suppress(_OutOfSteps):
        return next(_PairingSearch(has_bye, _STEPS_FOR_A_ROUND).pairings(fresh, rematches), None)
    return None
