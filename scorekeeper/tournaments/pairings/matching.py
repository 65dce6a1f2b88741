"""Pairs off a ranked list from the top, going back where that would force a rematch now or in a later round.

Teams are places in the list, and a set of them is a number's bits. A general matching would find one round, but could
leave none for the next: six teams can be stuck after three rounds of five.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count

Pairs = list[tuple[int, int]]
_STEPS_FOR_A_ROUND = 100_000
_STEPS_AHEAD = 20_000


class _OutOfSteps(Exception):
    pass


class _Search:
    """Counts steps and not time, so that every machine makes the same draw."""

    def __init__(self, has_bye: bool, steps: int) -> None:
        self._has_bye, self._steps = has_bye, steps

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
        is_bye, is_dead_end = self._has_bye and first == 0, True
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
    ahead, pairs = _Search(has_bye, _STEPS_AHEAD), None
    try:
        for pairs in _Search(has_bye, _STEPS_AHEAD).pairings(fresh):
            if ahead.leaves_room(fresh, pairs, rounds_after):
                return pairs
    except _OutOfSteps:
        if pairs:
            return pairs
    return next(filter(None, (_with_rematches(fresh, has_bye, rematches) for rematches in count())))


def _with_rematches(fresh: Sequence[int], has_bye: bool, rematches: int) -> Pairs | None:
    with suppress(_OutOfSteps):
        return next(_Search(has_bye, _STEPS_FOR_A_ROUND).pairings(fresh, rematches), None)
    return None
