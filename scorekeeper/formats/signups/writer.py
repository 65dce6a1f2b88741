"""Writes teams and singles as lines that read back the same."""

import re
from collections.abc import Sequence
from contextlib import suppress

from scorekeeper.formats.errors import FormatError
from scorekeeper.tournaments.event import Team

from .names import in_quotes, people_in
from .reader import read_signups


def write_list(teams: Sequence[Team], singles: Sequence[str] = ()) -> str:
    """In the plainest form, for the box in which an organizer changes them."""
    return "\n".join([*map(_plainest_line, teams), *map(player_line, singles)])


def team_line(team: Team) -> str:
    """As an event record has it."""
    return f"Team: {write_players([team.name, *team.players])}"


def player_line(name: str) -> str:
    return f"Player: {write_players([name])}"


def write_players(players: Sequence[str]) -> str:
    return ", ".join(map(_plain_or_quoted, players))


def _plain_or_quoted(name: str) -> str:
    is_plain = re.fullmatch(r"\w[\w'’. -]*", name) and " - " not in name and not name.lower().startswith("and ")
    return name if is_plain and people_in(name) == [name] else in_quotes(name)


def _plainest_line(team: Team) -> str:
    for line in (team.name, f"{team.name}: {write_players(team.players)}".rstrip()):
        with suppress(FormatError):
            if read_signups(line).teams == (Team(team.name, team.name, team.players),):
                return line
    return team_line(team)
