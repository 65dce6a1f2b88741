"""Settle it: the questions that take only a few cards, and the rulebook."""

from flask import Blueprint, render_template

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.rulebook.articles import glossary, rulebook
from scorekeeper.rulebook.search import search
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.fields import field
from scorekeeper.web.forms.tables import SHAPES, rule_sets
from scorekeeper.web.routes import with_or_without_game

from .dispute import current_dispute
from .offers import search_claim
from .pickers.claim import Claim
from .pickers.one_trick import OneTrick

blueprint = Blueprint("settle", __name__)


@with_or_without_game(blueprint, "/settle")
@needs(Role.WATCHER)
def questions() -> str:
    return render_template("referee/questions.html", dispute=current_dispute(), shapes=SHAPES, rule_sets=rule_sets())


@with_or_without_game(blueprint, "/settle/rulebook")
@needs(Role.WATCHER)
def rules() -> str:
    dispute = current_dispute()
    question = field("q")[:200]
    if question:
        found = search(dispute.table, question)
        shown = {"answers": found.answers, "glossary": found.glossary}
    else:
        shown = {"articles": rulebook(dispute.table), "glossary": glossary(dispute.table)}
    return render_template("referee/rulebook.html", dispute=dispute, question=question, **shown)


@with_or_without_game(blueprint, "/settle/trick")
@needs(Role.WATCHER)
def trick() -> str:
    dispute = current_dispute()
    return render_template("referee/trick.html", dispute=dispute, picker=OneTrick(dispute))


@with_or_without_game(blueprint, "/settle/claim")
@needs(Role.WATCHER)
def claim() -> str:
    dispute = current_dispute()
    picker = Claim(dispute)
    verdict = None
    if picker.fields["judged"]:
        try:
            verdict = search_claim(dispute.table, dispute.dealer, picker.claimed())
        except ScorekeeperError as error:
            picker.error = str(error)
    return render_template("referee/claim.html", dispute=dispute, picker=picker, verdict=verdict)
