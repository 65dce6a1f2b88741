"""The state of the game around a bid."""

from dataclasses import dataclass

from scorekeeper.coach.view import SEATS, partner_of
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.bids import Bid, Bids, contract_of, nil_seats
from scorekeeper.engine.rules.points import POINTS_A_TRICK
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.standing import bags_threaten

_FAR_BEHIND = 200


@dataclass(frozen=True)
class Situation:
    seat: int = 0
    bids: Bids = ()
    """One for each seat, None where it has not bid. Empty outside a game, like the totals and bags."""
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
        if {len(situation.totals), len(situation.bags)} - {0, len(table.teams)}:
            raise ScorekeeperError("The coach needs a score and a bag count for each of the two teams.")
        self.table, self.rules = table, table.rules
        bids = situation.bids or (None,) * SEATS
        opponents = table.teams[1 - team]
        self.partner_bid: Bid | None = bids[partner_of(seat)]
        self.partner_tricks = contract_of(bids, [partner_of(seat)])
        self.partner_is_nil = bool(nil_seats(bids, [partner_of(seat)]))
        self.their_tricks = contract_of(bids, opponents)
        self.their_nils = len(nil_seats(bids, opponents))
        self.they_have_bid = all(bids[opponent] for opponent in opponents)
        self.has_score = bool(situation.totals)
        totals = situation.totals or (0, 0)
        self.our_total, self.their_total = totals[team], totals[1 - team]
        self.bags = situation.bags[team] if situation.bags else 0

    @property
    def board_beside_nil(self) -> int:
        return 0 if self.rules.nil_waives_board else self.rules.board

    @property
    def bags_threaten(self) -> bool:
        return bags_threaten(self.rules, self.bags)

    @property
    def their_total_if_made(self) -> int:
        """Where the opponents end up if all goes well for them, with a fair share for bids still to come."""
        tricks = self.their_tricks if self.they_have_bid else max(self.their_tricks, self.table.tricks // 2)
        return self.their_total + POINTS_A_TRICK * tricks + self.their_nils * (self.rules.nil or 0)

    def _our_total_if_made(self, bid: int) -> int:
        return self.our_total + POINTS_A_TRICK * (self.partner_tricks + bid)

    def wins_with(self, bid: int) -> bool:
        """Whether making this bid would win the game, even if the opponents make theirs."""
        target, ours = self.rules.target, self._our_total_if_made(bid)
        return self.has_score and target is not None and ours >= target and ours > self.their_total_if_made

    def needs_a_gamble(self, bid: int) -> bool:
        """Whether an ordinary bid leaves the team beaten, or nearly so."""
        if not self.has_score:
            return False
        target, theirs = self.rules.target, self.their_total_if_made
        partner_to_come = 0 if self.partner_bid else self.table.tricks // SEATS
        they_go_out = target is not None and theirs >= target
        is_beaten = they_go_out and theirs > self._our_total_if_made(bid + partner_to_come)
        return is_beaten or self.their_total - self.our_total >= _FAR_BEHIND
