"""The lines with which a written record says what was drawn. They state facts, and draw nothing themselves."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.engine.typed import parse_number
from scorekeeper.tournaments.bracket import bracket_of
from scorekeeper.tournaments.event import Event, Field
from scorekeeper.tournaments.match import NOBODY, BracketSide, Match, entrants_in
from scorekeeper.tournaments.series import best_of
from scorekeeper.tournaments.stages import MOST_TABLES, MOST_TEAMS, EventError, StageKind, check_within

from .values import read_appointment, read_line, read_place, read_side

FAR_SIDE = "far side"


def with_seeds(event: Event, names: Sequence[str], *, may_be_old: bool) -> Event:
    """Opens the next stage. If the record may be old, so is a double elimination's wiring, until a Losers line."""
    if len(event.fields) == len(event.stages):
        raise EventError("Every stage already has its seeds.")
    if event.unfinished:
        raise EventError("The stage before still has a match without a result.")
    field = Field(tuple(event.team_named(name).key if name else NOBODY for name in names[: MOST_TEAMS + 1]))
    has_gaps = field.teams != field.seeds and not event.stages[len(event.fields)].kind.is_knockout
    if not field.teams or len(set(field.teams)) < len(field.teams) or len(names) > MOST_TEAMS or has_gaps:
        raise EventError("Seeds lists the stage's teams, best first, and each once.")
    has_old_wiring = may_be_old and event.stages[len(event.fields)].kind == StageKind.DOUBLE
    return replace(event, fields=(*event.fields, replace(field, has_old_wiring=has_old_wiring)))


def with_losers_on_the_far_side(event: Event, fields: Sequence[str]) -> Event:
    field = _field(event)
    if [text.lower() for text in fields] != [FAR_SIDE] or event.stage.kind != StageKind.DOUBLE:
        raise EventError(f'The only such line is "Losers: {FAR_SIDE}", under the Seeds of a double elimination.')
    return event.with_field(replace(field, has_old_wiring=False))


def with_teams_waiting(event: Event, names: Sequence[str]) -> Event:
    field = _field(event)
    waiting = tuple(event.team_named(name).key for name in names[:MOST_TEAMS])
    if event.stage.kind != StageKind.MOST_WINS or not set(waiting) <= set(field.teams):
        raise EventError("Waiting lists the teams of a stage of most wins that have no match, longest wait first.")
    return event.with_field(replace(field, waiting=waiting))


def _field(event: Event) -> Field:
    if not event.has_started:
        raise EventError("That line needs a Seeds line above it.")
    return event.fields[-1]


def read_match(event: Event, fields: Sequence[str], *, is_bye: bool) -> Match | None:
    """Outside a Swiss stage or a mixer, a bye counts for nothing and is no match."""
    names = fields[1 : 2 if is_bye else 3]
    rest = fields[2 if is_bye else 3 :]
    more = re.fullmatch(r"(?i)(?:game ([1-9]),?)?(?:table (\d{1,3}))?", ",".join(rest))
    if len(names) != (1 if is_bye else 2) or more is None:
        raise EventError('Write it like "Draw: round 1.2, Aces, Kings, table 2" or "Bye: round 1.3, Jacks".')
    teams = [event.team_named(name).key if is_bye else read_side(event, name) for name in names]
    entrants = [entrant for side in teams for entrant in entrants_in(side)]
    place = read_place(fields[0])
    kind = event.stage.kind
    if len(set(entrants) & set(_field(event).teams)) < len(entrants):
        raise EventError("A match needs two different teams of its stage.")
    is_for_third = place.side == BracketSide.THIRD and event.stage.third_place
    if place.side != BracketSide.MAIN and kind != StageKind.DOUBLE and not is_for_third:
        raise EventError(f"A stage of {kind} has only rounds.")
    if is_bye and not kind.has_set_rounds:
        return None
    match = event.drawn(place, *teams)
    check_within(int(more[1] or 1), 1, best_of(event, match), "A game's number")
    while match.game < int(more[1] or 1):
        match = match.next_game()
    match = replace(match, table=int(more[2]) if more[2] else None)
    check_within(match.table, 1, MOST_TABLES, "A table's number")
    return match


def with_team_kept_in(event: Event, match: Match | None, fields: Sequence[str]) -> Match:
    if not (match and match.result and len(fields) == 1 and event.team_named(fields[0]).key in match.teams):
        raise EventError("Kept in belongs under a result, and names one of its teams.")
    return replace(match, kept_in=event.team_named(fields[0]).key)


def moved(event: Event, match: Match | None, fields: Sequence[str]) -> Match:
    if match is None or not event.is_league:
        raise EventError("Moved belongs under a Draw or a Result of a league.")
    return replace(match, moved=read_appointment(fields))


def with_swap(event: Event, fields: Sequence[str]) -> Event:
    field = _field(event)
    lines = [read_line(text) for text in fields]
    places = bracket_of(event, event.current) if event.stage.kind.is_knockout else {}
    rounds = {(place.side, place.round) if place in places else None for place, _ in lines}
    if len(lines) != 2 or len(rounds) != 1 or None in rounds:
        raise EventError("A swap is between two lines of one round of a bracket.")
    return event.with_field(field.with_swap(lines[0], lines[1]))


def _stage_in(event: Event, text: str) -> int:
    number = parse_number(text.lower().removeprefix("stage"))
    check_within(number, 1, len(event.stages), "The stage's number")
    return number - 1


def with_withdrawal(event: Event, fields: Sequence[str]) -> Event:
    if len(fields) != 2 or not fields[1].lower().startswith("stage"):
        raise EventError('A withdrawal names one team, like "Withdrawn: Aces".')
    if (team := event.team_named(fields[0])).left_in is not None:
        raise EventError(f"{team.name} have already withdrawn.")
    return event.with_team(replace(team, left_in=_stage_in(event, fields[1])))


def with_stage_closed(event: Event, fields: Sequence[str]) -> Event:
    field = _field(event)
    if len(fields) != 1 or _stage_in(event, fields[0]) != event.current or event.stage.kind.is_knockout:
        raise EventError("Only the stage in play can be closed, and no knockout.")
    return event.with_field(replace(field, is_closed=True))
