"""The state of the game around a bid, and which bids it leaves open."""

from collections.abc import Mapping
from dataclasses import dataclass

from scorekeeper.coach.stakes import Stakes
from scorekeeper.coach.view import SEATS, partner_of
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.bids import (
    WITH_PARTNER,
    Bid,
    Bids,
    bids_on_offer,
    contract_of,
    nil_seats,
    team_bid_problem,
    total_bid_problem,
)
from scorekeeper.engine.rules.table import Table

# How far a last bidder goes from the bid it wants, to keep a rule about the total.
_MOST_FOR_THE_TOTAL = 2


@dataclass(frozen=True)
class Situation:
    seat: int = 0
    bids: Bids = ()
    """One for each seat, None where it has not bid. Empty outside a game, like the totals, bags and sets."""
    totals: tuple[int, ...] = ()
    bags: tuple[int, ...] = ()
    dealer: int | None = None
    sets: tuple[int, ...] = ()
    bids_itself: bool = False


class Standpoint:
    """A situation as the bidder sees it: us and them."""

    def __init__(self, table: Table, situation: Situation) -> None:
        seat, team = situation.seat, table.team_of(situation.seat)
        if seat not in range(SEATS) or len(situation.bids) not in (0, SEATS):
            raise ScorekeeperError("The coach needs one of the four seats, and a place for each seat's bid.")
        if {len(situation.totals), len(situation.bags), len(situation.sets)} - {0, len(table.teams)}:
            raise ScorekeeperError("The coach needs a score and a bag count for each of the two teams.")
        if situation.bids_itself:
            raise ScorekeeperError("This hand bids itself, so there is no bid to make.")
        self.table, self.rules, self.situation = table, table.rules, situation
        self.seat, self.partner, self.team = seat, partner_of(seat), team
        self.bids: Bids = tuple(
            None if other == seat else bid for other, bid in enumerate(situation.bids or (None,) * SEATS)
        )
        self.partner_bid = self.bids[self.partner]
        self.partner_tricks = contract_of(self.bids, [self.partner])
        self.partner_is_nil = bool(nil_seats(self.bids, [self.partner]))
        self.bags = situation.bags[team] if situation.bags else 0
        self.stakes = Stakes(table, team, situation.bags, situation.totals, situation.sets)

    def bids_with(self, bid: Bid) -> Bids:
        return (*self.bids[: self.seat], bid, *self.bids[self.seat + 1 :])

    def refusal(self, bid: Bid) -> str | None:
        return team_bid_problem(self.table, self.bids_with(bid), self.team)

    def breaks_total(self, bid: Bid) -> bool:
        """Whether it is the last bid, and leaves a total that the rules do not allow."""
        return self.bids.count(None) == 1 and total_bid_problem(self.table, self.bids_with(bid)) is not None

    def legal_bids(self) -> list[Bid]:
        """Nil first, then the numbers rising. None is blind, and a dash is only for a partner's blind number."""
        if self.partner_bid and self.partner_bid.kind == "blind":
            return [WITH_PARTNER]
        bids = [bid for bid in bids_on_offer(self.table) if bid.kind in ("nil", "number") and not self.refusal(bid)]
        if not bids:
            raise ScorekeeperError(f"No bid fits beside your partner's. {self.refusal(Bid('number', 1))}")
        return bids

    def numbers_near(self, tricks: float) -> list[Bid]:
        """The legal numbers, nearest first. The team bids no more than there are, unless every number does."""
        numbers = [bid for bid in self.legal_bids() if bid.kind == "number"]
        possible = [bid for bid in numbers if bid.tricks + self.partner_tricks <= self.table.tricks]
        return sorted(possible or numbers[:1], key=lambda bid: abs(bid.tricks - tricks))

    def best_of(self, values: Mapping[Bid, float]) -> tuple[Bid, list[str]]:
        """The bid of most value. A last bidder moves a little to keep the rules on the total, and says so."""
        wanted = max(values, key=values.__getitem__)
        if not self.breaks_total(wanted):
            return wanted, []
        near = (bid for bid in values if abs(bid.tricks - wanted.tricks) <= _MOST_FOR_THE_TOTAL)
        keeping = [bid for bid in near if not self.breaks_total(bid)]
        total = contract_of(self.bids_with(wanted), range(SEATS))
        story = f"With {wanted} the bids would add up to {total}, which these rules do not allow"
        if not keeping:
            return wanted, [f"{story}, but no sensible bid mends that."]
        bid = max(keeping, key=values.__getitem__)
        return bid, [f"{story}, so bid {bid}."]
