"""Scores one hand as itemized lines. A team's points are the sum of its lines and nothing else.

To score a new rule, add its `ScoreLine` in `_score_team`. docs/rules.md gives the order of the steps.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.engine.rules.bids import BLIND_NIL, contract_of, nil_value
from scorekeeper.engine.rules.settings import BIG_BID, POINTS_A_BLIND_TRICK, POINTS_A_TRICK, Rules
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import count

from .game import End, Hand
from .lines import LineRule, ScoreLine
from .penalties import RulingEffects, apply_rulings


@dataclass(frozen=True)
class TeamScore:
    """What one hand gave one team."""

    lines: tuple[ScoreLine, ...] = ()
    bags: int = 0
    """The bag count carried into the next hand."""
    new_bags: int = 0
    contract: int = 0
    was_set: bool = False
    forfeited: bool = False
    outright: End | None = None
    """How the team won the game on the spot, if it did."""
    nils_made: tuple[int, ...] = ()
    reneges: int = 0
    """The team's reneges in the game so far."""

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines)


@dataclass(frozen=True)
class _Contract:
    tricks: int
    counted: int
    """Counted tricks after penalties."""
    taken: int
    blind: bool
    bids_itself: bool
    forced_set: str
    """Why it is set whatever was taken, such as "by penalty". Usually empty."""
    awarded: bool

    @property
    def made(self) -> bool:
        return (self.counted >= self.tricks or self.awarded) and not self.forced_set

    @property
    def result(self) -> str:
        if not self.made:
            return f"set {self.forced_set}".strip()
        return "made" if self.counted >= self.tricks else "awarded by penalty"


def score_hand(
    table: Table, hand: Hand, bags: Sequence[int], bids_itself: bool = False, reneges: Sequence[int] = ()
) -> tuple[TeamScore, ...]:
    """Returns each team's score for the hand. `bags` and `reneges` are each team's counts before it."""
    teams = range(len(table.teams))
    counted = [_counted_tricks(table, hand, team) for team in teams]
    effects = apply_rulings(table, hand, counted, reneges or [0 for _ in teams])
    if hand.took:
        return tuple(_score_team(table, hand, team, effects, bags[team], bids_itself) for team in teams)
    return tuple(_without_tricks(table.rules, hand, team, effects, bags[team]) for team in teams)


def _without_tricks(rules: Rules, hand: Hand, team: int, effects: RulingEffects, bags: int) -> TeamScore:
    """Scores a hand that was thrown in, or of which only the points are known.

    Bags given with points score nothing more, but join the count and may bring the penalty.
    """
    lines = list(_lines_of(team, effects))
    new_bags = hand.bags[team] if hand.bags else 0
    if hand.points:
        text = f"Just the points, with {count(new_bags, 'bag')}" if new_bags else "Just the points"
        penalties, bags = _bag_penalties(team, rules, bags + new_bags)
        lines += (ScoreLine(team, LineRule.POINTS, hand.points[team], text), *penalties)
    return TeamScore(tuple(lines), bags, new_bags, forfeited=team in effects.forfeited, reneges=effects.reneges[team])


def _lines_of(team: int, effects: RulingEffects) -> tuple[ScoreLine, ...]:
    return tuple(line for line in effects.lines if line.team == team)


def _counted_tricks(table: Table, hand: Hand, team: int) -> int:
    """Returns the tricks that count toward the team's contract, before penalties."""
    seats = table.teams[team]
    left_out = () if table.rules.failed_nil_tricks == "help" else hand.nils(seats)
    return hand.tricks_of(seats) - hand.tricks_of(left_out)


def _score_team(table: Table, hand: Hand, team: int, effects: RulingEffects, bags: int, bids_itself: bool) -> TeamScore:
    """Scores one team's hand: its penalties, then its contract, its Nils and its bags.

    A Boston is every counted trick, taken by a team that has no penalty and makes its contract.
    Under `nil_together`, a failed Nil or a set loses the contract and all the team's Nils.
    """
    rules = table.rules
    seats = table.teams[team]
    before_penalties = _counted_tricks(table, hand, team)
    counted = effects.tricks[team]
    contract = _Contract(
        tricks=max(counted, rules.in_force.board) if bids_itself else contract_of(hand.bids, seats),
        counted=counted,
        taken=hand.tricks_of(seats),
        blind=any(bid and bid.kind == "blind" for bid in hand.bids[team :: len(table.teams)]),
        bids_itself=bids_itself,
        forced_set="by penalty" if team in effects.forced_set else "",
        awarded=team in effects.awarded,
    )
    nils = hand.nils(seats)
    nils_made = tuple(seat for seat in nils if hand.took[seat] == 0 and seat not in effects.reneged_seats)
    if rules.nil_together and (nils_made != nils or not contract.made):
        nils_made = ()
        if contract.made:
            contract = replace(contract, forced_set="by the failed Nil")
    bid_them_all = contract.tricks == table.tricks and not bids_itself
    boston = (
        before_penalties == table.tricks
        and contract.made
        and team not in effects.penalised
        and (bid_them_all or not rules.boston_needs_bid)
    )

    lines = list(_lines_of(team, effects))
    overtricks = 0
    if boston and rules.boston_points is not None:
        lines.append(
            ScoreLine(team, LineRule.BOSTON, rules.boston_points, f"Boston: all {count(table.tricks, table.word)}")
        )
    else:
        if contract.tricks or not nils:
            lines.append(_contract_line(team, contract, table))
        if contract.made and not bids_itself:
            overtricks = max(0, before_penalties - effects.raised[team] - contract.tricks)

    lines += _nil_lines(table, hand, team, nils_made, effects)
    nil_bags = hand.tricks_of(nils) if rules.failed_nil_tricks == "bags" else 0
    bag_lines, bags = _bag_lines(team, rules, bags, overtricks, nil_bags)

    outright = None
    if boston and rules.boston_wins:
        outright = End.BOSTON
    elif rules.double_blind_nil_wins and len(seats) > 1 and nils_made == seats:
        outright = End.DOUBLE_BLIND_NIL if all(hand.bids[seat] == BLIND_NIL for seat in seats) else None
    return TeamScore(
        lines=(*lines, *bag_lines),
        bags=bags,
        new_bags=overtricks + nil_bags,
        contract=contract.tricks,
        was_set=not contract.made,
        forfeited=team in effects.forfeited,
        outright=outright,
        nils_made=nils_made,
        reneges=effects.reneges[team],
    )


