"""Finds the best of a few options by trying each on the same deals, dropping those that fall clearly behind."""

import math
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from operator import mul, sub
from typing import TypeVar

from .deals import Hands

Option = TypeVar("Option")

_BATCH = 12
# An option is dropped once it is this many standard errors from being better than the leader by a point.
_CONFIDENCE = 1.6
_A_POINT = 1
# A swing of this size is allowed for even if no deal has shown one yet.
_UNSEEN_SWING = 40


def race(
    head_starts: Mapping[Option, float], trial: Callable[[Option, Hands], int], deals: Iterator[Hands], budget: int
) -> Option:
    """A trial gives points, and a head start is in points a deal. The budget counts trials and deals, never time."""
    results: dict[Option, list[int]] = {option: [] for option in head_starts}
    leader = max(head_starts, key=head_starts.__getitem__)
    while len(results) > 1 and budget > 0:
        batch = list(islice(deals, _BATCH))
        budget -= _BATCH * (len(results) + 1)
        for option, points in results.items():
            points += [trial(option, deal) for deal in batch]
        means = {option: sum(points) / len(points) + head_starts[option] for option, points in results.items()}
        leader = max(means, key=means.__getitem__)
        results = {
            option: points
            for option, points in results.items()
            if option == leader
            or means[leader] - means[option] + _A_POINT < _CONFIDENCE * _standard_error(results[leader], points)
        }
    return leader


def _standard_error(ours: list[int], theirs: list[int]) -> float:
    gaps = list(map(sub, ours, theirs))
    squares = sum(map(mul, gaps, gaps)) - sum(gaps) ** 2 / len(gaps)
    return math.sqrt(squares + _UNSEEN_SWING * _UNSEEN_SWING) / len(gaps)
