"""The forms that set up a tournament and a league."""

import datetime
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from wtforms import BooleanField, HiddenField, SelectChoice, SelectField

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.presets import Preset
from scorekeeper.engine.rules.setting_types import TeamShape
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import count
from scorekeeper.local_time import local_today
from scorekeeper.tournaments import plans
from scorekeeper.tournaments.event import LONGEST_TITLE, Event, Team
from scorekeeper.tournaments.match import Appointment
from scorekeeper.tournaments.reports.advice import suggested_stages
from scorekeeper.tournaments.reports.forecast import forecasts_for, how_long
from scorekeeper.tournaments.reports.rounds import stage_name
from scorekeeper.tournaments.stages import (
    FEWEST_TEAMS,
    MOST_TABLES,
    MOST_TEAMS,
    EventError,
    Stage,
    StageKind,
    check_within,
    table_for,
)
from scorekeeper.web.forms.fields import Lines, Text, WholeNumber
from scorekeeper.web.forms.tables import chosen_rules, rule_sets

from .check_teams import with_teams
from .forms import DIGITS, KINDS, AppointmentForm, StageFields

_SHAPES = {TeamShape.PAIRS: "Pairs", TeamShape.SOLO: "One on one", TeamShape.TRIOS: "Teams of three"}


@dataclass(frozen=True)
class Format:
    title: str
    about: str
    """With {games} for the number that each team plays."""
    kind: StageKind
    rounds: int | None = None
    by_points: bool = False
    has_knockout_after: bool = False
    has_pools: bool = False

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
    "pools": Format(
        "Pools, then playoffs",
        "Play everybody in your pool. The best of each make the bracket.",
        StageKind.ROUND_ROBIN,
        has_knockout_after=True,
        has_pools=True,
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
        KINDS[StageKind.ROUND_ROBIN], "Everybody plays everybody. Best for up to 8 teams.", StageKind.ROUND_ROBIN
    ),
    "most wins": Format(
        KINDS[StageKind.MOST_WINS],
        "Keep playing until time is called. Most wins takes it.",
        StageKind.MOST_WINS,
    ),
    "single": Format(KINDS[StageKind.SINGLE], "Lose once and you're out.", StageKind.SINGLE),
    "double": Format(KINDS[StageKind.DOUBLE], "Lose twice and you're out.", StageKind.DOUBLE),
}


class _SetUpForm(StageFields):
    name = Text(render_kw={"maxlength": LONGEST_TITLE})
    teams = Lines()
    signs_up = BooleanField()
    shape = SelectField(choices={shape.value: name for shape, name in _SHAPES.items()})
    rules = SelectField(filters=[lambda name: name or "standard"])

    def __init__(self, **answers: Any) -> None:
        super().__init__(**answers)
        offered = rule_sets()
        self.rules.choices = [SelectChoice(name, each.title) for name, each in offered.items()]
        self.chosen_rules: Preset | None = offered.get(self.rules.data)

    def _table(self) -> Table:
        rules = chosen_rules(self.rules.data)
        shape = TeamShape(self.shape.data) if self.shape.data in _SHAPES else TeamShape.PAIRS
        return table_for(replace(rules.rules, teams=shape), rules.word, "" if rules.is_built_in else rules.name)

    def without_teams(self) -> Event:
        raise NotImplementedError

    def event(self, teams: Sequence[Team]) -> Event:
        return with_teams(self.without_teams(), teams)


