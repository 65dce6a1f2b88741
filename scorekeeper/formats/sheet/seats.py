"""Who plays, who partners whom, and whose each column is. Only the sheet's words and layout count, not its scores."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, groupby

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.setting_types import TeamShape, teams_possible
from scorekeeper.engine.rules.table import MOST_PLAYERS, Table, is_unnamed, unnamed_seats
from scorekeeper.engine.scoring.game import LONGEST_NOTE
from scorekeeper.engine.typed import name_key, tidy
from scorekeeper.engine.words import listing, quoted
from scorekeeper.formats.record.heading import read_rules
from scorekeeper.formats.record.names import AGAINST, Sides, clockwise, even_sides, in_full, in_order_of, members
from scorekeeper.formats.record.partners import ListedNames, shape_of, stated_shape

from .cells import figure_in
from .columns import (
    OWNED,
    SCORES,
    TEAM_WORD,
    Choices,
    Column,
    ColumnKind,
    Header,
    is_a_team,
    is_team_word,
)
from .rows import Layout

_TEAM_IN_A_NAME = re.compile(rf"(?i)^{TEAM_WORD}\b|(?<=\()[^()]+(?=\)$)")
"""As in "Us Ann" or "Ann (Aces)"."""
_BETWEEN_TEAMS = re.compile(f"{AGAINST.pattern}|[:,;()]")


@dataclass(frozen=True)
class Seating:
    players: tuple[str, ...]
    """Clockwise."""
    shape: TeamShape
    team_names: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.shape == TeamShape.SOLO:
            return "each playing alone"
        if is_unnamed(self.players[0]) and self.team_names:
            return f"the teams {listing(self.team_names)}"
        teams = len(self.players) // self.shape.size
        return " against ".join(" & ".join(self.players[team::teams]) for team in range(teams))


def find_seatings(layout: Layout, named: ListedNames, has_team_rows: bool) -> tuple[list[Seating], bool]:
    """The seatings that the sheet's words allow, with the one to use first, and whether the sheet shows that one."""
    header = layout.header
    stated = stated_shape(layout.about)
    names = list(named.players or (name for side in named.sides for name in side))
    if not names:
        names = _people(header)
        if stated != TeamShape.SOLO and (sides := even_sides([members(name) for name in names])):
            return [Seating(clockwise(sides), stated or shape_of(sides), named.team_names)], True
        if stated != TeamShape.SOLO and len(names) in (2, 3):
            shape = stated or TeamShape.PAIRS
            teams = Seating(unnamed_seats(len(names) * shape.size), shape, named.team_names or tuple(names))
            if stated or named.team_names or has_team_rows or all(map(is_team_word, names)):
                return [teams], True
            return _teams_or_players(layout, teams, Seating(tuple(names), TeamShape.SOLO))
    shapes = (stated,) if stated else teams_possible(len(names))
    allowed = []
    if 4 <= len(names) <= MOST_PLAYERS and len(set(map(name_key, names))) == len(names):
        partners = _partners_named(header, named, names) or _partners_in_titles(layout.titles, names)
        allowed = [sides for sides in _all_sides(names, shapes) if all(team in map(set, sides) for team in partners)]
    if not allowed:
        return [Seating(tuple(names), (*shapes, TeamShape.SOLO)[0], named.team_names)], True
    if len(named.team_names) == 1 and len(members(named.team_names[0])) > 1:
        # "Partners: Ann and Cal" gives one pair, and is no team's name.
        named = replace(named, team_names=())

    blocks = _partners_side_by_side(header, names)
    if blocks in allowed and not named.players:
        first = blocks
    else:
        first = next((sides for sides in allowed if len(sides) == _team_count(layout, names)), allowed[0])
    is_as_listed = bool(named.players) and first == allowed[0] and blocks is None
    seatings = []
    for sides in dict.fromkeys((first, *allowed)):
        team_names = named.names_for(sides) or _team_names(header, sides)
        seatings.append(Seating(clockwise(sides), shape_of(sides), team_names))
    return seatings, len(allowed) == 1 or first == blocks or is_as_listed


def _people(header: Header) -> list[str]:
    """Whoever bids, or in a sheet with no bids, whoever scores."""
    columns = next(filter(None, map(header.of_kind, (ColumnKind.BID, ColumnKind.TRICKS, *SCORES))), [])
    of_players = [column for column in columns if not (column.is_nameless or is_a_team(column.person))]
    if len(of_players) in (4, 6):
        columns = of_players
    if not columns or not all(column.name for column in columns):
        raise GameError('Every bid and tricks column needs a name, like "Ann bid" and "Ann tricks".')
    return [column.person for column in columns]


