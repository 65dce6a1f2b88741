"""Whether a final score that somebody typed can have come from a game under its rules."""

from collections.abc import Sequence

from scorekeeper.engine.rules.prices import PenaltyKind
from scorekeeper.engine.rules.setting_types import Points
from scorekeeper.engine.rules.settings import POINTS_A_BLIND_TRICK, POINTS_A_TRICK, SETTINGS, Rules
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import count, figure

_BEST_HANDS_IN_AN_ENDLESS_GAME = 10


def doubt_about(table: Table, scores: Sequence[int], *, may_have_stopped_early: bool) -> str | None:
    """Returns a sentence on why two teams' final scores look mistyped, or None if they look right."""
    rules = table.rules
    for score in scores:
        if score > _highest_score(table):
            return f"{score} is too high for {_kind_of_game(rules)}."
        if score < _lowest_score(table):
            return f"{figure(score)} is too low for {_kind_of_game(rules)}."
        if score % 10 and _scores_in_tens(rules):
            return f"{figure(score)} does not end in 0, and these rules score in tens."
    if not may_have_stopped_early and not _can_be_over(rules, scores):
        return f"Neither team reached {rules.target}."
    return None


def _kind_of_game(rules: Rules) -> str:
    if rules.hands is not None:
        return f"a game of {count(rules.hands, 'hand')}"
    return "one game" if rules.target is None else f"a game to {rules.target}"


def _can_be_over(rules: Rules, scores: Sequence[int]) -> bool:
    """A win by a Boston or a double blind Nil is rare enough to be worth a question."""
    ends_at_any_score = rules.hands or rules.sets_to_lose or rules.sets_in_a_row_to_lose or rules.first_hand_minimum
    if rules.target is None or ends_at_any_score:
        return True
    return max(scores) >= rules.target or (rules.floor is not None and min(scores) <= rules.floor)


def _biggest_hand(table: Table) -> int:
    """Returns the most that a team wins or loses by its bid and one Nil. Two Nils are worth a question."""
    rules = table.rules.in_force
    bids = [POINTS_A_TRICK * table.tricks, rules.ten_made or 0, rules.ten_set or 0, rules.boston_points or 0]
    if rules.blind_min is not None:
        bids.append(max(POINTS_A_BLIND_TRICK, rules.blind_set) * table.tricks)
    return max(bids) + max(rules.nil or 0, rules.blind_nil or 0)


def _highest_score(table: Table) -> int:
    rules = table.rules
    limits = []
    if rules.target is not None:
        limits.append(rules.target + _biggest_hand(table))
    if rules.hands is not None:
        limits.append(rules.hands * _biggest_hand(table))
    return min(limits, default=_BEST_HANDS_IN_AN_ENDLESS_GAME * _biggest_hand(table))


def _lowest_score(table: Table) -> int:
    rules = table.rules
    if rules.floor is None:
        return -_highest_score(table) - _biggest_hand(table)
    return rules.floor - _biggest_hand(table) - rules.bag_penalty


def _scores_in_tens(rules: Rules) -> bool:
    values = [getattr(rules, name) for name, setting in SETTINGS.items() if isinstance(setting.type, Points)]
    for price in (rules.renege, rules.second_renege, rules.false_call, rules.table_talk):
        if price and price.kind == PenaltyKind.POINTS:
            values.append(price.amount)
    return all(value % 10 == 0 for value in values if value)
