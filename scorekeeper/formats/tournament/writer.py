"""Writes an event record, with every setting, draw, bye and withdrawal spelt out, and each match's game inside."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from scorekeeper.engine.rules.presets import nearest_preset
from scorekeeper.engine.rules.setting_texts import setting_texts
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.words import Word, count
from scorekeeper.formats.record.values import write_name, write_text
from scorekeeper.formats.record.writer import bare_record
from scorekeeper.tournaments.bracket import bracket_of
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.match import NEITHER_SHOWED, BracketSide, Match, MatchPlace
from scorekeeper.tournaments.stages import Stage, StageKind

from .draws import FAR_SIDE
from .heading import BY_TEAM, DRAWN
from .lines import FORMAT, IN_A_GAME
from .values import write_appointment, write_line, write_place, write_season, write_side, write_stage


def write_event(event: Event, games: Mapping[str, Game] | None = None, identity: str = "") -> str:
    lines = [f"Format: {FORMAT}"]
    if identity:
        lines.append(f"Id: {identity}")
    lines.append(f"Event: {write_text(event.name)}")
    if event.date:
        lines.append(f"Date: {event.date}")
    lines.append(f"Tables: {event.tables}")
    if event.draws_seeds:
        lines.append(f"Seeding: {DRAWN}")
    lines += _habit_lines(event)
    for stage in event.stages:
        lines += ["", *_stage_lines(stage)]
    lines += ["", *_entrant_lines(event)]
    gone = [(team.name, team.left_in) for team in event.teams if team.left_in is not None]
    lines += [f"Withdrawn: {write_name(name)}, stage {stage + 1}" for name, stage in gone]
    for number in range(len(event.fields)):
        lines += ["", f"# Stage {number + 1}", *_play_lines(event, number, games or {})]
    return "\n".join(lines) + "\n"


def _habit_lines(event: Event) -> Iterator[str]:
    if event.usual.hour is not None:
        yield f"Time: {event.usual.hour:%H:%M}"
    if event.usual.venue:
        yield f"Where: {write_text(event.usual.venue)}"
    if event.season:
        yield f"Season: {write_season(event.season)}"
    if event.agrees_by_team:
        yield f"Agree: {BY_TEAM}"


def _entrant_lines(event: Event) -> Iterator[str]:
    for team in event.teams:
        yield f"{event.entrant.capitalize()}: {', '.join(map(write_name, (team.name, *team.players)))}"
    for couple in event.couples:
        yield f"{'Together' if couple.is_together else 'Apart'}: {_names(event, *couple.players)}"
    for team in event.teams:
        if team.key in event.here and not event.has_started:
            yield f"Here: {write_name(team.name)}"


def _stage_lines(stage: Stage) -> Iterator[str]:
    table = stage.table
    yield f"Stage: {write_stage(stage)}"
    if stage.minutes:
        yield f"Minutes: {stage.minutes}"
    if stage.every:
        yield f"Every: {count(stage.every, 'day')}"
    if stage.final_target:
        yield f"Final target: {stage.final_target}"
    yield f"Rules: {nearest_preset(table.rules).name}"
    if table.word != Word.TRICK:
        yield f"Words: {table.word.plural}"
    if table.rules_name:
        yield f"Rules name: {write_text(table.rules_name)}"
    yield from (f"Rule: {name} = {text}" for name, text in setting_texts(table.rules).items())


def _names(event: Event, *teams: str) -> str:
    return ", ".join(write_side(event, team) for team in teams)


def _play_lines(event: Event, stage: int, games: Mapping[str, Game]) -> Iterator[str]:
    field = event.fields[stage]
    yield f"Seeds: {_names(event, *field.seeds)}"
    if event.stages[stage].kind == StageKind.DOUBLE and not field.has_old_wiring:
        yield f"Losers: {FAR_SIDE}"
    yield from (f"Swap: {write_line(one)}, {write_line(other)}" for one, other in field.swaps)
    if field.is_closed:
        yield f"Closed: stage {stage + 1}"
    yield from (f"Bye: {write_place(place)}, {_names(event, team)}" for place, team in _idle(event, stage))
    for match in event.of_stage(stage):
        yield from _match_lines(event, match)
        if match.key in games:
            yield from _game_lines(games[match.key])
    if field.waiting:
        yield f"Waiting: {_names(event, *field.waiting)}"


def _game_lines(game: Game) -> Iterator[str]:
    if game.id:
        yield f"{IN_A_GAME} Id: {game.id}"
    for line in bare_record(game).split("\n"):
        if line:
            yield f"{IN_A_GAME} {line}"


def _idle(event: Event, stage: int) -> Iterator[tuple[MatchPlace, str]]:
    """Byes that are no matches."""
    kind = event.stages[stage].kind
    if kind.is_knockout:
        slots = (slot for slot in bracket_of(event, stage).values() if slot.place.side != BracketSide.FINAL)
        yield from ((slot.place, slot.winner) for slot in slots if slot.is_bye and slot.winner)
    elif kind == StageKind.ROUND_ROBIN:
        for turn, matches in groupby(event.of_stage(stage), lambda match: match.place.round):
            busy = {team for match in matches for team in match.teams}
            if len(idle := [team for team in event.fields[stage].teams if team not in busy]) == 1:
                yield MatchPlace(BracketSide.MAIN, turn, 1), idle[0]


def _match_lines(event: Event, match: Match) -> Iterator[str]:
    table = f", table {match.table}" if match.table else ""
    game = f", game {match.game}" if match.game > 1 else ""
    yield f"{'Bye' if match.is_bye else 'Draw'}: {write_place(match.place)}, {_names(event, *match.teams)}{game}{table}"
    if match.moved:
        yield f"Moved: {write_appointment(match.moved)}"
    if match.result == NEITHER_SHOWED:
        yield f"Absent: {_names(event, *match.teams)}"
    elif (result := match.result) and not match.is_bye:
        scores = ", ".join(f"{_names(event, team)}, {match.score_of(team)}" for team in match.teams)
        is_plain = match.score_of(result.winner) > match.score_of(match.other(result.winner))
        yield f"Result: {scores}" + ("" if is_plain else f", {_names(event, result.winner)}")
    if match.kept_in:
        yield f"Kept in: {_names(event, match.kept_in)}"
