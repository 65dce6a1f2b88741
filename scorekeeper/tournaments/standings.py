"""The order of the teams, and what broke each tie."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from itertools import combinations, pairwise

from .bracket import bracket_of, knocked_out, last_place_earned
from .event import NEITHER_SHOWED, Event, Match, MatchPlace
from .stages import StageKind

_STILL_IN = 1_000_000


class Measure(StrEnum):
    PROGRESS = "progress"
    """How far a team got in a knockout. Elsewhere, it only puts last the teams that left."""
    WINS = "wins"
    FORFEITS = "forfeits"
    HEAD_TO_HEAD = "head to head"
    MARGIN = "margin"
    POINTS = "points"
    SEEDING = "seeding"


_BY_WINS = Measure.WINS, Measure.FORFEITS, Measure.HEAD_TO_HEAD, Measure.MARGIN, Measure.POINTS, Measure.SEEDING
_BY_POINTS = Measure.POINTS, Measure.WINS, Measure.FORFEITS, Measure.HEAD_TO_HEAD, Measure.MARGIN, Measure.SEEDING


@dataclass
class TeamTally:
    wins: int = 0
    """With Swiss byes and walkovers."""
    losses: int = 0
    forfeits: int = 0
    """The losses for which it did not show."""
    points_for: int = 0
    points_against: int = 0
    games: int = 0
    """Those that were played."""
    byes: int = 0
    free_wins: int = 0
    beaten: Counter[str] = field(default_factory=Counter)
    met: set[str] = field(default_factory=set)

    @property
    def margin(self) -> int:
        return self.points_for - self.points_against

    @property
    def points_with_free_wins(self) -> int:
        """Each is worth the team's average game. Where points come first, a bye would otherwise put it out."""
        return self.points_for + (round(Fraction(self.points_for * self.free_wins, self.games)) if self.games else 0)


@dataclass(frozen=True)
class Lead:
    """What put a team ahead of the next one."""

    measure: Measure
    own: int
    theirs: int
    among: int
    """How many teams were level until this measure."""


@dataclass(frozen=True)
class Rank:
    team: str
    tally: TeamTally
    points: int
    """As the standings count them."""
    out_at: MatchPlace | None = None
    lead: Lead | None = None
    """Only where a tie with the next team had to be broken."""


def tallies(event: Event, matches: Iterable[Match]) -> defaultdict[str, TeamTally]:
    """Each team's figures, from those of the matches that have a result and count."""
    found = defaultdict[str, TeamTally](TeamTally)
    for match in matches:
        if match.result and event.counts(match):
            for team in match.teams:
                _add_match(found[team], team, match)
    return found


def _add_match(tally: TeamTally, team: str, match: Match) -> None:
    if team in match.losers:
        tally.losses += 1
        tally.forfeits += not match.was_played
    else:
        tally.wins += 1
        tally.byes += match.is_bye
        tally.free_wins += not match.was_played
        tally.beaten.update(match.losers)
    if not match.is_bye and match.result != NEITHER_SHOWED:
        tally.met.add(match.other(team))
    if match.was_played:
        tally.games += 1
        tally.points_for += match.score_of(team)
        tally.points_against += match.score_of(match.other(team))


def standings(event: Event, stage: int) -> list[Rank]:
    """The stage's teams, best first, by that stage's games alone."""
    plan = event.stages[stage]
    teams = event.fields[stage].teams
    figures = tallies(event, event.of_stage(stage))
    out = knocked_out(bracket_of(event, stage)) if plan.kind.is_knockout else {}
    points = {
        team: figures[team].points_with_free_wins if plan.by_points else figures[team].points_for for team in teams
    }
    fixed = {
        Measure.PROGRESS: _progress(event, stage, out),
        Measure.WINS: {team: figures[team].wins for team in teams},
        Measure.FORFEITS: {team: figures[team].forfeits for team in teams},
        Measure.MARGIN: {team: figures[team].margin for team in teams},
        Measure.POINTS: points,
        Measure.SEEDING: {team: seed for seed, team in enumerate(teams)},
    }

    def values_of(measure: Measure, level: Sequence[str]) -> Mapping[str, int]:
        return _wins_among(level, figures) if measure == Measure.HEAD_TO_HEAD else fixed[measure]

    measures = (Measure.PROGRESS, *(_BY_POINTS if plan.by_points else _BY_WINS))
    order, leads = _in_order(teams, measures, values_of)
    tie_breaks = {}
    for team, below in pairwise(order):
        has_results = any(figures[each].met or figures[each].forfeits for each in (team, below))
        if has_results and leads[team].measure not in measures[:2]:
            tie_breaks[team] = leads[team]
    return [Rank(team, figures[team], points[team], out.get(team), tie_breaks.get(team)) for team in order]


def _progress(event: Event, stage: int, out: Mapping[str, MatchPlace]) -> dict[str, int]:
    kind = event.stages[stage].kind
    teams = event.fields[stage].teams
    if kind.is_knockout:
        slots = bracket_of(event, stage)
        return {team: last_place_earned(slots, team).wave if team in out else _STILL_IN for team in teams}
    if kind == StageKind.ROUND_ROBIN:
        return {team: int(not event.is_struck(stage, team)) for team in teams}
    # Here no forfeit is recorded for the games that a leaver misses, so its figures would flatter it.
    return {team: int(event.by_key[team].left_in != stage) for team in teams}


def _wins_among(level: Sequence[str], figures: Mapping[str, TeamTally]) -> dict[str, int]:
    """Each team's wins over the others. Unless each has met all the others, they all have 0."""
    if not all(other in figures[team].met for team, other in combinations(level, 2)):
        return dict.fromkeys(level, 0)
    return {team: sum(figures[team].beaten[other] for other in level) for team in level}


def _in_order(
    level: Sequence[str],
    measures: Sequence[Measure],
    values_of: Callable[[Measure, Sequence[str]], Mapping[str, int]],
) -> tuple[list[str], dict[str, Lead]]:
    """Sorts teams that are level so far. Returns them best first, and for all but the last, its lead over the next."""
    if len(level) < 2:
        return list(level), {}
    measure = measures[0]
    values = values_of(measure, level)
    groups = defaultdict[int, list[str]](list)
    for team in level:
        groups[values[team]].append(team)
    # Once head to head has parted some teams, it is tried again among any that are still level.
    is_tried_again = measure == Measure.HEAD_TO_HEAD and len(groups) > 1
    is_less_better = measure in (Measure.FORFEITS, Measure.SEEDING)
    order: list[str] = []
    leads: dict[str, Lead] = {}
    for value in sorted(groups, reverse=not is_less_better):
        if order:
            leads[order[-1]] = Lead(measure, values[order[-1]], value, len(level))
        group_order, group_leads = _in_order(groups[value], measures if is_tried_again else measures[1:], values_of)
        order += group_order
        leads |= group_leads
    return order, leads


def overall(event: Event) -> list[str]:
    """Every team: those of the latest stage in its order, then those that each earlier stage left behind."""
    ranked = (rank.team for stage in reversed(range(len(event.fields))) for rank in standings(event, stage))
    return list(dict.fromkeys((*ranked, *event.by_key)))


def champion(event: Event) -> str | None:
    """None until the event is over, and also if nobody won it, as when neither finalist showed."""
    ranks = standings(event, event.current) if event.is_over else []
    if not ranks or ranks[0].out_at:
        return None
    best = ranks[0]
    is_last_one_in = event.stage.kind.is_knockout or len(ranks) == 1
    return best.team if is_last_one_in or best.tally.wins or best.tally.games else None
