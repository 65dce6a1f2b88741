"""Which bids Suicide, Whiz and Mirrors leave to a seat. Every level chooses among these."""

from collections.abc import Sequence

from scorekeeper.coach.view import partner_of
from scorekeeper.engine.cards import Card
from scorekeeper.engine.rules.bid_rules import implied_bid, true_bids
from scorekeeper.engine.rules.bids import Bid, Bids
from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.rules.table import Table


def narrowed(table: Table, bids: Bids, seat: int, cards: Sequence[Card], accepted: list[Bid]) -> list[Bid]:
    """Those of the bids that the engine accepts which also keep the bid rule.

    Where none does, as when the cards call for a second Nil and the rules allow one, it is the lowest number.
    """
    rule = table.rules.in_force.bid_rule
    numbers = [bid for bid in accepted if not bid.is_nil]
    if rule.counts_spades:
        return [bid for bid in accepted if bid in true_bids(table, cards)] or numbers[:1]
    if rule != BidRule.SUICIDE:
        return accepted
    if bids[partner_of(seat)] is None:
        return [bid for bid in accepted if bid.is_nil or bid.tricks >= table.rules.in_force.board]
    implied = implied_bid(table, bids, seat)
    return [implied] if implied in accepted else numbers
