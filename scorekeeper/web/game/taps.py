"""The keypad's way in when scripts are on, and what a phone is asked when its taps do not simply fit."""

from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, Response, g, jsonify, render_template, request, url_for

from scorekeeper.engine.log.keypad import AskKind
from scorekeeper.engine.log.texts import result_text
from scorekeeper.engine.scoring.game import Game, Hand
from scorekeeper.engine.words import count, signed
from scorekeeper.formats.short_names import shortened
from scorekeeper.formats.summaries import seat_bid, team_bid
from scorekeeper.sync.taps.delivery import Receipt, receive
from scorekeeper.sync.taps.figures import Figure, figures_of
from scorekeeper.sync.taps.merge import Answers, TapAnswer, TapQuestion, look_alike
from scorekeeper.web.access import Role, author, needs
from scorekeeper.web.forms.fields import field
from scorekeeper.web.services import store

from .game import page

blueprint = Blueprint("taps", __name__, url_prefix="/games/<game_id>")
_LETTERS_IN_A_LABEL = 16


@dataclass(frozen=True)
class ComparedFigure:
    label: str
    mine: str
    theirs: str
    differs: bool


@blueprint.post("/taps")
@needs(Role.TABLE)
def send() -> Response:
    """Takes whatever the phone has been keeping, and answers with the new page."""
    # Each button of a question carries the answers so far, so the server remembers none.
    answers = dict(parse_qsl(field("choice")))
    receipt = receive(store(), g.game_id, request.form.get("outbox", ""), author(), answers)
    g.status = store().games.status(g.game_id)
    has_moved = receipt.game_id != g.game_id
    return jsonify(
        page=page(),
        clash=_clash_html(receipt, answers),
        notice=receipt.notice,
        nextGame=url_for("game.page", game_id=receipt.game_id) if has_moved else None,
    )


def _clash_html(receipt: Receipt, answers: Answers) -> str | None:
    if receipt.refusal:
        return render_template("game/refused_taps.html", reason=receipt.refusal)
    question = receipt.question
    if question is None:
        return None
    next_id = store().games.status(receipt.game_id).rematch
    next_game = store().games.load(next_id).game if next_id else None
    figures = _compared_figures(question)
    return render_template(
        "game/clash.html",
        question=question,
        choice=lambda answer: urlencode({**answers, question.key: answer}),
        figures=figures,
        fills_gaps=any(not (figure.differs or (figure.mine and figure.theirs)) for figure in figures),
        asked_game_id=receipt.game_id,
        next_game=next_game,
        matches_next_game=next_game and look_alike(question.hands.mine, next_game.hand(1)),
        results=[result_text(sheet) for sheet in question.results()],
    )


def _compared_figures(question: TapQuestion) -> list[ComparedFigure]:
    """Each column is what its button gives, less the figures that only the other phone has."""
    hands = question.hands
    table = hands.game.table
    with_mine = question.choices[TapAnswer.MINE].hand if question.has_two_versions else hands.mine
    with_theirs = question.choices[TapAnswer.THEIRS].hand if question.has_two_versions else with_mine
    has_nil = any(bid and bid.is_nil for bid in (*with_mine.bids, *with_theirs.bids))
    bids_by_team = table.rules.partners_bid_together and not has_nil

    def labelled(hand: Hand) -> dict[str, str]:
        return _labelled_figures(hands.game, hands.number, hand, bids_by_team)

    compared = []
    if _state(with_mine) != _state(with_theirs):
        compared.append(ComparedFigure("The hand", _state(with_mine), _state(with_theirs), differs=True))
    theirs = labelled(with_theirs)
    entered_by_me = labelled(hands.mine)
    entered_by_them = labelled(hands.theirs)
    for label, mine in labelled(with_mine).items():
        if mine or theirs[label]:
            shown_as_mine = mine if entered_by_me[label] else ""
            shown_as_theirs = theirs[label] if entered_by_them[label] else ""
            compared.append(ComparedFigure(label, shown_as_mine, shown_as_theirs, mine != theirs[label]))
    return compared


def _state(hand: Hand) -> str:
    if hand.is_finished:
        return "thrown in" if hand.thrown_in else "scored"
    return "in play" if hand.is_begun else "none"


def _labelled_figures(game: Game, number: int, hand: Hand, bids_by_team: bool) -> dict[str, str]:
    """Returns every label that a hand at this table can have, so that two hands line up."""
    table = game.table_at(number)
    names = shortened(table, _LETTERS_IN_A_LABEL)
    known = figures_of(game, hand)
    figures = {}
    if bids_by_team:
        for label, team in zip(names.labels, table.teams, strict=True):
            figures[f"{label} bid"] = team_bid(hand, team)
    else:
        for seat, name in enumerate(names.players):
            figures[f"{name} bid"] = seat_bid(table, hand, seat)
    for label, team in zip(names.labels, table.teams, strict=True):
        figures[f"{label} took"] = known.get(Figure(AskKind.TRICKS, team), "")
    for seat, name in enumerate(names.players):
        is_asked = game.tricks_by_player or hand.nils((seat,))
        figures.setdefault(f"{name} took", known.get(Figure(AskKind.TRICKS, (seat,)), "") if is_asked else "")
    for place, label in enumerate(names.labels):
        bags = f", {count(hand.bags[place], 'bag')}" if hand.bags else ""
        figures[f"{label} scored"] = signed(hand.points[place]) + bags if hand.points else ""
    return figures
