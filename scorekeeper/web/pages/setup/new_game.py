"""Seating a table, choosing its rules and starting the game."""

import datetime
from dataclasses import dataclass, replace

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import MOST_PLAYERS, Table, is_unnamed, unnamed_seats
from scorekeeper.engine.scoring.checks import checked
from scorekeeper.engine.scoring.game import Game
from scorekeeper.printing import documents
from scorekeeper.web.access import Role, author, needs
from scorekeeper.web.downloads import pdf_of
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.rules import SHAPES, USUAL_SHAPE, Editor, chosen_rules, rule_sets, shaped_table, typed_names
from scorekeeper.web.saving import field, form_key, see
from scorekeeper.web.services import store

blueprint = Blueprint("new_game", __name__)


@dataclass
class Draft:
    shape: str
    rules_name: str
    names: list[str]
    editing: bool
    editor: Editor

    @property
    def seats(self) -> Table:
        return shaped_table(self.shape, Rules())

    @property
    def dealer(self) -> int:
        """The last seat, unless another was marked at a table of this size."""
        size = self.seats.size
        marked = request.form.get("dealer", -1, type=int)
        return marked if 0 <= marked < size and field("seated", str(size)) == str(size) else size - 1

    def seat_editor(self) -> None:
        self.editor.rules = replace(self.editor.rules, teams=self.seats.rules.teams)
        self.editor.seat(unnamed_seats(self.seats.size))

    def table(self) -> Table:
        return typed_names(self.editor.playable())


@blueprint.get("/games/new")
@needs(Role.HOST)
def form() -> str:
    shape, name, names = USUAL_SHAPE, "standard", []
    if newest := store().listings.newest():
        table = store().games.load(newest.id).game.table
        shape, names = f"{table.size}-{table.rules.teams}", ["" if is_unnamed(name) else name for name in table.players]
        same = (
            name for name, known in rule_sets().items() if replace(known.rules, teams=table.rules.teams) == table.rules
        )
        name = next(same, name)
    name = field("rules") or name
    draft = Draft(shape, name, names, "edit" in request.args, Editor.showing(chosen_rules(name)))
    draft.seat_editor()
    return _page(draft)


@blueprint.post("/games/new")
@needs(Role.HOST)
def submit() -> ResponseReturnValue:
    action, name = field("do", "start"), field("rules") or "standard"
    # Picking other rules to start from sets every answer afresh.
    afresh = field("editing") != name
    known = rule_sets().get(name)
    base = known.rules if known else Rules()
    names = [field(f"player{seat}") for seat in range(MOST_PLAYERS)]
    editing = action == "edit" or bool(field("editing"))
    draft = Draft(field("shape"), name, names, editing, Editor.showing(base) if afresh else Editor.submitted(base))
    draft.seat_editor()
    try:
        if afresh:
            chosen_rules(name)
        return _act(action, draft)
    except ScorekeeperError as error:
        return _page(draft, error=str(error)), status_of(error)


def _act(action: str, draft: Draft) -> ResponseReturnValue:
    if action == "start":
        game = Game(
            draft.table(),
            draft.dealer,
            title=field("title"),
            date=datetime.date.today(),
            tricks_by_player=bool(field("by_player")),
        )
        return see("game.page", game_id=store().games.create(checked(game), form_key(), author()))
    if action == "save":
        name = field("save_as")
        store().house_rules.save(name, draft.editor.playable().rules, overwrite=name == draft.rules_name)
        draft.rules_name = name
        return _page(draft, notice=f"Saved as “{name}”.")
    if action == "card":
        return pdf_of(documents.rule_card(draft.table(), field("save_as")), "spades-rule-card")
    if action == "blank":
        return pdf_of(documents.blank_sheet(draft.table()), "spades-score-sheet")
    return _page(draft)


def _page(draft: Draft, **messages: str) -> str:
    known = store().players.recent_names()
    return render_template(
        "setup/new_game.html", draft=draft, shapes=SHAPES, rule_sets=rule_sets(), known=known, **messages
    )
