"""The values on an event record's lines: stages, sides, hours, seasons and places in a draw."""

import datetime
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from scorekeeper.engine.rules.table import LONGEST_NAME, Table
from scorekeeper.engine.typed import did_you_mean, plain_dashes, tidy
from scorekeeper.engine.words import count, listing, quoted
from scorekeeper.formats.record.values import read_date, write_name
from scorekeeper.tournaments.event import Event, Line
from scorekeeper.tournaments.match import Appointment, BracketSide, MatchPlace
from scorekeeper.tournaments.seasons import NightWorth, Season
from scorekeeper.tournaments.stages import EventError, Stage, StageKind

_OTHER_NAMES = {"knockout": StageKind.SINGLE, "single elim": StageKind.SINGLE, "double elim": StageKind.DOUBLE}
_KINDS = {**{kind.value: kind for kind in StageKind}, **_OTHER_NAMES}
_KIND = re.compile("|".join(rf"\b{name.replace(' ', ' ?')}\b" for name in _KINDS))
_OPTIONS = {
    "final_best_of": re.compile(r"\bfinal best of (\d{1,6})(?: games)?\b|\bbest of (\d{1,6}) (?:in the )?final\b"),
    "best_of": re.compile(r"\bbest of (\d{1,6})(?: games)?\b"),
    "rounds": re.compile(r"\b(\d{1,6}) ?(?:rounds?|games?)\b"),
    "top": re.compile(r"\btop ?(\d{1,6})\b"),
    "by_points": re.compile(r"\b(by points|points first)\b"),
    "pools": re.compile(r"\b(?:in )?(\d{1,6}) ?(?:pools?|groups?)\b"),
    "twice": re.compile(r"\b(twice(?: a?round)?)\b"),
    "third_place": re.compile(r"\b((?:third|3rd) place(?: game| match)?)\b"),
    "one_final": re.compile(r"\b((?:one|single) final)\b"),
    "until": re.compile(r"\buntil (\d[\d:.]{0,4} ?(?:[ap]m)?)"),
}
_SPELLED_OUT = {"three": 3, "five": 5, "seven": 7}
_LINES = "upper", "lower"
_BETWEEN_PARTNERS = re.compile(r"(?i)[&+/]|\band\b")


def read_stage(text: str, table: Table) -> Stage:
    rest = tidy(plain_dashes(text).replace("-", " ")).lower()
    if not (found := _KIND.search(rest)):
        known = listing([kind.value for kind in StageKind], "or")
        raise EventError(f"{quoted(text)} is not a stage. Use {known}.{did_you_mean(rest.split(',')[0], _KINDS)}")
    kind = next(kind for name, kind in _KINDS.items() if name.replace(" ", "") == found[0].replace(" ", ""))
    rest = rest.replace(found[0], "", 1)
    for word, digit in _SPELLED_OUT.items():
        rest = rest.replace(f"best of {word}", f"best of {digit}")
    options = dict[str, Any]()
    for name, pattern in _OPTIONS.items():
        if found := pattern.search(rest):
            value = found[found.lastindex or 0]
            options[name] = read_hour(value) if name == "until" else int(value) if value.isdigit() else True
            rest = rest.replace(found[0], "", 1)
    if (rest := rest.strip(" ,;().")) or re.search(r"(^|[\s,])-\d", plain_dashes(text)):
        others = '"5 rounds", "4 pools", "twice", "top 8", "best of 3", "third place", "by points" or "until 21:30"'
        raise EventError(f"{quoted(rest or text)} is not clear. After the kind of stage may come {others}.")
    return Stage(kind, table, **options)