def _contract_line(team: int, contract: _Contract, table: Table) -> ScoreLine:
    rules = table.rules
    if contract.bids_itself:
        story = f"The first hand bids itself: {count(contract.counted, table.word)}"
        if contract.counted < contract.tricks:
            story += f", under the board of {contract.tricks}"
    else:
        story = f"Bid {'blind ' if contract.blind else ''}{contract.tricks} and took {contract.taken}"
        if contract.counted != contract.taken:
            story += f", which counts as {contract.counted}"
    story += f": {contract.result}"

    big_value = rules.ten_made if contract.made else rules.ten_set
    if contract.tricks >= BIG_BID and big_value is not None and not contract.bids_itself:
        name = f"{BIG_BID} for {big_value if rules.ten_made is None else rules.ten_made}"
        return ScoreLine(team, LineRule.TEN, big_value if contract.made else -big_value, f"{story} ({name})")
    if contract.blind:
        each = POINTS_A_BLIND_TRICK if contract.made else -rules.blind_set
        return ScoreLine(team, LineRule.BLIND, each * contract.tricks, story)
    if contract.made:
        return ScoreLine(team, LineRule.CONTRACT, POINTS_A_TRICK * contract.tricks, story)
    charged = {"bid": contract.tricks, "short": contract.tricks - contract.counted, "zero": 0}
    return ScoreLine(
        team, LineRule.SET, -POINTS_A_TRICK * charged["bid" if contract.forced_set else rules.set_scoring], story
    )


def _nil_lines(table: Table, hand: Hand, team: int, made: tuple[int, ...], effects: RulingEffects) -> list[ScoreLine]:
    rules = table.rules
    seats = table.teams[team]
    lines = []
    for seat in hand.nils(seats):
        name = table.players[seat]
        bid = hand.bids[seat]
        taken = hand.took[seat]
        value = nil_value(rules, bid) or 0
        if seat in made:
            lines.append(ScoreLine(team, LineRule.NIL, value, f"{name} made {bid}"))
        else:
            without_a_trick = "reneged" if seat in effects.reneged_seats else "went down with the team"
            failure = f"took {taken}" if taken else without_a_trick
            lines.append(ScoreLine(team, LineRule.NIL, -value, f"{name} bid {bid} and {failure}"))
    if rules.double_nil == "doubled" and len(seats) > 1 and made == seats:
        lines.append(ScoreLine(team, LineRule.DOUBLE_NIL, sum(line.points for line in lines), "Double Nil bonus"))
    return lines


def _bag_lines(team: int, rules: Rules, bags: int, overtricks: int, nil_bags: int) -> tuple[list[ScoreLine], int]:
    """Returns the lines for new bags and any bag penalty, and the bag count that is left."""
    lines = [
        ScoreLine(team, LineRule.BAGS, new * rules.bag_points, f"{count(new, 'bag')}{source}")
        for new, source in ((overtricks, ""), (nil_bags, " from a failed Nil"))
        if new
    ]
    penalties, bags = _bag_penalties(team, rules, bags + overtricks + nil_bags)
    return lines + penalties, bags


def _bag_penalties(team: int, rules: Rules, bags: int) -> tuple[list[ScoreLine], int]:
    """Returns a line for each time that `bags` reach the limit, and the bag count that is left."""
    if rules.bag_limit is None or bags < rules.bag_limit:
        return [], bags
    times, left = divmod(bags, rules.bag_limit) if rules.bags_carry else (1, 0)
    line = ScoreLine(team, LineRule.BAG_PENALTY, -rules.bag_penalty, f"Reached {count(rules.bag_limit, 'bag')}")
    return [line] * times, left
