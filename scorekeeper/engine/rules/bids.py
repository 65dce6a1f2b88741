"""Bids, and which of them the rules allow."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.typed import plain_dashes, tidy
from scorekeeper.engine.words import quoted

from .settings import Rules
from .table import Table


@dataclass(frozen=True)
class Bid:
    """One seat's bid. A "with_partner" bid means that a partner's number is the team's whole bid."""

    kind: Literal["number", "blind", "nil", "blind_nil", "with_partner"]
    tricks: int = 0

    @property
    def is_nil(self) -> bool:
        return self.kind in ("nil", "blind_nil")

    @property
    def is_blind(self) -> bool:
        return self.kind in ("blind", "blind_nil")

    @property
    def is_figure(self) -> bool:
        return self.kind in ("number", "blind")

    @property
    def code(self) -> str:
        """The bid as a record writes it."""
        codes = {"nil": "nil", "blind_nil": "bn", "with_partner": "-", "blind": f"b{self.tricks}"}
        return codes.get(self.kind, str(self.tricks))

    def __str__(self) -> str:
        names = {"nil": "Nil", "blind_nil": "blind Nil", "with_partner": "–", "blind": f"blind {self.tricks}"}
        return names.get(self.kind, str(self.tricks))


NIL = Bid("nil")
BLIND_NIL = Bid("blind_nil")
WITH_PARTNER = Bid("with_partner")

Bids = tuple[Bid | None, ...]
"""One for each seat; None until that seat has bid. A team's figure sits with one member."""

_WORDS = {"nil": NIL, "n": NIL, "bn": BLIND_NIL, "bnil": BLIND_NIL, "-": WITH_PARTNER}


def parse_bid(text: str, rules: Rules) -> Bid:
    word = re.sub(r"^blind[ _-]?", "b", plain_dashes(tidy(text).lower()))
    word = re.sub(r"(?:nill|nell?o|nullo?)$", "nil", word)
    if word in _WORDS:
        return _WORDS[word]
    found = re.fullmatch(r"(b?)([0-9]{1,6})", word)
    if not found:
        raise GameError(f"{quoted(text)} is not a bid. Write a number, nil, blind nil, blind 6 or a dash.", "bids")
    tricks = int(found[2])
    if found[1]:
        return Bid("blind", tricks)
    return NIL if tricks == 0 and rules.nil is not None else Bid("number", tricks)


def contract_of(bids: Sequence[Bid | None], seats: Sequence[int]) -> int:
    """Returns the tricks that these seats have bid between them."""
    return sum(bid.tricks for seat in seats if (bid := bids[seat]))


def nil_seats(bids: Sequence[Bid | None], seats: Sequence[int]) -> tuple[int, ...]:
    return tuple(seat for seat in seats if (bid := bids[seat]) and bid.is_nil)


def may_bid_blind(rules: Rules, totals: Sequence[int], team: int) -> bool:
    return max(totals) - totals[team] >= rules.blind_deficit


def nil_value(rules: Rules, bid: Bid | None) -> int | None:
    """What a Nil or a blind Nil is worth; None where the rules have no such bid."""
    return rules.in_force.blind_nil if bid == BLIND_NIL else rules.nil


def nils_on_offer(rules: Rules) -> list[Bid]:
    return [bid for bid in (NIL, BLIND_NIL) if nil_value(rules, bid) is not None]


def blind_bids_on_offer(table: Table) -> list[Bid]:
    least = table.rules.in_force.blind_min
    return [] if least is None else [Bid("blind", tricks) for tricks in range(least, table.tricks + 1)]


def bids_on_offer(table: Table) -> list[Bid]:
    """Returns every bid that these rules have. `check_bids` says whether it fits beside a partner's."""
    rules = table.rules
    shared = [WITH_PARTNER] if rules.has_partners else []
    numbers = [Bid("number", tricks) for tricks in range(0 if rules.nil is None else 1, table.tricks + 1)]
    return [*nils_on_offer(rules), *shared, *numbers, *blind_bids_on_offer(table)]


def check_bids(table: Table, bids: Bids) -> None:
    if problem := bids_problem(table, bids):
        raise GameError(problem, "bids")


def bids_problem(table: Table, bids: Bids) -> str | None:
    """Returns why the rules refuse the bids so far, or None if they are allowed."""
    for team in range(len(table.teams)):
        if problem := team_bid_problem(table, bids, team):
            return problem
    return None


def team_bid_problem(table: Table, bids: Bids, team: int) -> str | None:
    """Returns why the rules refuse this team's bids so far, or None if they are allowed."""
    rules = table.rules.in_force
    seats = table.teams[team]
    label = table.labels[team]
    made = {seat: bid for seat in seats if (bid := bids[seat])}
    dashes = list(made.values()).count(WITH_PARTNER)
    for seat, bid in made.items():
        if problem := _bid_problem(table, bid, 1 + dashes):
            return f"{label if dashes else table.players[seat]} cannot bid {bid}: {problem}."
    nils = len(nil_seats(bids, seats))
    if any(bid.kind == "blind" for bid in made.values()) and dashes != len(seats) - 1:
        return f"A blind bid is the whole bid for {label}, so a partner can't add to it."
    if nils > 1 and rules.double_nil == "off":
        return f"These rules allow one Nil per team, and {label} bid {nils}."
    if dashes and not any(bid.is_figure for bid in made.values()):
        return f"A dash leaves the bid with a partner, but nobody in {label} bid a number."
    contract = contract_of(bids, seats)
    has_board = nils == 0 if rules.nil_waives_board else nils < len(seats)
    if has_board and len(made) == len(seats) and contract < rules.board:
        return f"{label} bid {contract}, which is under the board of {rules.board}."
    return None


def total_bid_problem(table: Table, bids: Bids) -> str | None:
    """Returns a sentence on the rule that the sum of all the bids breaks, or None. The bids stand anyway."""
    rules = table.rules
    total = contract_of(bids, range(table.size))
    if rules.least_total_bid is not None and total < rules.least_total_bid:
        return f"The bids add up to {total}, and must be at least {rules.least_total_bid}."
    if rules.most_total_bid is not None and total > rules.most_total_bid:
        return f"The bids add up to {total}, and may be at most {rules.most_total_bid}."
    if not rules.even_bids and total == table.tricks:
        return f"The bids add up to exactly {total}, which these rules do not allow."
    return None


def _bid_problem(table: Table, bid: Bid, bidders: int) -> str | None:
    rules = table.rules.in_force
    if bid.is_nil and nil_value(rules, bid) is None:
        return f"these rules have no {bid}"
    if bid.kind == "blind" and rules.blind_min is None:
        return "these rules have no blind bids"
    if bid.kind == "blind" and bid.tricks < (rules.blind_min or 0):
        return f"a blind bid is at least {rules.blind_min}"
    if bid == Bid("number", 0) and rules.nil is not None:
        return "under these rules 0 is Nil"
    if bid.tricks > table.tricks * (bidders if bid.kind == "number" else 1):
        return f"a hand has {table.tricks} {table.word.plural}"
    return None
