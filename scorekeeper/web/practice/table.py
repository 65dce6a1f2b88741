"""The practice table. Every move is a post that names the version it saw, and is answered with the table as it is."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.coach import Level, Pass
from scorekeeper.engine.cards import Card
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.bids import parse_bid
from scorekeeper.practice import daily, looks, moves
from scorekeeper.practice.journey.lessons import LESSONS
from scorekeeper.practice.moves import rule_against
from scorekeeper.practice.new_game import quick_game
from scorekeeper.practice.state import LEARNER, Phase, Practice
from scorekeeper.web.access import Role, needs
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.fields import field
from scorekeeper.web.save import redirect_to
from scorekeeper.web.services import services

from . import learner
from .learner import NothingDealt, PracticeKind, Seat
from .table_view import TableView

blueprint = Blueprint("practice_table", __name__, url_prefix=f"/practice/<any({', '.join(PracticeKind)}):kind>")

_SIMPLE_MOVES: dict[str, Callable[[Practice], Practice]] = {
    "look": moves.look,
    "play anyway": moves.play_anyway,
    "throw in": lambda practice: moves.throw_in(practice, random.SystemRandom()),
    "next hand": lambda practice: moves.next_hand(practice, random.SystemRandom()),
}


@blueprint.app_errorhandler(NothingDealt)
def to_the_menu(error: NothingDealt) -> ResponseReturnValue:
    return redirect_to("practice.page")


@blueprint.get("/table")
@needs(Role.WATCHER)
def page(kind: str) -> str:
    return _drawn(Seat(kind))


@blueprint.post("/table")
@needs(Role.WATCHER)
def move(kind: str) -> ResponseReturnValue:
    seat = Seat(kind)
    action, _, value = field("do").partition(":")
    if action == "pace":
        learner.choose({"pace": looks.pace_after(learner.choices()["pace"])})
    if action in ("show", "pace") or request.form.get("version", type=int) != seat.version:
        return _drawn(seat, _picked(), shown=value if action == "show" else "")
    if action == "pick":
        return _drawn(seat, _picked_after_tapping(value))
    try:
        if action == "hint":
            return _hint(seat)
        if action == "card":
            return _card(seat, value)
        seat.save(_moved(seat, action, value))
    except ScorekeeperError as error:
        return _drawn(seat, _picked(), refusal=str(error)), status_of(error)
    return _drawn(seat)


def _picked() -> list[Card]:
    """The cards picked to pass. The page carries them until they are passed."""
    return field("picked").split()


def _picked_after_tapping(card: Card) -> list[Card]:
    picked = _picked()
    if card in picked:
        return [other for other in picked if other != card]
    return [*picked, card]


def _moved(seat: Seat, action: str, value: str) -> Practice:
    practice = seat.practice
    if action in _SIMPLE_MOVES:
        return _SIMPLE_MOVES[action](practice)
    if action == "bid":
        return moves.make_bid(practice, parse_bid(value, practice.table.rules))
    if action == "pass":
        return moves.pass_cards(practice, value.split())
    if action == "undo" and seat.kind != PracticeKind.DAILY and (earlier := moves.taken_back(practice)):
        return earlier
    if action == "again" and practice.lesson and LESSONS[practice.lesson].how_missed(practice):
        return LESSONS[practice.lesson].begun()
    if action == "again" and seat.kind == PracticeKind.QUICK and practice.is_over:
        levels = practice.partner, practice.opponents
        return quick_game(practice.table, *levels, practice.is_one_hand, random.SystemRandom())
    if action in ("step", "on"):
        return _computers_moved(practice, only_once=action == "step")
    raise ScorekeeperError("You can't do that right now.")


def _computers_moved(practice: Practice, only_once: bool) -> Practice:
    """A page with scripts asks for one move at a time. Without them, they all come at once."""
    think = services().thinker.call
    if daily.awaits_par(practice):
        return think(daily.with_par, practice)
    while practice.turn != LEARNER:
        is_slow = practice.level_of(practice.turn) == Level.EXPERT
        practice = think(moves.computer_move, practice) if is_slow else moves.computer_move(practice)
        if only_once:
            break
    return practice


def _card(seat: Seat, card: str) -> str:
    practice = seat.practice
    moves.require_turn(practice, Phase.PLAYING)
    if card in practice.position.hands[LEARNER] and (rule := rule_against(practice, card)):
        seat.save(replace(practice, slips=practice.slips + 1))
        raise ScorekeeperError(rule)
    seat.save(moves.play_card(practice, card))
    return _drawn(seat)


def _hint(seat: Seat) -> str:
    if not moves.may_ask(seat.practice):
        raise ScorekeeperError("There is no hint right now.")
    hint = services().thinker.call(moves.advice, seat.practice, seat.practice.adviser)
    seat.save(moves.with_hint_counted(seat.practice))
    picked = hint.cards if isinstance(hint, Pass) else ()
    return _drawn(seat, picked, shown="hint", hint=hint)


def _drawn(seat: Seat, picked: Sequence[Card] = (), **asked_for: object) -> str:
    view = TableView(seat.practice, seat.kind, picked)
    chosen = learner.choices()
    return render_template(
        "practice/table.html",
        view=view,
        version=seat.version,
        chosen=chosen,
        pause=view.pause(looks.PACES[chosen["pace"]]),
        upcoming=view.lesson_after(learner.passed_lessons()) if view.is_passed else None,
        **asked_for,
    )
