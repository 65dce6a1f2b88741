"""The order of the teams, and what broke each tie."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise

from .bracket import bracket_of, knocked_out
from .event import Event, Match, Place

_STILL_IN = 1_000_000


class Measure(StrEnum):
    WINS = "wins"
    HEAD_TO_HEAD = "head to head"
    MARGIN = "margin"
    POINTS = "points"
    SEEDING = "seeding"


_BY_WINS = Measure.WINS, Measure.HEAD_TO_HEAD, Measure.MARGIN, Measure.POINTS, Measure.SEEDING
_BY_POINTS = Measure.POINTS, Measure.WINS, Measure.HEAD_TO_HEAD, Measure.MARGIN, Measure.SEEDING


@dataclass
class Tally:
    wins: int = 0
    """With Swiss byes and walkovers."""
    losses: int = 0
    points_for: int = 0
    points_against: int = 0
    games: int = 0
    """Those that were played."""
    byes: int = 0
    free_wins: int = 0
    beaten: Counter[str] = field(default_factory=Counter)

    @property
    def margin(self) -> int:
        return self.points_for - self.points_against

    @property
    def points_with_free_wins(self) -> int:
        """Each is worth the team's average game. Where points come first, a bye would otherwise put it out."""
        return self.points_for + (round(Fraction(self.points_for * self.free_wins, self.games)) if self.games else 0)


@dataclass(frozen=True)
class Rank:
    team: str
    tally: Tally
    points: int
    """As the standings count them."""
    out_at: Place | None = None
    ahead_on: Measure | None = None
    """What broke its tie with the next team."""


def tallies(matches: Iterable[Match]) -> defaultdict[str, Tally]:
    found = defaultdict[str, Tally](Tally)
    for match in matches:
        if match.result is None:
            continue
        winner = found[match.result.winner]
        winner.wins += 1
        winner.byes += match.is_bye
        winner.free_wins += not match.was_played
        if not match.is_bye:
            found[loser := match.other(match.result.winner)].losses += 1
            winner.beaten[loser] += 1
        for team in match.teams if match.was_played else ():
            found[team].games += 1
            found[team].points_for += match.score_of(team)
            found[team].points_against += match.score_of(match.other(team))
    return found


def standings(event: Event, stage: int) -> list[Rank]:
    """By that stage's games alone. A knockout goes first by how far a team got; elsewhere, those that left are last."""
    plan, teams, figures = event.stages[stage], event.fields[stage].teams, tallies(event.of_stage(stage))
    out = knocked_out(bracket_of(event, stage)) if plan.kind.is_knockout else {}
    points = {
        team: figures[team].points_with_free_wins if plan.by_points else figures[team].points_for for team in teams
    }
    if plan.kind.is_knockout:
        keys = {team: [out[team].wave if team in out else _STILL_IN] for team in teams}
    else:
        keys = {team: [int(event.by_key[team].left_in != stage)] for team in teams}
    measures = _BY_POINTS if plan.by_points else _BY_WINS
    for measure in measures:
        values = {
            Measure.WINS: {team: figures[team].wins for team in teams},
            Measure.HEAD_TO_HEAD: _head_to_head(keys, figures),
            Measure.MARGIN: {team: figures[team].margin for team in teams},
            Measure.POINTS: points,
            Measure.SEEDING: {team: -seed for seed, team in enumerate(teams)},
        }[measure]
        for team in teams:
            keys[team].append(values.get(team, 0))
    order = sorted(teams, key=keys.__getitem__, reverse=True)
    ties = {
        team: _tie_break(keys[team], keys[below], measures)
        for team, below in pairwise(order)
        if figures[team].games or figures[below].games
    }
    return [Rank(team, figures[team], points[team], out.get(team), ties.get(team)) for team in order]


def _head_to_head(keys: dict[str, list[int]], figures: defaultdict[str, Tally]) -> dict[str, int]:
    """Only where exactly two are level so far."""
    level = defaultdict[tuple[int, ...], list[str]](list)
    for team, key in keys.items():
        level[tuple(key)].append(team)
    pairs = (pair for pair in level.values() if len(pair) == 2)
    return {team: figures[team].beaten[other] for pair in pairs for team, other in (pair, pair[::-1])}


def _tie_break(upper: Sequence[int], lower: Sequence[int], measures: Sequence[Measure]) -> Measure | None:
    if upper[:2] != lower[:2]:
        return None
    return next(measure for measure, one, other in zip(measures, upper[1:], lower[1:], strict=True) if one != other)


def overall(event: Event) -> list[str]:
    """Every team: those of the latest stage in its order, then those that each earlier stage left behind."""
    ranked = (rank.team for stage in reversed(range(len(event.fields))) for rank in standings(event, stage))
    return list(dict.fromkeys((*ranked, *event.by_key)))


def champion(event: Event) -> str | None:
    return overall(event)[0] if event.is_over else None
