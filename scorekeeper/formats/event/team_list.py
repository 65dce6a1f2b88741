"""A list of teams as an organiser pastes it: from a message, a sign-up sheet or a spreadsheet."""

import re
from collections.abc import Iterator, Sequence

from scorekeeper.engine.rules.table import LONGEST_NAME
from scorekeeper.engine.typed import tidy
from scorekeeper.events.event import Team
from scorekeeper.formats.decoding import decode
from scorekeeper.formats.errors import at_line
from scorekeeper.formats.record.lines import without_bullet
from scorekeeper.formats.record.values import read_text, split_fields

_NUMBER = re.compile(r"^(?:#?\d{1,3}(?:[.)]\s*(?=\D)|\t|[,;](?=.*[,;]))|(?i:team:)\s*)")
_HEADER = re.compile(r"(?i)(?:(?:#|no\.?|seed|teams?|names?|players?|partners?|captain|\d)\W*)+")
_NAME_THEN_PLAYERS = re.compile(r'("(?:[^"]|"")*"|[^,;:(]+?)\s*(?::|\((?=.*(?:[,&/+]| and ).*\)$)|\s[-–—]\s)(.*)')
_AND = re.compile(r"(?i)\s*[&/+]\s*|\s+and\s+")


def read_team_list(text: str) -> Iterator[tuple[int, str, list[str]]]:
    """Each team's line, name and players."""
    for number, raw in enumerate(decode(text).split("\n"), 1):
        line = _NUMBER.sub("", without_bullet(raw)).strip()
        is_header = number == 1 and _HEADER.fullmatch(line[:200]) and not re.fullmatch(r"(?i)(team )?\d+", line)
        if line.strip(",;\t ") and not is_header:
            with at_line(number):
                name, players = _read_team(line)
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
    def line(team: Team) -> str:
        name = _plain_or_quoted(team.name)
        return name if name == team.name and not team.players else f"{name}: {write_players(team.players)}".rstrip()

    return "\n".join(map(line, teams))


def _plain_or_quoted(name: str) -> str:
    is_plain = re.fullmatch(r"[^\W\d][\w'’. ]*", name) and not (_AND.search(name) or _HEADER.fullmatch(name))
    return name if is_plain else '"' + name.replace('"', '""') + '"'
