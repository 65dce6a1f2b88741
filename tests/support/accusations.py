"""A table that calls a renege in a hand that was really played, and answers what the page asks from what happened.

It reads the words on the page, and taps only the buttons that are there.
"""

import html
import random
import re
from dataclasses import dataclass

from scorekeeper.engine.cards import SUIT_NAMES, Card, card_name
from scorekeeper.engine.play.tricks import Play, Trick
from scorekeeper.engine.rules.table import Table
from tests.support.tapping import UNSURE, YES, tap

_POSITIONS = ("first", "second", "third", "fourth", "fifth", "last")


@dataclass(frozen=True)
class Call:
    """What is tapped in. It need not be true: the table finds that out when it is asked."""

    seat: int
    suit: str
    book: int
    led: Card
    cut: Card
    later: int
    """The trick that the later card comes from."""
    kept: Card


def card_of(table: Table, trick: Trick, seat: int) -> Card:
    return dict(trick.seats(table))[seat]


def calls_in(table: Table, play: Play) -> list[Call]:
    """Every way to set a card beside one of another suit in its book, and that suit beside it from any other book."""
    suit_of = table.deck.suit
    calls = []
    for book, trick in enumerate(play.tricks):
        for seat in range(table.size):
            for led in trick.cards:
                cuts = [card for card in trick.cards if suit_of[card] != suit_of[led]]
                for later, other in enumerate(play.tricks):
                    kept = [card for card in other.cards if suit_of[card] == suit_of[led] and later != book]
                    calls += [Call(seat, suit_of[led], book, led, cut, later, card) for cut in cuts for card in kept]
    return calls


def is_true(table: Table, play: Play, call: Call) -> bool:
    trick = play.tricks[call.book]
    did_cut = card_of(table, trick, call.seat) == call.cut and trick.led(table) == call.suit
    return did_cut and call.later > call.book and card_of(table, play.tricks[call.later], call.seat) == call.kept


def near_misses(table: Table, play: Play) -> list[Call]:
    """Calls where the accused did play both cards, so that only the lead or the order is wrong, or just one card."""
    misses = []
    for call in calls_in(table, play):
        played_the_cut = card_of(table, play.tricks[call.book], call.seat) == call.cut
        played_the_other = card_of(table, play.tricks[call.later], call.seat) == call.kept
        looks_right = play.tricks[call.book].led(table) == call.suit and call.later > call.book
        if played_the_cut + played_the_other + looks_right == 2:
            misses.append(call)
    return misses


class TruthfulTable:
    """Unless they `remember` who played the card, they go by who led and how the book lies."""

    def __init__(self, person, table: Table, play: Play, rng: random.Random, *, remember: bool) -> None:
        self._person = person
        self._table = table
        self._play = play
        self._rng = rng
        self._remember = remember

    def settle(self, game: str, call: Call):
        """Returns the page with the verdict."""
        page = self._person.page(f"{game}/settle/renege", who=call.seat, suit=call.suit)
        page = self._give(page, call.led, call.cut)
        later = self._play.tricks[call.later].cards
        if all(self._table.deck.suit[card] == call.suit for card in later) and self._rng.random() < 0.5:
            page = tap(self._person, page, f"A later {self._table.word} is all {SUIT_NAMES[call.suit]}s")
            others = list(self._play.tricks[call.book].cards)
            others.remove(call.led)
            others.remove(call.cut)
            page = self._give(page, *others, *later)
        else:
            page = self._give(page, call.kept)
        while asked := re.search(r'(?s)class="step hearing">\s*<h2[^>]*>(.*?)</h2>', page.text):
            page = tap(self._person, page, self._answer(html.unescape(asked[1]), call))
        return page

    def _give(self, page, *cards: Card):
        for card in cards:
            if f'value="add:{card}"' not in page.text:
                page = tap(self._person, page, f"{SUIT_NAMES[self._table.deck.suit[card]].title()}s")
            page = tap(self._person, page, card_name(card))
        return page

    def _answer(self, question: str, call: Call) -> str:
        trick = self._play.tricks[call.book]
        if question.startswith("Then who led"):
            # Even a wrong name must do no harm, since it is asked about again.
            is_misremembered = self._rng.random() < 0.3 and not is_true(self._table, self._play, call)
            return self._rng.choice(self._table.players) if is_misremembered else self._table.players[trick.leader]
        if question.startswith("In that") and not self._remember:
            return UNSURE
        return YES if self._is_so(question, call) else "No"

    def _is_so(self, question: str, call: Call) -> bool:
        """It takes the first card for the lead, as a table would, even where everybody owed a club."""
        table = self._table
        trick = self._play.tricks[call.book]
        first_suit = SUIT_NAMES[table.deck.suit[trick.cards[0]]]
        if asked := re.fullmatch(r"In that \w+, did (.*) play the (.*) when (\w+)s were led\?", question):
            played = card_of(table, trick, table.seat_named(asked[1]))
            suits_led = (first_suit, SUIT_NAMES[trick.led(table)])
            return card_name(played) == asked[2] and asked[3] in suits_led
        if asked := re.fullmatch(r"Does the .* as played, with (.*)'s (\w+) first and the (.*) (\w+)\?", question):
            lies_there = card_name(trick.cards[_POSITIONS.index(asked[4])]) == asked[3]
            return lies_there and (asked[1], asked[2]) == (table.players[trick.leader], first_suit)
        if asked := re.fullmatch(r"Did (.*) still have the (.*) after that \w+\?", question):
            seat = table.seat_named(asked[1])
            return any(card_name(card_of(table, each, seat)) == asked[2] for each in self._play.tricks[call.book + 1 :])
        if re.fullmatch(r"Was the \w+ of all \w+ played after that one\?", question):
            return call.later > call.book
        assert question.startswith("Was that after the first"), f"The table does not understand: {question}"
        return call.book > 0
