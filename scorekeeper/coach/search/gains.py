"""What one card gains over another, in points and in words, for looking back on a choice."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from scorekeeper.coach.playing.aims import bags_are_free, tricks_needed
from scorekeeper.coach.stakes import Taken
from scorekeeper.coach.view import SEATS, SeatView, partner_of
from scorekeeper.engine.cards import Card
from scorekeeper.engine.rules.bids import contract_of, nil_seats, nil_value
from scorekeeper.engine.rules.settings import POINTS_A_TRICK

from .cards import CardSearch

_WORK = 11_000
_MOST_DEALS = 400

_Results = Sequence[Taken]
_Effect = tuple[float, str]
"""About how many of the points it accounts for, and a sentence."""


@dataclass(frozen=True)
class Gain:
    points: float
    """In this hand: ours less theirs, with bags priced in, and without regard to who wins the game."""
    effect: str
    """Where most of that comes from, if anywhere."""


def card_gain(view: SeatView, better: Card, other: Card) -> Gain:
    """Both are played out on the same deals, so that luck mostly cancels."""
    search = CardSearch(view)
    deals = list(islice(search.deals, min(_MOST_DEALS, search.playouts(_WORK) // 2)))
    ours, others = ([search.taken(card, deal) for deal in deals] for card in (better, other))
    with_it, without = (_mean(lambda taken: search.weigh(taken).points, results) for results in (ours, others))
    weight, effect = max(_effects(view, ours, others), default=(0.0, ""))
    return Gain(round(with_it - without, 1), view.table.word.put_in(effect) if weight > 0 else "")


def _mean(measure: Callable[[Taken], float], results: _Results) -> float:
    return math.fsum(map(measure, results)) / len(results)


def _effects(view: SeatView, ours: _Results, others: _Results) -> Iterator[_Effect]:
    table = view.table
    bids = view.bids
    team = view.table.team_of(view.seat)

    def chance(swing: int, what: str, happens: Callable[[Taken], bool]) -> _Effect:
        with_it = _mean(happens, ours)
        without = _mean(happens, others)
        return swing * (with_it - without), f"With it, {what} {with_it:.0%} of the time, instead of {without:.0%}."

    def average(price: float, what: str, measure: Callable[[Taken], float]) -> _Effect:
        with_it = _mean(measure, ours)
        without = _mean(measure, others)
        return price * (with_it - without), f"With it, your team takes {with_it:.1f} {what}, instead of {without:.1f}."

    def short(taken: Taken, side: int) -> int:
        return tricks_needed(table, bids, taken)[side]

    def nil_effect(seat: int) -> _Effect:
        swing = 2 * (nil_value(table.rules, bids[seat]) or 0)
        if table.team_of(seat) != team:
            return chance(swing, "the opponent's Nil is broken", lambda taken: taken[seat] > 0)
        whose = "your partner's" if seat == partner_of(view.seat) else "your"
        return chance(swing, f"{whose} Nil is made", lambda taken: not taken[seat])

    if not view.is_bid:
        yield average(POINTS_A_TRICK, "tricks", lambda taken: sum(taken[team::2]))
        return
    our_swing, their_swing = (2 * POINTS_A_TRICK * contract_of(bids, table.teams[side]) for side in (team, 1 - team))
    yield chance(our_swing, "your team makes its bid", lambda taken: short(taken, team) <= 0)
    yield chance(their_swing, "the opponents are set", lambda taken: short(taken, 1 - team) > 0)
    yield from map(nil_effect, nil_seats(bids, range(SEATS)))
    if not bags_are_free(table.rules):
        yield average(-POINTS_A_TRICK, "bags", lambda taken: max(0, -short(taken, team)))
