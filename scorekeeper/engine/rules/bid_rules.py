"""Suicide, Whiz and Mirrors: what a bid says about a hand, and about the other bids."""

from collections.abc import Sequence

from scorekeeper.engine.cards import Card
from scorekeeper.engine.words import count

from .bids import NIL, WITH_PARTNER, Bid, Bids, contract_of, nil_seats, parse_bid
from .setting_types import BidRule
from .table import Table


def true_bids(table: Table, cards: Sequence[Card]) -> list[Bid]:
    """Returns what a player of Whiz or Mirrors may bid with these cards, the number first."""
    rules = table.rules
    spades = parse_bid(str(table.deck.spades_in(cards)), rules)
    may_choose_nil = rules.bid_rule == BidRule.WHIZ and rules.nil is not None and spades != NIL
    return [spades, NIL] if may_choose_nil else [spades]


def keeping_the_rule(table: Table, bids: Bids, seat: int, cards: Sequence[Card], offered: list[Bid]) -> list[Bid]:
    """Returns those of the offered bids that an honest player may make with these cards, after the others' bids.

    Where the Nil that the rule calls for is not on offer, a number has to do.
    """
    rules = table.rules.in_force
    numbers = [bid for bid in offered if bid.is_figure]
    nils = [bid for bid in offered if bid.is_nil]
    if rules.bid_rule.counts_spades:
        return [bid for bid in offered if bid in true_bids(table, cards)] or numbers[:1]
    if rules.bid_rule != BidRule.SUICIDE:
        return offered
    partners = [bids[other] for other in table.teams[table.team_of(seat)] if other != seat]
    if not any(partners):
        # A number leaves the partner Nil, so it has to reach the board alone.
        return [bid for bid in offered if bid.is_nil or bid.tricks >= rules.board]
    return nils if nils and implied_bid(table, bids, seat) else numbers


def spades_bid(table: Table, bids: Bids, seat: int) -> int | None:
    """Returns how many spades the seat says that it was dealt, or None if its bid does not say."""
    rule = table.rules.in_force.bid_rule
    bid = bids[seat] if bids else None
    if bid is None or not rule.counts_spades:
        return None
    if bid.is_nil:
        return 0 if rule == BidRule.MIRRORS else None
    is_shared = any(bids[member] == WITH_PARTNER for member in table.teams[table.team_of(seat)])
    return None if is_shared else bid.tricks


def implied_bid(table: Table, bids: Bids, seat: int) -> Bid | None:
    """Returns the one bid that the others' bids leave to this seat, or None if it has a choice."""
    rule = table.rules.in_force.bid_rule
    others = [other for other in range(table.size) if other != seat]
    if rule == BidRule.SUICIDE:
        partners = [bids[other] for other in others if table.team_of(other) == table.team_of(seat)]
        return NIL if all(bid and bid.is_figure for bid in partners) else None
    if rule == BidRule.MIRRORS and not table.spare_cards and all(bids[other] for other in others):
        rest = table.deck.spades - contract_of(bids, others)
        return parse_bid(str(rest), table.rules) if 0 <= rest <= table.tricks else None
    return None


def bid_rule_problem(table: Table, bids: Bids) -> str | None:
    """Returns a sentence on why a whole hand's bids cannot be right, or None. The bids stand anyway."""
    rule = table.rules.in_force.bid_rule
    if rule == BidRule.SUICIDE:
        return _nils_problem(table, bids)
    return _spades_problem(table, bids) if rule.counts_spades else None


def _nils_problem(table: Table, bids: Bids) -> str | None:
    for label, seats in zip(table.labels, table.teams, strict=True):
        nils = len(nil_seats(bids, seats))
        if nils != 1:
            return f"{label} have {count(nils, 'Nil') if nils else 'no Nil'}. In Suicide, exactly one partner bids Nil."
    return None


def _spades_problem(table: Table, bids: Bids) -> str | None:
    seats = range(table.size)
    total = contract_of(bids, seats)
    spades = table.deck.spades
    some_are_hidden = table.spare_cards or (table.rules.in_force.bid_rule == BidRule.WHIZ and nil_seats(bids, seats))
    if total > spades or (total < spades and not some_are_hidden):
        return f"The bids add up to {total}, but the deck has {count(spades, 'spade')}."
    return None
