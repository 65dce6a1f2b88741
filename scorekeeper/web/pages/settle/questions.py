"""Settle it: the questions that take only a few cards, and the rulebook."""

from flask import Blueprint, render_template

from scorekeeper.engine.cards import SPADES, SUIT_NAMES
from scorekeeper.engine.errors import GameError, ScorekeeperError
from scorekeeper.engine.play.checks import check_play
from scorekeeper.engine.play.tricks import Play, Shown, Trick
from scorekeeper.engine.referee.claims import judge_claim
from scorekeeper.engine.rules.table import Table
from scorekeeper.rulebook.articles import rulebook
from scorekeeper.rulebook.glossary import glossary
from scorekeeper.rulebook.search import search
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.query import field
from scorekeeper.web.forms.tables import SHAPES, rule_sets
from scorekeeper.web.routes import with_or_without_game
from scorekeeper.web.services import services

from .dispute import current_dispute
from .picker import Picker
from .two_books import TwoBooks

blueprint = Blueprint("settle", __name__)


@with_or_without_game(blueprint, "/settle")
@needs(Role.WATCHER)
def questions() -> str:
    return render_template("settle/questions.html", dispute=current_dispute(), shapes=SHAPES, rule_sets=rule_sets())


@with_or_without_game(blueprint, "/settle/rulebook")
@needs(Role.WATCHER)
def rules() -> str:
    dispute, question = current_dispute(), field("q")[:200]
    if question:
        found = search(dispute.table, question)
        shown = {"answers": found.answers, "glossary": found.glossary}
    else:
        shown = {"articles": rulebook(dispute.table), "glossary": glossary(dispute.table)}
    return render_template("settle/rulebook.html", dispute=dispute, question=question, **shown)


@with_or_without_game(blueprint, "/settle/trick")
@needs(Role.WATCHER)
def trick() -> str:
    dispute, picker = current_dispute(), Picker("a", "a_by", "first")
    table = dispute.table

    def entered() -> Trick:
        tapped = Trick(picker.choice("a_by", table.size) or 0, picker.cards("a"), 1 if picker.fields["first"] else None)
        check_play(table, dispute.dealer, Play((tapped,) if tapped.cards else ()))
        return tapped

    picker.apply("a", ["a"], entered)
    played = entered()
    why = _why_it_wins(table, played) if played.is_finished(table) else ""
    return render_template("settle/trick.html", dispute=dispute, picker=picker, trick=played, why=why)


def _why_it_wins(table: Table, played: Trick) -> str:
    suit, card = table.deck.suit, played.winning_card(table)
    if played.is_club_round(table):
        return f"Only a club can win the first {table.word}."
    led = SUIT_NAMES[suit[played.cards[0]]]
    why = "The highest spade wins." if suit[card] == SPADES else f"No spade was played, so the highest {led} wins."
    if card in table.rules.top_trumps:
        why += " Under these rules it counts as a spade, above the ace."
    if played.cards.count(card) > 1:
        why += " Of two identical cards, the later wins."
    return why


@with_or_without_game(blueprint, "/settle/renege")
@needs(Role.WATCHER)
def renege() -> str:
    dispute = current_dispute()
    return render_template("settle/renege.html", dispute=dispute, books=TwoBooks(dispute))


@with_or_without_game(blueprint, "/settle/claim")
@needs(Role.WATCHER)
def claim() -> str:
    dispute = current_dispute()
    table, verdict = dispute.table, None
    piles = [f"h{seat}" for seat in range(table.size)]
    picker = Picker(*piles, "to", "claimer", "lead", "unbroken")
    holder = picker.choice("to", table.size) or 0

    def shows() -> tuple[Shown, ...]:
        held = tuple(Shown(seat, picker.cards(pile)) for seat, pile in enumerate(piles))
        check_play(table, dispute.dealer, Play(shows=held))
        return held

    picker.apply(piles[holder], piles[holder::-1], shows)
    held = shows()
    # The first hand tells how many cards each holds, so the picker can move on by itself after that.
    if picker.action == "add" and 0 < holder < table.size - 1 and len(held[holder].cards) == len(held[0].cards):
        picker.fields["to"] = str(holder + 1)
    if picker.action == "judge":
        claimer, lead = picker.choice("claimer", table.size), picker.choice("lead", table.size)
        try:
            if claimer is None or lead is None:
                raise GameError("Say who claims the rest, and who leads next.")
            play = Play((), held, claimer, lead, not picker.fields["unbroken"] and len(held[0].cards) < table.tricks)
            check_play(table, dispute.dealer, play)
            verdict = services().searcher.call(judge_claim, table, dispute.dealer, play)
        except ScorekeeperError as error:
            picker.error = str(error)
    return render_template("settle/claim.html", dispute=dispute, picker=picker, held=held, verdict=verdict)
