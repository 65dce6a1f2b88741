"""Penalties and adjustments, shown before they are applied, and keeping a replay or piles with its hand."""

from collections.abc import Callable
from dataclasses import replace

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.log import changes
from scorekeeper.engine.log.game_log import Entry
from scorekeeper.engine.scoring.game import Game, Ruling
from scorekeeper.web.access import Role, needs
from scorekeeper.web.save import redirect_to, save, save_and_return
from scorekeeper.web.services import stored

from .dispute import Dispute, current_dispute, with_dealer
from .forms import RulingForm
from .offers import offer_of

blueprint = Blueprint("rulings", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/ruling")
@needs(Role.TABLE)
def page(error: str = "") -> str:
    dispute = current_dispute()
    offer = None
    form = _form(dispute)
    if form.was_sent:
        try:
            offer = offer_of(stored(), dispute.number, _typed_ruling(form, dispute))
        except ScorekeeperError as refusal:
            error = error or str(refusal)
    return render_template("referee/ruling.html", dispute=dispute, form=form, offer=offer, error=error)


@blueprint.post("/ruling")
@needs(Role.TABLE)
def apply() -> ResponseReturnValue:
    dispute = current_dispute()

    def add(game: Game) -> Entry:
        return changes.add_ruling(game, dispute.number, _typed_ruling(_form(dispute), dispute))

    return save_and_return(
        lambda current: _with_the_dealer(dispute, current.game, add),
        page,
        lambda game: (game.table, game.hands[: dispute.number]),
    )


@blueprint.post("/cards")
@needs(Role.TABLE)
def keep_cards() -> ResponseReturnValue:
    dispute = current_dispute()
    play = dispute.play_of(request.form.get("cards", ""))

    def keep(game: Game) -> Entry:
        return changes.keep_cards(game, dispute.number, play)

    save(
        lambda current: _with_the_dealer(dispute, current.game, keep),
        lambda game: (game.table, game.hands[: dispute.number]),
    )
    return redirect_to("game.page")


def _with_the_dealer(dispute: Dispute, game: Game, change: Callable[[Game], Entry]) -> Entry:
    """The change, with the dealer that the table named in a replay. Without it, the first lead would be out of turn."""
    if dispute.dealer_on_record is None:
        return change(game)
    entry = change(with_dealer(game, dispute.number, dispute.dealer))
    return replace(entry, text=f"{entry.text}; {dispute.table.players[dispute.dealer]} dealt")


def _form(dispute: Dispute) -> RulingForm:
    return RulingForm(dispute.table, dispute.hands, dispute.number)


def _typed_ruling(form: RulingForm, dispute: Dispute) -> Ruling:
    return form.ruling(dispute.play_of(form.cards.data or ""))
