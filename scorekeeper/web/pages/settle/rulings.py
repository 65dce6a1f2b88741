"""Penalties and adjustments, shown before they are applied, and keeping a replay or piles with its hand."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.entry import changes
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.scoring.game import Ruling
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.ruling import RulingForm
from scorekeeper.web.saving import save, save_and_return, see
from scorekeeper.web.services import stored

from .dispute import Dispute, current_dispute
from .offers import offer_of

blueprint = Blueprint("rulings", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/ruling")
@needs(Role.TABLE)
def page(error: str = "") -> str:
    dispute, offer = current_dispute(), None
    form = _form(dispute)
    if form.was_sent:
        try:
            offer = offer_of(stored(), dispute.number, _typed_ruling(form, dispute))
        except ScorekeeperError as refusal:
            error = error or str(refusal)
    return render_template("settle/ruling.html", dispute=dispute, form=form, offer=offer, error=error)


@blueprint.post("/ruling")
@needs(Role.TABLE)
def apply() -> ResponseReturnValue:
    dispute = current_dispute()
    number = dispute.number
    return save_and_return(
        lambda current: changes.add_ruling(current.game, number, _typed_ruling(_form(dispute), dispute)),
        page,
        lambda game: (game.table, game.hands[:number]),
    )


@blueprint.post("/cards")
@needs(Role.TABLE)
def keep_cards() -> ResponseReturnValue:
    dispute = current_dispute()
    play = dispute.play_of(request.form.get("cards", ""))
    save(
        lambda current: changes.keep_cards(current.game, dispute.number, play),
        lambda game: (game.table, game.hands[: dispute.number]),
    )
    return see("game.page")


def _form(dispute: Dispute) -> RulingForm:
    return RulingForm(dispute.table, dispute.hands, dispute.number)


def _typed_ruling(form: RulingForm, dispute: Dispute) -> Ruling:
    return form.ruling(dispute.play_of(form.cards.data or ""))
