"""Games of which only the scores were typed, as each hand's points or as running totals, under any heading."""

import random
from dataclasses import dataclass
from itertools import accumulate

POINTS = ("{} points", "{} pts", "{} Points", "Points ({})", "{}'s points")
TOTALS = ("{} total", "{} Totals", "{} total score", "Total - {}", "{} game score")
EITHER = ("{} score", "{}", "{} round total", "Score ({})")
PLAINLY_POINTS = ("{} hand points", "{} round score", "{} hand")
PLAINLY_TOTALS = ("{} running total", "{} cumulative score")
TEAMS = (("Us", "Them"), ("We", "They"), ("Team 1", "Team 2"), ("Ann & Cal", "Ben & Dee"))


@dataclass(frozen=True)
class Pad:
    text: str
    totals: list[int]
    holds_totals: bool
    heading: str
    """One of "plain", "right", "vague" and "wrong"."""


def _team_points(rng: random.Random, took: list[int]) -> tuple[int, int]:
    """The points and bags of two partners, by the standard rules, worked out without the engine."""
    contract = max(2, sum(took) - rng.choice([-2, -1, 0, 0, 0, 1, 1, 1, 2, 3]))
    nil = 0
    if min(took) < 2 and rng.random() < 0.35:
        nil = -100 if min(took) else 100
    if sum(took) < contract:
        return nil - 10 * contract, 0
    bags = sum(took) - contract
    return nil + 10 * contract + bags, bags


def _play(rng: random.Random) -> list[list[int]]:
    """Each team's points in each hand, until the game ends or is left. Some tables do not count bags."""
    points: list[list[int]] = [[], []]
    bags = [0, 0]
    counts_bags = rng.random() < 0.8
    for _ in range(rng.choice([2, 3, 4, 5, 6, 30, 30, 30])):
        winners = rng.choices(range(4), k=13)
        for team in (0, 1):
            scored, new_bags = _team_points(rng, [winners.count(team), winners.count(team + 2)])
            penalties, bags[team] = divmod(bags[team] + new_bags, 10)
            points[team].append(scored - 100 * penalties if counts_bags else scored - new_bags)
        if any(not -200 < sum(team) < 500 for team in points):
            break
    return points


def random_pad(seed: int) -> Pad:
    rng = random.Random(seed)
    points = _play(rng)
    totals = [sum(team) for team in points]
    holds_totals = rng.random() < 0.5
    headings = {
        "plain": PLAINLY_TOTALS if holds_totals else PLAINLY_POINTS,
        "right": TOTALS if holds_totals else POINTS,
        "vague": EITHER,
        "wrong": POINTS if holds_totals else TOTALS,
    }
    (heading,) = rng.choices(list(headings), weights=(1, 3, 2, 4))
    rows: list[list[object]] = [list(map(rng.choice(headings[heading]).format, rng.choice(TEAMS)))]
    columns = [list(accumulate(team)) if holds_totals else team for team in points]
    rows += map(list, zip(*columns, strict=True))
    if rng.random() < 0.6:
        rows = [[number or rng.choice(["Hand", "Round", "#"]), *row] for number, row in enumerate(rows)]
        if rng.random() < 0.25:
            rows.append([rng.choice(["Total", "Final"]), *totals])
    separator = rng.choice(",,;\t")
    return Pad("\n".join(separator.join(map(str, row)) for row in rows), totals, holds_totals, heading)
