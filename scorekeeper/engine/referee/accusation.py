"""Three cards settle "Cal cut hearts!": the heart that was led, Cal's card in that book, and a heart that Cal kept.

The cards prove nothing until the table has confirmed both halves: that Cal did not follow, and had the suit later.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from scorekeeper.engine.cards import CLUBS, SUIT_NAMES, Card, card_name
from scorekeeper.engine.errors import GameError
from scorekeeper.engine.play.books import Book, Books, Fact, LedTo, Played
from scorekeeper.engine.play.checks import check_cards
from scorekeeper.engine.play.tricks import Play, Shown
from scorekeeper.engine.rules.table import Table

from .confirmation.hearing import Answer
from .confirmation.questions import YesOrNo, code_of
from .exhibits import DrawnCard, Exhibit, led_caption
from .findings import with_spades_explained

LED = 0
CUT = 1
"""The places of the first two cards."""
_POSITIONS = ("first", "second", "third", "fourth", "fifth", "last")

Answers = Mapping[str, Answer]


@dataclass(frozen=True)
class Accusation:
    table: Table
    seat: int
    suit: str
    cards: tuple[Card, ...] = ()
    """Those given so far: one of the suit from the book, the accused's card there, and then the later card."""
    by_whole_books: bool = False
    """A later book is all of the suit, so nobody need know whose card is whose. The cards then go on with the rest of
    the first book, and all of the later one."""
    leader: int | None = None
    """Who led the book. Where its cards lie as played, that tells whose each is."""

    @property
    def name(self) -> str:
        return self.table.players[self.seat]

    @property
    def suit_name(self) -> str:
        return SUIT_NAMES[self.suit]

    @property
    def book_size(self) -> int:
        """How many of the cards are from the book where the suit was not followed."""
        return self.table.size if self.by_whole_books else 2

    @property
    def size(self) -> int:
        return 2 * self.table.size if self.by_whole_books else 3

    @property
    def is_complete(self) -> bool:
        return len(self.cards) == self.size

    def suits_for(self, place: int) -> list[str]:
        """The suits that the card at this place can be of, the likeliest first."""
        others = [suit for suit in SUIT_NAMES if suit != self.suit]
        if place == CUT:
            return others
        return [self.suit, *others] if CUT < place < self.book_size else [self.suit]

    def check(self) -> None:
        if len(self.cards) > self.size:
            raise GameError("All the cards are in. Tap one to change it.")
        check_cards(self.table, self.evidence)
        for place, card in enumerate(self.cards):
            if self.table.deck.suit[card] not in self.suits_for(place):
                why = f"follows {self.suit_name}s" if place == CUT else f"isn't a {self.suit_name}"
                raise GameError(with_spades_explained(f"The {card_name(card)} {why}.", self.table, [card]))

    @property
    def facts_of_the_cut(self) -> tuple[Fact, ...]:
        if len(self.cards) <= CUT:
            return ()
        return LedTo(self.cards[CUT], self.suit), Played(self.cards[CUT], self.seat)

    @property
    def evidence(self) -> Play:
        """The cards, as a ruling keeps them. Its `cards` are these, in the same order."""
        if not self.cards:
            return Play()
        books = [Book(self.cards[: self.book_size])]
        shows = []
        if later := self.cards[self.book_size :]:
            if self.by_whole_books:
                books.append(Book(later))
            else:
                shows.append(Shown(self.seat, later))
        return Play(shows=tuple(shows), books=Books(Books.loose(*books).piles, self.facts_of_the_cut))

    @property
    def exhibits(self) -> list[Exhibit]:
        title = f"The {self.table.word}"
        captions = {LED: led_caption(self.suit), CUT: self.name, self.book_size: self.name}
        if self.by_whole_books:
            title = led_caption(self.suit)
            captions = {CUT: self.name}
        drawn = []
        for place in range(self.size):
            card = self.cards[place] if place < len(self.cards) else None
            drawn.append(DrawnCard(card, place, captions.get(place, "")))
        book = Exhibit(title, tuple(drawn[: self.book_size]))
        return [book, Exhibit("Later", tuple(drawn[self.book_size :]))]

    @property
    def story(self) -> str:
        """What happened, if the table confirms it."""
        cut = f"{self.name} played the {card_name(self.cards[CUT])} on {self.suit_name}s"
        if self.by_whole_books:
            return f"{cut}. Later, everybody played a {self.suit_name}."
        return f"{cut}, but still had the {card_name(self.cards[-1])}."

    def cut_answer(self, answers: Answers) -> Answer | None:
        """Whether the accused failed to follow, by the table's memory or else by where the card lies."""
        answer = answers.get(self.cut_question.code)
        if answer == Answer.UNSURE and self.leader == self.seat:
            return Answer.NO
        if answer == Answer.UNSURE and self.leader is not None:
            answer = answers.get(self._position_question(self.leader).code)
        if answer == Answer.YES and self._may_be_the_club_round:
            answer = answers.get(self._not_first_question.code)
        return answer

    def later_answer(self, answers: Answers) -> Answer | None:
        return answers.get(self._later_question.code)

    def next_question(self, answers: Answers) -> YesOrNo | None:
        """None once the table has had its say."""
        cut = self.cut_answer(answers)
        if cut is None:
            if self.cut_question.code not in answers:
                return self.cut_question
            if answers[self.cut_question.code] == Answer.UNSURE and self.leader is not None:
                by_position = self._position_question(self.leader)
                if by_position.code not in answers:
                    return by_position
            return self._not_first_question
        if cut != Answer.NO and self.later_answer(answers) is None:
            return self._later_question
        return None

    def answer(self, answers: Answers) -> Answer:
        """What the answers come to. Only a yes convicts."""
        halves = {self.cut_answer(answers), self.later_answer(answers)}
        if Answer.NO in halves:
            return Answer.NO
        return Answer.YES if halves == {Answer.YES} else Answer.UNSURE

    @property
    def cut_question(self) -> YesOrNo:
        cut = f"play the {card_name(self.cards[CUT])} when {self.suit_name}s were led"
        text = f"In that {self.table.word}, did {self.name} {cut}?"
        return YesOrNo(self._code("cut"), text)

    def _position_question(self, leader: int) -> YesOrNo:
        position = _POSITIONS[(self.seat - leader) % self.table.size]
        cards = f"{self.table.players[leader]}'s {self.suit_name} first and the {card_name(self.cards[CUT])} {position}"
        return YesOrNo(self._code("lies", leader), f"Does the {self.table.word} still lie as played, with {cards}?")

    @property
    def _may_be_the_club_round(self) -> bool:
        """There everybody owes a club, whatever card came first."""
        return self.table.rules.first_lead == "all_clubs" and self.suit != CLUBS

    @property
    def _not_first_question(self) -> YesOrNo:
        word = self.table.word
        return YesOrNo(self._code("not-first"), f"Was that after the first {word}, where everybody plays a club?")

    @property
    def _later_question(self) -> YesOrNo:
        word = self.table.word
        later = self.cards[self.book_size :]
        text = f"Did {self.name} still have the {card_name(self.cards[-1])} after that {word}?"
        if self.by_whole_books:
            text = f"Was the {word} of all {self.suit_name}s played after that one?"
        return YesOrNo(self._code("later", *later), text)

    def _code(self, *parts: object) -> str:
        return code_of(*parts, self.seat, self.suit, self.cards[LED], self.cards[CUT])
