"""The search, against writing out every history and handing each to the ordinary referee."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

import pytest

from scorekeeper.engine.cards import PACK
from scorekeeper.engine.play.books import Book, Books, Led, LedTo, Pile, Played
from scorekeeper.engine.play.legal import first_leader
from scorekeeper.engine.play.misfits import Misfit
from scorekeeper.engine.play.position import Position, deal
from scorekeeper.engine.play.tricks import Play, Shown, Trick
from scorekeeper.engine.referee.findings import review_hand
from scorekeeper.engine.referee.piles.verdict import Guilt, judge_books
from scorekeeper.engine.rules.bids import parse_bid
from scorekeeper.engine.rules.setting_types import BidRule, TeamShape
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Hand
from tests.support.deals import piles_of, random_play
from tests.support.tables import NAMES, random_table

# Players, teams, packs, and the cards in each deck.
SMALL = [(4, "pairs", 1, 12), (4, "solo", 1, 12), (3, "solo", 1, 13), (3, "solo", 2, 6), (4, "pairs", 2, 6)]


def small_table(rng):
    players, teams, packs, cards = rng.choice(SMALL)
    kept = ["2C", *rng.sample([card for card in PACK if card[1] != "D" and card != "2C"], cards - 1)]
    rules = Rules(
        teams=TeamShape(teams),
        decks=packs,
        removed=tuple(card for card in PACK if card not in kept),
        top_trumps=(kept[1],) if rng.random() < 0.3 else (),
        first_lead=rng.choice(["dealers_left", "dealers_left", "lowest_club", "all_clubs"]),
    )
    return Table(NAMES[:players], rules)


def careless_play(rng, table, dealer):
    hands = deal(rng, table)
    start = Position(table, hands, first_leader(table, dealer, hands))
    return start.played_out(lambda now: rng.choice(now.hands[now.turn] if rng.random() < 0.3 else now.legal))


def some_facts(rng, table, tricks):
    """Mostly true."""
    for trick in rng.sample(tricks, rng.randint(0, 2)):
        seat, card = rng.choice(list(trick.seats(table)))
        yield from rng.sample([Led(trick.cards[0]), LedTo(card, trick.led(table)), Played(card, seat)], 2)
        if rng.random() < 0.1:
            yield Played(card, rng.randrange(table.size))


def holds(table, fact, trick):
    if isinstance(fact, Played):
        return (fact.seat, fact.card) in list(trick.seats(table))
    return (
        trick.cards[0] == fact.card
        if isinstance(fact, Led)
        else fact.card in trick.cards and trick.led(table) == fact.suit
    )


def orders(book):
    return [book.cards] if book.in_order else set(permutations(book.cards))


def from_piles(table, piles, leaders, lowest, number=1):
    if not any(pile.books for pile in piles):
        yield ()
    for at, pile in enumerate(piles):
        rest = (*piles[:at], replace(pile, books=pile.books[1:]), *piles[at + 1 :])
        for trick in (
            Trick(seat, cards, number) for book in pile.books[:1] for cards in orders(book) for seat in leaders
        ):
            if table.team_of(trick.winner(table)) == pile.seat and lowest in (None, trick.cards[0]):
                for later in from_piles(table, rest, [trick.winner(table)], None, number + 1):
                    yield ((at, trick), *later)


def from_loose(table, books):
    if not books:
        yield ()
        return
    for seat in range(table.size) if books[0].leader is None else [books[0].leader]:
        for cards in orders(books[0]):
            yield from (((0, Trick(seat, cards)), *later) for later in from_loose(table, books[1:]))


def every_history(table, dealer, play):
    books, rule = play.books, table.rules.first_lead
    leaders = [table.left_of(dealer)] if rule == "dealers_left" else range(table.size)
    lowest = table.deck.lowest_club(play.cards if table.spare_cards else table.deck.cards)
    every = from_piles(table, books.piles, leaders, lowest if rule == "lowest_club" else None)
    for history in from_loose(table, books.all) if books.are_loose else every:
        tricks = tuple(trick for _, trick in history)
        if all(any(holds(table, fact, trick) for trick in tricks) for fact in books.facts):
            yield Play(tricks, play.shows)


def renegers_in_each_history(table, dealer, play):
    for history in every_history(table, dealer, play):
        findings = review_hand(table, dealer, Hand(play=history)).findings
        yield {found.seat for found in findings if found.kind == "renege"}


def spades_possible(table, play, seat):
    """By dealing the seat the rest of its hand in every way."""
    own = [card for trick in play.tricks for player, card in trick.seats(table) if player == seat]
    own += play.shown_by(seat)
    unseen = (Counter(table.deck.cards * table.deck.packs) - Counter(play.cards)).elements()
    return {table.deck.spades_in([*own, *rest]) for rest in combinations(unseen, table.tricks - len(own))}


def compare(table, dealer, play):
    """Returns what kind of case it was."""
    found = list(renegers_in_each_history(table, dealer, play))
    if not found:
        with pytest.raises(Misfit, match=r"Look at .*book"):
            judge_books(table, dealer, Hand(play=play))
        return "no history"
    teams = tuple(team for team, seats in enumerate(table.teams) if all(each & set(seats) for each in found))
    seats = tuple(sorted(set.intersection(*found)))
    verdict = judge_books(table, dealer, Hand(play=play))
    assert verdict.guilt == Guilt(all(found), teams, seats)
    assert (verdict.replay is not None) == (len(found) == 1)
    assert bool(verdict.proof) >= all(found)
    return "seat" if seats else "team" if teams else "somebody" if all(found) else "nothing"


def test_piles_on_small_decks():
    kinds = set()
    for seed in range(120):
        rng = random.Random(seed)
        table = small_table(rng)
        dealer = rng.randrange(table.size)
        whole = careless_play(rng, table, dealer).tricks
        played = rng.randint(2, table.tricks)
        play = piles_of(table, whole[:played], rng if rng.random() < 0.75 else None)
        shows = tuple(Shown(seat, (card,)) for trick in whole[played:] for seat, card in trick.seats(table))
        books = replace(play.books, facts=tuple(dict.fromkeys(some_facts(rng, table, whole[:played]))))
        kinds.add(compare(table, dealer, Play(shows=shows[: rng.randint(0, 4)], books=books)))
    assert kinds == {"no history", "seat", "team", "somebody", "nothing"}


def test_a_bid_is_false_just_when_no_history_and_no_deal_of_the_rest_bears_it_out():
    kinds = Counter()
    for seed in range(150):
        rng = random.Random(seed)
        table = small_table(rng)
        table = replace(table, rules=replace(table.rules, bid_rule=BidRule.MIRRORS))
        whole = careless_play(rng, table, 0).tricks
        played = rng.randint(2, table.tricks)
        books = piles_of(table, whole[:played], rng if rng.random() < 0.75 else None).books
        shows = tuple(Shown(seat, (card,)) for trick in whole[played:] for seat, card in trick.seats(table))
        facts = tuple(dict.fromkeys(some_facts(rng, table, whole[:played])))
        play = Play(shows=shows[: rng.randint(0, 4)], books=replace(books, facts=facts))
        histories = list(every_history(table, 0, play))
        if not histories:
            continue
        bids = tuple(parse_bid(str(rng.randint(0, 2)), table.rules) for _ in table.players)
        expected = []
        for seat, bid in enumerate(bids):
            if not any(bid.tricks in spades_possible(table, history, seat) for history in histories):
                expected.append(seat)
        findings = judge_books(table, 0, Hand(bids, play=play)).review.findings
        assert [found.seat for found in findings if found.kind == "false_bid"] == expected
        kinds[len(histories) == 1, bool(expected)] += 1
    assert len(kinds) == 4


def test_two_loose_books_with_whatever_is_known_of_them():
    kinds = set()
    for seed in range(150):
        rng = random.Random(seed)
        table = small_table(rng)
        first, second = careless_play(rng, table, 0).tricks[1:3]
        two = (first, replace(second, cards=second.cards[: rng.choice([2, table.size, table.size])]))
        loose = tuple(Book(trick.cards, rng.random() < 0.6, rng.choice([None, trick.leader])) for trick in two)
        facts = tuple(dict.fromkeys(some_facts(rng, table, two)))[: rng.randint(0, 2)]
        kinds.add(compare(table, 0, Play(books=Books((Pile(None, loose),), facts))))
    assert kinds >= {"seat", "somebody", "nothing"}


@pytest.mark.parametrize("seed", range(40))
def test_no_clean_hand_is_accused_at_any_table(seed):
    rng = random.Random(seed)
    table = random_table(rng) if seed % 2 else Table()
    dealer = rng.randrange(table.size)
    tricks = random_play(rng, table, dealer).tricks[: rng.choice([table.tricks, rng.randint(2, table.tricks)])]
    play = piles_of(table, tricks, rng if seed % 5 else None)
    verdict = judge_books(table, dealer, Hand(play=play), seconds=3)
    assert (verdict.guilt.renege is not True, verdict.review.findings) == (True, ())
    assert not verdict.review.summary.endswith("yet.")
