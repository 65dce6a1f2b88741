"""What a hand's rulings do to each team, before its contract is judged."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from scorekeeper.engine.rules.prices import PenaltyKind, Price
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import count, listing, signed

from .game import Adjustment, Game, Hand, Penalty, Ruling
from .lines import LineRule, ScoreLine


@dataclass
class Sanctions:
    tricks: list[int]
    """Each team's counted tricks after penalties."""
    reneges: list[int]
    """Each team's in the game so far."""
    lines: list[ScoreLine] = field(default_factory=list)
    penalised: set[int] = field(default_factory=set)
    forced_set: set[int] = field(default_factory=set)
    awarded: set[int] = field(default_factory=set)
    raised: Counter[int] = field(default_factory=Counter)
    """Tricks struck off that are not bags either."""
    forfeited: set[int] = field(default_factory=set)
    reneged_seats: set[int] = field(default_factory=set)


def ruling_text(table: Table, ruling: Ruling) -> str:
    if isinstance(ruling, Adjustment):
        return f"adjustment of {signed(ruling.points)} for {table.players[ruling.seat]} ({ruling.reason})"
    return f"penalty for {_offence_text(table, ruling)}"


def _offence_text(table: Table, penalty: Penalty) -> str:
    seats = table.teams[table.team_of(penalty.seat)] if penalty.by_team else (penalty.seat,)
    return f"{listing([table.players[seat] for seat in seats], 'or')}'s {penalty.offence.label}"


def prices_of(game: Game, number: int) -> Iterator[Price | None]:
    """What each of a hand's rulings costs, given those before it. None for an adjustment."""
    table = game.table
    earlier = (ruling for hand in game.hands[: number - 1] for ruling in hand.rulings)
    reneges = Counter(table.team_of(each.seat) for each in earlier if isinstance(each, Penalty) and each.is_renege)
    for ruling in game.hand(number).rulings:
        if isinstance(ruling, Adjustment):
            yield None
            continue
        team = table.team_of(ruling.seat)
        yield table.rules.price(ruling.offence, reneges[team])
        if ruling.is_renege:
            reneges[team] += 1


def price_text(game: Game, number: int, index: int) -> str:
    """What one ruling costs, to follow "it" in a sentence. Empty for an adjustment."""
    table, price = game.table, [*prices_of(game, number)][index]
    return table.word.put_in(price.effect(len(table.teams))) if price else ""


def apply_rulings(table: Table, hand: Hand, counted: Sequence[int], reneges: Sequence[int]) -> Sanctions:
    sanctions = Sanctions(list(counted), list(reneges))
    for ruling in hand.rulings:
        if isinstance(ruling, Adjustment):
            text = f"Adjustment for {table.players[ruling.seat]}: {ruling.reason}"
            sanctions.lines.append(ScoreLine(table.team_of(ruling.seat), LineRule.ADJUSTMENT, ruling.points, text))
        else:
            _apply_penalty(table, ruling, hand, sanctions)
    return sanctions


def _apply_penalty(table: Table, penalty: Penalty, hand: Hand, sanctions: Sanctions) -> None:
    team = table.team_of(penalty.seat)
    price = table.rules.price(penalty.offence, sanctions.reneges[team])
    amount = price.amount or 0
    offence = _offence_text(table, penalty)

    def explain(text: str, points: int = 0, to: int = team) -> None:
        sanctions.lines.append(ScoreLine(to, LineRule.PENALTY, points, f"{offence} {text}"))

    sanctions.penalised.add(team)
    if penalty.is_renege:
        sanctions.reneges[team] += 1
        if not penalty.by_team or not table.rules.has_partners:
            sanctions.reneged_seats.add(penalty.seat)
    if price.kind == PenaltyKind.POINTS:
        explain(f"costs {count(amount, 'point')}", -amount)
    elif price.kind == PenaltyKind.GAME:
        sanctions.forfeited.add(team)
        explain("forfeits the game")
    elif not hand.took:
        explain(f"costs nothing, as {'the hand was thrown in' if hand.thrown_in else 'only the points were given'}")
    elif not price.kind.has_amount:
        sanctions.forced_set.add(team)
        explain("is an automatic set")
        if price.kind == PenaltyKind.AWARD:
            sanctions.awarded.update(other for other in range(len(table.teams)) if other != team)
    else:
        moved = min(amount, sanctions.tricks[team])
        sanctions.tricks[team] -= moved
        sanctions.raised[team] += moved if price.kind == PenaltyKind.RAISE else 0
        explain(f"costs {count(moved, table.word)}{', bags included' if price.kind == PenaltyKind.RAISE else ''}")
        if price.kind == PenaltyKind.GIVE and len(table.teams) == 2:
            sanctions.tricks[1 - team] += moved
            explain(f"brings {count(moved, table.word)}", to=1 - team)
