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
class RulingEffects:
    """The effects of a hand's penalties and adjustments. The sets hold teams, except `reneged_seats`."""

    tricks: list[int]
    """Each team's counted tricks after penalties."""
    reneges: list[int]
    """Each team's reneges in the game so far."""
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


def prices_of(game: Game, number: int) -> list[Price | None]:
    """What each of a hand's rulings costs, given those before it. None for an adjustment."""
    reneges = [0] * len(game.table.teams)
    for hand in game.hands[: number - 1]:
        for ruling in hand.rulings:
            if isinstance(ruling, Penalty) and ruling.is_renege:
                reneges[game.table.team_of(ruling.seat)] += 1
    return list(_prices(game.table, game.hand(number), reneges))


def _prices(table: Table, hand: Hand, earlier_reneges: Sequence[int]) -> Iterator[Price | None]:
    reneges = Counter(dict(enumerate(earlier_reneges)))
    for ruling in hand.rulings:
        if isinstance(ruling, Adjustment):
            yield None
            continue
        team = table.team_of(ruling.seat)
        yield table.rules.price(ruling.offence, reneges[team])
        if ruling.is_renege:
            reneges[team] += 1


def _needs_tricks(price: Price | None) -> bool:
    return price is not None and price.kind not in (PenaltyKind.POINTS, PenaltyKind.GAME)


def is_cancelled(price: Price | None, hand: Hand) -> bool:
    """Whether the price costs nothing, because it is paid in tricks or a set and the hand ended with no tricks."""
    return _needs_tricks(price) and hand.is_finished and not hand.took


def cost_text(table: Table, hand: Hand, price: Price) -> str:
    """What a price comes to in this hand, to follow "it" in a sentence."""
    if is_cancelled(price, hand):
        return _costs_nothing(hand)
    return table.word.put_in(price.effect(len(table.teams)))


def _costs_nothing(hand: Hand) -> str:
    why = "the hand was thrown in" if hand.thrown_in else "only the points were given"
    return f"costs nothing, because {why}"


def when_it_counts(price: Price | None, number: int) -> str:
    """When a ruling in an unfinished hand moves the score, to follow "it" in a sentence."""
    if _needs_tricks(price):
        return f"counts once hand {number} is played out, not if it's thrown in"
    return f"counts once hand {number} is scored or thrown in"


def waiting_rulings(table: Table, hand: Hand, number: int, earlier_reneges: Sequence[int]) -> Iterator[str]:
    """A warning for each ruling of a hand that is not finished."""
    if hand.is_finished:
        return
    for ruling, price in zip(hand.rulings, _prices(table, hand, earlier_reneges), strict=True):
        if isinstance(ruling, Penalty) and price:
            cost = cost_text(table, hand, price)
            yield f"{_offence_text(table, ruling)} {cost}. It {when_it_counts(price, number)}."
        else:
            yield f"The {ruling_text(table, ruling)} {when_it_counts(price, number)}."


def apply_rulings(table: Table, hand: Hand, counted: Sequence[int], reneges: Sequence[int]) -> RulingEffects:
    """Applies the hand's rulings in order. Even a renege that costs nothing counts toward `second_renege`."""
    effects = RulingEffects(list(counted), list(reneges))
    for ruling in hand.rulings:
        if isinstance(ruling, Adjustment):
            text = f"Adjustment for {table.players[ruling.seat]}: {ruling.reason}"
            effects.lines.append(ScoreLine(table.team_of(ruling.seat), LineRule.ADJUSTMENT, ruling.points, text))
        else:
            _apply_penalty(table, ruling, hand, effects)
    return effects


def _apply_penalty(table: Table, penalty: Penalty, hand: Hand, effects: RulingEffects) -> None:
    team = table.team_of(penalty.seat)
    price = table.rules.price(penalty.offence, effects.reneges[team])
    amount = price.amount or 0
    offence = _offence_text(table, penalty)

    def explain(text: str, points: int = 0, to: int = team) -> None:
        effects.lines.append(ScoreLine(to, LineRule.PENALTY, points, f"{offence} {text}"))

    effects.penalised.add(team)
    if penalty.is_renege:
        effects.reneges[team] += 1
        if not penalty.by_team or not table.rules.has_partners:
            effects.reneged_seats.add(penalty.seat)
    if price.kind == PenaltyKind.POINTS:
        explain(f"costs {count(amount, 'point')}", -amount)
    elif price.kind == PenaltyKind.GAME:
        effects.forfeited.add(team)
        explain("forfeits the game")
    elif not hand.took:
        explain(_costs_nothing(hand))
    elif not price.kind.has_amount:
        effects.forced_set.add(team)
        explain("is an automatic set")
        if price.kind == PenaltyKind.AWARD:
            effects.awarded.update(other for other in range(len(table.teams)) if other != team)
    else:
        moved = min(amount, effects.tricks[team])
        effects.tricks[team] -= moved
        effects.raised[team] += moved if price.kind == PenaltyKind.RAISE else 0
        explain(f"costs {count(moved, table.word)}{', bags included' if price.kind == PenaltyKind.RAISE else ''}")
        if price.kind == PenaltyKind.GIVE and len(table.teams) == 2:
            effects.tricks[1 - team] += moved
            explain(f"brings {count(moved, table.word)}, but no bags", to=1 - team)
