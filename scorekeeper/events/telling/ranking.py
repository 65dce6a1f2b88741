"""The standings as a page or a printout lists them."""

from dataclasses import dataclass

from scorekeeper.engine.words import figure, signed
from scorekeeper.events.event import Event
from scorekeeper.events.running import qualifiers
from scorekeeper.events.stages import Stage
from scorekeeper.events.standings import Measure, Rank, standings

from .rounds import round_name, stage_name


@dataclass(frozen=True)
class Line:
    place: int
    name: str
    rank: Rank
    note: str
    """What broke its tie with the next team, or how its stage ended."""
    is_above_the_cut: bool
    """It is the last of those that go on."""


@dataclass(frozen=True)
class Ranking:
    title: str
    stage: Stage
    lines: list[Line]
    how: str


def rankings(event: Event) -> list[Ranking]:
    """The latest stage first."""
    return [_ranking(event, stage) for stage in reversed(range(len(event.fields)))]


def _ranking(event: Event, number: int) -> Ranking:
    stage, ranks = event.stages[number], standings(event, number)
    best = qualifiers(event, number) if number + 1 < len(event.stages) else ()
    going_on = event.fields[number + 1].teams if number < event.current else best
    # After a correction that kept the draw, those that went on may not be the best.
    is_a_cut = set(going_on) == {rank.team for rank in ranks[: len(going_on)]} and len(going_on) < len(ranks)
    below = dict(zip((rank.team for rank in ranks), ranks[1:], strict=False))
    lines = [
        Line(
            place,
            event.names[rank.team],
            rank,
            _note(event, number, rank, below.get(rank.team), rank.team in best and rank.team not in going_on),
            is_a_cut and place == len(going_on),
        )
        for place, rank in enumerate(ranks, 1)
    ]
    return Ranking(stage_name(stage), stage, lines, how_it_is_ranked(stage))


def how_it_is_ranked(stage: Stage) -> str:
    if stage.kind.is_knockout:
        return "By how far each team got, then wins, margin and points."
    if stage.by_points:
        return "By points, then wins, head to head between two, and margin. A bye is worth the team's average game."
    return "By wins, then head to head between two, then margin, then points."


def _note(event: Event, stage: int, rank: Rank, below: Rank | None, is_passed_over: bool) -> str:
    parts = ["Withdrew"] if event.by_key[rank.team].left_in == stage else []
    if is_passed_over:
        parts.append("Did not go on: the draw stood after a correction")
    if rank.out_at and not parts:
        parts.append(f"Out: {round_name(event, stage, rank.out_at).lower()}")
    if rank.ahead_on and below:
        parts.append(f"Ahead of {event.names[below.team]} {_reason(rank.ahead_on, rank, below)}")
    return ". ".join(parts)


def _reason(measure: Measure, rank: Rank, below: Rank) -> str:
    return {
        Measure.WINS: f"on wins, {rank.tally.wins} to {below.tally.wins}",
        Measure.HEAD_TO_HEAD: "by beating them",
        Measure.MARGIN: f"on margin, {signed(rank.tally.margin)} to {signed(below.tally.margin)}",
        Measure.POINTS: f"on points, {figure(rank.points)} to {figure(below.points)}",
        Measure.SEEDING: "on seeding, as all else is level",
    }[measure]
