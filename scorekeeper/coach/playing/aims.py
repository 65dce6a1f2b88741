"""What a seat is playing for, given the bids, the tricks so far and the bags."""

from dataclasses import dataclass

from scorekeeper.coach.view import SEATS, SeatView
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.rules.bids import Bids, contract_of, nil_seats
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import Table

# Setting the opponents is worth up to this many extra tricks, each of them a bag.
MOST_BAGS_FOR_A_SET = 3


@dataclass(frozen=True)
class Aims:
    live_nils: tuple[int, ...] = ()
    """Seats that bid Nil and have taken no trick yet."""
    uncounted: tuple[int, ...] = ()
    """Seats whose tricks do nothing for their bid."""
    need: int = 0
    """The tricks that the contract still lacks."""
    their_need: int = 0
    wants_tricks: bool = True
    needs_every_chance: bool = False
    """The contract can still be made, but only by taking most of the tricks that are left."""


def uncounted_seats(table: Table, bids: Bids) -> tuple[int, ...]:
    return () if table.rules.failed_nil_tricks == "help" else nil_seats(bids, range(SEATS))


def tricks_needed(table: Table, bids: Bids, taken: tuple[int, ...]) -> list[int]:
    """For each team; below zero once it has bags."""
    uncounted = uncounted_seats(table, bids)
    return [
        contract_of(bids, seats) - sum(taken[seat] for seat in seats if seat not in uncounted) for seats in table.teams
    ]


def bags_are_free(rules: Rules) -> bool:
    return not (rules.bag_limit and rules.bag_penalty) and rules.bag_points >= 0


def aims_of(view: SeatView, in_hand: int = 0) -> Aims:
    """`in_hand` is how many more tricks the seat is sure to take, whatever it does now."""
    table = view.table
    bids = view.bids
    if not view.is_bid:
        return Aims()
    taken = Play(view.finished).taken(table)
    uncounted = uncounted_seats(table, bids)
    needs = tricks_needed(table, bids, taken)
    team = table.team_of(view.seat)
    ours = needs[team]
    theirs = needs[1 - team]
    left = table.tricks - len(view.finished)
    bags = (view.bags[team] if view.bags else 0) + max(0, -ours)
    if view.seat in uncounted:
        helps_contract = False
        wants_tricks = ours <= 0 and _extra_tricks_pay(table.rules, bags, theirs, left, 0)
    else:
        helps_contract = ours > in_hand
        wants_tricks = helps_contract or _extra_tricks_pay(table.rules, bags, theirs, left, max(0, ours))
    live_nils = tuple(seat for seat in nil_seats(bids, range(SEATS)) if not taken[seat])
    is_unopposed = set(table.teams[1 - team]) <= set(live_nils)
    return Aims(
        live_nils=live_nils,
        uncounted=uncounted,
        need=max(0, ours),
        their_need=max(0, theirs),
        wants_tricks=wants_tricks,
        needs_every_chance=helps_contract and ours <= left < 1.5 * ours and not is_unopposed,
    )


def _extra_tricks_pay(rules: Rules, bags: int, opponents_need: int, left: int, own_need: int) -> bool:
    if bags_are_free(rules):
        return True
    if not 0 < opponents_need <= left:
        return False
    price_of_a_set = left - opponents_need + 1 - own_need
    if rules.bag_penalty and rules.bag_limit and bags + price_of_a_set >= rules.bag_limit:
        return price_of_a_set <= 1
    return price_of_a_set <= MOST_BAGS_FOR_A_SET
