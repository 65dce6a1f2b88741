"""A verdict as a picture for the group chat."""

from collections.abc import Sequence

from flask import Blueprint, render_template, request

from scorekeeper.engine.referee.exhibits import Exhibit, exhibits_of, trick_exhibit
from scorekeeper.printing.rulings import Searches, weigh
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.fields import number_field
from scorekeeper.web.routes import with_or_without_game

from .dispute import Dispute, current_dispute
from .offers import search_books, search_claim
from .pickers.accusation import AccusationPicker
from .pickers.one_trick import OneTrick

blueprint = Blueprint("verdict_pictures", __name__)

_MOST_EXHIBITS = 4
_NO_VERDICT = "No verdict yet"


@with_or_without_game(blueprint, "/settle/renege/picture")
@needs(Role.WATCHER)
def accusation() -> str:
    picker = AccusationPicker(current_dispute())
    if not picker.is_decided:
        return _picture(picker.dispute, _NO_VERDICT, [], [])
    return _picture(picker.dispute, picker.headline, [picker.detail, picker.note], picker.exhibits)


@with_or_without_game(blueprint, "/settle/trick/picture")
@needs(Role.WATCHER)
def trick() -> str:
    picker = OneTrick(current_dispute())
    if not picker.why:
        return _picture(picker.dispute, _NO_VERDICT, [], [])
    return _picture(picker.dispute, picker.headline, [picker.why], [picker.exhibit])


@with_or_without_game(blueprint, "/settle/picture")
@needs(Role.WATCHER)
def finding() -> str:
    """From piles, a replay or a claim, or from the cards that were kept with one of the hand's rulings."""
    dispute = current_dispute()
    table = dispute.table
    play = dispute.play_of(request.args.get("cards", ""))
    if "ruling" in request.args:
        rulings = dispute.hand.rulings
        play = rulings[number_field("ruling", range(len(rulings)))].evidence
    evidence = weigh(dispute.game, dispute.number, play, Searches(search_books, search_claim))
    review = evidence.review
    if (claim := evidence.claim) and not (review and review.findings):
        line = [trick_exhibit(table, trick, f"{table.word.title()} {trick.number}") for trick in claim.line]
        return _picture(dispute, claim.headline, [claim.detail, claim.note], line)
    if review is None:
        return _picture(dispute, _NO_VERDICT, [evidence.misfit], [])
    note = evidence.books.note if evidence.books else ""
    sentences = [review.detail, note, *(found.text for found in review.findings[:2])]
    return _picture(dispute, review.headline, sentences, exhibits_of(table, play, review, evidence.books))


def _picture(dispute: Dispute, headline: str, sentences: Sequence[str], exhibits: Sequence[Exhibit]) -> str:
    return render_template(
        "pictures/verdict.html",
        dispute=dispute,
        headline=headline,
        story=" ".join(sentence for sentence in sentences if sentence),
        exhibits=exhibits[:_MOST_EXHIBITS],
        left_out=len(exhibits[_MOST_EXHIBITS:]),
    )
