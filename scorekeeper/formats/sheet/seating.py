"""Matches a sheet's columns to the seats and teams of a table."""

import re
from collections.abc import Sequence

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.table import Table, unnamed_seats
from scorekeeper.engine.rules.teams import TeamShape
from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import listing, quoted
from scorekeeper.formats.record.lines import Line
from scorekeeper.formats.record.values import write_name

from .header import Column, Header


def implied_lines(header: Header, given: Sequence[Line]) -> tuple[list[Line], list[str]]:
    """The Players line, and any others, that the headings imply where the sheet does not give them."""
    if any(line.keyword == "players" for line in given):
        return [], []
    names = [_without_possessive(column.name) for column in header.of_kind("bid")]
    if "" in names:
        raise GameError('Every bid and tricks column needs a name, like "Ann bid" and "Ann tricks".')
    rule = (re.fullmatch(r"teams ?= ?(\w+)", name_key(line.value)) for line in given if line.keyword == "rule")
    stated = next((found[1] for found in rule if found), None)
    members = [_members(name) for name in names]
    size = len(members[0])
    players, teams, team_names, warnings = names, stated, [], []
    if stated != TeamShape.SOLO and size in (2, 3) and all(len(team) == size for team in members):
        players = [name for seats in zip(*members, strict=True) for name in seats]
        teams = TeamShape.PAIRS if size == 2 else TeamShape.TRIOS
    elif len(names) == 3 and stated is None:
        raise GameError(
            'Three bidders may be three players or three pairs. Add a row "Rule: teams = solo" or "= pairs".'
        )
    elif len(names) in (2, 3) and stated != TeamShape.SOLO:
        players, team_names = list(unnamed_seats(len(names) * (3 if stated == TeamShape.TRIOS else 2))), names
        if stated is None:
            warnings.append(f'{listing(names)} were read as teams. For two players, add a row "Rule: teams = solo".')
    elif len(names) == 5:
        teams = TeamShape.SOLO

    number = header.rows[-1].line
    lines = [Line(number, "players", ", ".join(map(write_name, players)))]
    if team_names and not any(line.keyword == "teams" for line in given):
        lines.append(Line(number, "teams", ", ".join(map(write_name, team_names))))
    if teams and stated is None:
        lines.append(Line(number, "rule", f"teams = {teams}"))
    return lines, warnings


def columns_in_order(header: Header, kind: str, table: Table) -> list[Column]:
    """The bid or tricks columns: one for each player in seat order, or one for each team."""
    columns = header.of_kind(kind)
    by_player = len(columns) > len(table.teams)
    owners = table.players if by_player else table.labels
    placed: dict[int, Column] = {}
    for column in columns:
        place = _seat_of(column, table) if by_player else team_of(column, table)
        if place is None:
            raise GameError(f"The column {quoted(column.heading)} is for none of {listing(owners, 'or')}.")
        if place in placed:
            raise GameError(f"There are two {kind} columns for {owners[place]}.")
        placed[place] = column
    for place, owner in enumerate(owners):
        if place not in placed:
            raise GameError(f'There is no {kind} column for {owner}. Head one "{owner} {kind}".')
    return [placed[place] for place in range(len(owners))]


def team_of(column: Column, table: Table) -> int | None:
    for spelling in _spellings(column):
        for team, label in enumerate(table.labels):
            if name_key(spelling) == name_key(label):
                return team
    keys = [name_key(player) for player in table.players]
    members = [name_key(name) for name in _members(_without_possessive(column.name))]
    if not all(member in keys for member in members):
        return None
    teams = {table.team_of(keys.index(member)) for member in members}
    if len(teams) > 1:
        order = 'Put the columns in seating order, or add a row like "Players: Ann, Ben, Cal, Dee".'
        raise GameError(f"{quoted(column.heading)} names players who do not sit opposite each other. {order}")
    return teams.pop()


def _seat_of(column: Column, table: Table) -> int | None:
    keys = [name_key(player) for player in table.players]
    return next((keys.index(name_key(name)) for name in _spellings(column) if name_key(name) in keys), None)


def _spellings(column: Column) -> tuple[str, ...]:
    # A name that ends in punctuation or a keyword can only be told from the whole heading.
    return column.heading.rpartition(" ")[0], column.name, _without_possessive(column.name)


def _members(name: str) -> list[str]:
    return re.split(r"(?i) ?[&+/] ?| and ", name)


def _without_possessive(name: str) -> str:
    return re.sub(r"['’][sS]$", "", name)
