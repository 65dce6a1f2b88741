"""After a hand: the learner's choices that cost most, judged by what the seat could know at the time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from scorekeeper.coach import bid_values, card_gain, choose_bid, choose_card, cost_of_bidding_blind
from scorekeeper.coach.view import SeatView
from scorekeeper.engine.cards import Card
from scorekeeper.engine.rules.bids import Bid

from .allowed_bids import allowed_bids
from .state import LEARNER, Practice

_MOST_SHOWN = 3
# About twice the standard error of a cost, which comes from sampled deals.
_WORTH_A_WORD = 7


@dataclass(frozen=True)
class CostlyBid:
    cost: float
    """In points, on average over the deals that fit what the seat had seen."""
    made: Bid
    better: Bid | None
    """None where it was better to look first."""
    reasons: tuple[str, ...] = ()


@dataclass(frozen=True)
class CostlyCard:
    cost: float
    played: Card
    better: Card
    reason: str
    effect: str
    view: SeatView


def costliest(practice: Practice) -> list[CostlyBid | CostlyCard]:
    """Each is set against what a hint would have said, so following the hints is never faulted."""
    found: list[CostlyBid | CostlyCard] = [*_of_the_bid(practice), *_of_the_cards(practice)]
    found.sort(key=lambda choice: -choice.cost)
    return [choice for choice in found[:_MOST_SHOWN] if choice.cost >= _WORTH_A_WORD]


def _of_the_bid(practice: Practice) -> Iterator[CostlyBid]:
    made = practice.bids[LEARNER]
    if made is None or practice.is_bid_given or (made.is_blind and practice.lesson):
        return
    if made.is_blind:
        heard = practice.situation_of(LEARNER)
        # A blind number comes before any other bid.
        situation = heard if made.is_nil else replace(heard, bids=())
        yield CostlyBid(cost_of_bidding_blind(practice.table, situation, made), made, None)
        return
    if _was_forced(practice):
        return
    known = practice.table, practice.dealt[LEARNER], practice.situation_of(LEARNER)
    better = choose_bid(*known, practice.adviser)
    if better.as_bid != made:
        values = bid_values(*known, also=made)
        yield CostlyBid(values[better.as_bid] - values[made], made, better.as_bid, better.reasons)


def _was_forced(practice: Practice) -> bool:
    """Whether the learner, having looked, had only one bid."""
    heard = practice.situation_of(LEARNER).bids
    allowed = allowed_bids(practice.table, heard, LEARNER, practice.dealt[LEARNER])
    return sum(not bid.is_blind for bid in allowed) == 1


def _of_the_cards(practice: Practice) -> Iterator[CostlyCard]:
    for at, (seat, played) in enumerate(practice.played):
        if seat == LEARNER:
            view = practice.view_at(practice.position_at(at))
            better = choose_card(view, practice.adviser)
            if better.card != played:
                gain = card_gain(view, better.card, played)
                yield CostlyCard(gain.points, played, better.card, better.reason, gain.effect, view)
