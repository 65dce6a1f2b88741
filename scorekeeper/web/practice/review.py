"""The scorecard of a practice game and, once a hand is over, its review and its replay."""

from flask import Blueprint, render_template

from scorekeeper.coach.view import SEATS
from scorekeeper.engine.scoring.outlook import outlook
from scorekeeper.practice.review import costliest
from scorekeeper.practice.state import LEARNER, Phase, Practice
from scorekeeper.rulebook.sentences import how_it_plays
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.fields import number_field
from scorekeeper.web.services import services

from . import learner, table
from .learner import NothingDealt, Seat

blueprint = Blueprint("review", __name__, url_prefix=table.blueprint.url_prefix)


@blueprint.get("/score")
@needs(Role.WATCHER)
def score(kind: str) -> str:
    sheet = Seat(kind).practice.sheet
    about = {"rows": sheet.rows[::-1], "needs": outlook(sheet), "sentences": how_it_plays(sheet.table)}
    return render_template("practice/score.html", kind=kind, sheet=sheet, **about)


@blueprint.get("/review")
@needs(Role.WATCHER)
def review(kind: str) -> str:
    practice = _scored(kind)
    return render_template(
        "practice/review.html",
        kind=kind,
        table=practice.table,
        has_passed=bool(practice.passed_by(LEARNER)),
        costly=services().thinker.call(costliest, practice),
        chosen=learner.choices(),
    )


@blueprint.get("/replay")
@needs(Role.WATCHER)
def replay(kind: str) -> str:
    practice = _scored(kind)
    number = number_field("trick", range(1, practice.table.tricks + 1), default=1)
    first = SEATS * (number - 1)
    return render_template(
        "practice/replay.html",
        kind=kind,
        table=practice.table,
        bids=practice.bids,
        number=number,
        handovers=practice.handovers if number == 1 else [],
        hands=practice.position_at(first).hands,
        trick=practice.hand.play.tricks[number - 1],
        reasons=practice.reasons[first : first + SEATS],
        winners=practice.hand.play.winners(practice.table)[:number],
        chosen=learner.choices(),
    )


def _scored(kind: str) -> Practice:
    """These pages show every card, so they open only after the last one is played."""
    practice = Seat(kind).practice
    if practice.phase != Phase.SCORED:
        raise NothingDealt
    return practice
