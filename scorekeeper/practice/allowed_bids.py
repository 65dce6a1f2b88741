"""The bids that a practice table offers: only those that keep its rules, and always at least one."""

from collections.abc import Sequence

from scorekeeper.coach.view import partner_of
from scorekeeper.engine.cards import Card
from scorekeeper.engine.rules.bid_rules import implied_bid, true_bids
from scorekeeper.engine.rules.bids import WITH_PARTNER, Bid, Bids, bids_on_offer, team_bid_problem
from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.rules.table import Table


def allowed_bids(table: Table, bids: Bids, seat: int, cards: Sequence[Card]) -> list[Bid]:
    """Returns what the seat may bid with these cards, after the bids that it has heard. Blind bids are among them."""
    rule = table.rules.in_force.bid_rule
    offered = [bid for bid in bids_on_offer(table) if bid != WITH_PARTNER]
    fitting = [bid for bid in offered if _fits_the_team(table, bids, seat, bid)]
    if rule == BidRule.SUICIDE:
        return [bid for bid in fitting if _leaves_one_nil(table, bids, seat, bid)]
    if rule.counts_spades:
        truthful = [bid for bid in true_bids(table, cards) if bid in fitting]
        # With no spades, where the partner has the team's only Nil, the lowest number is nearest the truth.
        return truthful or fitting[:1]
    return fitting


def bids_with(bids: Bids, seat: int, bid: Bid) -> Bids:
    made = list(bids)
    made[seat] = bid
    if bid.kind == "blind":
        made[partner_of(seat)] = WITH_PARTNER
    return tuple(made)


def _fits_the_team(table: Table, bids: Bids, seat: int, bid: Bid) -> bool:
    return team_bid_problem(table, bids_with(bids, seat, bid), table.team_of(seat)) is None


def _leaves_one_nil(table: Table, bids: Bids, seat: int, bid: Bid) -> bool:
    """A first number is tried beside the Nil that it forces, since it has to reach the board alone."""
    partner = partner_of(seat)
    made = bids_with(bids, seat, bid)
    partners_bid = made[partner] or implied_bid(table, made, partner)
    if partners_bid is None:
        return True
    return bid.is_nil != partners_bid.is_nil and _fits_the_team(table, made, partner, partners_bid)
