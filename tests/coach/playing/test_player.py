import random
from dataclasses import replace

import pytest

from scorekeeper.coach.playing.player import choose_card
from scorekeeper.coach.view import SeatView
from scorekeeper.engine.play.legal import legal_cards, spades_broken
from scorekeeper.engine.play.position import Position
from tests.coach.deals import STANDARD, TABLES, bids_of, deal, table_with, view_of

BIDS = ("", "3 3 3 3", "nil 4 3 2", "nil nil 5 5", "nil 1 bn 1", "1 1 1 1")
# Ann and Cal take the first two tricks and Ben and Dee the next two, so bids of 1 each are made.
BOTH_MADE = ((0, "AC 2C 3C 4C"), (0, "KC 5C 6C 7C"), (0, "2D AD 3D 4D"), (1, "KD 5D 6D 7D"))


def played(*arguments, **options):
    return choose_card(view_of(*arguments, **options)).card


def test_follows_suit_even_when_a_trump_would_win():
    assert played("AS 3H 2H", "KH") == "2H"


def test_does_not_lead_a_spade_before_they_are_broken():
    assert played("AS KS QS 4H 2H") == "2H"


def test_a_promoted_deuce_is_a_trump_and_no_diamond():
    assert played("2D 4C 3C", "AD 5D 6D", table=TABLES["jokers"]) == "2D"


def test_does_not_overtake_or_trump_a_winning_partner():
    assert played("AH 3H", "5H KH 6H") == "3H"
    assert played("2S 9D", "AH 6H") == "9D"
    assert played("AH 3H", "KH 6H") == "3H"


def test_overtakes_a_partner_whose_card_will_not_hold():
    assert played("AH 3H", "7H 6H") == "AH"


def test_wins_as_cheaply_as_it_can():
    assert played("AH QH TH 2H", "5H 3H 9H") == "TH"
    assert played("AS 9S 4S 2D", "5H 3H 9H") == "4S"
    assert played("AS 9S 4S 2D", "5H 3H 6S") == "9S"
    assert played("AH KH QH 2H", "5H") == "QH"


def test_covers_a_partners_nil():
    assert played("QH 3H", "5H 9H 6H", "3 3 3 3") == "3H"
    assert played("QH 3H", "5H 9H 6H", "3 3 nil 3") == "QH"
    assert played("KH 6H 3H", "5H", "3 3 nil 3") == "KH"
    assert played("KH 6H 3H 2D", "", "3 3 nil 3") == "KH"


def test_attacks_an_opponents_nil():
    assert played("AH 8H 2H", "5H 3H 9H", "3 3 3 3") == "AH"
    assert played("AH 8H 2H", "5H 3H 9H", "3 3 3 nil") == "8H"
    assert played("AH 2H 9D", "", "3 nil 3 3") == "2H"
    assert played("AS 2S", "QS", "3 nil 3 3") == "2S"


def test_stops_attacking_a_nil_that_has_failed():
    assert played("AH 8H 2H", "5H 3H 9H", "3 3 3 nil", won=[(0, "2C 3C 4C AC")]) == "AH"


def test_plays_its_own_nil():
    assert played("KH 9H 2H", "TH", "nil 3 3 3") == "9H"
    assert played("2S KD 3C 2C", "TH", "nil 3 3 3") == "KD"
    assert played("QS 2S KD", "TH KS", "nil 3 3 3") == "QS"
    assert played("KH 2H 9D", "", "nil 3 3 3") == "2H"


def test_ducks_when_bags_threaten():
    position = {"held": "AH 8H 2H", "trick": "5H 3H 9H", "won": BOTH_MADE, "bags": (8, 0)}
    assert played(bids="1 1 1 1", **position) == "8H"
    assert played(bids="2 1 1 1", **position) == "AH"
    assert played(bids="1 1 1 1", table=table_with(bag_limit=None), **position) == "AH"


def test_takes_bags_to_set_the_opponents_unless_the_limit_is_near():
    position = {"held": "AH 8H 2H", "trick": "5H 3H 9H", "won": BOTH_MADE, "bids": "1 5 1 5"}
    assert played(bags=(0, 0), **position) == "AH"
    assert played(bags=(8, 0), **position) == "8H"


def positions(table, seed):
    bids = bids_of(BIDS[seed % len(BIDS)])
    position = Position(table, deal(table, seed), seed % 4)
    while not position.is_over:
        view = SeatView.of(position, bids, (seed % 10, 0))
        choice = choose_card(view)
        yield position, view, choice
        position = position.after(choice.card)


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_every_card_is_legal_and_has_a_reason(table):
    for seed in range(18):
        for position, _, choice in positions(table, seed):
            broken = spades_broken(table, position.finished)
            assert choice.card in legal_cards(table, position.hands[position.turn], position.trick, broken)
            assert choice.reason.endswith(".")


def test_neither_the_hidden_cards_nor_the_order_of_its_own_change_the_choice():
    shuffler = random.Random(1)
    for seed in range(12):
        for position, view, choice in positions(STANDARD, seed):
            own = position.hands[position.turn]
            hidden = [card for hand in position.hands if hand is not own for card in hand]
            shuffler.shuffle(hidden)
            hands = tuple(own if hand is own else tuple(hidden.pop() for _ in hand) for hand in position.hands)
            assert SeatView.of(replace(position, hands=hands), view.bids, view.bags) == view
            assert choose_card(replace(view, held=own[::-1])) == choice
