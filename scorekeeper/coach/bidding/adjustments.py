"""Turns a count of tricks into a legal number bid that suits the game. Each change comes with its reason."""

import math
from dataclasses import dataclass

from scorekeeper.coach.view import SEATS
from scorekeeper.engine.rules.bids import WITH_PARTNER
from scorekeeper.engine.words import count

from .situation import Standpoint

# A set costs far more than a bag, so a count has to be past the half to be rounded up.
_ROUND_UP_FROM = 0.55
_ROUND_UP_NEAR_BAG_LIMIT = 0.25
_MANY_UNCLAIMED = 3


@dataclass(frozen=True)
class Estimate:
    tricks: float
    sure: int

    def rounded(self, up_from: float = _ROUND_UP_FROM) -> int:
        return math.floor(self.tricks + 1 - up_from)


Revision = tuple[int, str] | None
"""Another bid and the reason for it, if there is one."""


def number_bid(estimate: Estimate, standpoint: Standpoint) -> tuple[int, list[str]]:
    bid, reasons = estimate.rounded(), []
    # The limits come last, so that nothing can undo them.
    for adjust in (_for_dash, _for_bags, _for_other_bids, _for_score, _for_tricks_left, _for_least_bid):
        revision = adjust(bid, estimate, standpoint)
        if revision and revision[0] != bid:
            bid, reason = revision
            reasons.append(reason)
    return bid, reasons


def _for_dash(bid: int, estimate: Estimate, standpoint: Standpoint) -> Revision:
    if standpoint.partner_bid != WITH_PARTNER:
        return None
    share = max(0, round((standpoint.table.tricks - estimate.tricks) / (SEATS - 1)))
    return (
        bid + share,
        f"Your partner left the team's bid to you, so this adds {share} for an average partner.",
    )


def _for_bags(bid: int, estimate: Estimate, standpoint: Standpoint) -> Revision:
    if not standpoint.bags_threaten or estimate.rounded(_ROUND_UP_NEAR_BAG_LIMIT) == estimate.rounded():
        return None
    bags, limit = count(standpoint.bags, "bag"), standpoint.rules.bag_limit
    return bid + 1, f"Your team has {bags} and the penalty comes at {limit}, so round up."


def _for_other_bids(bid: int, estimate: Estimate, standpoint: Standpoint) -> Revision:
    tricks, claimed = standpoint.table.tricks, standpoint.partner_tricks + standpoint.their_tricks
    story = f"The bids so far claim {claimed} of the {tricks} tricks"
    # One over is ordinary rounding when the count itself supports the bid.
    excess = claimed + bid - tricks
    if bid > estimate.sure and (excess > 1 or (excess == 1 and bid > estimate.tricks)):
        return bid - 1, f"{story}, so bid one fewer."
    is_last = standpoint.they_have_bid and standpoint.partner_bid is not None
    if is_last and -excess >= _MANY_UNCLAIMED and bid <= estimate.tricks:
        return bid + 1, f"{story}, which leaves plenty, so bid one more."
    return None


def _for_score(bid: int, estimate: Estimate, standpoint: Standpoint) -> Revision:
    # Bidding low means more bags, and a bag penalty would undo the win.
    if bid > max(1, estimate.sure) and standpoint.wins_with(bid - 1) and not standpoint.bags_threaten:
        return bid - 1, "At this score one trick fewer still wins the game, so take the safer bid."
    is_one_short = standpoint.partner_tricks and not standpoint.wins_with(bid) and standpoint.wins_with(bid + 1)
    if is_one_short and estimate.tricks - bid >= 0.3:
        return bid + 1, "At this score one more trick would win the game, and the hand is close to it."
    return None


def _for_tricks_left(bid: int, estimate: Estimate, standpoint: Standpoint) -> Revision:
    most = max(0, standpoint.table.tricks - standpoint.partner_tricks)
    return min(bid, most), f"Your team cannot take more than {count(standpoint.table.tricks, 'trick')}."


def _for_least_bid(bid: int, estimate: Estimate, standpoint: Standpoint) -> Revision:
    board = standpoint.board_beside_nil if standpoint.partner_is_nil else standpoint.rules.board
    if standpoint.partner_bid and (short := board - standpoint.partner_tricks) > bid:
        return short, f"Your team must bid at least {board} (the board), so you need to bid {short}."
    if bid == 0 and standpoint.rules.nil is not None:
        return 1, "Without Nil, the lowest bid is 1."
    return None
