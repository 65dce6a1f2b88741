"""Starting an event, and changing its plan."""

import datetime
import random
from collections.abc import Container
from dataclasses import replace

from scorekeeper.engine.rules.table import check_text

from .advance import advance
from .comings_and_goings import rounds_drawn
from .event import LONGEST_TITLE, Event, Field, Team
from .pairings.mixer import AT_A_TABLE
from .stages import FEWEST_TEAMS, MOST_STAGES, MOST_TABLES, EventError, Stage, StageKind, check_within


def with_details(event: Event, name: str, tables: int) -> Event:
    """Changes the name and the number of tables. A match finishes at its table even if that is taken away."""
    check_text(name, "A tournament's name", LONGEST_TITLE, "event")
    check_within(tables, 1, MOST_TABLES, "The number of tables")
    return advance(replace(event, name=name, tables=tables, adds_tables=event.adds_tables and tables == event.tables))


def check_can_start(event: Event) -> None:
    teams = len(to_be_drawn(event))
    if event.is_mixer and teams < AT_A_TABLE:
        raise EventError("A club night needs at least four players.")
    if teams < FEWEST_TEAMS and event.here:
        raise EventError("Check in at least two teams first.")
    if teams < FEWEST_TEAMS:
        raise EventError(f"A {event.noun} needs at least two teams, each on a line of its own.")
    if (pools := event.stages[0].pools) and teams < 2 * pools:
        raise EventError(f"{pools} pools need at least {2 * pools} teams, and there are {teams}.")


def to_be_drawn(event: Event) -> list[Team]:
    """Once anybody has checked in, only those who have are drawn."""
    listed = [team for team in event.teams if team.left_in is None]
    return [team for team in listed if team.key in event.here] or listed


def started(event: Event, today: datetime.date | None = None, rng: random.Random | None = None) -> Event:
    if event.has_started:
        raise EventError("The tournament has already started.")
    check_can_start(event)
    drawn = to_be_drawn(event)
    for team in event.teams:
        if team not in drawn:
            event = event.with_team(replace(team, left_in=0))
    teams = tuple(rng.sample(event.teams, len(event.teams))) if rng and event.draws_seeds else event.teams
    seeds = tuple(team.key for team in teams if team.left_in is None)
    field = Field(seeds)
    if rng and event.stage.kind == StageKind.MOST_WINS and event.tables < len(seeds) // 2:
        # A late start can cost a game by the end of the night, so who waits first is drawn by lot.
        field = replace(field, waiting=tuple(rng.sample(seeds, len(seeds))))
    date = (event.date or today) if event.is_league else (today or event.date)
    return advance(replace(event, teams=teams, date=date, fields=(field,), is_signing_up=False, adds_tables=False))


def with_stage(event: Event, number: int, stage: Stage) -> Event:
    """Changes a stage, or adds one after the last."""
    if number >= MOST_STAGES:
        raise EventError(f"A tournament has {MOST_STAGES} stages at most.")
    if number == 0 and stage.top:
        raise EventError('The first stage has no stage before it to take the "top" from.')
    others = [*event.stages[:number], *event.stages[number + 1 :]]
    if any((other.kind == StageKind.MIXER) != (stage.kind == StageKind.MIXER) for other in others):
        raise EventError("A mixer has players and no teams, so it cannot go with another kind of stage.")
    if number < len(event.fields):
        old = event.stages[number]
        matches = event.of_stage(number)
        if _shape(stage) != _shape(old) or (number < event.current and stage != old):
            raise EventError("It is too late to change that: the stage has started.")
        if stage.rounds and matches and stage.rounds < matches[-1].place.round:
            raise EventError(f"Round {matches[-1].place.round} has been drawn, so there cannot be fewer rounds.")
    return advance(replace(event, stages=(*event.stages[:number], stage, *event.stages[number + 1 :])))


def _shape(stage: Stage) -> tuple[object, ...]:
    """What cannot change once a stage has been drawn."""
    return stage.kind, stage.top, stage.pools, stage.twice, stage.best_of or 1, stage.every is None


def with_another_round(event: Event) -> Event:
    """For a club night that is over, with people who want to go on."""
    if not (event.is_mixer and event.is_over):
        raise EventError("A round can be added once the club night's last one is over.")
    stages = (*event.stages[: event.current], replace(event.stage, rounds=rounds_drawn(event) + 1))
    longer = advance(replace(event, stages=stages).with_field(replace(event.fields[-1], is_closed=False)))
    if longer.is_over:
        raise EventError("Another round needs at least four players.")
    return longer


def without_stage(event: Event, number: int) -> Event:
    if number < max(1, len(event.fields)):
        raise EventError("Only a later stage, which has not started, can be removed.")
    return replace(event, stages=(*event.stages[:number], *event.stages[number + 1 :]))


def may_close(event: Event) -> bool:
    return bool(event.unfinished) and not (event.stage.kind.is_knockout or event.fields[-1].is_closed)


def closed(event: Event) -> Event:
    """Ends a stage early. The games at the tables are played out, and so is the rest of a set round."""
    if not may_close(event):
        raise EventError("This stage cannot be ended early.")
    unseated = [match for match in event.unfinished if not (match.table or event.stage.kind.has_set_rounds)]
    return advance(event.without(unseated).with_field(replace(event.fields[-1], is_closed=True)))


def ended(event: Event, known: Container[str]) -> Event:
    """Ends a stage with the results that it has. Of the matches still to play, only the `known` ones are waited for.

    A set round with no known match never began, so its bye and its walkovers go too.
    """
    if event.stage.kind.is_knockout:
        if any(match.stage == event.current for match in advance(event).unfinished):
            raise EventError("A bracket cannot be ended early.")
        return event
    matches = event.of_stage(event.current)
    begun = {match.place.round for match in matches if match.key in known}
    dropped = [match for match in event.unfinished if match.key not in known]
    if event.stage.kind.has_set_rounds:
        dropped += [match for match in matches if match.place.round not in begun]
    return advance(event.without(dropped).with_field(replace(event.fields[-1], is_closed=True)))