def _teams_or_players(layout: Layout, teams: Seating, alone: Seating) -> tuple[list[Seating], bool]:
    """Two names are teams. Three are players, unless the first hand has only as many tricks as six would play."""
    if len(alone.players) == 2:
        return [teams, alone], False
    rules, _ = read_rules(layout.about)
    for row in layout.hands:
        if tricks := sum(figure_in(row.cell(column.index)) or 0 for column in layout.header.of_kind(ColumnKind.TRICKS)):
            return [teams] if tricks == rules.deck.size // len(teams.players) else [alone], True
    return [alone, teams], False


def _all_sides(names: Sequence[str], shapes: Sequence[TeamShape]) -> list[Sides]:
    """Every way to form teams. For each shape, the first has the names as seats."""
    ways: list[Sides] = []
    for shape in filter(teams_possible(len(names)).__contains__, shapes):
        teams = len(names) // shape.size
        ways.append(tuple(tuple(names[team::teams]) for team in range(teams)))
        ways += _splits(names, shape.size)
    return list(dict.fromkeys(ways))


def _splits(names: Sequence[str], size: int) -> Iterator[Sides]:
    if not names:
        yield ()
        return
    for partners in combinations(names[1:], size - 1):
        for others in _splits([name for name in names[1:] if name not in partners], size):
            yield ((names[0], *partners), *others)


def _partners_named(header: Header, named: ListedNames, names: Sequence[str]) -> list[set[str]]:
    """From a Teams row, from headings like "Ann & Cal total", and from teams that stand above or beside names."""
    groups: dict[str, set[str]] = {}
    labels = set(named.team_names)
    for column in header.of_kind(*OWNED, ColumnKind.IGNORED):
        labels |= {column.person, column.group}
        tag = _TEAM_IN_A_NAME.search(column.person)
        if column.person in names and (group := column.group or (tag and tag[0])):
            groups.setdefault(name_key(group), set()).add(column.person)
    grouped = even_sides([list(group) for group in groups.values()]) or ()
    return _teams_among(names, [*named.sides, *grouped, *map(members, labels - set(names))])


def _partners_in_titles(titles: Sequence[str], names: Sequence[str]) -> list[set[str]]:
    """From "Ann & Cal vs Ben & Dee" or "Aces: Ann & Cal". Unless everybody is named, they may just be the hosts."""
    parts: set[str] = set()
    for title in titles:
        parts.update(map(str.strip, _BETWEEN_TEAMS.split(tidy(title[:LONGEST_NOTE]))[:MOST_PLAYERS]))
    teams = _teams_among(names, list(map(members, parts)))
    return teams if sorted(name for team in teams for name in team) == sorted(names) else []


def _teams_among(names: Sequence[str], groups: Sequence[Sequence[str]]) -> list[set[str]]:
    """Those of the groups that are two or three of these players, with their names in full."""
    teams = [{in_full(name, names) for name in group} for group in groups if len(group) in (2, 3)]
    return [team for team in teams if len(team) > 1 and team <= set(names)]


def _partners_side_by_side(header: Header, names: Sequence[str]) -> Sides | None:
    """Players who stand together, where each such group has a column for its team beside it."""
    columns = header.of_kind(*OWNED)
    counts = Counter(column.kind for column in columns)

    def is_for_a_team(column: Column) -> bool:
        return counts[column.kind] < len(names) or (column.name != "" and in_full(column.person, names) not in names)

    blocks = []
    team_runs = 0
    for for_a_team, run in groupby(columns, is_for_a_team):
        if for_a_team:
            team_runs += 1
        elif block := [column.person for column in run if column.kind == ColumnKind.BID]:
            blocks.append(block)
    sides = even_sides(blocks) if team_runs >= len(blocks) else None
    return sides and in_order_of(names, sides)


def _team_count(layout: Layout, names: Sequence[str]) -> int | None:
    """How many teams the columns are for. Partners who each have a column of their team's score count once."""
    counts = []
    for kind in (ColumnKind.TRICKS, *SCORES):
        columns = layout.header.of_kind(kind)
        if kind in SCORES and len(columns) == len(names):
            alike = Counter(tuple(row.cell(column.index) for row in layout.hands) for column in columns)
            counts.append(len(alike) if len(set(alike.values())) == 1 else len(names))
        elif 1 < len(columns) < len(names):
            counts.append(len(columns))
    return min(counts, default=None)


