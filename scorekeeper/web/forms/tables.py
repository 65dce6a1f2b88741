"""The tables and the sets of rules that a form offers."""

from dataclasses import replace

from flask import g

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.presets import PRESETS, Preset
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import FEWEST_PLAYERS, MOST_PLAYERS, Table, unnamed_seats
from scorekeeper.engine.rules.teams import TeamShape, teams_possible
from scorekeeper.rulebook.sentences import rules_in_a_line
from scorekeeper.web.access import Role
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


def shape_of(table: Table) -> str:
    return f"{table.size}-{table.rules.teams}"


def rule_sets() -> dict[str, Preset]:
    """The presets, and for the host the saved house rules."""
    saved = store().house_rules.all() if g.role == Role.HOST else {}
    return PRESETS | {name: Preset(name, rules_in_a_line(rules), rules) for name, rules in saved.items()}


def chosen_rules(name: str) -> Rules:
    choices = rule_sets()
    if name not in choices:
        raise ScorekeeperError(f"There are no saved rules called “{name[:40]}”. Choose others.")
    return choices[name].rules
