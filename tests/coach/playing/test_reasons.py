"""Checks every reason for a card against the whole position. A reason that has no check fails."""

import random
import re
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from scorekeeper.coach import Level, SeatView, choose_card
from scorekeeper.coach.playing.reasons import reason_to_play
from scorekeeper.engine.cards import SUIT_NAMES
from scorekeeper.engine.play.legal import first_leader
from scorekeeper.engine.play.position import Position
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.engine.words import Word
from tests.coach.deals import BIDS, MIRRORS, NAMES, TABLES, bids_of, deal, table_with, view_of
from tests.coach.playing.card_claims import CHECKS, IN_TWO_PARTS, SENTENCES
from tests.coach.playing.card_facts import Facts, Moment
from tests.coach.playing.test_player import BOTH_MADE
from tests.support.computer_games import bid_round, passing_round

# Short hands reach the voids and endings in which a reason is likeliest to be false, and are quick to play.
SHORT_DECK = tuple(rank + suit for rank in "2345678" for suit in "SHCD")
REASON_TABLES = [
    *(TABLES[name] for name in ("standard", "classic", "spare cards", "all clubs", "no trumps", "two tricks")),
    table_with(removed=SHORT_DECK),
    table_with(removed=SHORT_DECK, bag_limit=None, spade_lead="anytime"),
    table_with(removed=SHORT_DECK, first_lead="all_clubs", failed_nil_tricks="bags"),
]
TABLES_THAT_TELL_MORE = [
    MIRRORS,
    table_with(bid_rule="whiz", removed=SHORT_DECK),
    table_with(bid_rule="whiz", removed=SHORT_DECK, nil_pass=1),
    table_with(bid_rule="mirrors", removed=SHORT_DECK, nil_pass=2, double_nil="off"),
    table_with(bid_rule="suicide", removed=SHORT_DECK, nil_pass=3),
]
NO_SPADES_AGAINST = [(0, "AS 2H 2S 3H")]
RARE_VIEWS = [
    view_of("AH 2H 9D", "3C", "nil 3 3 3", table=TABLES["all clubs"]),
    view_of("KS 4S", won=NO_SPADES_AGAINST),
    view_of("QS 4S 2D", won=NO_SPADES_AGAINST),
    view_of("QS 4S", "9H", "3 3 nil 3", won=[(0, "2H 3H 2D AH")]),
    view_of("2S 9D", "9H", "3 3 nil 3", won=[(0, "AH 2H 2D 3H"), (0, "AC 2C 3D 3C"), (0, "AD 4D 3S 4S")]),
    view_of("AH 2H", "9H 3H", "3 3 nil 3"),
    view_of("AH QH 2H", "5H 3H 9H", "1 1 1 1", won=BOTH_MADE, table=table_with(bag_limit=None)),
]


@cache
def claims_by_reason(suit, led, need, their_need):
    """Each reason that could be given, with the claims that it is made of."""
    claims = [(sentence,) for sentence in SENTENCES]
    for starts, ends in IN_TWO_PARTS:
        claims += product(starts, ends)
    words = {"suit": SUIT_NAMES[suit], "led": SUIT_NAMES.get(led), "need": need, "their_need": their_need}
    return {"".join(parts).format(**words): parts for parts in claims}


def claims_checked(moment, card, reason):
    facts = Facts(moment, card)
    claims = claims_by_reason(facts.suit, facts.led, facts.need, facts.their_need).get(reason)
    assert claims, f"No check for: {reason}"
    for claim in claims:
        assert CHECKS[claim](facts), (reason, card, moment.view.held, moment.view.trick, moment.out, moment.voids)
    return claims


def moments_of_a_hand(table, seed):
    """Half of the cards are played at random, as a learner's may be."""
    chance = random.Random(seed)
    hands = deal(table, seed)
    bids = bids_of(BIDS[seed % len(BIDS)])
    if table.rules.bid_rule != "free":
        bids = bid_round(score_game(Game(table, dealer=seed % 4)), hands)
    hands, passed = passing_round(table, hands, bids)
    position = Position(table, hands, first_leader(table, seed % 4, hands))
    while not position.is_over:
        view = SeatView.of(position, bids, (chance.randrange(10), 0))
        view = replace(view, passed=passed[view.seat], received=passed[(view.seat + 2) % 4])
        yield Moment(position, view)
        is_random = chance.random() < 0.5
        position = position.after(chance.choice(position.legal) if is_random else choose_card(view).card)


def moment_of(view):
    """Each hidden hand is given every card that it could hold, so that no claim about it is true by luck."""
    position = Position(view.table, (view.held, (), (), ()), view.current.leader, view.finished, view.trick)
    seen = Moment(position, view)
    hidden = [tuple(card for card in seen.out if seen.may_hold(seat, seen.deck.suit[card])) for seat in (1, 2, 3)]
    return Moment(replace(position, hands=(view.held, *hidden)), view)


def claims_checked_at(moment):
    claims = set()
    for level in (Level.EASY, Level.MEDIUM, Level.HARD):
        choice = choose_card(moment.view, level)
        claims.update(claims_checked(moment, choice.card, choice.reason))
    # Expert may choose any card, and this is where its reason comes from.
    for card in moment.legal:
        claims.update(claims_checked(moment, card, reason_to_play(moment.view, card)))
    return claims


def test_every_reason_is_true_and_every_check_is_used():
    checked = set()
    for table, seed in product(REASON_TABLES + TABLES_THAT_TELL_MORE, range(12)):
        for moment in moments_of_a_hand(table, seed):
            checked |= claims_checked_at(moment)
    for view in RARE_VIEWS:
        checked |= claims_checked_at(moment_of(view))
    assert checked == CHECKS.keys()


def test_a_card_that_nothing_can_duck_under_gives_no_room():
    choice = choose_card(view_of("2H 2C 2D", bids="3 3 nil 3"))
    assert choice.reason == "No lead is sure to cover partner's Nil, and none is safer than this."


@pytest.mark.parametrize("level", list(Level))
def test_a_suit_that_nobody_else_holds_cannot_be_trumped_later(level):
    won = [(1, "3H 4H 5H AH"), (0, "KH 6H 7H 8H"), (0, "QH 9H TH JH"), (0, "AS KS QS JS")]
    assert "cut them later" not in choose_card(view_of("2H 3S 2S", won=won), level).reason


def test_every_reason_suits_a_hint_or_an_explanation():
    for reason in claims_by_reason("D", "D", 10, 10):
        assert re.fullmatch(r"[A-Z][^.]{20,125}\.", reason)
        assert not re.search(rf"(?i)\b(you|your|I|{'|'.join(NAMES)})\b", reason)


@pytest.mark.parametrize("level", list(Level))
def test_a_reason_uses_the_tables_word(level):
    view = view_of("4H 3H", "AH", table=Table(NAMES, word=Word.BOOK))
    reason = choose_card(view, level).reason
    assert "book" in reason and "trick" not in reason
