"""Measures the count that Hard bids from, against a simple count."""

import statistics
from collections.abc import Sequence
from functools import partial

from scorekeeper.coach.bidding.holding import holdings_of
from scorekeeper.coach.bidding.trick_count import count_tricks
from scorekeeper.coach.view import SEATS
from scorekeeper.engine.cards import SPADES, Card
from scorekeeper.engine.rules.table import Table

from .deals import deal, on_every_core, tricks_taken
from .intervals import mean_text, saving_text

PerSeat = Sequence[Sequence[float]]
"""For each deal, a figure for each seat."""


def simple_count(table: Table, cards: Sequence[Card]) -> float:
    """1 an ace, half a king, 1 for each spade beyond the third."""
    ranks = [card[0] for card in cards]
    spades = sum(table.deck.suit[card] == SPADES for card in cards)
    return ranks.count("A") + ranks.count("K") / 2 + max(0, spades - 3)


def team_errors(bids: PerSeat, taken: PerSeat) -> list[float]:
    """For each deal, the mean of the two teams' absolute errors."""
    return [
        (abs(bid[0] + bid[2] - took[0] - took[2]) + abs(bid[1] + bid[3] - took[1] - took[3])) / 2
        for bid, took in zip(bids, taken, strict=True)
    ]


def best_baseline(counts: PerSeat, taken: PerSeat) -> list[float]:
    """The constant is fitted on the very deals it is judged on, which can only favour the baseline.

    Counts are multiples of a half, so the best constant for a player is a multiple of a quarter.
    """
    candidates = (
        team_errors([[count + quarters / 4 for count in seats] for seats in counts], taken)
        for quarters in range(-4, 12)
    )
    return min(candidates, key=statistics.fmean)


def _played_for_tricks(table: Table, seed: int) -> tuple[Sequence[float], ...]:
    """For each seat: its tricks, the coach's count rounded, and the simple count."""
    hands = deal(table, seed)
    counts = [round(sum(count_tricks(table.deck, holdings_of(table.deck, hand)).values())) for hand in hands]
    return tricks_taken(table, hands, seed % SEATS), counts, [simple_count(table, hand) for hand in hands]


def report_count_error(table: Table, seeds: range) -> None:
    taken, counts, simple = zip(*on_every_core(partial(_played_for_tricks, table), seeds), strict=True)
    coach, baseline = team_errors(counts, taken), best_baseline(simple, taken)
    print(f"Error of the count per team, in tricks ({len(seeds):,} deals played for tricks)")
    print(f"  coach, rounded: {mean_text(coach)}")
    print(f"  simple count: {mean_text(baseline)}; coach lower by {saving_text(coach, baseline)}", flush=True)
