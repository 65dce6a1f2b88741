"""Names cut down for a narrow column, so that they can still be told apart."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest

from scorekeeper.caching import cached_on_first_argument
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.typed import name_key, tidy

_FEWEST_LETTERS = 4
_ROOM_FOR_WORDS = 16


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip(' -')}."


def _first_name(name: str, most: int) -> str:
    """A team's first word may say nothing, so with room to spare it keeps two."""
    words = re.sub(r"(?i)^(the|team) (?=\D)", "", name).split()[:2]
    both = " ".join(words)
    has_room = most >= _ROOM_FOR_WORDS and len(both) <= most - 3
    return both if has_room and len(words[-1]) > 2 else _cut(words[0], most)


def _first_words(name: str, most: int) -> str:
    """Returns as many whole words as fit, from the start."""
    words = name.split()
    while len(words) > 1 and len(" ".join(words)) > most:
        words.pop()
    return _cut(" ".join(words), most)


def _last_words(name: str, most: int) -> str:
    """Returns as many whole words as fit, up to the end."""
    words = name.split()
    while len(words) > 1 and len(" ".join(words)) >= most:
        words.pop(0)
    return "…" + " ".join(words)[1 - most :]


def _with_last_initial(name: str, most: int) -> str:
    first, *others = name.split()
    return f"{first[: most - 2]} {others[-1][0]}" if others else _cut(name, most)


def _with_first_initial(name: str, most: int) -> str:
    first, *others = name.split()
    return f"{first[0]} {others[-1][: most - 2]}" if others else _cut(name, most)


def _both_ends(name: str, most: int) -> str:
    return name if len(name) <= most else f"{name[: most - 3]}’{name[-2:]}"


_FOR_PEOPLE = (_first_name, _with_last_initial, _with_first_initial, _both_ends)
_FOR_TEAMS = (_first_name, _first_words, _last_words, _both_ends)
"""No initials: "Zion B" would be read as Zion's second team."""


def short_names(names: tuple[str, ...], most: int, *, of_teams: bool = False) -> tuple[str, ...]:
    """Each in at most `most` characters, in the plainest way that could not be taken for another."""
    ways = _FOR_TEAMS if of_teams else _FOR_PEOPLE
    shorts: list[str] = []
    for place, name in enumerate(map(tidy, names)):
        if len(name) <= most:
            shorts.append(name)
            continue
        others = [*filter(tidy, names[:place] + names[place + 1 :])]
        clear = (
            way(name, most) for way in ways if _is_clear(way(name, most), [*others, *filter(None, shorts)], way, most)
        )
        shorts.append(next(clear, f"{name[: most - 2]}#{place + 1}"))
    return tuple(shorts)


@dataclass(frozen=True)
class ShortNames:
    players: tuple[str, ...]
    labels: tuple[str, ...]


# Every redraw of a game's page needs several.
@cached_on_first_argument
def shortened(table: Table, letters: int) -> ShortNames:
    """With about that many letters for the names of a whole team."""
    players = short_names(table.players, max(_FEWEST_LETTERS, letters // min(2, table.rules.teams.size)))
    # Three names cut that short could not be read.
    unnamed = (
        f"{players[seats[0]]}'s team" if len(seats) > 2 else " & ".join(players[seat] for seat in seats)
        for seats in table.teams
    )
    named = short_names(table.team_names, letters, of_teams=True)
    return ShortNames(players, tuple(name or others for name, others in zip_longest(named, unnamed)))


def _is_clear(short: str, others: list[str], way: Callable[[str, int], str], most: int) -> bool:
    key = name_key(short)
    return not any(name_key(other).startswith(key.rstrip(".")) or name_key(way(other, most)) == key for other in others)
