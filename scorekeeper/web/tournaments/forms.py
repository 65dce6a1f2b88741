"""Setting up a tournament, and changing one of its stages."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from flask import request
from wtforms import BooleanField, HiddenField, SelectChoice, SelectField
from wtforms.widgets import TimeInput

from scorekeeper.engine.rules.presets import Preset
from scorekeeper.engine.rules.setting_types import TeamShape
from scorekeeper.engine.rules.table import Table
from scorekeeper.formats.tournament.values import read_hour
from scorekeeper.tournaments import plans, roster
from scorekeeper.tournaments.event import LONGEST_TITLE, Event, Team
from scorekeeper.tournaments.stages import EventError, Stage, StageKind, table_for
from scorekeeper.web.forms.fields import Form, Lines, Text, WholeNumber
from scorekeeper.web.forms.rules import Editor
from scorekeeper.web.forms.tables import chosen_rules, rule_sets, saved_name

_DIGITS = {"inputmode": "numeric", "autocomplete": "off"}
_SHAPES = {TeamShape.PAIRS: "Pairs", TeamShape.SOLO: "One on one", TeamShape.TRIOS: "Teams of three"}
_KINDS = {
    StageKind.SWISS: "A set number of games",
    StageKind.ROUND_ROBIN: "Round robin",
    StageKind.MOST_WINS: "Beat the clock",
    StageKind.SINGLE: "Single elimination",
    StageKind.DOUBLE: "Double elimination",
}


@dataclass(frozen=True)
class Format:
    title: str
    about: str
    """With {games} for the number that each team plays."""
    kind: StageKind
    rounds: int | None = None
    by_points: bool = False
    has_knockout_after: bool = False

    @property
    def has_a_final(self) -> bool:
        return self.kind.is_knockout or self.has_knockout_after


FORMATS = {
    "games then knockout": Format(
        "Games, then playoffs",
        "Everyone plays {games} games. The best teams make the bracket.",
        StageKind.SWISS,
        rounds=5,
        has_knockout_after=True,
    ),
    "games": Format("Best record", "Everyone plays {games} games. Most wins takes it.", StageKind.SWISS, rounds=5),
    "points": Format(
        "Most points",
        "Everyone plays {games} games. Every point counts, win or lose.",
        StageKind.SWISS,
        3,
        by_points=True,
    ),
    "round robin": Format(
        _KINDS[StageKind.ROUND_ROBIN], "Everybody plays everybody. Best for up to 8 teams.", StageKind.ROUND_ROBIN
    ),
    "most wins": Format(
        _KINDS[StageKind.MOST_WINS],
        "Keep playing until time is called. Most wins takes it.",
        StageKind.MOST_WINS,
    ),
    "single": Format(_KINDS[StageKind.SINGLE], "Lose once and you're out.", StageKind.SINGLE),
    "double": Format(_KINDS[StageKind.DOUBLE], "Lose twice and you're out.", StageKind.DOUBLE),
}


def with_teams(event: Event, teams: Sequence[Team]) -> Event:
    """The event with these teams in place of any that it had."""
    event = replace(event, teams=())
    for team in teams:
        event = roster.with_new_team(event, team.name, team.players)
    plans.check_can_start(event)
    return event


class Hour(Text):
    widget = TimeInput()

    @property
    def time(self) -> datetime.time | None:
        return read_hour(self.data) if self.data else None


class _StageFields(Form):
    rounds = WholeNumber(render_kw=_DIGITS)
    top = WholeNumber(render_kw=_DIGITS)
    until = Hour()
    minutes = WholeNumber(render_kw=_DIGITS)
    final_target = WholeNumber(render_kw=_DIGITS)

    def _stage(self, kind: StageKind, table: Table, **more: Any) -> Stage:
        """A field that has no bearing on this kind was hidden, whatever it still holds."""
        if kind == StageKind.SWISS and self.rounds.number is None:
            raise EventError("Say how many games each team plays.")
        return Stage(
            kind,
            table,
            rounds=self.rounds.number if kind == StageKind.SWISS else None,
            until=self.until.time if kind == StageKind.MOST_WINS else None,
            final_target=self.final_target.number if kind.is_knockout else None,
            minutes=None if kind == StageKind.MOST_WINS else self.minutes.number,
            **more,
        )


class NewEventForm(_StageFields):
    name = Text(render_kw={"maxlength": LONGEST_TITLE})
    teams = Lines()
    format = Text(default=next(iter(FORMATS)))
    format_shown = HiddenField()
    tables = WholeNumber(render_kw=_DIGITS)
    seeding = SelectField(choices={"listed": "As listed, best first", "drawn": "Random"})
    shape = SelectField(choices={shape.value: name for shape, name in _SHAPES.items()})
    rules = SelectField(filters=[lambda name: name or "standard"])

    def __init__(self) -> None:
        super().__init__(top="8")
        offered = rule_sets()
        self.rules.choices = [SelectChoice(name, each.title) for name, each in offered.items()]
        self.chosen_rules: Preset | None = offered.get(self.rules.data)
        self.formats = FORMATS
        self.chosen = FORMATS.get(self.format.data) or next(iter(FORMATS.values()))
        usual_before = FORMATS.get(self.format_shown.data or "", self.chosen).rounds
        if self.chosen.rounds and self.rounds.data in ("", str(usual_before)):
            self.rounds.data = str(self.chosen.rounds)
        self.format_shown.data = self.format.data

    def without_teams(self) -> Event:
        chosen = self.chosen
        rules = chosen_rules(self.rules.data)
        shape = TeamShape(self.shape.data) if self.shape.data in _SHAPES else TeamShape.PAIRS
        table = table_for(replace(rules.rules, teams=shape), rules.word, "" if rules.is_built_in else rules.name)
        stages = [self._stage(chosen.kind, table, by_points=chosen.by_points)]
        if chosen.has_knockout_after:
            stages.append(self._stage(StageKind.SINGLE, table, top=self.top.number))
        event = Event(stages=tuple(stages), draws_seeds=self.seeding.data == "drawn")
        return plans.with_details(event, self.name.data, 1 if self.tables.number is None else self.tables.number)

    def event(self, teams: Sequence[Team]) -> Event:
        event = with_teams(self.without_teams(), teams)
        return replace(event, tables=len(teams) // 2) if self.tables.number is None else event


class StageForm(_StageFields):
    kind = SelectField(choices={kind.value: name for kind, name in _KINDS.items()})
    by_points = BooleanField()
    rules = SelectField()
    editing = HiddenField()
    """The rules that the editor's answers started from."""

    def __init__(self, event: Event, number: int) -> None:
        last = event.stages[-1]
        self._old = event.stages[number] if number < len(event.stages) else Stage(StageKind.SINGLE, last.table, top=4)
        figures = {name: str(getattr(self._old, name) or "") for name in ("rounds", "top", "minutes", "final_target")}
        until = f"{self._old.until:%H:%M}" if self._old.until else ""
        super().__init__(kind=self._old.kind.value, by_points=self._old.by_points, until=until, **figures)
        self.is_drawn = number < len(event.fields)
        self.is_first = number == 0
        self.usual_target = self._old.table.rules.target
        self.chosen = StageKind(self.kind.data) if self.kind.data in _KINDS and not self.is_drawn else self._old.kind
        offered = rule_sets()
        own = SelectChoice("", "This stage's rules")
        self.rules.choices = [own, *(SelectChoice(name, each.title) for name, each in offered.items())]
        self._fill_editor(offered.get(self.rules.data or ""))

    def _fill_editor(self, chosen: Preset | None) -> None:
        table = self._old.table
        base = replace(chosen.rules, teams=table.rules.teams) if chosen else table.rules
        # Picking other rules to start from sets every answer afresh.
        is_afresh = not request.form or (self.editing.data or "") != (self.rules.data or "")
        self.editor = Editor.showing(base) if is_afresh else Editor.submitted(base)
        self.editor.seat(replace(table, word=chosen.word) if chosen else table)
        self.editing.data = self.rules.data or ""

    def stage(self) -> Stage:
        table = self.editor.playable()
        old = self._old.table
        name = (
            old.rules_name if table.rules == old.rules else saved_name(table.rules, self.rules.data or old.rules_name)
        )
        return self._stage(
            self.chosen,
            replace(table, rules_name=name),
            top=self._old.top if self.is_drawn else None if self.is_first else self.top.number,
            by_points=self.by_points.data and not self.chosen.is_knockout,
        )
