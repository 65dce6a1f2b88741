"""The bids that a practice table offers: only those that keep its rules, and always at least one."""

from collections.abc import Sequence

from scorekeeper.coach.view import partner_of
from scorekeeper.engine.cards import Card
from scorekeeper.engine.rules.bid_rules import keeping_the_rule
from scorekeeper.engine.rules.bids import WITH_PARTNER, Bid, Bids, bids_on_offer, team_bid_problem
from scorekeeper.engine.rules.table import Table


def allowed_bids(table: Table, bids: Bids, seat: int, cards: Sequence[Card]) -> list[Bid]:
    """Returns what the seat may bid with these cards, after the bids that it has heard. Blind bids are among them."""
    offered = [bid for bid in bids_on_offer(table) if bid != WITH_PARTNER]
    fitting = [bid for bid in offered if _fits_the_team(table, bids, seat, bid)]
    return keeping_the_rule(table, bids, seat, cards, fitting)


def bids_with(bids: Bids, seat: int, bid: Bid) -> Bids:
    made = list(bids)
    made[seat] = bid
    if bid.kind == "blind":
        made[partner_of(seat)] = WITH_PARTNER
    return tuple(made)


def _fits_the_team(table: Table, bids: Bids, seat: int, bid: Bid) -> bool:
    return team_bid_problem(table, bids_with(bids, seat, bid), table.team_of(seat)) is None
