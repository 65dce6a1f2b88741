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
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.plans import with_details, with_stage
from scorekeeper.tournaments.roster import with_new_team
from scorekeeper.tournaments.stages import EventError, table_for

from .lines import ABOUT, OF_A_STAGE
from .values import read_stage

DRAWN = "drawn"


def read_heading(lines: Sequence[Line]) -> Event:
    sections: list[list[Line]] = [[]]
    for line in lines:
        if line.keyword == "stage":
            sections.append([])
        if line.keyword != "team":
            _add(sections[0 if line.keyword in ABOUT else -1], line)
    event = Event()
    shared = _table(sections[0], Table())
    for line in sections[0]:
        if line.keyword in OF_A_STAGE:
            raise FormatError(f"{line.keyword.capitalize()} belongs under a Stage line.", line.number)
    for section in sections[1:]:
        event = _with_stage(event, section, _table(section, shared))
    for line in (line for line in lines if line.keyword == "team"):
        with at_line(line.number):
            event = with_team(event, line)
    if not event.stages:
        raise FormatError('An event record needs a Stage line above its results, like "Stage: round robin".')
    event = replace(event, tables=max(1, len(event.teams) // 2))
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
    name, *players = split_fields(line.value)
    return with_new_team(event, name, list(filter(None, players)))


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
    return event
