"""The order of the teams, and what broke each tie."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from itertools import combinations, pairwise

from .bracket import bracket_of, knocked_out, last_place_earned, third_place_match
from .event import Event
from .match import NEITHER_SHOWED, Match, MatchPlace, entrants_in
from .pools import pools_of
from .series import decides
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
    SHARE = "winning percentage"
    MARGIN_A_GAME = "average margin"
    POINTS_A_GAME = "average points"


_BY_WINS = Measure.WINS, Measure.FORFEITS, Measure.HEAD_TO_HEAD, Measure.MARGIN, Measure.POINTS, Measure.SEEDING
_BY_POINTS = Measure.POINTS, Measure.WINS, Measure.FORFEITS, Measure.HEAD_TO_HEAD, Measure.MARGIN, Measure.SEEDING
_BY_SHARE = Measure.SHARE, Measure.MARGIN_A_GAME, Measure.POINTS_A_GAME, Measure.SEEDING
"""For those who have not all played the same number of games: in a mixer, or from different pools."""
_BY_AVERAGE = Measure.POINTS_A_GAME, Measure.SHARE, Measure.MARGIN_A_GAME, Measure.SEEDING

Figure = int | Fraction


@dataclass
class TeamTally:
    wins: int = 0
    """Of matches, with Swiss byes and walkovers."""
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
    def share(self) -> Fraction:
        return Fraction(self.wins, self.wins + self.losses or 1)

    def a_game(self, total: int) -> Fraction:
        return Fraction(total, self.games or 1)

    @property
    def points_with_free_wins(self) -> int:
        """Each is worth the team's average game. Where points come first, a bye would otherwise put it out."""
        return self.points_for + (round(Fraction(self.points_for * self.free_wins, self.games)) if self.games else 0)


@dataclass(frozen=True)
class Lead:
    """What put a team ahead of the next one."""

    measure: Measure
    own: Figure
    theirs: Figure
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
        if match.is_bye and event.is_mixer:
            found[match.teams[0]].byes += 1
        elif match.result and event.counts(match):
            is_deciding = decides(event, match)
            for side in match.teams:
                for team in entrants_in(side):
                    _add_game(found[team], side, match)
                    if is_deciding:
                        _add_match(found[team], side, match)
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


def _add_game(tally: TeamTally, team: str, match: Match) -> None:
    if match.was_played:
        tally.games += 1
        tally.points_for += match.score_of(team)
        tally.points_against += match.score_of(match.other(team))


def standings(event: Event, stage: int) -> list[Rank]:
    """The stage's teams, best first, by that stage's games alone."""
    return across_pools(event, stage, pool_standings(event, stage))


def across_pools(event: Event, stage: int, pools: Sequence[Sequence[Rank]]) -> list[Rank]:
    """The pools' winners, then their runners-up, and so on. Pools may differ in size, so those go by averages."""
    if len(pools) == 1:
        return list(pools[0])
    ranks = {rank.team: rank for pool in pools for rank in pool}
    values = _averages({team: rank.tally for team, rank in ranks.items()})
    values[Measure.SEEDING] = {team: seed for seed, team in enumerate(event.fields[stage].teams)}
    measures = _BY_AVERAGE if event.stages[stage].by_points else _BY_SHARE
    order = []
    for place in range(max(map(len, pools))):
        level = [pool[place].team for pool in pools if place < len(pool)]
        order += _in_order(level, measures, lambda measure, _: values[measure])[0]
    # A team that left early is last in its pool, and its pool may be a small one.
    return [ranks[team] for team in sorted(order, key=lambda team: event.is_struck(stage, team))]


def _averages(figures: Mapping[str, TeamTally]) -> dict[Measure, Mapping[str, Figure]]:
    return {
        Measure.SHARE: {team: tally.share for team, tally in figures.items()},
        Measure.MARGIN_A_GAME: {team: tally.a_game(tally.margin) for team, tally in figures.items()},
        Measure.POINTS_A_GAME: {team: tally.a_game(tally.points_for) for team, tally in figures.items()},
    }