def _team_names(header: Header, sides: Sides) -> tuple[str, ...]:
    """The teams' own names, where these stand above or beside their players'."""
    groups = {column.person: column.group for column in header.of_kind(*OWNED)}
    names = tuple(groups.get(side[0], "") for side in sides)
    are_names = all(len(name) > 1 and not is_a_team(name) for name in names)
    return names if are_names and len(set(names)) == len(names) else ()


def with_owners(header: Header, table: Table, choices: Choices) -> tuple[Header, list[Column]]:
    """The header with each column's team and seat, and the named columns that only their order gave to a team."""
    header = header.with_columns(_with_owner(column, table, choices) for column in header.of_kind(*OWNED))
    bidders = [column for column in header.of_kind(ColumnKind.BID) if column.team is not None]
    order = list(dict.fromkeys([column.team for column in bidders] + list(range(len(table.teams)))))
    teams = {name_key(column.group): column.team for column in bidders if column.group}
    for column in header.of_kind(*OWNED):
        if f"whose{column.index}" in choices and not column.is_nameless:
            teams[name_key(column.person)] = column.team
    by_order = []
    for kind in OWNED:
        columns = []
        for column in header.of_kind(kind):
            team = teams.get(name_key(column.person), teams.get(name_key(column.group)))
            columns.append(replace(column, team=team) if column.team is None else column)
        free = [team for team in order if all(column.team != team for column in columns)]
        for place, column in enumerate(columns):
            if column.team is None and len(columns) == len(order):
                columns[place] = replace(column, team=free.pop(0))
                if not column.is_nameless:
                    teams[name_key(column.person)] = columns[place].team
                    by_order.append(columns[place])
            elif column.seat is None and kind == ColumnKind.TRICKS and not column.name and len(columns) == len(bidders):
                columns[place] = replace(column, team=bidders[place].team, seat=bidders[place].seat)
        # A team's own bids or tricks may stand beside its players', adding them up.
        if (
            kind in (ColumnKind.BID, ColumnKind.TRICKS)
            and sum(column.seat is not None for column in columns) == table.size
        ):
            columns = [
                replace(column, kind=ColumnKind.IGNORED) if column.seat is None else column for column in columns
            ]
        header = header.with_columns(columns)
    return header, by_order


def _with_owner(column: Column, table: Table, choices: Choices) -> Column:
    chosen = choices.get(f"whose{column.index}", "")
    for team in range(len(table.teams)):
        if chosen == f"team:{team}":
            return replace(column, team=team)
    if chosen.startswith("player:"):
        spellings = [chosen.removeprefix("player:")]
    else:
        # A name that ends in punctuation or a keyword can only be told from the whole heading.
        spellings = [column.heading.rpartition(" ")[0], column.name, column.person]
    seat = _place_among(table.players, spellings) if column.kind in (ColumnKind.BID, ColumnKind.TRICKS) else None
    return replace(column, seat=seat, team=team_called(table, *spellings))


def _place_among(names: Sequence[str], spellings: Sequence[str]) -> int | None:
    keys = [name_key(name) for name in names]
    return next((keys.index(key) for key in map(name_key, spellings) if key in keys), None)


def team_called(table: Table, *spellings: str) -> int | None:
    """The team that has this name, or this player, or these players."""
    if (team := _place_among(table.labels, spellings)) is not None:
        return team
    if (seat := _place_among(table.players, spellings)) is not None:
        return table.team_of(seat)
    for players in _teams_among(table.players, [members(spellings[-1])]):
        teams = {table.team_of(table.players.index(name)) for name in players}
        if len(teams) > 1:
            cure = 'Name the same partners throughout, or add a row like "Teams: Ann & Cal, Ben & Dee".'
            raise GameError(f"{quoted(spellings[-1])} names players who do not sit across from each other. {cure}")
        return teams.pop()
    return None


def in_seat_order(header: Header, kind: ColumnKind, table: Table) -> list[Column]:
    """The bid or tricks columns: one for each player, or one for each team."""
    columns = header.of_kind(kind)
    by_player = len(columns) > len(table.teams) or sum(column.seat is not None for column in columns) == table.size
    owners = table.players if by_player else table.labels
    placed: dict[int, Column] = {}
    for column in columns:
        place = column.seat if by_player else column.team
        if place is None:
            raise GameError(f"The column {quoted(column.heading)} is for none of {listing(owners, 'or')}.")
        if placed.setdefault(place, column) is not column:
            raise GameError(f"There are two {kind} columns for {owners[place]}.")
    for place, owner in enumerate(owners):
        if columns and place not in placed:
            raise GameError(f'There is no {kind} column for {owner}. Head one "{owner} {kind}".')
    return [placed[place] for place in sorted(placed)]
