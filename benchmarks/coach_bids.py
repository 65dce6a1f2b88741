"""Measures the suggested bids: their error against a simple count, and their Nils."""

import math
import statistics
from collections.abc import Callable, Sequence

from scorekeeper.coach import suggest_bid
from scorekeeper.coach.view import SEATS
from scorekeeper.engine.cards import SPADES, Card
from scorekeeper.engine.rules.bids import nil_seats
from scorekeeper.engine.rules.table import Table
from scorekeeper.practice.loop import bid_round

from .coach_deals import deal, tricks_taken
from .coach_intervals import mean_text, saving_text, share_text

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


def best_baseline(counts: PerSeat, taken: PerSeat, rounding: Callable[[float], float]) -> list[float]:
    """The constant is fitted on the very deals it is judged on, which can only favour the baseline.

    Counts are multiples of a half, so the best constant for a player is a multiple of a quarter.
    """
    candidates = (
        team_errors([[rounding(count + quarters / 4) for count in seats] for seats in counts], taken)
        for quarters in range(-4, 12)
    )
    return min(candidates, key=statistics.fmean)


def report_bid_error(table: Table, seeds: range) -> None:
    deals = [deal(table, seed) for seed in seeds]
    taken = [tricks_taken(table, hands, seed % SEATS) for seed, hands in zip(seeds, deals, strict=True)]
    counts = [[simple_count(table, hand) for hand in hands] for hands in deals]
    coach = team_errors([[suggest_bid(table, hand).bid for hand in hands] for hands in deals], taken)
    print(f"Bid error per team, in tricks ({len(seeds):,} deals played for tricks)")
    print(f"  coach, whole bids from the cards alone, Nil counted as 0: {mean_text(coach)}")
    for name, rounding in (("whole bids", math.floor), ("fractions allowed", float)):
        baseline = best_baseline(counts, taken, rounding)
        print(f"  baseline, {name}: {mean_text(baseline)}; coach lower by {saving_text(coach, baseline)}")


def report_other_deck(name: str, table: Table, seeds: range) -> None:
    """The weights are fitted on the plain pack. The simple count knows no jokers, so it is left out here."""
    deals = [deal(table, seed) for seed in seeds]
    taken = [tricks_taken(table, hands, seed % SEATS) for seed, hands in zip(seeds, deals, strict=True)]
    errors = team_errors([[suggest_bid(table, hand).bid for hand in hands] for hands in deals], taken)
    print(f"  coach under {name} rules ({len(seeds):,} deals): {mean_text(errors)}")


def report_nil(table: Table, seeds: range) -> None:
    bid = made = alone = 0
    for seed in seeds:
        hands = deal(table, seed)
        alone += sum(suggest_bid(table, hand).is_nil for hand in hands)
        bids = bid_round(table, hands, seed % SEATS)
        if nils := nil_seats(bids, range(SEATS)):
            taken = tricks_taken(table, hands, seed % SEATS, bids)
            bid += len(nils)
            made += sum(taken[seat] == 0 for seat in nils)
    print(f"Nil ({len(seeds):,} deals, bid in turn and played by four coaches)")
    print(f"  suggested: {share_text(bid, SEATS * len(seeds))} of hands")
    print(f"  suggested from the cards alone: {share_text(alone, SEATS * len(seeds))} of hands")
    print(f"  made against attack: {share_text(made, bid)} of {bid:,}")
