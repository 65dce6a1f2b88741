"""What a seat is playing for, given the bids, the tricks so far and the bags."""

from dataclasses import dataclass

from scorekeeper.coach.view import SEATS, SeatView
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.rules.bids import contract_of, nil_seats

# Setting the opponents is worth up to this many extra tricks, each of them a bag.
_MOST_BAGS_FOR_A_SET = 3


@dataclass(frozen=True)
class Aims:
    live_nils: tuple[int, ...] = ()
    """Seats that bid Nil and have taken no trick yet."""
    wants_tricks: bool = True
    needs_every_chance: bool = False
    """The contract can still be made, but only by taking most of the tricks that are left."""


def aims_of(view: SeatView) -> Aims:
    table, bids = view.table, view.bids
    if len(bids) != SEATS or None in bids:
        return Aims()
    taken = Play(view.finished).taken(table)
    nils = nil_seats(bids, range(SEATS))
    uncounted = () if table.rules.failed_nil_tricks == "help" else nils
    needs = [
        contract_of(bids, seats) - sum(taken[seat] for seat in seats if seat not in uncounted) for seats in table.teams
    ]
    team, left = table.team_of(view.seat), table.tricks - len(view.finished)
    ours, theirs = needs[team], needs[1 - team]
    helps_contract = ours > 0 and view.seat not in uncounted
    bags = (view.bags[team] if view.bags else 0) + max(0, -ours)
    return Aims(
        live_nils=tuple(seat for seat in nils if not taken[seat]),
        wants_tricks=helps_contract or _extra_tricks_pay(view, bags, theirs, left),
        needs_every_chance=helps_contract and ours <= left < 1.5 * ours,
    )


def _extra_tricks_pay(view: SeatView, bags: int, opponents_need: int, left: int) -> bool:
    rules = view.table.rules
    limit = rules.bag_limit if rules.bag_penalty else None
    if limit is None and rules.bag_points >= 0:
        return True
    if not 0 < opponents_need <= left:
        return False
    price_of_a_set = left - opponents_need + 1
    if limit is not None and bags + price_of_a_set >= limit:
        return price_of_a_set == 1
    return price_of_a_set <= _MOST_BAGS_FOR_A_SET
