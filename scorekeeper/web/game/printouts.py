"""A game on its way out: PDFs, a picture, the record, CSV and a text for the group chat."""

from flask import Blueprint, Response, abort, render_template, request

from scorekeeper.engine.rules.table import Table
from scorekeeper.formats.record.writer import write_record
from scorekeeper.formats.sheet.writer import write_csv
from scorekeeper.formats.summaries import chat_text, file_stem
from scorekeeper.printing import documents, rulings
from scorekeeper.web.access import Role, needs
from scorekeeper.web.downloads import download, pdf_of
from scorekeeper.web.forms.fields import field
from scorekeeper.web.referee.dispute import current_dispute
from scorekeeper.web.referee.offers import search_books, search_claim
from scorekeeper.web.routes import with_or_without_game
from scorekeeper.web.services import stored

blueprint = Blueprint("printouts", __name__)

_SEARCHES = rulings.Searches(search_books, search_claim)


@blueprint.get("/games/<game_id>/print")
@needs(Role.WATCHER)
def page() -> str:
    return render_template("game/print.html", chat=chat_text(stored().sheet))


@blueprint.get("/games/<game_id>/scorecard.pdf")
@needs(Role.WATCHER)
def scorecard() -> Response:
    return pdf_of(documents.scorecard(stored().sheet), file_stem(stored().game))


@blueprint.get("/games/<game_id>/picture")
@needs(Role.WATCHER)
def picture() -> str:
    return render_template("pictures/game.html", sheet=stored().sheet)


@blueprint.get("/games/<game_id>/record.spades")
@needs(Role.WATCHER)
def record() -> Response:
    return download(write_record(stored().game).encode(), f"{file_stem(stored().game)}.spades", "text/plain")


@blueprint.get("/games/<game_id>/scores.csv")
@needs(Role.WATCHER)
def scores() -> Response:
    return download(write_csv(stored().sheet), f"{file_stem(stored().game)}.csv", "text/csv")


@blueprint.get("/games/<game_id>/hands/<int:number>/ruling-<int:place>.pdf")
@needs(Role.WATCHER)
def ruling(number: int, place: int) -> Response:
    if number < 1 or not 1 <= place <= len(stored().game.hand(number).rulings):
        abort(404)
    return pdf_of(rulings.ruling(stored().sheet, number, place - 1, _SEARCHES), "spades-ruling")


@with_or_without_game(blueprint, "/settle/finding.pdf")
@needs(Role.WATCHER)
def finding() -> Response:
    dispute = current_dispute()
    play = dispute.play_of(request.args.get("cards", ""))
    document = rulings.finding(dispute.game, dispute.number, play, _SEARCHES, is_stored=bool(dispute.stored))
    return pdf_of(document, "spades-ruling")


@with_or_without_game(blueprint, "/rule-card.pdf")
@needs(Role.WATCHER)
def rule_card() -> Response:
    return pdf_of(documents.rule_card(_table(), field("name")[:40]), "spades-rule-card")


@with_or_without_game(blueprint, "/blank-sheet.pdf")
@needs(Role.WATCHER)
def blank_sheet() -> Response:
    return pdf_of(documents.blank_sheet(_table()), "spades-score-sheet")


def _table() -> Table:
    dispute = current_dispute()
    return dispute.stored.sheet.table if dispute.stored else dispute.table
