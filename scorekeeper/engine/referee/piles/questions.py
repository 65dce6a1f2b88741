"""The one question whose answer does most to tell a player's guilt from their innocence."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from scorekeeper.engine.cards import Card
from scorekeeper.engine.play.books import Books, Fact, Led, LedTo, Played
from scorekeeper.engine.play.histories import Histories, WayPlayed
from scorekeeper.engine.rules.table import Table

_SAMPLES = 24
"""Histories drawn for each guess at who is innocent."""
_ODDS_OF_A_RENEGE = 0.1
"""A history counts this much less for each player who reneges in it."""
_DULL = 0.6
"""A question counts this much less where the answer is easily forgotten."""
_NO_WORTH = 1e-12
"""Rounding leaves this much where the answers do not differ at all."""


@dataclass(frozen=True)
class PileQuestion:
    """Who played the card or, with no card, what was led in the book."""

    book: int
    card: Card | None = None

    def name(self, books: Books) -> str:
        """Stays the same when other books are moved."""
        return self.card or f"led-{min(books.all[self.book].cards)}"

    def answers(self, table: Table, books: Books) -> list[Fact]:
        """All of them: to offer only those that fit would lead the witness."""
        if self.card:
            return [Played(self.card, seat) for seat in range(table.size)]
        cards = books.all[self.book].cards
        suits = Counter(table.deck.suit[card] for card in cards)
        # With two decks, a card whose twin is not about names the book best.
        rarest = min(cards, key=lambda card: (books.cards.count(card), suits[table.deck.suit[card]]))
        vague = (LedTo(rarest, suit) for suit, held in suits.items() if 1 < held < len(cards))
        return [*map(Led, dict.fromkeys(cards)), *vague]

    def is_memorable(self, table: Table, books: Books) -> bool:
        """People remember a cut or a discard, and not who played which heart among four."""
        suits = [table.deck.suit[card] for card in books.all[self.book].cards]
        return suits.count(table.deck.suit[self.card]) == 1 if self.card else len(set(suits)) > 1

    def answer_in(self, table: Table, way: WayPlayed) -> Hashable:
        """As much of the answer as can matter."""
        if self.card:
            return table.left_of(way.trick.leader, way.trick.cards.index(self.card))
        return way.trick.led(table), way.trick.leader == way.winner

    def leader_in(self, table: Table, way: WayPlayed) -> Hashable:
        """What the answer gives once it is followed up with who played the card that was led."""
        return self.answer_in(table, way) if self.card else way.trick.leader


_Learnt = Callable[[PileQuestion, Table, WayPlayed], Hashable]
_Samples = dict[frozenset[int], list[dict[int, WayPlayed]]]
"""Histories, each as the way of every book, by who reneges in them."""


def best_question(histories: Histories, passed: Collection[str]) -> PileQuestion | None:
    """None if no answer is left that could matter. `passed` names those that the table could not agree on."""
    samples = _samples(histories)
    questions = [each for each in _open_questions(histories) if each.name(histories.books) not in passed]
    recall = {each: 1.0 if each.is_memorable(histories.table, histories.books) else _DULL for each in questions}
    for learnt in (PileQuestion.answer_in, PileQuestion.leader_in):
        worths = {each: recall[each] * _worth(histories.table, each, learnt, samples) for each in questions}
        if max(worths.values(), default=0) > _NO_WORTH:
            return max(worths, key=worths.__getitem__)
    return _toward_a_replay(histories, questions, samples)


def _toward_a_replay(histories: Histories, questions: list[PileQuestion], samples: _Samples) -> PileQuestion | None:
    """Piles in order lack only their beginning, where the deal does not give it. Who played a card helps to tell."""
    if histories.books.are_loose or not all(book.in_order for book in histories.all):
        return None
    drawn = [ways for some in samples.values() for ways in some]
    varying = (
        each for each in questions if len({each.answer_in(histories.table, ways[each.book]) for ways in drawn}) > 1
    )
    return next((each for each in varying if each.card), None)


def _open_questions(histories: Histories) -> Iterator[PileQuestion]:
    deck = histories.table.deck
    facts = histories.books.facts
    owned = {fact.card for fact in facts if isinstance(fact, Played)}
    led = {fact.card for fact in facts if not isinstance(fact, Played)}
    for index, book in enumerate(histories.all):
        if led.isdisjoint(book.cards):
            yield PileQuestion(index)
        # Where all followed suit, only the winner and the leader matter: they link it to the books around it.
        is_mixed = len({deck.suit[card] for card in book.cards}) > 1
        cards = (card for card in book.cards if is_mixed or card in led or card == deck.sorted(book.cards)[0])
        yield from (PileQuestion(index, card) for card in cards if card not in owned)


def _samples(histories: Histories) -> _Samples:
    """Histories in which nobody reneges, or one player at most. If those show no contrast, any will do."""
    seats = range(histories.table.size)
    chance = random.Random(0)
    samples: _Samples = defaultdict(list)

    def draw(innocent: Sequence[int], most: int) -> None:
        search = histories.clearing(innocent)
        for _ in range(most):
            if (history := search.sample(chance)) is None:
                return
            samples[histories.renegers(history)].append(dict(history))

    with suppress(TimeoutError):
        # These are quick to find at any table, so there is a question even when time runs out.
        draw((), _SAMPLES // 4)
        for seat in seats:
            draw([other for other in seats if other != seat], _SAMPLES)
        draw(seats, _SAMPLES)
        for seat in seats:
            if all(seat in renegers for renegers in samples if len(renegers) < 2):
                draw([seat], _SAMPLES)
    return samples


def _worth(table: Table, question: PileQuestion, learnt: _Learnt, samples: _Samples) -> float:
    """How unlike the answers are where a seat reneges and where it does not, summed over the seats by suspicion."""
    answers = {
        renegers: Counter(learnt(question, table, ways[question.book]) for ways in drawn)
        for renegers, drawn in samples.items()
    }
    worth = 0.0
    for seat in range(table.size):
        guilty: dict[Hashable, float] = defaultdict(float)
        innocent: dict[Hashable, float] = defaultdict(float)
        for renegers, counts in answers.items():
            side = guilty if seat in renegers else innocent
            weight = _ODDS_OF_A_RENEGE ** len(renegers)
            for answer, times in counts.items():
                side[answer] += times * weight
        guilt = sum(guilty.values())
        innocence = sum(innocent.values())
        if guilt and innocence:
            worth += guilt * sum(abs(guilty[each] / guilt - innocent[each] / innocence) for each in guilty | innocent)
    return worth
