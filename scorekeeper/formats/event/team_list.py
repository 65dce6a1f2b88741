"""A list of teams as an organiser pastes it: from a message, a sign-up sheet or a spreadsheet."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from scorekeeper.engine.rules.table import LONGEST_NAME
from scorekeeper.engine.typed import tidy
from scorekeeper.events.event import Team
from scorekeeper.formats.decoding import decode
from scorekeeper.formats.errors import FormatError, at_line
from scorekeeper.formats.record.lines import without_bullet
from scorekeeper.formats.record.values import read_text, split_fields

_NUMBER = re.compile(r"^(?:#?\d{1,3}(?:[.)]\s*(?=\D)|\t|[,;](?=.*[,;]))|(?i:team:)\s*)")
_COUNTED = re.compile(r"\s*\d{1,3}[.)]")
_HEADER = re.compile(r"(?i)(?:(?:#|no\.?|seed|teams?|names?|players?|partners?|captain|\d)\W*)+")
_NAME_THEN_PLAYERS = re.compile(r'("(?:[^"]|"")*"|[^,;:(]+?)\s*(?::|\((?=.*(?:[,&/+]| and ).*\)$)|\s[-–—]\s)(.*)')
_AND = re.compile(r"(?i)\s*[&/+]\s*|\s+and\s+")


def read_team_list(text: str) -> Iterator[tuple[int, str, list[str]]]:
    """Each team's line, name and players."""
    raw = decode(text).split("\n")
    lines = {number: without_bullet(line) for number, line in enumerate(raw, 1)}
    if _HEADER.fullmatch(lines[1][:200]) and not re.fullmatch(r"(?i)(team )?\d+", lines[1]):
        del lines[1]
    lines = {number: line for number, line in lines.items() if line.strip(",;\t ")}
    is_numbered = sum(bool(_COUNTED.match(line)) for line in raw) > max(2, len(lines) / 2)
    for place, (number, line) in enumerate(lines.items(), 1):
        if is_numbered and not re.match(r"\W*\d", raw[number - 1]):
            raise FormatError("It has no number, unlike the rest. Number it if it is a team, or delete it.", number)
        bare = line.removeprefix(f"{place} ") if is_numbered and not _COUNTED.match(raw[number - 1]) else line
        with at_line(number):
            name, players = _read_team(_NUMBER.sub("", bare).strip())
        yield number, name, players


def _read_team(line: str) -> tuple[str, list[str]]:
    if "\t" in line:
        fields = [read_text(cell) for cell in line.split("\t")]
    elif found := _NAME_THEN_PLAYERS.fullmatch(tidy(line[:1000])):
        return read_text(found[1]), read_players(found[2].removesuffix(")") if "(" in line else found[2])
    else:
        fields = split_fields(line)
    name, *rest = list(filter(None, fields)) or [""]
    players = [player for field in rest for player in _AND.split(field) if player]
    if len(players) == 1:
        # Two names alone are a pair, not a team and one player.
        players = [name, *players]
        return " & ".join(player[: LONGEST_NAME // 2 - 2].rstrip() for player in players), players
    pair = _AND.split(name)
    return name, players or (pair if len(pair) == 2 and all(pair) else [])


def read_players(text: str) -> list[str]:
    fields = split_fields(text) if text.strip() else []
    return [player for field in fields for player in ([field] if f'"{field}' in text else _AND.split(field)) if player]


def write_players(players: Sequence[str]) -> str:
    return ", ".join(map(_plain_or_quoted, players))


def write_team_list(teams: Sequence[Team]) -> str:
    return "\n".join(map(_plainest_line, teams))


def _plainest_line(team: Team) -> str:
    """The first that reads back as this team."""
    players = write_players(team.players)
    for line in (team.name, f"{team.name}: {players}".rstrip()):
        with suppress(FormatError):
            if [each[1:] for each in read_team_list(line)] == [(team.name, list(team.players))]:
                return line
    return f"{_quoted(team.name)}: {players}".rstrip()


def _plain_or_quoted(name: str) -> str:
    return name if re.fullmatch(r"\w[\w'’. -]*", name) and not _AND.search(name) else _quoted(name)


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
