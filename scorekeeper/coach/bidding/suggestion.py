"""Suggests a bid, with its reasons."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.coach.view import covers
from scorekeeper.engine.cards import SPADES, Card
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.bids import NIL, WITH_PARTNER, Bid
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import count

from .adjustments import Estimate, number_bid
from .card_reasons import card_reasons
from .holding import check_hand, holdings_of
from .nil_choice import weigh_nil
from .situation import Situation, Standpoint
from .trick_count import count_tricks

_NO_GAME = Situation()


@dataclass(frozen=True)
class Suggestion:
    bid: int
    """This player's share of the contract. 0 is Nil only when `is_nil` says so."""
    is_nil: bool
    reasons: tuple[str, ...]
    is_with_partner: bool = False
    """A partner's blind number is the team's whole bid."""

    @property
    def as_bid(self) -> Bid:
        if self.is_with_partner:
            return WITH_PARTNER
        return NIL if self.is_nil else Bid("number", self.bid)


def suggest_bid(table: Table, cards: Sequence[Card], situation: Situation = _NO_GAME) -> Suggestion:
    if not covers(table):
        raise ScorekeeperError("The coach covers only four players in two partnerships, with one pack.")
    check_hand(table, cards)
    standpoint = Standpoint(table, situation)
    if standpoint.partner_bid and standpoint.partner_bid.kind == "blind":
        reason = f"Your partner's {standpoint.partner_bid} is the team's whole bid, so you add nothing to it."
        return Suggestion(0, False, (reason,), is_with_partner=True)

    holdings = holdings_of(table.deck, cards)
    values = count_tricks(table.deck, holdings)
    counted, sure = sum(values.values()), holdings[SPADES].sure_tricks
    estimate = Estimate(min(table.tricks, max(counted, sure)), sure)
    bid, changes = number_bid(estimate, standpoint)
    is_nil, about_nil = weigh_nil(holdings, bid, standpoint)
    reasons = card_reasons(values, holdings)
    if sure > counted:
        reasons.append(f"Taken together, your spades are sure of {count(sure, 'trick')}.")
    reasons.append(_summary(estimate, is_nil))
    reasons += about_nil if is_nil else (*changes, *about_nil, *_about_share(standpoint))
    return Suggestion(0 if is_nil else bid, is_nil, tuple(map(table.word.put_in, reasons)))


def _summary(estimate: Estimate, is_nil: bool) -> str:
    summary = f"Played for tricks, the hand is worth about {estimate.tricks:.1f} tricks"
    if not is_nil and estimate.tricks - estimate.rounded() >= 0.45:
        return f"{summary}. Round down, as falling short costs more than an extra trick."
    return f"{summary}."


def _about_share(standpoint: Standpoint) -> list[str]:
    rules = standpoint.rules
    if standpoint.partner_bid is not None:
        return []
    if rules.board:
        return [f"This is your share: with your partner's it must reach {rules.board} (the board)."]
    return ["This is your share: add your partner's for the team's bid."] if rules.bidding == "team" else []
