"""The lines of an event record that come before play: its name, stages, rules and teams."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.engine.errors import RuleError
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.typed import parse_number, tidy
from scorekeeper.formats.errors import FormatError, at_line
from scorekeeper.formats.record.heading import read_id, read_rules, read_word
from scorekeeper.formats.record.lines import Line
from scorekeeper.formats.record.values import read_date, read_text, split_fields
from scorekeeper.tournaments.comings_and_goings import with_couple
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.match import entrants_in
from scorekeeper.tournaments.plans import with_details, with_stage
from scorekeeper.tournaments.roster import with_new_team
from scorekeeper.tournaments.stages import EventError, table_for

from .lines import ABOUT, ENTRANTS, OF_A_STAGE, OF_ENTRANTS
from .values import read_gap, read_hour, read_season, read_side, read_stage

DRAWN = "drawn"
BY_TEAM = "by team"


def read_heading(lines: Sequence[Line]) -> Event:
    sections: list[list[Line]] = [[]]
    for line in lines:
        if line.keyword == "stage":
            sections.append([])
        if line.keyword not in (*ENTRANTS, *OF_ENTRANTS):
            _add(sections[0 if line.keyword in ABOUT else -1], line)
    event = Event()
    shared = _table(sections[0], Table())
    for line in sections[0]:
        if line.keyword in OF_A_STAGE:
            raise FormatError(f"{line.keyword.capitalize()} belongs under a Stage line.", line.number)
    for section in sections[1:]:
        event = _with_stage(event, section, _table(section, shared))
    if not event.stages:
        raise FormatError('An event record needs a Stage line above its results, like "Stage: round robin".')
    for keywords, read in ((ENTRANTS, with_team), (OF_ENTRANTS, with_fact_about_entrants)):
        for line in (line for line in lines if line.keyword in keywords):
            with at_line(line.number):
                event = read(event, line)
    event = replace(event, tables=event.tables_for_all)
    for line in sections[0]:
        with at_line(line.number):
            event = _with_detail(event, line)
    return event


def read_identity(lines: Sequence[Line]) -> str:
    for line in lines:
        if line.keyword == "id":
            with at_line(line.number):
                return read_id(line.value)
    return ""


def with_team(event: Event, line: Line) -> Event:
    if line.keyword == "player" and not event.is_mixer:
        raise EventError(
            'This player is on no team. Put them on a Team line, like "Team: Aces, Ann, Cal", or delete the line.'
        )
    if line.keyword == "team" and event.is_mixer:
        raise EventError('A mixer has no teams. Give each person a line like "Player: Ann".')
    name, *players = split_fields(line.value)
    if event.is_mixer and any(players):
        raise EventError("A Player line names one person. Quote a name that has a comma.")
    return with_new_team(event, name, list(filter(None, players)))


def with_fact_about_entrants(event: Event, line: Line) -> Event:
    fields = split_fields(line.value)
    if line.keyword == "here":
        return replace(event, here=event.here | {event.team_named(name).key for name in fields})
    if not event.is_mixer or len(fields) > 2:
        raise EventError(f'{line.keyword.capitalize()} names two players of a mixer, like "Together: Ann, Cal".')
    if len(fields) == 1:
        fields = [event.names[person] for person in entrants_in(read_side(event, fields[0]))]
    one, other = map(event.team_named, fields)
    return with_couple(event, one, other, is_together=line.keyword == "together")


def _add(section: list[Line], line: Line) -> None:
    for earlier in section if line.keyword != "rule" else ():
        if earlier.keyword == line.keyword:
            raise FormatError(f"{line.keyword.capitalize()} was already given on line {earlier.number}.", line.number)
    section.append(line)


def _table(lines: Sequence[Line], shared: Table) -> Table:
    rules, places = read_rules(lines, shared.rules)
    try:
        table = table_for(rules, shared.word, shared.rules_name if rules == shared.rules else "")
    except RuleError as error:
        blamed = [places[name] for name in error.settings if name in places]
        raise FormatError(str(error), max(blamed or places.values(), default=1)) from None
    for line in lines:
        with at_line(line.number):
            if line.keyword == "words":
                table = replace(table, word=read_word(line.value))
            elif line.keyword == "rules name":
                table = replace(table, rules_name=read_text(line.value))
    return table


def _with_stage(event: Event, lines: Sequence[Line], table: Table) -> Event:
    with at_line(lines[0].number):
        stage = read_stage(lines[0].value, table)
    for line in lines:
        with at_line(line.number):
            if line.keyword == "minutes":
                stage = replace(stage, minutes=parse_number(line.value))
            elif line.keyword == "final target":
                stage = replace(stage, final_target=parse_number(line.value))
            elif line.keyword == "every":
                stage = replace(stage, every=read_gap(line.value))
    with at_line(lines[0].number):
        return with_stage(event, len(event.stages), stage)


def _with_detail(event: Event, line: Line) -> Event:
    if line.keyword == "event":
        return with_details(event, read_text(line.value), event.tables)
    if line.keyword == "tables":
        return with_details(event, event.name, parse_number(line.value))
    if line.keyword == "date" and line.value:
        return replace(event, date=read_date(line.value))
    if line.keyword == "seeding":
        if tidy(line.value).lower() not in (DRAWN, "as listed"):
            raise EventError(f'Seeding is "as listed" or "{DRAWN}".')
        return replace(event, draws_seeds=tidy(line.value).lower() == DRAWN)
    return _with_a_habit(event, line)


def _with_a_habit(event: Event, line: Line) -> Event:
    if line.keyword == "time":
        return replace(event, usual=replace(event.usual, hour=read_hour(line.value)))
    if line.keyword == "where":
        return replace(event, usual=replace(event.usual, venue=read_text(line.value)))
    if line.keyword == "season":
        if not event.is_mixer:
            raise EventError("Only a mixer belongs to a season.")
        return replace(event, season=read_season(split_fields(line.value)))
    if line.keyword == "agree":
        if tidy(line.value).lower() != BY_TEAM:
            raise EventError(f'The only such line is "Agree: {BY_TEAM}".')
        return replace(event, agrees_by_team=True)
    return event