class NewEventForm(_SetUpForm):
    people = WholeNumber(render_kw=DIGITS)
    tables = WholeNumber(render_kw=DIGITS)
    hours = Text(render_kw={"inputmode": "decimal", "autocomplete": "off"})
    format = Text(default=next(iter(FORMATS)))
    format_shown = HiddenField()
    seeding = SelectField(choices={"listed": "As listed, best first", "drawn": "Random"})

    def __init__(self) -> None:
        super().__init__(top="8")
        self.formats = FORMATS
        self.chosen = FORMATS.get(self.format.data) or next(iter(FORMATS.values()))
        usual_before = FORMATS.get(self.format_shown.data or "", self.chosen).rounds
        if self.chosen.rounds and self.rounds.data in ("", str(usual_before)):
            self.rounds.data = str(self.chosen.rounds)
        self.pools.data = self.pools.data or "4"
        self.format_shown.data = self.format.data

    def _stages(self) -> list[Stage]:
        chosen = self.chosen
        table = self._table()
        pools = self.pools.number if chosen.has_pools else None
        stages = [self._stage(chosen.kind, table, by_points=chosen.by_points, pools=pools)]
        if chosen.has_knockout_after:
            stages.append(self._stage(StageKind.SINGLE, table, top=self.top.number))
        return stages

    def without_teams(self) -> Event:
        event = Event(stages=tuple(self._stages()), draws_seeds=self.seeding.data == "drawn")
        event = plans.with_details(event, self.name.data, 1 if self.tables.number is None else self.tables.number)
        return replace(event, is_signing_up=self.signs_up.data, adds_tables=self.tables.number is None)

    def _teams_and_tables(self) -> tuple[int, int]:
        if self.people.number is None:
            raise EventError("Say about how many people are coming.")
        size = self._table().rules.teams.size
        check_within(self.people.number, FEWEST_TEAMS * size, MOST_TEAMS * size, "The number of people")
        check_within(self.tables.number, 1, MOST_TABLES, "The number of tables")
        teams = self.people.number // size
        return teams, min(self.tables.number or teams, teams // 2)

    def _minutes_to_spare(self) -> int:
        """0 if the hours are not given, or make no sense."""
        found = re.fullmatch(r"\d{1,2}([.,]\d{0,2})?", self.hours.data)
        return round(60 * float(found[0].replace(",", "."))) if found else 0

    def suggest(self) -> None:
        """Fills in the format that best fits the people, the tables and the hours."""
        teams, tables = self._teams_and_tables()
        if not (minutes := self._minutes_to_spare()):
            raise EventError("Say how many hours you have, like 4 or 3.5.")
        first, *later = suggested_stages(self._table(), teams, tables, minutes)
        shape = first.kind, bool(later), bool(first.pools), False
        for name, each in FORMATS.items():
            if (each.kind, each.has_knockout_after, each.has_pools, each.by_points) == shape:
                self.format.data = self.format_shown.data = name
                self.chosen = each
        self.rounds.data = str(first.rounds or "")
        self.pools.data = str(first.pools or self.pools.data)
        self.minutes.data = str(first.minutes or "")
        self.top.data = str(later[0].top) if later else self.top.data
        self.twice.data = False
        self.best_of.data = self.final_best_of.data = self.final_target.data = ""

    @property
    def estimate(self) -> str:
        """Says how long the chosen format takes. Empty until the form has enough to tell."""
        with suppress(ScorekeeperError):
            teams, tables = self._teams_and_tables()
            stages = self._stages()
            names = ", then ".join(stage_name(stage, teams).lower() for stage in stages)
            clock = f", with {stages[0].minutes} minutes a round" if stages[0].minutes else ""
            plan = forecasts_for(stages, teams, tables)
            length = how_long(plan) or "as long as you like"
            if 0 < self._minutes_to_spare() < sum(each.minutes for each in plan):
                length += f". That is more than your {self.hours.data} hours, so try fewer minutes a round"
            return f"{count(teams, 'team')} on {count(tables, 'table')}: {names}{clock}. It takes {length}."
        return ""


class NewLeagueForm(_SetUpForm):
    def __init__(self) -> None:
        super().__init__(every="7")
        self.when = AppointmentForm(Appointment(local_today() + datetime.timedelta(days=7)))

    def without_teams(self) -> Event:
        if self.every.number is None:
            raise EventError("Say how many days there are between rounds.")
        table = self._table()
        stages = [self._stage(StageKind.ROUND_ROBIN, table, every=self.every.number)]
        if self.top.number is not None:
            stages.append(self._stage(StageKind.SINGLE, table, top=self.top.number, every=self.every.number))
        event = plans.with_details(Event(stages=tuple(stages)), self.name.data, 1)
        return self.when.dated(replace(event, is_signing_up=self.signs_up.data, adds_tables=True))
