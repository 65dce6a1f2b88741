"""Warnings about a hand that breaks a rule but is scored anyway."""

from collections.abc import Iterator

from scorekeeper.engine.rules.bids import contract_of, may_bid_blind, total_bid_problem
from scorekeeper.engine.rules.table import Table

from .game import Hand
from .penalties import waiting_rulings
from .standing import Standing


def hand_warnings(table: Table, hand: Hand, number: int, before: Standing) -> Iterator[str]:
    for warning in (*_of_each_team(table, hand, before), *_of_the_total(table, hand)):
        yield f"Hand {number}: {warning}"
    yield from waiting_rulings(table, hand, number, before.reneges)


def broken_total(table: Table, hand: Hand) -> str | None:
    """Returns a sentence on the rule on total bids that the hand breaks, or None."""
    return total_bid_problem(table, hand.bids) if hand.is_bid and not hand.thrown_in else None


def _of_the_total(table: Table, hand: Hand) -> Iterator[str]:
    if problem := broken_total(table, hand):
        yield f"{problem} The hand stands." if hand.is_finished else problem


def _of_each_team(table: Table, hand: Hand, before: Standing) -> Iterator[str]:
    for label, bags in zip(table.labels, hand.bags, strict=False):
        if bags > table.tricks:
            yield f"{label} got {bags} bags from {table.tricks} {table.word.plural}. They stand."
    if not hand.bids or hand.thrown_in:
        return
    for team, seats in enumerate(table.teams):
        label = table.labels[team]
        contract = contract_of(hand.bids, seats)
        if contract > table.tricks:
            yield f"{label} bid {contract} of {table.tricks} {table.word.plural}, which cannot be made."
        blind = any(bid.is_blind for seat in seats if (bid := hand.bids[seat]))
        if blind and not may_bid_blind(table.rules, before.totals, team):
            yield f"{label} bid blind without being {table.rules.blind_deficit} behind. The bid stands."
