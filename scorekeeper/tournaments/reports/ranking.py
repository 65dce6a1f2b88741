"""The standings as a page or a printout lists them."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.engine.words import count, figure, signed
from scorekeeper.tournaments.advance import qualifiers
from scorekeeper.tournaments.bracket import bracket_of, third_place_match
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.pools import pool_name
from scorekeeper.tournaments.stages import Stage, StageKind
from scorekeeper.tournaments.standings import Lead, Measure, Rank, places, pool_standings

from .rounds import out_of_the_pools, round_name, stage_name


@dataclass(frozen=True)
class RankingRow:
    place: int
    name: str
    rank: Rank
    note: str
    """What broke its tie with the next team, or how its stage ended."""
    is_above_the_cut: bool
    """It is the last of those that go on."""
    is_struck: bool
    margin: int
    points: int
    """In a mixer, those that the order goes by are averages."""


@dataclass(frozen=True)
class Ranking:
    title: str
    stage: Stage
    number: int
    """Of its stage."""
    lines: list[RankingRow]
    how: str


def rankings(event: Event) -> list[Ranking]:
    """One for each stage, or for each of its pools. The latest stage is first."""
    found = []
    for number in reversed(range(len(event.fields))):
        stage = event.stages[number]
        best = qualifiers(event, number) if number + 1 < len(event.stages) else ()
        pools = pool_standings(event, number)
        for pool, ranks in enumerate(pools):
            title = pool_name(pool) if stage.pools else stage_name(stage, len(ranks))
            how = how_it_is_ranked(stage) if pool == len(pools) - 1 else ""
            if how and stage.pools and best:
                how = f"{out_of_the_pools(len(pools), len(best))} go on. {how}"
            found.append(Ranking(title, stage, number, _rows(event, number, ranks, best), how))
    return found


def _rows(event: Event, number: int, ranks: Sequence[Rank], best: Sequence[str]) -> list[RankingRow]:
    going_on = event.fields[number + 1].teams if number < event.current else best
    going_on = [rank.team for rank in ranks if rank.team in going_on]
    last_to_go_on = _last_above_the_cut(event, number, ranks, going_on)
    below = dict(zip((rank.team for rank in ranks), ranks[1:], strict=False))
    shared = places(event) if event.is_mixer and number == event.current else {}
    return [
        RankingRow(
            shared.get(rank.team, place),
            event.names[rank.team],
            rank,
            _note(event, number, rank, below.get(rank.team), rank.team in best and rank.team not in going_on),
            rank.team == last_to_go_on,
            event.is_struck(number, rank.team),
            round(rank.tally.a_game(rank.tally.margin)) if event.is_mixer else rank.tally.margin,
            round(rank.tally.a_game(rank.points)) if event.is_mixer and event.stages[number].by_points else rank.points,
        )
        for place, rank in enumerate(ranks, 1)
    ]


def _last_above_the_cut(event: Event, stage: int, ranks: Sequence[Rank], going_on: Sequence[str]) -> str | None:
    """None if all go on, or if those that did are not the best, as after a correction that kept the draw."""
    still_in = event.still_in(stage)
    best = [rank.team for rank in ranks if rank.team in still_in][: len(going_on)]
    if not best or set(best) != set(going_on) or best[-1] == ranks[-1].team:
        return None
    return best[-1]


def how_it_is_ranked(stage: Stage) -> str:
    if stage.kind == StageKind.MIXER:
        first = Measure.POINTS_A_GAME if stage.by_points else Measure.SHARE
        second = Measure.SHARE if stage.by_points else Measure.MARGIN_A_GAME
        return f"By {first}, then {second}, so sitting out neither helps nor hurts."
    tie_breaks = "fewest forfeits, head to head (if the tied teams have all met)"
    if stage.by_points:
        text = f"By points, then wins, {tie_breaks} and margin. A bye is worth the team's average game."
    elif stage.kind.is_knockout:
        text = f"By how far each team got, then wins, {tie_breaks}, margin and points."
    else:
        text = f"By wins, then {tie_breaks}, margin and points."
    if stage.kind == StageKind.ROUND_ROBIN:
        text += " If a team leaves before playing half of its games, none of them count."
    if stage.pools:
        text += " Teams from different pools are compared by their place, then by their averages."
    if (stage.best_of or 1) > 1:
        text += " Wins are of matches, and points are from all their games."
    return text


def _note(event: Event, stage: int, rank: Rank, below: Rank | None, is_passed_over: bool) -> str:
    if event.is_struck(stage, rank.team):
        own = event.of_team(stage, rank.team)
        played = sum(match.was_played for match in own)
        return f"Withdrew after {played} of {count(len(own), 'game')}, under half, so its games don't count"
    parts = ["Left early" if event.is_mixer else "Withdrew"] if event.by_key[rank.team].left_in == stage else []
    third = third_place_match(bracket_of(event, stage)) if rank.out_at and event.stages[stage].third_place else None
    if third and third.goes_on == rank.team:
        parts.append("Won third place")
    if is_passed_over:
        parts.append("Did not advance: the next stage was already set")
    if rank.out_at and not parts:
        parts.append(f"Out: {round_name(event, stage, rank.out_at).lower()}")
    is_shared = event.is_mixer and stage == event.current and rank.lead and rank.lead.measure == Measure.SEEDING
    if rank.lead and below and not (is_shared or _is_plain_to_see(rank.lead)):
        parts.append(f"Ahead of {event.names[below.team]} {_reason(rank.lead)}")
    return ". ".join(parts)


def _is_plain_to_see(lead: Lead) -> bool:
    """In a mixer most are level on wins with somebody, and the table's own margins show who is ahead."""
    return lead.measure == Measure.MARGIN_A_GAME and round(lead.own) != round(lead.theirs)


def _reason(lead: Lead) -> str:
    own = round(lead.own)
    theirs = round(lead.theirs)
    figures = f"{figure(own)} to {figure(theirs)}"
    match lead.measure:
        case Measure.MARGIN_A_GAME | Measure.POINTS_A_GAME if own == theirs:
            return f"on {lead.measure}, by less than a point"
        case Measure.HEAD_TO_HEAD if lead.among > 2:
            return f"on wins among the {lead.among} tied teams, {figures}"
        case Measure.HEAD_TO_HEAD if lead.theirs:
            return f"on wins against each other, {figures}"
        case Measure.HEAD_TO_HEAD:
            return "by beating them"
        case Measure.FORFEITS:
            return f"on fewer forfeits, {figures}"
        case Measure.MARGIN:
            return f"on margin, {signed(own)} to {signed(theirs)}"
        case Measure.SHARE:
            return f"on {lead.measure}"
        case Measure.SEEDING:
            return "on seeding, since all else is tied"
    return f"on {lead.measure}, {figures}"
