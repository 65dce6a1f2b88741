"""Saved house rules, and changing the rules of a game in progress."""

from dataclasses import replace

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.engine.entry import changes
from scorekeeper.engine.entry.log import Entry
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.setting_texts import setting_texts
from scorekeeper.engine.rules.teams import teams_possible
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.store.entries import StoredGame
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.query import field
from scorekeeper.web.forms.rules import Editor
from scorekeeper.web.forms.tables import chosen_rules, rule_sets
from scorekeeper.web.saving import save_and_return, see
from scorekeeper.web.services import store, stored

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
@needs(Role.HOST)
def saved(deleted: dict[str, str] | None = None) -> str:
    sets = rule_sets()
    own = sorted(sets.keys() - PRESETS.keys(), key=str.lower)
    listed = {name: sets[name] for name in (*own, *PRESETS)}
    return render_template("setup/house_rules.html", saved=own, rule_sets=listed, deleted=deleted)


@blueprint.post("/rules/delete")
@needs(Role.HOST)
def delete() -> ResponseReturnValue:
    rules = store().house_rules.all().get(field("name"))
    store().house_rules.delete(field("name"))
    return saved(setting_texts(rules)) if rules else see("rules.saved")


@blueprint.post("/rules/put-back")
@needs(Role.HOST)
def put_back() -> ResponseReturnValue:
    store().house_rules.save(field("name"), Editor.submitted(chosen_rules("standard")).rules)
    return see("rules.saved", f"“{field('name')}” is back.")


@blueprint.get("/games/<game_id>/rules")
@needs(Role.KEEPER)
def editor() -> str:
    game = stored().game
    rules = own = game.table.rules
    if field("rules"):
        rules = replace(chosen_rules(field("rules")), teams=own.teams)
    if changes.first_hand_begun(game):
        rules = replace(rules, first_hand_bids_itself=own.first_hand_bids_itself)
    return _page(_seated(Editor.showing(rules)))


@blueprint.post("/games/<game_id>/rules")
@needs(Role.KEEPER)
def change() -> ResponseReturnValue:
    typed = _seated(Editor.submitted(stored().game.table.rules))

    def entry(current: StoredGame) -> Entry:
        return changes.set_up(current.game, replace(current.game, table=typed.playable()))

    if field("do") == "apply":
        return save_and_return(entry, lambda error: _page(typed, error=error))
    if field("do") != "preview":
        return _page(typed)
    try:
        proposed = entry(stored())
    except ScorekeeperError as error:
        return _page(typed, error=str(error)), 422
    after = score_game(stored().log.add(proposed).game)
    return render_template("setup/rules_preview.html", editor=typed, entry=proposed, before=stored().sheet, after=after)


def _seated(typed: Editor) -> Editor:
    table = stored().game.table
    typed.seat(table.players, table.team_names)
    return typed


def _page(typed: Editor, error: str = "") -> str:
    teams = teams_possible(stored().game.table.size)
    return render_template("setup/rules.html", editor=typed, teams=teams, rule_sets=rule_sets(), error=error)
