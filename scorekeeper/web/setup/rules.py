"""Saved house rules, and changing the rules of a game in progress."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, g, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.log import changes
from scorekeeper.engine.log.game_log import Entry
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.setting_texts import setting_texts
from scorekeeper.engine.rules.setting_types import teams_possible
from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import alphabetical
from scorekeeper.store.entries import StoredGame
from scorekeeper.web.access import Role, needs
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.fields import field
from scorekeeper.web.forms.rules import Editor
from scorekeeper.web.forms.tables import chosen_rules, keep_rules, rule_sets, saved_name, would_replace
from scorekeeper.web.save import redirect_to, save, save_and_return
from scorekeeper.web.services import store, stored

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
@needs(Role.MEMBER)
def saved(deleted: dict[str, str] | None = None) -> str:
    sets = rule_sets()
    own = sorted(sets.keys() - PRESETS.keys(), key=alphabetical)
    listed = {name: sets[name] for name in (*own, *PRESETS)}
    return render_template("setup/house_rules.html", saved=own, rule_sets=listed, deleted=deleted)


@blueprint.post("/rules/delete")
@needs(Role.MEMBER)
def delete() -> ResponseReturnValue:
    rules = store().house_rules.all().get(field("name"))
    store().house_rules.delete(field("name"))
    return saved(setting_texts(rules)) if rules else redirect_to("rules.saved")


@blueprint.post("/rules/put-back")
@needs(Role.MEMBER)
def put_back() -> ResponseReturnValue:
    store().house_rules.save(field("name"), Editor.submitted(chosen_rules("standard").rules).rules)
    return redirect_to("rules.saved", f"“{field('name')}” is back.")


@blueprint.get("/games/<game_id>/rules")
@needs(Role.KEEPER)
def editor() -> str:
    game = stored().game
    rules = own = game.table.rules
    if field("rules"):
        rules = replace(chosen_rules(field("rules")).rules, teams=own.teams)
    if changes.first_hand_begun(game) and not game.start:
        rules = replace(rules, first_hand_bids_itself=own.first_hand_bids_itself)
    return _page(_seated(Editor.showing(rules)))


@blueprint.post("/games/<game_id>/rules")
@needs(Role.KEEPER)
def change() -> ResponseReturnValue:
    typed = _seated(Editor.submitted(stored().game.table.rules))
    action = field("do")
    if action == "apply":
        return save_and_return(partial(_applied, typed), lambda error: _page(typed, error=error))
    names_new_rules = _new_name() and not would_replace(_new_name(), _started_from())
    try:
        if action == "save" or (action == "enter" and names_new_rules):
            return _save_rules(typed)
        return _preview(typed) if action in ("preview", "enter") else _page(typed)
    except ScorekeeperError as error:
        return _page(typed, error=str(error)), status_of(error)


def _new_name() -> str:
    """Saved rules are the host's."""
    return field("save_as") if g.role >= Role.MEMBER else ""


def _started_from() -> str:
    return field("rules") or stored().game.table.rules_name


def _entry(typed: Editor, current: StoredGame) -> Entry:
    table = typed.playable()
    old = current.game.table
    kept = old.rules_name if table.rules.agree_with(old.rules) else ""
    name = _new_name() or saved_name(table.rules, _started_from()) or kept
    return changes.set_up(current.game, replace(current.game, table=replace(table, rules_name=name)))


def _applied(typed: Editor, current: StoredGame) -> Entry:
    entry = _entry(typed, current)
    if _new_name():
        keep_rules(_new_name(), typed.rules, _started_from())
    return entry


def _save_rules(typed: Editor) -> str:
    """The game takes the name too, if these are its rules. If not, changing them is a step of its own."""
    table = stored().game.table
    name = _new_name()
    keep_rules(name, typed.playable().rules, _started_from())
    if typed.rules == table.rules and name != table.rules_name:
        save(partial(_entry, typed), lambda game: replace(game, hands=()))
    return _page(typed, saved=name)


def _preview(typed: Editor) -> str:
    entry = _entry(typed, stored())
    sheets = {"before": stored().sheet, "after": stored().sheet_after(entry)}
    carried = {"rules": _started_from(), "save_as": _new_name()}
    replaced = next((name for name in rule_sets() if name_key(name) == name_key(_new_name())), "")
    return render_template(
        "setup/rules_preview.html", editor=typed, entry=entry, carried=carried, replaced=replaced, **sheets
    )


def _seated(typed: Editor) -> Editor:
    typed.seat(stored().game.table)
    return typed


def _page(typed: Editor, error: str = "", saved: str = "") -> str:
    context = {"teams": teams_possible(stored().game.table.size), "rule_sets": rule_sets(), "save_as": _new_name()}
    return render_template(
        "setup/rules.html", editor=typed, started_from=saved or _started_from(), error=error, saved=saved, **context
    )
