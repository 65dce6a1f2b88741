"""What every level's bid starts from and ends in: the state of the game, and a bid with its reasons."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from scorekeeper.coach.stakes import Stakes
from scorekeeper.coach.view import SEATS, covers, partner_of
from scorekeeper.engine.cards import Card
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.bid_rules import keeping_the_rule
from scorekeeper.engine.rules.bids import (
    NIL,
    WITH_PARTNER,
    Bid,
    Bids,
    bids_on_offer,
    contract_of,
    nil_seats,
    team_bid_problem,
    total_bid_problem,
)
from scorekeeper.engine.rules.passing import cards_traded
from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.rules.table import Table

from .holding import check_hand

# How far a last bidder goes from the bid it wants, to keep a rule about the total.
_MOST_FOR_THE_TOTAL = 2
UNCOVERED = "The coach covers only four players in two partnerships, with one deck."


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


class BidContext:
    """A situation as the bidder sees it: us and them."""

    def __init__(self, table: Table, cards: Sequence[Card], situation: Situation) -> None:
        seat = situation.seat
        team = table.team_of(situation.seat)
        if seat not in range(SEATS) or len(situation.bids) not in (0, SEATS):
            raise ScorekeeperError("The coach needs one of the four seats, and a place for each seat's bid.")
        if {len(situation.totals), len(situation.bags), len(situation.sets)} - {0, len(table.teams)}:
            raise ScorekeeperError("The coach needs a score and a bag count for each of the two teams.")
        if situation.bids_itself:
            raise ScorekeeperError("This hand bids itself, so there is no bid to make.")
        self.table = table
        self.rules = table.rules.in_force
        self.cards = cards
        self.situation = situation
        self.seat = seat
        self.partner = partner_of(seat)
        self.team = team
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

    @cached_property
    def legal_bids(self) -> list[Bid]:
        """Nil first, then the numbers rising. None is blind, and a dash is only for a partner's blind number."""
        if self.partner_bid and self.partner_bid.kind == "blind":
            return [WITH_PARTNER]
        bids = [bid for bid in bids_on_offer(self.table) if bid.kind in ("nil", "number") and not self.refusal(bid)]
        if not bids:
            raise ScorekeeperError(f"No bid works with your partner's. {self.refusal(Bid('number', 1))}")
        return keeping_the_rule(self.table, self.bids, self.seat, self.cards, bids)

    @property
    def picks_the_nil(self) -> bool:
        """Whether this is the first of a pair in Suicide, whose number would force the partner into Nil."""
        return self.rules.bid_rule == BidRule.SUICIDE and self.partner_bid is None

    def cards_traded(self, bid: Bid) -> int:
        """How many cards this seat would pass after this bid, if those still to come are numbers."""
        bids = tuple(each or Bid("number", 1) for each in self.bids_with(bid))
        return cards_traded(self.table, bids, self.seat)

    def numbers_near(self, tricks: float) -> list[Bid]:
        """The legal numbers, nearest first. The team bids no more than there are, unless every number does."""
        numbers = [bid for bid in self.legal_bids if bid.kind == "number"]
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
            return wanted, [f"{story}, but no sensible bid fixes that."]
        bid = max(keeping, key=values.__getitem__)
        return bid, [f"{story}, so bid {bid}."]


@dataclass(frozen=True)
class Suggestion:
    bid: int
    """This player's share of the contract. 0 is Nil only when `is_nil` says so."""
    is_nil: bool
    reasons: tuple[str, ...]
    is_with_partner: bool = False
    """A partner's blind number is the team's whole bid."""

    @property
    def conclusions_first(self) -> list[str]:
        """For a small space. Those are sentences, and the notes on single cards are not."""
        return sorted(self.reasons, key=lambda reason: not reason.endswith("."))

    @property
    def as_bid(self) -> Bid:
        if self.is_with_partner:
            return WITH_PARTNER
        return NIL if self.is_nil else Bid("number", self.bid)


def bid_context(table: Table, cards: Sequence[Card], situation: Situation) -> BidContext:
    """Refuses a table, a hand or a situation that the coach cannot bid in."""
    if not covers(table):
        raise ScorekeeperError(UNCOVERED)
    check_hand(table, cards)
    return BidContext(table, cards, situation)


def suggestion_of(context: BidContext, bid: Bid, reasons: Iterable[str]) -> Suggestion:
    """Adds what the rules on a team's bid have to do with it."""
    said = (*reasons, *([] if bid.is_nil else _about_team(context, bid)))
    return Suggestion(bid.tricks, bid.is_nil, tuple(map(context.table.word.put_in, said)))


def _about_team(context: BidContext, bid: Bid) -> list[str]:
    rules = context.rules
    if rules.bid_rule.counts_spades:
        return [f"In Whiz the only number you can bid is your count of spades, which is {bid}."]
    if context.picks_the_nil:
        board = f", and it must be at least {rules.board} (the board)" if bid.tricks == rules.board else ""
        return [f"In Suicide a number from you makes your partner bid Nil{board}."]
    if context.partner_bid is None:
        if rules.board:
            return [f"This is your share: with your partner's it must reach {rules.board} (the board)."]
        return ["This is your share: add your partner's for the team's bid."] if rules.partners_bid_together else []
    is_least = bid.tricks > 0 and context.refusal(Bid("number", bid.tricks - 1))
    if is_least and context.partner_tricks + bid.tricks == rules.board:
        return [f"Your team must bid at least {rules.board} (the board), so you cannot bid a lower number."]
    if context.partner_bid == WITH_PARTNER:
        return ["Your partner left the team's bid to you, so this includes an average partner's tricks."]
    return []
