"""Seating a table, choosing its rules and starting the game."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.typed import tidy
from scorekeeper.printing import documents
from scorekeeper.web.access import Role, author, needs
from scorekeeper.web.downloads import pdf_of
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.fields import field
from scorekeeper.web.forms.names import names_and_options, player_names
from scorekeeper.web.forms.scores import start_figures
from scorekeeper.web.forms.tables import LATEST, USUAL_SHAPE, rules_to_offer_after, shape_of
from scorekeeper.web.save import form_key, redirect_to
from scorekeeper.web.services import store

from .forms import NewGameForm

blueprint = Blueprint("new_game", __name__)


@blueprint.get("/games/new")
@needs(Role.MEMBER)
def form() -> str:
    shown = _like_the_last_game() | _asked_seats()
    if field("rules"):
        shown["rules"] = field("rules")
    draft = NewGameForm(**shown)
    draft.check_rules()
    if "edit" in request.args:
        draft.open_editor()
        draft.save_as.data = "" if not draft.chosen or draft.chosen.is_built_in else draft.chosen.name
    return _page(draft)


def _like_the_last_game() -> dict[str, Any]:
    """Its table, names and rules. Going Back from a game with no hand scored also brings all the rest."""
    newest = store().listings.newest()
    if newest is None:
        return {}
    game = store().games.load(newest.id).game
    table = game.latest_table
    shown: dict[str, Any] = {"shape": shape_of(table), "rules": rules_to_offer_after(table), **player_names(table)}
    if shown["rules"] == LATEST:
        shown["last_game"] = newest.id
    is_back = "back" in request.args and not newest.hands
    if is_back:
        shown |= names_and_options(game) | start_figures(game)
        shown["editing"] = LATEST if shown["rules"] == LATEST else ""
        shown["replaces"] = newest.id if store().next_games.may_replace(newest.id) else ""
    return shown


def _asked_seats() -> dict[str, str]:
    """An address can seat two partnerships, with a `seat` for each of the four names, clockwise."""
    names = request.args.getlist("seat")
    if len(names) != 4:
        return {}
    players = {f"player{seat}": tidy(name) for seat, name in enumerate(names)}
    return {"shape": USUAL_SHAPE, **players}


@blueprint.post("/games/new")
@needs(Role.MEMBER)
def submit() -> ResponseReturnValue:
    return answer_the_form(_start)


def answer_the_form(start: Callable[[NewGameForm], ResponseReturnValue]) -> ResponseReturnValue:
    """`start` is called for Start the game. Every other button is answered here."""
    draft = NewGameForm()
    action = field("do", "start")
    if action == "edit":
        draft.open_editor()
    try:
        draft.check_rules()
        return start(draft) if action == "start" else _act(action, draft)
    except ScorekeeperError as error:
        return _page(draft, error=str(error)), status_of(error)


def _act(action: str, draft: NewGameForm) -> ResponseReturnValue:
    name = draft.save_as.data
    if action == "save" or (action == "enter" and draft.new_name):
        draft.save_rules()
        return _page(draft, saved=name)
    if action == "card":
        return pdf_of(documents.rule_card(draft.chosen_table()), "spades-rule-card")
    if action == "blank":
        return pdf_of(documents.blank_sheet(draft.chosen_table()), "spades-score-sheet")
    return _page(draft)


def _start(draft: NewGameForm) -> ResponseReturnValue:
    game = draft.game()
    if draft.new_name:
        draft.save_rules()
    if draft.replaces.data:
        game_id = store().next_games.start_in_place_of(draft.replaces.data, game, form_key(), author())
    else:
        game_id = store().next_games.start_afresh(game, form_key(), author())
    return redirect_to("game.page", game_id=game_id)


def _page(draft: NewGameForm, **messages: str) -> str:
    known = store().players.recent_names()
    return render_template("setup/new_game.html", form=draft, known=known, **messages)
