"""The values on an event record's lines: stages, hours and places in a draw."""

import datetime
import re
from typing import Any

from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.typed import did_you_mean, plain_dashes, tidy
from scorekeeper.engine.words import count, listing, quoted
from scorekeeper.tournaments.event import BracketSide, Line, MatchPlace
from scorekeeper.tournaments.stages import EventError, Stage, StageKind

_OTHER_NAMES = {"knockout": StageKind.SINGLE, "single elim": StageKind.SINGLE, "double elim": StageKind.DOUBLE}
_KINDS = {**{kind.value: kind for kind in StageKind}, **_OTHER_NAMES}
_KIND = re.compile("|".join(rf"\b{name.replace(' ', ' ?')}\b" for name in _KINDS))
_OPTIONS = {
    "rounds": re.compile(r"\b(\d{1,6}) ?(?:rounds?|games?)\b"),
    "top": re.compile(r"\btop ?(\d{1,6})\b"),
    "by_points": re.compile(r"\b(by points|points first)\b"),
    "until": re.compile(r"\buntil (\d[\d:.]{0,4} ?(?:[ap]m)?)"),
}
_LINES = "upper", "lower"


def read_stage(text: str, table: Table) -> Stage:
    rest = tidy(plain_dashes(text).replace("-", " ")).lower()
    if not (found := _KIND.search(rest)):
        known = listing([kind.value for kind in StageKind], "or")
        raise EventError(f"{quoted(text)} is not a stage. Use {known}.{did_you_mean(rest.split(',')[0], _KINDS)}")
    kind = next(kind for name, kind in _KINDS.items() if name.replace(" ", "") == found[0].replace(" ", ""))
    rest = rest.replace(found[0], "", 1)
    options = dict[str, Any]()
    for name, pattern in _OPTIONS.items():
        if found := pattern.search(rest):
            options[name] = read_hour(found[1]) if name == "until" else name == "by_points" or int(found[1])
            rest = rest.replace(found[0], "", 1)
    if (rest := rest.strip(" ,;().")) or re.search(r"(^|[\s,])-\d", plain_dashes(text)):
        others = '"5 rounds", "top 8", "by points" or "until 21:30"'
        raise EventError(f"{quoted(rest or text)} is not clear. After the kind of stage may come {others}.")
    return Stage(kind, table, **options)


def write_stage(stage: Stage) -> str:
    options = (
        stage.rounds and count(stage.rounds, "round"),
        stage.top and f"top {stage.top}",
        stage.by_points and "by points",
        stage.until and f"until {stage.until:%H:%M}",
    )
    return ", ".join([stage.kind.value, *(option for option in options if isinstance(option, str))])


def read_hour(text: str) -> datetime.time:
    for pattern in ("%H:%M", "%I:%M%p", "%I%p"):
        try:
            return datetime.datetime.strptime(text.replace(" ", "").replace(".", ":"), pattern).time()
        except ValueError:
            continue
    raise EventError(f"{quoted(text)} is not a time of day. Write it like 21:30 or 9:30 pm.")


def read_place(text: str) -> MatchPlace:
    if not (
        found := re.fullmatch(rf"({'|'.join(BracketSide)}) ([1-9]\d{{0,3}})\.([1-9]\d{{0,4}})", tidy(text).lower())
    ):
        raise EventError(f'{quoted(text)} is not a place in a draw. Match 3 of round 2 is "round 2.3".')
    return MatchPlace(BracketSide(found[1]), int(found[2]), int(found[3]))


def write_place(place: MatchPlace) -> str:
    return f"{place.side} {place.round}.{place.number}"


def read_line(text: str) -> Line:
    place, _, line = tidy(text).lower().rpartition(" ")
    if line not in _LINES:
        raise EventError(f'{quoted(text)} is not a line of a bracket, like "round 2.3 upper".')
    return read_place(place), _LINES.index(line)


def write_line(line: Line) -> str:
    return f"{write_place(line[0])} {_LINES[line[1]]}"
