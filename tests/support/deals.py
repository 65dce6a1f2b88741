"""Random legal play, and claims."""

import random
from collections.abc import Callable, Sequence

from scorekeeper.engine.cards import Card
from scorekeeper.engine.play.books import Book, Books, Fact, Led, Pile, Played
from scorekeeper.engine.play.legal import first_leader
from scorekeeper.engine.play.position import Position, deal
from scorekeeper.engine.play.tricks import Play, Shown, Trick
from scorekeeper.engine.referee.piles.questions import PileQuestion
from scorekeeper.engine.rules.table import Table

Cheat = Callable[[int, int, Sequence[Card], Sequence[Card], Sequence[Card]], Card | None]
"""Given the trick's number, the seat, its cards, the trick so far and the legal cards."""


def claim_of(hands: Sequence[Sequence[Card]], leader: int, trick: tuple[Card, ...], broken: bool, claimer: int) -> Play:
    shows = tuple(Shown(seat, tuple(held)) for seat, held in enumerate(hands))
    return Play((Trick(leader, trick),) if trick else (), shows, claimer, leader, broken)


def random_play(rng: random.Random, table: Table, dealer: int, cheat: Cheat | None = None) -> Play:
    """A whole hand of legal cards, except where `cheat` returns one."""

    def choose(now: Position) -> Card:
        asked = (len(now.finished) + 1, now.turn, now.hands[now.turn], now.trick, now.legal)
        return (cheat(*asked) if cheat else None) or rng.choice(now.legal)

    hands = deal(rng, table)
    return Position(table, hands, first_leader(table, dealer, hands)).played_out(choose)


def play_with_a_renege(rng: random.Random, table: Table, dealer: int) -> tuple[Play, int]:
    """A whole hand in which one seat fails to follow suit once, and that seat."""
    cheats: list[int] = []
    due = rng.randint(1, table.tricks - 1)

    def cheat(
        number: int, seat: int, held: Sequence[Card], trick: Sequence[Card], legal: Sequence[Card]
    ) -> Card | None:
        others = [card for card in held if card not in legal]
        if cheats or number != due or not trick or not others or rng.random() < 0.6:
            return None
        cheats.append(seat)
        return rng.choice(others)

    play = random_play(rng, table, dealer, cheat)
    return (play, cheats[0]) if cheats else play_with_a_renege(rng, table, dealer)


def cards_dealt(table: Table, play: Play) -> list[list[Card]]:
    """Each seat's cards, from a whole hand's tricks."""
    hands: list[list[Card]] = [[] for _ in table.players]
    for trick in play.tricks:
        for seat, card in trick.seats(table):
            hands[seat].append(card)
    return hands


def piles_of(table: Table, tricks: Sequence[Trick], shuffler: random.Random | None = None) -> Play:
    """The tricks as they lie afterwards; with a `shuffler`, each book's cards in any order."""
    won: list[list[Book]] = [[] for _ in table.teams]
    for trick in tricks:
        cards = tuple(shuffler.sample(trick.cards, table.size)) if shuffler else trick.cards
        won[table.team_of(trick.winner(table))].append(Book(cards, in_order=not shuffler))
    return Play(books=Books(tuple(Pile(team, tuple(books)) for team, books in enumerate(won))))


def true_answer(table: Table, play: Play, books: Books, question: PileQuestion) -> Fact:
    """What a table with a perfect memory says."""
    trick = next(trick for trick in play.tricks if sorted(trick.cards) == sorted(books.all[question.book].cards))
    if question.card:
        return next(Played(card, seat) for seat, card in trick.seats(table) if card == question.card)
    return Led(trick.cards[0])
