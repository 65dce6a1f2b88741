"""A bid with its reasons, and what every level says and checks about one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from scorekeeper.coach.view import covers
from scorekeeper.engine.cards import Card
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.bids import NIL, WITH_PARTNER, Bid
from scorekeeper.engine.rules.table import Table

from .holding import check_hand
from .situation import Situation, Standpoint

UNCOVERED = "The coach covers only four players in two partnerships, with one pack."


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


def standpoint_of(table: Table, cards: Sequence[Card], situation: Situation) -> Standpoint:
    """Refuses a table, a hand or a situation that the coach cannot bid in."""
    if not covers(table):
        raise ScorekeeperError(UNCOVERED)
    check_hand(table, cards)
    return Standpoint(table, situation)


def beside_blind_number(standpoint: Standpoint) -> Suggestion | None:
    if not standpoint.partner_bid or standpoint.partner_bid.kind != "blind":
        return None
    reason = f"Your partner's {standpoint.partner_bid} is the team's whole bid, so you add nothing to it."
    return Suggestion(0, False, (reason,), is_with_partner=True)


def suggestion_of(standpoint: Standpoint, bid: Bid, reasons: Iterable[str]) -> Suggestion:
    """Adds what the rules on a team's bid have to do with it."""
    said = (*reasons, *([] if bid.is_nil else _about_team(standpoint, bid)))
    return Suggestion(bid.tricks, bid.is_nil, tuple(map(standpoint.table.word.put_in, said)))


def _about_team(standpoint: Standpoint, bid: Bid) -> list[str]:
    rules = standpoint.rules
    if standpoint.partner_bid is None:
        if rules.board:
            return [f"This is your share: with your partner's it must reach {rules.board} (the board)."]
        return ["This is your share: add your partner's for the team's bid."] if rules.bidding == "team" else []
    is_least = bid.tricks > 0 and standpoint.refusal(Bid("number", bid.tricks - 1))
    if is_least and standpoint.partner_tricks + bid.tricks == rules.board:
        return [f"Your team must bid at least {rules.board} (the board), so you cannot bid a lower number."]
    if standpoint.partner_bid == WITH_PARTNER:
        return ["Your partner left the team's bid to you, so this includes an average partner's tricks."]
    return []