def write_stage(stage: Stage) -> str:
    options = (
        stage.rounds and count(stage.rounds, "round"),
        stage.pools and f"{stage.pools} pools",
        stage.twice and "twice",
        stage.top and f"top {stage.top}",
        stage.best_of and f"best of {stage.best_of}",
        stage.third_place and "third place",
        stage.one_final and "one final",
        stage.final_best_of and f"final best of {stage.final_best_of}",
        stage.by_points and "by points",
        stage.until and f"until {stage.until:%H:%M}",
    )
    return ", ".join([stage.kind.value, *(option for option in options if isinstance(option, str))])


def read_gap(text: str) -> int:
    """Returns the days in "7 days", "2 weeks" or "week"."""
    if not (found := re.fullmatch(r"(\d{1,6})? ?(day|week)s?\.?|(\d{1,6})", tidy(text).lower())):
        raise EventError(f'{quoted(text)} is not clear. Write it like "Every: 7 days".')
    return int(found[1] or found[3] or 1) * (7 if found[2] == "week" else 1)


def read_side(event: Event, text: str) -> str:
    """Returns a team's key or, in a mixer, the side that two names make. A name may itself hold an ampersand."""
    if not event.is_mixer:
        return event.team_named(text).key
    sides = set()
    error = EventError(f'{quoted(text)} is not a pair. In a mixer a side is named for its players, like "Ann & Cal".')
    for mark in _BETWEEN_PARTNERS.finditer(text[: 3 * LONGEST_NAME]):
        try:
            people = {event.team_named(tidy(name)).key for name in (text[: mark.start()], text[mark.end() :])}
        except EventError as unknown:
            error = unknown
            continue
        if len(people) == 2:
            sides.add(event.side_of(list(people)))
    if len(sides) > 1:
        raise EventError(f"{quoted(text)} could be either of two pairs. Give one of the players another name.")
    if not sides:
        raise error
    return sides.pop()


def write_side(event: Event, side: str) -> str:
    return write_name(event.names[side] if side else "")


def read_season(fields: Sequence[str]) -> Season:
    """From values like "Winter", "best 8", "at least 5" and "by wins"."""
    name, *options = fields or [""]
    settings = dict[str, Any]()
    for typed in options:
        option = typed.lower()
        if option.startswith("then "):
            settings |= {"is_over": True, "next": typed[len("then ") :]}
        elif option == "over":
            settings["is_over"] = True
        elif found := re.fullmatch(r"(best|at least) (\d{1,6})(?: nights?)?", option):
            settings[found[1].removeprefix("at ")] = int(found[2])
        elif option.removeprefix("by ") in list(NightWorth):
            settings["worth"] = NightWorth(option.removeprefix("by "))
        else:
            others = '"best 8", "at least 5", and "by places", "by wins" or "by points"'
            raise EventError(f"{quoted(option)} is not clear. After a season's name may come {others}.")
    return Season(name, **settings)


def write_season(season: Season) -> str:
    options = [season.best and f"best {season.best}", season.least and f"at least {season.least}", f"by {season.worth}"]
    if season.is_over:
        options.append(write_name(f"then {season.next}") if season.next else "over")
    return ", ".join([write_name(season.name), *(option for option in options if isinstance(option, str))])


def read_appointment(fields: Sequence[str]) -> Appointment:
    """From a date, and then an hour, a venue or both."""
    if not fields or len(fields) > 3:
        raise EventError('Write it like "Moved: 2027-01-14, 19:30, The Lodge". Quote a place that has a comma.')
    day, *rest = fields
    hour = None
    if len(rest) == 2 and rest[0]:
        hour = read_hour(rest[0])
    elif len(rest) == 1:
        with suppress(EventError):
            hour = read_hour(rest[0].lower())
            rest = []
    return Appointment(read_date(day), hour, rest[-1] if rest else "")


def write_appointment(appointment: Appointment) -> str:
    hour = "" if appointment.hour is None else f"{appointment.hour:%H:%M}"
    if appointment.venue:
        return f"{appointment.day}, {hour}, {write_name(appointment.venue)}"
    return f"{appointment.day}, {hour}" if hour else str(appointment.day)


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
