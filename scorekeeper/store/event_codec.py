"""A tournament's patches as JSON. This is the stored format: keys may be added, but never change meaning."""

import datetime
import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, astuple
from typing import Any

from scorekeeper.engine.rules.setting_texts import setting_texts
from scorekeeper.engine.words import Word
from scorekeeper.tournaments.event import Clock, Field, Line, Match, Place, Result, Side, Team
from scorekeeper.tournaments.log import Patch
from scorekeeper.tournaments.stages import Kind, Stage, table_for

from .codec import Json, decode_rules


def encode(patch: Patch) -> str:
    parts = {name: _WRITERS.get(name, _as_it_is)(value) for name, value in patch.parts.items()}
    matches = {key: match and _match_data(match) for key, match in patch.matches.items()}
    return json.dumps({"parts": parts, "matches": matches}, separators=(",", ":"))


def decode(text: str) -> Patch:
    data = json.loads(text)
    parts = {name: _READERS.get(name, _as_it_is)(value) for name, value in data["parts"].items()}
    return Patch(parts, {key: match and _match(key, match) for key, match in data["matches"].items()})


def _as_it_is(value: Any) -> Any:
    return value


def _stage_data(stage: Stage) -> Json:
    table = stage.table
    return {
        **vars(stage),
        "table": {"rules": setting_texts(table.rules), "word": table.word, "rules_name": table.rules_name},
        "until": stage.until and stage.until.isoformat(),
    }


def _stage(data: Json) -> Stage:
    table = table_for(decode_rules(data["table"]["rules"]), Word(data["table"]["word"]), data["table"]["rules_name"])
    until = data["until"] and datetime.time.fromisoformat(data["until"])
    read: Json = {"kind": Kind(data["kind"]), "table": table, "until": until}
    return Stage(**data | read)


def _place(data: Sequence[Any]) -> Place:
    return Place(Side(data[0]), *data[1:])


def _line(data: Sequence[Any]) -> Line:
    return _place(data[0]), data[1]


def _field(data: Sequence[Any]) -> Field:
    seeds, swaps, is_closed, *later = data
    # The first release stored only the first three.
    waiting, has_old_wiring = later or ((), True)
    lines = tuple((_line(one), _line(other)) for one, other in swaps)
    return Field(tuple(seeds), lines, is_closed, tuple(waiting), has_old_wiring)


def _match_data(match: Match) -> Json:
    data = {**vars(match), "place": astuple(match.place), "result": match.result and astuple(match.result)}
    return {name: value for name, value in data.items() if name != "key" and (value or name == "stage")}


def _match(key: str, data: Json) -> Match:
    result = Result(data["result"][0], tuple(data["result"][1])) if "result" in data else None
    read: Json = {"place": _place(data["place"]), "teams": tuple(data["teams"]), "result": result}
    return Match(key, **data | read)


_WRITERS: dict[str, Callable[[Any], Any]] = {
    "stages": lambda stages: [*map(_stage_data, stages)],
    "teams": lambda teams: [*map(asdict, teams)],
    "date": lambda date: date and date.isoformat(),
    "fields": lambda fields: [*map(astuple, fields)],
    "clock": lambda clock: {**vars(clock), "called": sorted(clock.called)},
}
_READERS: dict[str, Callable[[Any], Any]] = {
    "stages": lambda stages: tuple(map(_stage, stages)),
    "teams": lambda teams: tuple(Team(**team | {"players": tuple(team["players"])}) for team in teams),
    "date": lambda date: date and datetime.date.fromisoformat(date),
    "fields": lambda fields: tuple(map(_field, fields)),
    "clock": lambda clock: Clock(**clock | {"called": frozenset(clock["called"])}),
}
