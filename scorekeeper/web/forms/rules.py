"""Choosing a table and its rules in a form, and reading the rules editor."""

from dataclasses import dataclass, replace
from typing import Any

from flask import g, request

from scorekeeper.engine.errors import RuleError, ScorekeeperError
from scorekeeper.engine.rules.declaring import Setting, Topic
from scorekeeper.engine.rules.presets import PRESETS, Preset
from scorekeeper.engine.rules.prices import PenaltyKind
from scorekeeper.engine.rules.setting_texts import setting_texts
from scorekeeper.engine.rules.setting_types import Cards, Number, Prices
from scorekeeper.engine.rules.settings import GROUPS, SETTINGS, Rules
from scorekeeper.engine.rules.table import FEWEST_PLAYERS, MOST_PLAYERS, Table, unnamed_seats
from scorekeeper.engine.rules.teams import TeamShape, teams_possible
from scorekeeper.rulebook.examples import Example, worked_examples
from scorekeeper.rulebook.sentences import rules_in_a_line
from scorekeeper.web.access import Role
from scorekeeper.web.saving import field
from scorekeeper.web.services import store

USUAL_SHAPE = "4-pairs"
_SHAPE_NAMES = {"4-pairs": "4, in two pairs", "6-pairs": "6, in three pairs", "6-trios": "6, in two trios"}
SHAPES = {
    f"{players}-{teams}": _SHAPE_NAMES.get(f"{players}-{teams}", f"{players}, each alone")
    for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    for teams in teams_possible(players)
}


def shaped_table(shape: str, rules: Rules) -> Table:
    players, teams = (shape if shape in SHAPES else USUAL_SHAPE).split("-")
    return Table(unnamed_seats(int(players)), replace(rules, teams=TeamShape(teams)))


def typed_names(table: Table) -> Table:
    """The table with the names in the form. An empty field leaves a seat or team unnamed."""
    players = tuple(field(f"player{seat}") or name for seat, name in enumerate(unnamed_seats(table.size)))
    table = replace(table, players=players, team_names=())
    teams = [field(f"team{team}") for team in range(len(table.teams))]
    if not any(teams):
        return table
    return replace(table, team_names=tuple(name or f"Team {team}" for team, name in enumerate(teams, 1)))


def rule_sets() -> dict[str, Preset]:
    """The presets, and for the host the saved house rules."""
    saved = store().house_rules.all() if g.role == Role.HOST else {}
    return PRESETS | {name: Preset(name, rules_in_a_line(rules), rules) for name, rules in saved.items()}


def chosen_rules(name: str) -> Rules:
    choices = rule_sets()
    if name not in choices:
        raise ScorekeeperError(f"There are no saved rules called “{name[:40]}”. Choose others.")
    return choices[name].rules


@dataclass
class Editor:
    """What is typed in the editor, and what it comes to."""

    texts: dict[str, str]
    rules: Rules
    errors: dict[str, str]
    table: Table | None = None

    groups = GROUPS

    @classmethod
    def showing(cls, rules: Rules) -> "Editor":
        return cls(setting_texts(rules), rules, {})

    @classmethod
    def submitted(cls, base: Rules) -> "Editor":
        editor = cls.showing(base)
        for name, setting in SETTINGS.items():
            if f"rule.{name}" in request.values:
                editor.texts[name] = _typed(setting)
                try:
                    value: Any = setting.type.read(editor.texts[name])
                    editor.rules = replace(editor.rules, **{name: value})
                except ScorekeeperError as error:
                    editor.errors[name] = str(error)
        return editor

    def seat(self, players: tuple[str, ...], team_names: tuple[str, ...] = ()) -> None:
        """Tries the rules at a table. `table` stays None if anything is refused."""
        try:
            table = Table(players, self.rules)
        except RuleError as error:
            self.errors.setdefault(error.settings[0], str(error))
            return
        if not self.errors:
            self.table = replace(table, team_names=team_names if len(team_names) == len(table.teams) else ())

    def playable(self) -> Table:
        if self.table is None:
            name, message = next(iter(self.errors.items()))
            raise RuleError(f"{SETTINGS[name].question} {message}", name)
        return self.table

    @property
    def example(self) -> Example | None:
        return worked_examples(self.table).get(Topic.CONTRACT) if self.table else None


def _typed(setting: Setting) -> str:
    text, extra = field(f"rule.{setting.name}"), field(f"extra.{setting.name}")
    if isinstance(setting.type, Number):
        return text or "off"
    if isinstance(setting.type, Cards) and text == "other":
        return extra or "none"
    if isinstance(setting.type, Prices) and text in Prices.choices and PenaltyKind(text).has_amount:
        return f"{text} {extra}".strip()
    return text
