"""What the end of a hand is worth to one team, by the engine's own scoring."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.engine.rules.bids import Bids
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Hand
from scorekeeper.engine.scoring.hand_score import TeamScore, score_hand
from scorekeeper.engine.scoring.standing import Standing, ending_after

Taken = tuple[int, ...]
"""Each seat's tricks."""

_USUAL_POINTS_A_HAND = 55
_MOST_BAGS_A_HAND = 2.6
_HANDS_WITHOUT_A_TARGET = 8
# A lead of this much, with one hand to go, wins about six games in seven.
_GOOD_LEAD = 125
_PRICE_OF_THE_GAME = 300
_PRICE_OF_EVERY_SET = 200
# Points keep some worth of their own, so that a team goes on trying when the game is all but decided.
_SHARE_OF_POINTS = 0.25


class HandResult(NamedTuple):
    points: float
    """Ours less theirs, with the penalties that new bags bring nearer."""
    worth: float
    """On about the scale of points, but within a game mostly the chance of winning it."""
    is_set: bool


class Stakes:
    """Empty bids are a hand that bids itself. The bags, totals and sets are empty outside a game."""

    def __init__(
        self, table: Table, team: int, bags: tuple[int, ...], totals: tuple[int, ...], sets: tuple[int, ...]
    ) -> None:
        self._table = table
        self._team = team
        self._bags = bags or (0, 0)
        self._standing = Standing(totals, self._bags, sets or (0, 0), (0, 0), carried_in=any(totals))
        self._scores = _known_scores(table.rules)
        limit = table.rules.bag_limit or 1
        # Any number of further bags below this is taken to be as likely as another.
        self._bags_in_reach = min(limit, 1 + _MOST_BAGS_A_HAND * self._hands_left(totals)) if totals else limit

    def points(self, bids: Bids, taken: Taken) -> float:
        return self._lead(self._score(0, bids, taken), self._score(1, bids, taken))

    def weigh(self, bids: Bids, taken: Taken) -> HandResult:
        scores = self._score(0, bids, taken), self._score(1, bids, taken)
        points = worth = self._lead(*scores)
        if self._standing.totals:
            worth = _SHARE_OF_POINTS * points + _PRICE_OF_THE_GAME * self._prospect(Hand(bids, taken), scores)
        return HandResult(points, worth, scores[self._team].was_set)

    def _lead(self, first: TeamScore, second: TeamScore) -> float:
        lead = self._net_points(0, first) - self._net_points(1, second)
        return -lead if self._team else lead

    def _score(self, team: int, bids: Bids, taken: Taken) -> TeamScore:
        key = (self._bags[team], *_what_counts(bids[team::2], taken[team::2]), team)
        if key not in self._scores:
            self._scores[key] = score_hand(self._table, Hand(bids, taken), self._bags, not bids)[team]
        return self._scores[key]

    def _net_points(self, team: int, score: TeamScore) -> float:
        return score.points - self._bag_debt(score.bags) + self._bag_debt(self._bags[team])

    def _bag_debt(self, bags: int) -> float:
        """What carrying these bags will cost. Late in a game a few are free, as the limit is out of reach."""
        rules = self._table.rules
        reach = self._bags_in_reach
        return rules.bag_penalty * max(0, bags + reach - rules.bag_limit) / reach if rules.bag_limit else 0

    def _hands_left(self, totals: tuple[int, ...]) -> float:
        target = self._table.rules.target
        return _HANDS_WITHOUT_A_TARGET if target is None else max(1, (target - max(totals)) / _USUAL_POINTS_A_HAND)

    def _prospect(self, hand: Hand, scores: Sequence[TeamScore]) -> float:
        """From -1 for a game lost to 1 for a game won."""
        table = self._table
        team = self._team
        after = self._standing.after(table, hand, scores)
        ending = ending_after(table, after, scores)
        if ending and ending.winner is not None:
            return 1.0 if ending.winner == team else -1.0
        lead = self._strength(after, team) - self._strength(after, 1 - team)
        return lead / math.sqrt(lead * lead + _GOOD_LEAD * _GOOD_LEAD * self._hands_left(after.totals))

    def _strength(self, standing: Standing, team: int) -> float:
        limit = self._table.rules.sets_to_lose
        for_sets = _PRICE_OF_EVERY_SET * standing.sets[team] / limit if limit else 0
        return standing.totals[team] - self._bag_debt(standing.bags[team]) - for_sets


@lru_cache(maxsize=4)
def _known_scores(rules: Rules) -> dict[tuple[object, ...], TeamScore]:
    """Scoring is the slow part of a bid, and the same few results come up hand after hand."""
    return {}


def _what_counts(bids: Bids, taken: Taken) -> tuple[object, ...]:
    """All that one team's score depends on. Without a Nil, it does not matter which partner bid or took what."""
    first, second = bids or (None, None)
    if not first or not second:
        return (sum(taken),)
    return first.kind, second.kind, first.tricks + second.tricks, taken if first.is_nil or second.is_nil else sum(taken)
