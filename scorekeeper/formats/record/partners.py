"""Seats partners opposite each other when typed lines name them together, and moves their figures with them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.setting_types import TeamShape
from scorekeeper.engine.rules.table import LONGEST_NAME, MOST_PLAYERS
from scorekeeper.engine.typed import name_key
from scorekeeper.formats.errors import FormatError, at_line

from .lines import START_KEYWORDS, Line
from .names import Sides, clockwise, in_full, in_order_of, listed_names, members, opposed_names, sides_in, write_names
from .values import split_words

_WHICH_FIRST = "Players and Teams differ on which team comes first. Put them in the same order."
_OTHER_PLAYERS = "These teams are not those on the Players line, where partners sit across from each other."
_BY_TEAM = ("bids", "took", "points", "bags", *START_KEYWORDS)


@dataclass(frozen=True)
class ListedNames:
    """What the Players and Teams lines say."""

    players: tuple[str, ...] = ()
    """From a plain list."""
    sides: Sides = ()
    team_names: tuple[str, ...] = ()

    def names_for(self, sides: Sides) -> tuple[str, ...]:
        """The teams' names, put in the order of these sides where they are made of players' names."""
        if not self.sides or len(self.team_names) != len(self.sides):
            return self.team_names
        by_player = {
            name_key(player): name for side, name in zip(self.sides, self.team_names, strict=True) for player in side
        }
        return tuple(by_player.get(name_key(side[0]), "") for side in sides)


def stated_shape(lines: Sequence[Line]) -> TeamShape | None:
    rules = {name_key(line.value).replace(" ", "") for line in lines if line.keyword == "rule"}
    return next((shape for shape in TeamShape if f"teams={shape}" in rules), None)


def shape_of(sides: Sides) -> TeamShape:
    return next(shape for shape in TeamShape if shape.size == len(sides[0]))


def read_names(lines: Sequence[Line]) -> tuple[ListedNames, list[Line]]:
    """With the lines that are left. A second Players or Teams line is among them, to be refused in its place."""
    players, teams = (next((line for line in lines if line.keyword == word), None) for word in ("players", "teams"))
    single = [line for line in lines if line.keyword == "team"]
    alone = stated_shape(lines) == TeamShape.SOLO
    named = ListedNames()
    if players:
        with at_line(players.number):
            sides = None if alone else sides_in(players.value)
            named = ListedNames(sides=sides) if sides else ListedNames(players=tuple(listed_names(players.value)))
    if teams:
        with at_line(teams.number):
            named = replace(named, team_names=tuple(opposed_names(teams.value)))
            if not alone and (sides := sides_in(teams.value)):
                named = _with_sides(named, sides)
            _check_team_names(named)
    if single:
        with at_line(single[0].number):
            if teams or not (sides := sides_in(" vs ".join(line.value for line in single))):
                raise GameError('Name each team\'s players once, like "Teams: Ann & Cal, Ben & Dee".')
            named = _with_sides(named, sides)
            if not named.sides:
                raise GameError(_OTHER_PLAYERS)
    return named, [line for line in lines if line is not players and line is not teams and line.keyword != "team"]


def _with_sides(named: ListedNames, sides: Sides) -> ListedNames:
    players = named.players or clockwise(named.sides or sides)
    if len(set(map(name_key, players))) < len(players):
        return ListedNames(players)  # The table refuses it, and says who is there twice.
    sides = tuple(tuple(in_full(name, players) for name in side) for side in sides)
    if in_order_of(players, sides) is None:
        return named  # "Salt & Pepper" is only a team's name.
    if named.sides and in_order_of(players, sides) != in_order_of(players, named.sides):
        raise GameError("These partners are not those on the Players line.")
    if named.sides and _keys(named.sides) != _keys(sides):
        raise GameError(_WHICH_FIRST)
    return ListedNames(named.players, sides, named.team_names if len(named.team_names) == len(sides) else ())


def _check_team_names(named: ListedNames) -> None:
    """A team that is not listed in full still cannot be named after another team's players."""
    players = named.players or clockwise(named.sides)
    teams = len(named.team_names)
    if (named.players and named.sides) or max(len(players), teams) > MOST_PLAYERS:
        return
    for team, name in enumerate(named.team_names):
        seats = [players.index(member) for member in members(name[:LONGEST_NAME]) if member in players]
        if len(seats) > 1 and any(seat % teams != team for seat in seats):
            raise GameError(_OTHER_PLAYERS)


def _keys(sides: Sides) -> list[set[str]]:
    return [set(map(name_key, side)) for side in sides]


def table_lines(
    typed: Sequence[Line], number: int, players: Sequence[str], team_names: Sequence[str], shape: TeamShape | None
) -> list[Line]:
    """In place of the `typed` lines that named the table, and with their numbers. Any other gets `number`."""
    places = {line.keyword: line.number for line in reversed(typed)}
    lists = {"players": players, "teams": team_names}
    lines = [Line(places.get(word, number), word, write_names(names)) for word, names in lists.items() if names]
    return lines + ([Line(number, "rule", f"teams = {shape}")] if shape and not stated_shape(typed) else [])


def with_partners_opposite(lines: Sequence[Line]) -> tuple[list[Line], list[str]]:
    """The lines with their players in seating order, and a warning if the order of the figures was a guess."""
    first_hand = next((place for place, line in enumerate(lines) if line.keyword == "hand"), len(lines))
    named, others = read_names(lines[:first_hand])
    if late := next((line for line in lines[first_hand:] if line.keyword == "team"), None):
        raise FormatError("A team's players belong above the first hand. A record holds one game.", late.number)
    listed = named.players or tuple(name for side in named.sides for name in side)
    sides = named.sides and (in_order_of(listed, named.sides) or named.sides)
    number = next((line.number for line in lines if line.keyword in ("players", "teams", "team")), 1)
    typed = lines[:first_hand]
    rest = [*others, *lines[first_hand:]]
    if not sides:
        return table_lines(typed, number, listed, named.team_names, None) + rest, []
    heading = table_lines(typed, number, clockwise(sides), named.names_for(sides), shape_of(sides))
    moved = [_moved(line, named, listed, sides) for line in rest]
    guessed = not named.players and any(old is not new for old, new in zip(rest, moved, strict=True))
    return heading + moved, [f"Each player's numbers were read in the order {', '.join(listed)}."] if guessed else []


def _moved(line: Line, named: ListedNames, listed: Sequence[str], sides: Sides) -> Line:
    seats = [listed.index(name) for name in clockwise(sides)]
    with at_line(line.number):
        if line.keyword == "trick" and named.players and seats != sorted(seats):
            raise GameError("Cards go by seat, so list the Players clockwise, with partners across from each other.")
        if line.keyword not in _BY_TEAM:
            return line
        words = split_words(line.value)
        if len(words) == len(seats):
            return line if seats == sorted(seats) else replace(line, value=" ".join(words[seat] for seat in seats))
        if _keys(named.sides) != _keys(sides):
            raise GameError(_WHICH_FIRST)
        return line
