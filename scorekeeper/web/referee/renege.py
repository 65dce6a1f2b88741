"""A renege: from the accusation and a few cards or, where those do not settle it, from every team's pile."""

from contextlib import suppress

from flask import Blueprint, render_template

from scorekeeper.engine.log import changes
from scorekeeper.engine.play.misfits import Misfit
from scorekeeper.engine.referee.piles.questions import PileQuestion
from scorekeeper.engine.rules.prices import Offence
from scorekeeper.printing.rulings import renege_cost
from scorekeeper.web.access import Role, needs
from scorekeeper.web.hosting import Busy
from scorekeeper.web.routes import with_or_without_game

from .dispute import current_dispute
from .offers import Judgement, judge, likely_slips, penalty_offers
from .pickers.accusation import AccusationPicker
from .pickers.piles import Piles

blueprint = Blueprint("renege", __name__)


@with_or_without_game(blueprint, "/settle/renege")
@needs(Role.WATCHER)
def accusation() -> str:
    picker = AccusationPicker(dispute := current_dispute())
    offers = []
    if picker.accusation and picker.is_proved:
        offers = penalty_offers(dispute, (picker.accusation.seat,), Offence.RENEGE, picker.play)
    price = renege_cost(dispute.game, dispute.number)
    return render_template("referee/renege.html", dispute=dispute, picker=picker, offers=offers, price=price)


@with_or_without_game(blueprint, "/settle/piles")
@needs(Role.WATCHER)
def piles() -> str:
    picker = Piles(dispute := current_dispute())
    is_ready = picker.is_entered and picker.fields["order"] and not picker.is_moving_a_book and picker.wrong is None
    judgement, failure = _judged(picker) if is_ready else (None, None)
    slips = []
    if isinstance(failure, Misfit):
        with suppress(Busy):
            slips = likely_slips(dispute, picker.play)
    return render_template(
        "referee/piles.html",
        slips=slips,
        dispute=dispute,
        picker=picker,
        judgement=judgement,
        failure=failure,
        misfit=failure.book if isinstance(failure, Misfit) else None,
        took=changes.tricks_given(dispute.game, dispute.number, picker.play) if judgement and dispute.stored else (),
        question_of=PileQuestion,
    )


def _judged(picker: Piles) -> tuple[Judgement | None, Misfit | Busy | None]:
    """Either way the cards stay on the page."""
    try:
        return judge(picker, picker.passed), None
    except (Misfit, Busy) as failure:
        return None, failure
