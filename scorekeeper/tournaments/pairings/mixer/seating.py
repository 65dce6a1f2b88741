"""Seats a mixer's next round where no whist design fits, by swapping players while that lowers a cost.

Players are numbers. The search is seeded and counts steps, not time, so every machine makes the same draw.
"""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from .whist import Four

_KEPT_APART_AS_PARTNERS = 1_000_000
_KEPT_TOGETHER_WITH_ANOTHER = 100_000
_SAME_PARTNER = 1000
_KEPT_APART_AS_OPPONENTS = 100
_SITS_OUT_AGAIN_AT_ONCE = 50
_SITS_OUT_AFTER_MISSING_A_ROUND = 3
_SWAPS_TO_TRY = 1000
"""Roughly, for one round. A small club gets several fresh starts out of it, and a large one needs only one."""
_MOST_PLAYERS_TO_PLAN_FOR = 32
"""With more, a night ends long before new partners run short."""
_ROUNDS_TO_PLAN = 120
_MOST_PLANS = 12


@dataclass(frozen=True)
class Round:
    tables: tuple[Four, ...]
    out: tuple[int, ...] = ()
    """Those who sit it out."""

    @property
    def players(self) -> list[int]:
        return [player for table in self.tables for player in table]

    @property
    def partnerships(self) -> list[frozenset[int]]:
        return [frozenset(pair) for table in self.tables for pair in (table[:2], table[2:])]


@dataclass(frozen=True)
class Roster:
    present: Sequence[int]
    together: Sequence[tuple[int, int]] = ()
    apart: Sequence[tuple[int, int]] = ()


