"""The fields of a stage and of a league's dates, and the form that changes one stage."""

import datetime
from dataclasses import replace
from typing import Any

from flask import request
from wtforms import BooleanField, HiddenField, SelectChoice, SelectField
from wtforms.widgets import TimeInput

from scorekeeper.engine.rules.presets import Preset
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.typed import parse_number
from scorekeeper.formats.tournament.values import read_hour
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.match import LONGEST_VENUE, Appointment
from scorekeeper.tournaments.stages import EventError, Stage, StageKind
from scorekeeper.web.forms.fields import Day, Form, Text, WholeNumber
from scorekeeper.web.forms.rules import Editor
from scorekeeper.web.forms.tables import rule_sets, saved_name

DIGITS = {"inputmode": "numeric", "autocomplete": "off"}
KINDS = {
    StageKind.SWISS: "A set number of games",
    StageKind.ROUND_ROBIN: "Round robin",
    StageKind.MOST_WINS: "Beat the clock",
    StageKind.SINGLE: "Single elimination",
    StageKind.DOUBLE: "Double elimination",
}
_MATCH_LENGTHS = {"": "One game", "3": "Best of 3", "5": "Best of 5", "7": "Best of 7", "9": "Best of 9"}
_FINAL_LENGTHS = {**_MATCH_LENGTHS, "": "Like the others", "1": "One game"}
_FIGURES = "rounds", "top", "minutes", "final_target", "pools", "every", "best_of", "final_best_of"


class Hour(Text):
    widget = TimeInput()

    @property
    def time(self) -> datetime.time | None:
        return read_hour(self.data) if self.data else None


class AppointmentForm(Form):
    day = Day()
    hour = Hour()
    venue = Text(render_kw={"maxlength": LONGEST_VENUE, "autocomplete": "off"})

    def __init__(self, shown: Appointment, **answers: Any) -> None:
        hour = "" if shown.hour is None else f"{shown.hour:%H:%M}"
        super().__init__(day=str(shown.day or ""), hour=hour, venue=shown.venue, **answers)

    def appointment(self) -> Appointment:
        return Appointment(self.day.day, self.hour.time, self.venue.data)

    def dated(self, event: Event) -> Event:
        """Returns the league with this as its first day, and its usual hour and venue."""
        typed = self.appointment()
        if typed.day is None:
            raise EventError("Choose the day of the first matches.")
        return replace(event, date=typed.day, usual=replace(typed, day=None))


class StageFields(Form):
    rounds = WholeNumber(render_kw=DIGITS)
    top = WholeNumber(render_kw=DIGITS)
    until = Hour()
    minutes = WholeNumber(render_kw=DIGITS)
    final_target = WholeNumber(render_kw=DIGITS)
    pools = WholeNumber(render_kw=DIGITS)
    every = WholeNumber(render_kw=DIGITS)
    twice = BooleanField()
    third_place = BooleanField()
    one_final = BooleanField()
    best_of = SelectField(choices=_MATCH_LENGTHS)
    final_best_of = SelectField(choices=_FINAL_LENGTHS)

    def _stage(self, kind: StageKind, table: Table, **more: Any) -> Stage:
        """A field that has no bearing on this kind was hidden, whatever it still holds."""
        if kind.has_set_rounds and self.rounds.number is None:
            raise EventError(
                "Say how many rounds to play." if kind == StageKind.MIXER else "Say how many games each team plays."
            )
        options: dict[str, Any] = {
            "best_of": parse_number(self.best_of.data) if self.best_of.data else None,
            "final_best_of": parse_number(self.final_best_of.data)
            if self.final_best_of.data and kind.is_knockout
            else None,
            "twice": self.twice.data and kind == StageKind.ROUND_ROBIN,
            "third_place": self.third_place.data and kind == StageKind.SINGLE,
            "one_final": self.one_final.data and kind == StageKind.DOUBLE,
        }
        return Stage(
            kind,
            table,
            rounds=self.rounds.number if kind.has_set_rounds else None,
            until=self.until.time if kind == StageKind.MOST_WINS else None,
            final_target=self.final_target.number if kind.is_knockout else None,
            minutes=None if kind == StageKind.MOST_WINS else self.minutes.number,
            **(options | more),
        )


def _usual_next_stage(event: Event) -> Stage:
    last = event.stages[-1]
    return replace(last, top=4) if event.is_mixer else Stage(StageKind.SINGLE, last.table, top=4, every=last.every)


class StageForm(StageFields):
    kind = SelectField(choices={kind.value: name for kind, name in KINDS.items()})
    by_points = BooleanField()
    rules = SelectField()
    editing = HiddenField()
    """The rules that the editor's answers started from."""

    def __init__(self, event: Event, number: int) -> None:
        self._old = event.stages[number] if number < len(event.stages) else _usual_next_stage(event)
        figures = {name: str(getattr(self._old, name) or "") for name in _FIGURES}
        ticks = {name: getattr(self._old, name) for name in ("by_points", "twice", "third_place", "one_final")}
        until = f"{self._old.until:%H:%M}" if self._old.until else ""
        super().__init__(kind=self._old.kind.value, until=until, **figures, **ticks)
        self.is_drawn = number < len(event.fields)
        self.is_first = number == 0
        self.is_in_a_league = any(stage.every for stage in event.stages)
        self.usual_target = self._old.table.rules.target
        self.has_a_choice_of_kind = not (self.is_drawn or event.is_mixer)
        is_chosen = self.kind.data in KINDS and self.has_a_choice_of_kind
        self.chosen = StageKind(self.kind.data) if is_chosen else self._old.kind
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
        stage = self._stage(
            self.chosen,
            replace(table, rules_name=name),
            top=None if self.is_first else self.top.number,
            by_points=self.by_points.data and not self.chosen.is_knockout,
            pools=self.pools.number if self.chosen == StageKind.ROUND_ROBIN else None,
            every=self.every.number if self.chosen != StageKind.MOST_WINS else None,
        )
        if not self.is_drawn:
            return stage
        old_stage = self._old
        return replace(
            stage, top=old_stage.top, pools=old_stage.pools, twice=old_stage.twice, best_of=old_stage.best_of
        )
