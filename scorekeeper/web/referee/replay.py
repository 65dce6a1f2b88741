"""Replay the hand: enter it a card at a time or paste it, then step through it with the coach."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper import coach
from scorekeeper.engine.cards import Card
from scorekeeper.engine.errors import GameError, ScorekeeperError
from scorekeeper.engine.log import changes
from scorekeeper.engine.play import replay
from scorekeeper.engine.play.checks import check_play
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.referee.claims import Verdict
from scorekeeper.engine.referee.findings import Finding
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Hand
from scorekeeper.formats.errors import FormatError
from scorekeeper.formats.record.cards import read_card_lines
from scorekeeper.formats.record.reader import read_record
from scorekeeper.formats.record.writer import write_record
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.fields import field
from scorekeeper.web.hosting import Busy
from scorekeeper.web.routes import with_or_without_game
from scorekeeper.web.save import redirect_to

from .dispute import Dispute, current_dispute
from .offers import judge, search_claim
from .pickers.piles import fields_of
from .pickers.replay import Replay

blueprint = Blueprint("replay", __name__)


@dataclass(frozen=True)
class ReplayView:
    """The replay's table as it is drawn after `position` cards."""

    table: Table
    dealer: int
    play: Play
    findings: tuple[Finding, ...]
    position: int
    last_turn: int | None
    """Whose turn it is after the last card, which the user may have said."""

    @property
    def total(self) -> int:
        return replay.cards_played(self.play)

    @property
    def at_the_end(self) -> bool:
        return self.position == self.total

    @cached_property
    def moment(self) -> replay.Moment:
        return replay.moment_at(self.table, self.dealer, self.play, self.position)

    @property
    def turn(self) -> int | None:
        return self.last_turn if self.at_the_end else self.moment.turn

    @property
    def on_table(self) -> dict[int, Card]:
        return dict(self.moment.trick.seats(self.table)) if self.moment.trick else {}

    def place_of(self, seat: int) -> int:
        """Where the seat's card on the table is in `play.cards`."""
        return self.moment.index * self.table.size + list(self.on_table).index(seat)

    @property
    def winner(self) -> int | None:
        trick = self.moment.trick
        return trick.winner(self.table) if trick and trick.is_finished(self.table) else None

    @property
    def faults(self) -> list[Finding]:
        """Those made with the cards that are on the table."""
        return [found for found in self.findings if found.index == self.moment.index and found.seat in self.on_table]

    def is_at_fault(self, seat: int) -> bool:
        return any(found.seat == seat for found in self.faults)

    def has_a_fault(self, index: int) -> bool:
        return any(found.index == index for found in self.findings)


@with_or_without_game(blueprint, "/settle/replay")
@needs(Role.WATCHER)
def page() -> str:
    return _page(current_dispute())


@with_or_without_game(blueprint, "/settle/paste", ["POST"])
@needs(Role.WATCHER)
def paste() -> ResponseReturnValue:
    dispute = current_dispute()
    text = request.form.get("pasted", "")
    try:
        if re.search(r"(?im)^[ \t]*players[ \t]*:", text):
            dispute, play = _from_record(dispute, text)
        else:
            play = read_card_lines(text, dispute.table, dispute.dealer)
        if play.books and play.books.are_loose:
            raise GameError("Loose books can't be replayed. Call the renege on the Settle it page.")
    except ScorekeeperError as error:
        return _page(dispute, error.with_place if isinstance(error, FormatError) else str(error)), 422
    if play.books:
        return redirect_to("renege.piles", "", **fields_of(dispute, play, play.books), **dispute.carried)
    return redirect_to("replay.page", cards=dispute.text_of(play), dealer=field("dealer") or None, **dispute.carried)


def _from_record(dispute: Dispute, text: str) -> tuple[Dispute, Play]:
    game = read_record(text, for_scoring=False).game
    numbers = [number for number, hand in enumerate(game.hands, 1) if hand.play]
    if len(numbers) != 1:
        raise GameError(f"Paste one hand's cards at a time; this record has cards in {len(numbers)} hands.")
    hand = game.hand(numbers[0])
    if dispute.stored:
        if game.table_at(numbers[0]).players != dispute.table.players:
            raise GameError("That record is for other players. Replay it from Settle it on the home page.")
        check_play(dispute.table, dispute.dealer, hand.play)
        return dispute, hand.play
    table = game.table_at(numbers[0])
    dealer = game.dealer_of(numbers[0])
    game = replace(game, table=table, dealer=dealer, hands=(Hand(hand.bids, hand.took),), title="", stop=None)
    return Dispute(game, 1, None, {"table": write_record(game)}), hand.play


def _page(dispute: Dispute, paste_error: str = "") -> str:
    picker = Replay(dispute)
    dispute = picker.dispute
    play = picker.play
    table = dispute.table
    dealer = dispute.dealer
    bids = dispute.hand.bids
    bags = dispute.bags
    start = picker.choice("out", replay.cards_played(play) + 1)
    played_out = None if start is None else coach.play_out(table, dealer, play, start, bids, bags)
    shown = played_out or play
    total = replay.cards_played(shown)
    position = total if (at := picker.choice("at", total + 1)) is None else at
    judgement = judge(picker)
    findings = judgement.review.findings if judgement.stands and not played_out else ()
    turn = None if played_out else picker.turn
    return render_template(
        "referee/replay.html",
        dispute=dispute,
        picker=picker,
        view=ReplayView(table, dealer, shown, findings, position, turn),
        judgement=judgement,
        took=changes.tricks_given(dispute.game, dispute.number, play),
        played_out=played_out is not None,
        covered=coach.covers(table),
        hint=coach.hint_at(table, dealer, shown, position, bids, bags),
        can_play_out=not played_out and coach.can_play_out(table, dealer, play, position),
        verdict=_claim_judged(picker),
        paste_error=paste_error,
    )


def _claim_judged(picker: Replay) -> Verdict | None:
    if not picker.fields["judged"] or picker.play.claimer is None:
        return None
    try:
        return search_claim(picker.table, picker.dispute.dealer, picker.play)
    except Busy as error:
        picker.error = str(error)
        return None