def next_round(roster: Roster, earlier: Sequence[Round], rounds_left: int) -> Round:
    """A good round can leave no new partners for a later one, so in a small club several nights are played through.

    Each of those has its own seed. The best is thus among those tried for the next round too, and is never lost.
    """
    ahead = min(rounds_left, _rounds_with_new_partners(roster, earlier))
    if ahead < 1 or len(roster.present) > _MOST_PLAYERS_TO_PLAN_FOR:
        return _Seating(roster, earlier).best(seed=0)
    plans = []
    for seed in range(min(_MOST_PLANS, max(1, _ROUNDS_TO_PLAN // ahead))):
        rounds = list(earlier)
        repeats = []
        for _ in range(ahead):
            seating = _Seating(roster, rounds)
            rounds.append(seating.best(seed))
            repeats.append(seating.repeats_in(rounds[-1]))
            if repeats[-1]:
                break
        plans.append((-repeats.count(0), repeats[-1], seed, rounds[len(earlier)]))
        if not any(repeats):
            break
    return min(plans)[-1]


def _rounds_with_new_partners(roster: Roster, earlier: Sequence[Round]) -> int:
    """At most."""
    used = {pair for each in earlier for pair in each.partnerships}
    used |= set(map(frozenset, roster.apart))
    coupled = {player for couple in roster.together for player in couple}
    singles = [player for player in roster.present if player not in coupled]
    unused = sum(frozenset(pair) not in used for pair in combinations(singles, 2))
    return unused // max(1, len(roster.present) // 4 * 2 - len(roster.together))


class _Seating:
    """`seats` are lists of all who are present: four for each table, and then those who sit out."""

    def __init__(self, roster: Roster, earlier: Sequence[Round]) -> None:
        self._present = roster.present
        self._number = len(earlier)
        self._seated = len(roster.present) // 4 * 4
        self._spouse = {one: other for couple in roster.together for one, other in (couple, couple[::-1])}
        self._price_the_tables(roster, earlier)
        self._price_sitting_out(earlier)

    def _price_the_tables(self, roster: Roster, earlier: Sequence[Round]) -> None:
        size = 1 + max([*roster.present, *(player for each in earlier for player in each.players)])
        self._as_partners = [[0] * size for _ in range(size)]
        self._as_opponents = [[0] * size for _ in range(size)]
        meetings = Counter[tuple[int, int]]()
        for each in earlier:
            for table in each.tables:
                _add(self._as_partners, table[0], table[1], _SAME_PARTNER)
                _add(self._as_partners, table[2], table[3], _SAME_PARTNER)
                meetings.update((min(one, other), max(one, other)) for one in table[:2] for other in table[2:])
        for (one, other), times in meetings.items():
            _add(self._as_opponents, one, other, times * times)
        for one, other in roster.apart:
            _add(self._as_partners, one, other, _KEPT_APART_AS_PARTNERS)
            _add(self._as_opponents, one, other, _KEPT_APART_AS_OPPONENTS)
        for couple in roster.together:
            for one in couple:
                for other in set(roster.present) - set(couple):
                    _add(self._as_partners, one, other, _KEPT_TOGETHER_WITH_ANOTHER)
            _add(self._as_partners, *couple, -self._as_partners[couple[0]][couple[1]])

    def _price_sitting_out(self, earlier: Sequence[Round]) -> None:
        """Whose turn it is to sit out is a rule and not a cost. The search chooses only among those who are level."""
        sat_out = Counter(player for each in earlier for player in each.out)
        played = Counter(player for each in earlier for player in each.players)
        last = earlier[-1] if earlier else Round((), tuple(self._present))
        was_here = {*last.players, *last.out}
        self._turn = {player: (player not in was_here, sat_out[player]) for player in self._present}
        self._as_sitter = {}
        for player in self._present:
            missed = len(earlier) - played[player] - sat_out[player]
            at_once = bool(earlier) and player in last.out
            self._as_sitter[player] = missed * _SITS_OUT_AFTER_MISSING_A_ROUND + at_once * _SITS_OUT_AGAIN_AT_ONCE

    def repeats_in(self, drawn: Round) -> int:
        """How many of its partnerships are not wanted. A couple that has to be split counts for nothing."""
        pairs = [pair for pair in drawn.partnerships if pair.isdisjoint(self._spouse)]
        return sum(self._as_partners[one][other] > 0 for one, other in pairs)

    def best(self, seed: int) -> Round:
        rng = random.Random(1000 * seed + self._number)
        tried = []
        for _ in range(max(1, _SWAPS_TO_TRY // len(self._present) ** 2)):
            seats = self._at_random(rng)
            while self._improve(seats):
                pass
            tried.append((self._cost(seats, range(0, len(seats), 4)), seats))
            if not tried[-1][0]:
                break
        _, seats = min(tried, key=lambda each: each[0])
        tables = [tuple(seats[first : first + 4]) for first in range(0, self._seated, 4)]
        return Round(tuple(tables), tuple(sorted(seats[self._seated :])))

    def _at_random(self, rng: random.Random) -> list[int]:
        # Only random() gives the same numbers in every version of Python.
        seats = sorted(self._present, key=lambda _: rng.random())
        # The first round's sitters are the first on the list, so never somebody who has just walked in.
        out = self._to_sit_out(seats if self._number else self._present)
        playing = [player for player in seats if player not in out]
        couples = []
        for player in playing:
            if player not in couples and self._spouse.get(player) in playing:
                couples += [player, self._spouse[player]]
        return [*couples, *(player for player in playing if player not in couples), *out]

    def _to_sit_out(self, players: Sequence[int]) -> list[int]:
        """Of those whose turn it is, the first who do not split a couple."""
        out: list[int] = []
        places = len(players) - self._seated

        def reluctance(player: int) -> tuple[tuple[bool, int], bool, bool]:
            spouse = self._spouse.get(player)
            return self._turn[player], spouse not in out, spouse is not None and len(out) == places - 1

        while len(out) < places:
            out.append(min((player for player in players if player not in out), key=reluctance))
        return out

    def _cost(self, seats: Sequence[int], tables: Sequence[int]) -> int:
        """`tables` has the first seat of each. Those who sit out count as one more table."""
        total = 0
        for first in tables:
            if first == self._seated:
                total += sum(self._as_sitter[player] for player in seats[first:])
                continue
            one, partner, left, right = seats[first : first + 4]
            total += self._as_partners[one][partner] + self._as_partners[left][right]
            total += self._as_opponents[one][left] + self._as_opponents[one][right]
            total += self._as_opponents[partner][left] + self._as_opponents[partner][right]
        return total

    def _improve(self, seats: list[int]) -> bool:
        """Makes each swap of two players, or of two partnerships, that helps. Returns whether there was one."""
        is_better = False
        for size in (1, 2):
            for one in range(0, self._seated, size):
                if self._cost(seats, [one - one % 4]) == 0:
                    continue
                for other in range(0, len(seats) - size + 1, size):
                    is_better |= self._swap_if_better(seats, one, other, size)
        return is_better

    def _swap_if_better(self, seats: list[int], one: int, other: int, size: int) -> bool:
        here = slice(one, one + size)
        there = slice(other, other + size)
        if other >= self._seated and self._turns(seats[here]) != self._turns(seats[there]):
            return False
        tables = [one - one % 4] if one // 4 == other // 4 else [one - one % 4, other - other % 4]
        before = self._cost(seats, tables)
        seats[here], seats[there] = seats[there], seats[here]
        if self._cost(seats, tables) < before:
            return True
        seats[here], seats[there] = seats[there], seats[here]
        return False

    def _turns(self, players: Sequence[int]) -> list[tuple[bool, int]]:
        return sorted(self._turn[player] for player in players)


def _add(costs: list[list[int]], one: int, other: int, cost: int) -> None:
    costs[one][other] += cost
    costs[other][one] += cost
