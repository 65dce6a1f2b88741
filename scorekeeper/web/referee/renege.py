"""Did someone renege? From two books, or from every team's pile."""

from contextlib import suppress

from flask import Blueprint, render_template

from scorekeeper.engine.log import changes
from scorekeeper.engine.play.misfits import Misfit
from scorekeeper.engine.referee.piles.questions import PileQuestion
from scorekeeper.web.access import Role, needs
from scorekeeper.web.hosting import Busy
from scorekeeper.web.routes import with_or_without_game

from .dispute import current_dispute
from .offers import Judgement, judge, likely_slips
from .pickers.piles import Piles
from .pickers.renege import BooksPicker
from .pickers.two_books import TwoBooks

blueprint = Blueprint("renege", __name__)


@with_or_without_game(blueprint, "/settle/renege")
@needs(Role.WATCHER)
def two_books() -> str:
    picker = TwoBooks(current_dispute())
    judgement, failure = _judged(picker) if picker.is_entered and not picker.asks_who_showed else (None, None)
    findings = judgement.review.findings if judgement and judgement.stands else ()
    at_fault = [found.seat for found in findings if found.index == 0]
    context = {"judgement": judgement, "failure": failure, "findings": findings, "at_fault": at_fault}
    return render_template("referee/renege.html", dispute=picker.dispute, picker=picker, **context)


@with_or_without_game(blueprint, "/settle/piles")
@needs(Role.WATCHER)
def piles() -> str:
    picker = Piles(dispute := current_dispute())
    is_ready = picker.is_entered and picker.fields["order"] and not picker.is_moving_a_book
    judgement, failure = _judged(picker, against_the_score=True) if is_ready else (None, None)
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


def _judged(picker: BooksPicker, *, against_the_score: bool = False) -> tuple[Judgement | None, Misfit | Busy | None]:
    """Either way the cards stay on the page."""
    try:
        return judge(picker, picker.passed, against_the_score=against_the_score), None
    except (Misfit, Busy) as failure:
        return None, failure
