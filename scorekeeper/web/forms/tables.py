"""The tables and the sets of rules that a form offers."""

from contextlib import suppress
from dataclasses import replace

from flask import g

from scorekeeper.engine.errors import RuleError, ScorekeeperError
from scorekeeper.engine.rules.presets import PRESETS, Preset, nearest_preset, rules_name
from scorekeeper.engine.rules.setting_types import TeamShape, teams_possible
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import FEWEST_PLAYERS, LONGEST_NAME, MOST_PLAYERS, Table, unnamed_seats
from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import Word, capitalised
from scorekeeper.rulebook.sentences import main_rules
from scorekeeper.web.access import Role, held_tokens
from scorekeeper.web.services import store, stored_or_none

USUAL_SHAPE = "4-pairs"
_SHAPE_NAMES = {"4-pairs": "4, with partners", "6-pairs": "6, in three teams", "6-trios": "6, in two teams"}
SHAPES = {
    f"{players}-{teams}": _SHAPE_NAMES.get(f"{players}-{teams}", f"{players}, cutthroat")
    for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    for teams in teams_possible(players)
}

_CHANGED = ", changed"
"""Ends the name of saved rules that were changed for one game."""
LATEST = "the-latest-game"
"""Stands for the rules of the latest game, where they have not been saved."""


def shaped_table(shape: str, chosen: Preset = PRESETS["standard"]) -> Table:
    players, teams = (shape if shape in SHAPES else USUAL_SHAPE).split("-")
    rules = replace(chosen.rules, teams=TeamShape(teams))
    name = "" if chosen.is_built_in else chosen.name
    return Table(unnamed_seats(int(players)), rules, word=chosen.word, rules_name=name)


def shape_of(table: Table) -> str:
    return f"{table.size}-{table.rules.teams}"


def rule_sets() -> dict[str, Preset]:
    """Returns the presets and, for a member, the saved house rules."""
    saved = store().house_rules.all() if g.role >= Role.MEMBER else {}
    known = PRESETS | {name: _as_preset(name, rules) for name, rules in saved.items()}
    word = group_word()
    return {name: replace(each, word=word or each.word) for name, each in known.items()}


def group_word() -> Word | None:
    """The word of the visitor's latest game. It is None if they have only ever been left with "trick"."""
    latest = _latest_table()
    if latest is None or latest.word == nearest_preset(latest.rules).word == Word.TRICK:
        return None
    return latest.word


def our_word() -> Word:
    """For a page with no rules of its own."""
    stored = stored_or_none()
    return stored.game.table.word if stored else group_word() or Word.TRICK


def _as_preset(name: str, rules: Rules) -> Preset:
    return Preset(name, f"{capitalised(main_rules(rules))}.", rules, nearest_preset(rules).word)


def rules_played_at(table: Table) -> Preset:
    return _as_preset(rules_name(table), table.rules)


def tables_to_learn() -> dict[str, Table]:
    """A table of four for each set of rules. That of the visitor's latest game comes first, named or not."""
    known = rule_sets()
    tables = {}
    for name, chosen in known.items():
        # Rules that were saved for another number of players may not deal for four.
        with suppress(RuleError):
            tables[name] = shaped_table(USUAL_SHAPE, chosen)
    if (latest := _latest_table()) is None:
        return tables
    same = _agreeing(known, latest.rules, latest.rules_name)
    first = {same.name: tables[same.name]} if same and same.name in tables else {LATEST: latest}
    return first | tables


def _latest_table() -> Table | None:
    if "latest_table" not in g:
        g.latest_table = _load_latest_table()
    latest: Table | None = g.latest_table
    return latest


def _load_latest_table() -> Table | None:
    if g.role >= Role.MEMBER:
        newest = store().listings.newest()
        games = [newest.id] if newest else []
    else:
        games = [game for token in held_tokens() for game in store().links.games(token)]
    return store().games.load(games[-1]).sheet.table if games else None


def chosen_rules(name: str) -> Preset:
    choices = rule_sets()
    if name not in choices:
        raise ScorekeeperError(f"There are no saved rules called “{name[:40]}”. Pick another set.")
    return choices[name]


def _agreeing(known: dict[str, Preset], rules: Rules, likeliest: str) -> Preset | None:
    in_order = sorted(known.values(), key=lambda each: each.name != likeliest)
    return next((each for each in in_order if each.rules.agree_with(rules)), None)


def saved_name(rules: Rules, started_from: str) -> str:
    """Returns the name of the saved rules that these are, or were changed from. For a preset it is ""."""
    known = rule_sets()
    name = started_from.removesuffix(_CHANGED)
    if same := _agreeing(known, rules, name):
        return "" if same.is_built_in else same.name
    was_saved = name in known and not known[name].is_built_in
    return name + _CHANGED if was_saved and len(name + _CHANGED) <= LONGEST_NAME else ""


def rules_to_offer_after(table: Table) -> str:
    """The name of the preset or saved rules that this table played by, or else `LATEST`."""
    known = rule_sets()
    if table.rules_name in known.keys() - PRESETS.keys():
        return table.rules_name
    same = _agreeing(known, table.rules, table.rules_name)
    return same.name if same else LATEST


def would_replace(name: str, started_from: str) -> bool:
    """Whether saving under this name would replace the saved rules that the answers started from."""
    is_saved = name_key(name) in map(name_key, store().house_rules.all())
    return is_saved and name_key(name) == name_key(started_from.removesuffix(_CHANGED))


def keep_rules(name: str, rules: Rules, started_from: str) -> None:
    """Saves the rules under a name. It overwrites saved rules only if the answers started from those."""
    store().house_rules.save(name, rules, overwrite=would_replace(name, started_from))
