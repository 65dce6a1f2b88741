"""What a hand's rulings do to each team, before its contract is judged."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from scorekeeper.engine.rules.prices import Offence, PenaltyKind
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import count, signed

from .game import Adjustment, Hand, Penalty, Ruling
from .lines import LineRule, ScoreLine


@dataclass
class Sanctions:
    tricks: list[int]
    """Each team's counted tricks after penalties."""
    lines: list[ScoreLine] = field(default_factory=list)
    penalised: set[int] = field(default_factory=set)
    forced_set: set[int] = field(default_factory=set)
    forfeited: set[int] = field(default_factory=set)
    reneged_seats: set[int] = field(default_factory=set)


def ruling_text(table: Table, ruling: Ruling) -> str:
    name = table.players[ruling.seat]
    if isinstance(ruling, Adjustment):
        return f"adjustment of {signed(ruling.points)} for {name} ({ruling.reason})"
    return f"penalty for {name}'s {ruling.offence.label}"


def apply_rulings(table: Table, hand: Hand, counted: Sequence[int]) -> Sanctions:
    sanctions = Sanctions(list(counted))
    for ruling in hand.rulings:
        if isinstance(ruling, Adjustment):
            text = f"Adjustment for {table.players[ruling.seat]}: {ruling.reason}"
            sanctions.lines.append(ScoreLine(table.team_of(ruling.seat), LineRule.ADJUSTMENT, ruling.points, text))
        else:
            _apply_penalty(table, ruling, hand.thrown_in, sanctions)
    return sanctions


def _apply_penalty(table: Table, penalty: Penalty, thrown_in: bool, sanctions: Sanctions) -> None:
    team, price = table.team_of(penalty.seat), table.rules.price(penalty.offence)
    amount = price.amount or 0
    offence = f"{table.players[penalty.seat]}'s {penalty.offence.label}"

    def explain(text: str, points: int = 0, to: int = team) -> None:
        sanctions.lines.append(ScoreLine(to, LineRule.PENALTY, points, f"{offence} {text}"))

    sanctions.penalised.add(team)
    if penalty.offence == Offence.RENEGE:
        sanctions.reneged_seats.add(penalty.seat)
    if price.kind == PenaltyKind.POINTS:
        explain(f"costs {count(amount, 'point')}", -amount)
    elif price.kind == PenaltyKind.GAME:
        sanctions.forfeited.add(team)
        explain("forfeits the game")
    elif thrown_in:
        explain("costs nothing, as the hand was thrown in")
    elif price.kind == PenaltyKind.SET:
        sanctions.forced_set.add(team)
        explain("is an automatic set")
    else:
        moved = min(amount, sanctions.tricks[team])
        sanctions.tricks[team] -= moved
        explain(f"costs {count(moved, 'trick')}")
        if price.kind == PenaltyKind.GIVE and len(table.teams) == 2:
            sanctions.tricks[1 - team] += moved
            explain(f"brings {count(moved, 'trick')}", to=1 - team)
