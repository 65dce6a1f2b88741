"""A renege, from the accusation to the verdict: who, in which suit, a few cards, and the table's word."""

from dataclasses import replace

from flask import request

from scorekeeper.engine.cards import SUIT_NAMES, Card, card_name, parse_cards
from scorekeeper.engine.errors import GameError, ScorekeeperError
from scorekeeper.engine.play.checks import check_play
from scorekeeper.engine.play.tricks import Play, Shown, Trick
from scorekeeper.engine.referee.accusation import CUT, LED, Accusation
from scorekeeper.engine.referee.confirmation.hearing import Answer
from scorekeeper.engine.referee.confirmation.questions import YesOrNo
from scorekeeper.engine.referee.exhibits import Exhibit
from scorekeeper.engine.referee.findings import FindingKind, review_hand, with_spades_explained
from scorekeeper.engine.scoring.game import Hand
from scorekeeper.formats.record.piles import write_fact
from scorekeeper.web.referee.dispute import Dispute

from .renege import AnsweredPicker


class AccusationPicker(AnsweredPicker):
    """`shelf` is the suit whose cards are on offer, and `stuck` says that no later card has turned up."""

    card_fields = ("given",)

    def __init__(self, dispute: Dispute) -> None:
        super().__init__(dispute, "who", "suit", "given", "whole", "leader", "shelf", "stuck")
        if self.is_fresh and "a" in request.values:
            self.fields |= _from_a_link_with_two_books(dispute)
            self.is_fresh = False
        self.take_taps()

    @property
    def accusation(self) -> Accusation | None:
        """None until it is said who, and in which suit."""
        seat = self.seat("who")
        suit = self.fields["suit"]
        if seat is None or suit not in SUIT_NAMES:
            return None
        return Accusation(self.table, seat, suit, self.cards("given"), bool(self.fields["whole"]), self.seat("leader"))

    @property
    def _accusation(self) -> Accusation:
        if self.accusation is None:
            raise GameError("First say who reneged, and in which suit.")
        return self.accusation

    @property
    def play(self) -> Play:
        return self.accusation.evidence if self.accusation else Play()

    @property
    def is_draft(self) -> bool:
        return super().is_draft and all(ruling.evidence != self.play for ruling in self.dispute.hand.rulings)

    def check(self) -> None:
        if self.cards("given"):
            self._accusation.check()

    @property
    def place(self) -> int | None:
        """The place of the card that is being asked for, if any."""
        if self.wrong is not None:
            return self.wrong
        return None if self._accusation.is_complete or self.fields["stuck"] else len(self._accusation.cards)

    @property
    def prompt(self) -> str:
        accusation = self._accusation
        suit = accusation.suit_name
        word = self.table.word
        place = self.place or LED
        if place == LED:
            return f"Find that {word}. Which {suit} was led?"
        if place == CUT:
            return f"What did {accusation.name} play on it?"
        if place < accusation.book_size:
            return f"What else is in that {word}?"
        if accusation.by_whole_books:
            return f"Which {suit}s are in the later {word}?"
        return f"Which {suit} did {accusation.name} have later?"

    @property
    def suits(self) -> list[str]:
        """Those that the card being asked for can be of."""
        return self._accusation.suits_for(self.place or LED)

    @property
    def shelf(self) -> str:
        return self.fields["shelf"] if self.fields["shelf"] in self.suits else self.suits[0]

    @property
    def cards_on_offer(self) -> dict[Card, bool]:
        """The whole suit, so that each card keeps its place, with whether it can be chosen.

        A card that is being changed can also trade places with one already given.
        """
        deck = self.table.deck
        given = self.cards("given") if self.wrong is None else ()
        return {card: given.count(card) < deck.packs for card in deck.cards if deck.suit[card] == self.shelf}

    @property
    def asks_who_led(self) -> bool:
        """Nobody is sure who played the card, but the book may tell."""
        accusation = self._accusation
        if not accusation.is_complete or self.fields["leader"]:
            return False
        return self.answers.get(accusation.cut_question.code) == Answer.UNSURE

    @property
    def question(self) -> YesOrNo | None:
        return self._accusation.next_question(self.answers) if self._accusation.is_complete else None

    @property
    def is_decided(self) -> bool:
        return self.accusation is not None and self.place is None and not (self.asks_who_led or self.question)

    @property
    def answer(self) -> Answer:
        return self._accusation.answer(self.answers) if self._accusation.is_complete else Answer.UNSURE

    @property
    def is_proved(self) -> bool:
        return self.is_decided and self.answer == Answer.YES

    @property
    def headline(self) -> str:
        return f"{self._accusation.name} reneged" if self.is_proved else "Not proven"

    @property
    def detail(self) -> str:
        accusation = self._accusation
        name = accusation.name
        if self.is_proved:
            return accusation.story
        if not accusation.is_complete:
            return f"No {accusation.suit_name} has turned up in {name}'s hand so far. That doesn't clear {name}."
        if self.answer == Answer.NO:
            return f"The table says it didn't go that way. Another {self.table.word} could still show a renege."
        if accusation.cut_answer(self.answers) == Answer.YES:
            return f"The table isn't sure {name} had a {accusation.suit_name} later. That doesn't clear {name}."
        cut = f"{name} played the {card_name(accusation.cards[CUT])} on {accusation.suit_name}s"
        return f"The table isn't sure {cut}. That doesn't clear {name}."

    @property
    def note(self) -> str:
        """Names any of the cards that count as spades."""
        return with_spades_explained("", self.table, self.play.cards)

    @property
    def exhibits(self) -> list[Exhibit]:
        book, later = self._accusation.exhibits
        if self.is_proved:
            cards = [replace(drawn, mark="fault") if drawn.place == CUT else drawn for drawn in book.cards]
            book = replace(book, cards=tuple(cards))
        return [book, later]

    @property
    def for_the_piles(self) -> dict[str, str]:
        """The fields that carry all this to the piles. Only what the table has confirmed goes as a fact."""
        accusation = self._accusation
        fields = {"who": self.fields["who"], "suit": accusation.suit, "named": " ".join(accusation.cards[: CUT + 1])}
        if not accusation.is_complete:
            return fields
        if accusation.cut_answer(self.answers) == Answer.YES:
            fields["facts"] = ";".join(write_fact(fact, self.dispute.by_seat) for fact in accusation.facts_of_the_cut)
        # With two decks the piles could not tell this card from its twin.
        is_one_card = not accusation.by_whole_books and self.table.deck.packs == 1
        if is_one_card and accusation.later_answer(self.answers) == Answer.YES:
            fields[f"s{accusation.seat}"] = accusation.cards[-1]
        return fields

    def add(self, card: Card) -> None:
        self.put("given", (*self._accusation.cards, card))
        self.fields.update(shelf="", stuck="")

    def undo(self) -> None:
        given = self.cards("given")
        if self.fields["whole"] and len(given) <= CUT + 1:
            self.fields["whole"] = ""
        elif given:
            self.put("given", given[:-1])
        else:
            self.fields["suit"] = ""
        self.fields.update(shelf="", stuck="", leader="")

    def tap(self, action: str, argument: str) -> None:
        if action == "ask-again":
            self.fields.update(answers="", leader="", stuck="")
        elif argument.startswith("wrong:"):
            self.fields.update(shelf="", leader="")
        super().tap(action, argument)

    def keeps_changing(self, action: str, argument: str) -> bool:
        return argument.startswith("shelf:") or super().keeps_changing(action, argument)


def _from_a_link_with_two_books(dispute: Dispute) -> dict[str, str]:
    """The first release's links give two books, or a book and a shown card. Returns the renege that they point to."""
    table = dispute.table
    values = request.values
    leaders = [values.get(name, -1, type=int) for name in ("a_by", "b_by")]
    if not set(leaders) <= set(range(table.size)) or "no" in (values.get("a_order"), values.get("b_order")):
        return {}
    try:
        first = Trick(leaders[0], parse_cards(values["a"]))
        later = parse_cards(values.get("b", ""))
        play = Play((first, Trick(leaders[1], later)))
        if values.get("shown"):
            play = Play((first,), (Shown(leaders[1], later),))
        check_play(table, dispute.dealer, play)
    except ScorekeeperError:
        return {}
    for found in review_hand(table, dispute.dealer, Hand(play=play)).findings:
        if found.kind == FindingKind.RENEGE and found.index == 0:
            cards = f"{first.cards[0]} {found.card} {found.proof}"
            return {"who": str(found.seat), "suit": first.led(table), "given": cards}
    return {}
