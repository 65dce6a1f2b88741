"""Suggest a bid, and Learn Spades. A hand's cards travel in the request body and are never kept."""

from flask import Blueprint, render_template, request

from scorekeeper import coach
from scorekeeper.engine.cards import Card, parse_card
from scorekeeper.engine.entry.keypad import next_ask
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.play.tricks import Trick
from scorekeeper.engine.rules.table import Table
from scorekeeper.rulebook.examples import worked_examples
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.tables import rule_sets
from scorekeeper.web.routes import with_or_without_game

from .settle.dispute import Dispute, current_dispute
from .settle.picker import Picker

blueprint = Blueprint("coach", __name__)


@with_or_without_game(blueprint, "/coach", ["GET", "POST"])
@needs(Role.WATCHER)
def page() -> str:
    dispute, picker = current_dispute(), Picker("held", "seat")
    table, suggestion = dispute.game.latest_table, None
    held: list[Card] = []
    seat = picker.choice("seat", table.size)
    if seat is None:
        seat = next_ask(dispute.game).seats[0] if dispute.stored else 0
    try:
        if request.method == "POST":
            held = _after_tap(picker, table)
        if len(held) == table.tricks and coach.covers(table):
            suggestion = coach.suggest_bid(table, held, _situation(dispute, seat))
    except ScorekeeperError as error:
        picker.error = str(error)
    picker.fields.update(held=" ".join(held), seat=str(seat))
    context = {"held": table.deck.sorted(held), "suggestion": suggestion, "covered": coach.covers(table)}
    return render_template(
        "coach/suggest.html", dispute=dispute, table=table, picker=picker, rule_sets=rule_sets(), **context
    )


def _after_tap(picker: Picker, table: Table) -> list[Card]:
    """A tap adds a card, or takes back one that is already in the hand."""
    held = [card for card in dict.fromkeys(picker.cards("held")) if card in table.deck.suit][: table.tricks]
    if picker.action == "undo":
        return held[:-1]
    if picker.action != "add":
        return held
    card = parse_card(picker.argument)
    if card in held or card not in table.deck.suit:
        return [other for other in held if other != card]
    if len(held) == table.tricks:
        picker.error = f"A hand has {table.tricks} cards. Tap one to take it back first."
        return held
    return [*held, card]


def _situation(dispute: Dispute, seat: int) -> coach.Situation:
    if dispute.stored is None:
        return coach.Situation()
    game, standing = dispute.game, dispute.stored.sheet.standing
    bids = tuple(None if other == seat else bid for other, bid in enumerate(game.hand(game.open_number).bids))
    return coach.Situation(seat, bids, standing.totals, standing.bags)


@blueprint.get("/learn")
@needs(Role.WATCHER)
def learn() -> str:
    table = Table(("You", "Ben", "Cal", "Dee"))
    return render_template("coach/learn.html", table=table, examples=worked_examples(table), trick_of=Trick)