def pool_standings(event: Event, stage: int) -> list[list[Rank]]:
    """Each pool's teams, best first. A stage without pools is one pool."""
    plan = event.stages[stage]
    teams = event.fields[stage].teams
    figures = tallies(event, event.of_stage(stage))
    out = knocked_out(bracket_of(event, stage)) if plan.kind.is_knockout else {}
    has_free_points = plan.by_points and not event.is_mixer
    points = {
        team: figures[team].points_with_free_wins if has_free_points else figures[team].points_for for team in teams
    }
    fixed: dict[Measure, Mapping[str, Figure]] = {
        Measure.PROGRESS: _progress(event, stage, out),
        Measure.WINS: {team: figures[team].wins for team in teams},
        Measure.FORFEITS: {team: figures[team].forfeits for team in teams},
        Measure.MARGIN: {team: figures[team].margin for team in teams},
        Measure.POINTS: points,
        Measure.SEEDING: {team: seed for seed, team in enumerate(teams)},
    }

    measures: Sequence[Measure] = _BY_POINTS if plan.by_points else _BY_WINS
    if event.is_mixer:
        fixed |= _averages({team: figures[team] for team in teams})
        measures = _BY_AVERAGE if plan.by_points else _BY_SHARE

    def values_of(measure: Measure, level: Sequence[str]) -> Mapping[str, Figure]:
        return _wins_among(level, figures) if measure == Measure.HEAD_TO_HEAD else fixed[measure]

    pools = []
    for pool in pools_of(event, stage):
        order, leads = _in_order(pool, (Measure.PROGRESS, *measures), values_of)
        tie_breaks = {}
        for team, below in pairwise(order):
            has_results = any(figures[each].met or figures[each].forfeits for each in (team, below))
            if has_results and leads[team].measure not in (Measure.PROGRESS, measures[0]):
                tie_breaks[team] = leads[team]
        pools.append([Rank(team, figures[team], points[team], out.get(team), tie_breaks.get(team)) for team in order])
    return pools


def _progress(event: Event, stage: int, out: Mapping[str, MatchPlace]) -> dict[str, int]:
    kind = event.stages[stage].kind
    teams = event.fields[stage].teams
    if kind.is_knockout:
        slots = bracket_of(event, stage)
        progress = {team: last_place_earned(slots, team).wave if team in out else _STILL_IN for team in teams}
        if (third := third_place_match(slots)) and third.goes_on:
            progress[third.goes_on] = third.place.wave
        return progress
    if kind == StageKind.MIXER:
        # Somebody who left before finishing a game is last.
        decided = [match for match in event.of_stage(stage) if match.result and not match.is_bye]
        have_played = {person for match in decided for person in match.entrants}
        return {team: int(team in have_played or team not in event.withdrawn) for team in teams}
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
    values_of: Callable[[Measure, Sequence[str]], Mapping[str, Figure]],
) -> tuple[list[str], dict[str, Lead]]:
    """Sorts teams that are level so far. Returns them best first, and for all but the last, its lead over the next."""
    if len(level) < 2:
        return list(level), {}
    measure = measures[0]
    values = values_of(measure, level)
    groups = defaultdict[Figure, list[str]](list)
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


def places(event: Event) -> dict[str, int]:
    """Each team's place in `overall`. In a mixer, where nobody is seeded, those who are level on all else share one."""
    ranks = standings(event, event.current) if event.is_mixer and event.has_started else []
    level_with_the_next = {rank.team for rank in ranks if rank.lead and rank.lead.measure == Measure.SEEDING}
    found: dict[str, int] = {}
    above = ""
    for number, team in enumerate(overall(event), 1):
        found[team] = found[above] if above in level_with_the_next else number
        above = team
    return found


def champion(event: Event) -> str | None:
    """None until the event is over, and also if nobody won it, as when neither finalist showed."""
    ranks = standings(event, event.current) if event.is_over else []
    if not ranks or ranks[0].out_at:
        return None
    best = ranks[0]
    is_last_one_in = event.stage.kind.is_knockout or len(ranks) == 1
    return best.team if is_last_one_in or best.tally.wins or best.tally.games else None
