"""One team on one typed line, like "Aces: Ann, Cal"."""

import re
from dataclasses import dataclass

from scorekeeper.formats.record.values import read_text, split_fields

from .names import AND, is_quoted, people_in, read_players, without_details

_NAME = r'("(?:[^"]|"")*+"|“[^”]*”|(?!["“])[^,;:(]+?)'
_SEVERAL = r"(?=.*(?:[,&/+]| and ))"
_FIGURES_FIRST = re.compile(r"^[\d #$.,;]*[,;] ?")
_NAME_THEN_PLAYERS = (
    re.compile(rf"{_NAME} ?:(?!\d\d)(.*)"),
    re.compile(rf"{_NAME} ?\({_SEVERAL}([^()]*)\)[ ,;]*"),
    re.compile(rf"{_NAME} [-–—] {_SEVERAL}(.*)"),
)


@dataclass(frozen=True)
class SignUpLine:
    """What one line or row signs up: a team, some players, or both."""

    line: int
    name: str = ""
    players: tuple[str, ...] = ()


def names_its_players(text: str) -> re.Match[str] | None:
    """The team's name and the list of players, in "Aces: Ann, Cal", "Aces (Ann & Cal)" or "Aces - Ann & Cal"."""
    text = without_details(text)
    for pattern in _NAME_THEN_PLAYERS:
        if found := pattern.fullmatch(text):
            return found
    return None


def read_team(text: str, line: int) -> SignUpLine:
    """A team whose name comes first, as on an event record's Team line."""
    if found := names_its_players(text):
        return SignUpLine(line, read_text(found[1]), tuple(read_players(found[2])))
    text = without_details(text)
    name = split_fields(text)[0]
    if is_quoted(name, text):
        return SignUpLine(line, name, tuple(read_players(text)[1:]))
    _, *rest = re.split("[,;]", text, maxsplit=1)
    players = read_players(rest[0]) if rest else []
    return SignUpLine(line, name, tuple(players or partners_in(name)))


def read_line(text: str, line: int) -> SignUpLine:
    """As `read_team`, but two names alone are a pair, and figures before the first name are passed over."""
    if names_its_players(text):
        return read_team(text, line)
    entry = read_team(_FIGURES_FIRST.sub("", without_details(text)), line)
    if len(entry.players) == 1:
        return SignUpLine(line, "", (*people_in(entry.name), *entry.players))
    return entry


def partners_in(name: str) -> list[str]:
    """The players of a team that is called after them, like "Ben & Dee". Empty for any other."""
    players = people_in(name)
    return players if len(players) in (2, 3) and len(players) == len(AND.split(name)) else []
