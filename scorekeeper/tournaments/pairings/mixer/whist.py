"""Whist designs: schedules in which everybody partners each other once, and opposes each other twice.

A design is one first round, rotated. The players stand in a ring, and each round everybody's seat passes to the next
player. So the first round must use every distance around the ring once between partners, and twice between opponents.
With 4n players, one stands outside the ring and never moves. With 4n+1, one sits out.
"""

import random
from collections.abc import Iterator, Sequence
from functools import cache

Four = tuple[int, ...]
"""The players at a table. The first two are partners, and so are the last two."""

_MOST_PLAYERS = 24
_SEED = 50
"""Any order of trying the players finds a design. This one is quick at every size, where some take seconds."""


def has_a_design(players: int) -> bool:
    return players % 4 in (0, 1) and 4 <= players <= _MOST_PLAYERS


# The search takes up to a tenth of a second, and every round's draw asks for its answer.
@cache
def design(players: int) -> tuple[tuple[Four, ...], ...]:
    """Returns the tables of each round, for players numbered from 0."""
    ring = _Ring(players)
    rng = random.Random(_SEED)
    first_round = next(ring.seatings(sorted(range(players - players % 4), key=lambda _: rng.random())))
    rounds = []
    for turn in range(ring.size):
        tables = [tuple(ring.moved(player, turn) for player in table) for table in first_round]
        rounds.append(tuple(tables))
    return tuple(rounds)


class _Ring:
    def __init__(self, players: int) -> None:
        self.size = players if players % 4 else players - 1
        self._distances = [self._distances_from(player, players) for player in range(players)]
        self._partners_left = [1] * players
        """How many more times each distance can be used."""
        self._opponents_left = [2] * players

    def moved(self, player: int, steps: int) -> int:
        if player == self.size:
            return player
        if self.size == 9:
            # No ring of 9 has a design, so 9 players move on a grid of 3 by 3.
            return 3 * ((player // 3 + steps // 3) % 3) + (player + steps) % 3
        return (player + steps) % self.size

    def _distances_from(self, player: int, players: int) -> list[int]:
        """A distance is the same either way round. To or from the player outside the ring, it is 0."""
        distances = [0] * players
        for steps in reversed(range(self.size)):
            for other in range(self.size):
                if player == self.moved(other, steps) or other == self.moved(player, steps):
                    distances[other] = steps
        return distances

    def seatings(self, unseated: Sequence[int]) -> Iterator[list[Four]]:
        """Yields each way to seat these players with the distances that are left."""
        if not unseated:
            yield []
            return
        first, *others = unseated
        for partner in self._fitting(others, [first], []):
            rest = [player for player in others if player != partner]
            for left in self._fitting(rest, [], [first, partner]):
                for right in self._fitting(rest[rest.index(left) + 1 :], [left], [first, partner]):
                    for tables in self.seatings([player for player in rest if player not in (left, right)]):
                        yield [(first, partner, left, right), *tables]

    def _fitting(self, players: Sequence[int], partners: Sequence[int], opponents: Sequence[int]) -> Iterator[int]:
        """Yields each who can sit with those partners and opponents, and holds their distances until the next."""
        for player in players:
            distances = self._distances[player]
            if partners and not self._partners_left[distances[partners[0]]]:
                continue
            self._use(distances, partners, opponents, 1)
            if all(self._opponents_left[distances[other]] >= 0 for other in opponents):
                yield player
            self._use(distances, partners, opponents, -1)

    def _use(self, distances: Sequence[int], partners: Sequence[int], opponents: Sequence[int], times: int) -> None:
        for other in partners:
            self._partners_left[distances[other]] -= times
        for other in opponents:
            self._opponents_left[distances[other]] -= times
