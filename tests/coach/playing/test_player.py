import pytest

from scorekeeper.coach import Level, choose_card
from tests.coach.deals import TABLES, table_with, view_of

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


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
class TestAroundNils:
    def played(self, level, *arguments, **options):
        return choose_card(view_of(*arguments, **options), level).card

    def test_keeps_the_trick_low_for_their_nil_once_its_own_is_safe(self, level):
        assert self.played(level, "AH 5H 9C", "2H 6H", "5 nil nil 5") == "5H"

    def test_overtakes_its_own_nil_before_attacking_theirs(self, level):
        assert self.played(level, "AH 9H 2H", "6H 3H", "5 nil nil 5") == "9H"

    def test_keeps_its_ace_when_the_nil_is_safe_and_the_contract_is_in_hand(self, level):
        assert self.played(level, "AH 3H AC AD", "9H 2H 5H", "1 4 nil 4") == "3H"
        assert self.played(level, "AH 3H AC AD", "KH", "1 4 nil 4") == "3H"

    def test_spends_its_ace_when_the_contract_needs_it(self, level):
        assert self.played(level, "AH 3H 4C 4D", "9H 2H 5H", "4 4 nil 4") == "AH"

    def test_covers_with_no_more_than_is_needed(self, level):
        assert self.played(level, "AH QH 3H", "4H", "3 3 nil 3") == "QH"

    def test_does_not_overtake_partner_to_cover_an_opponents_nil(self, level):
        assert self.played(level, "AH 2H", "6H 5H", "5 nil 5 2") == "2H"

    def test_overtakes_a_failed_nil_whose_tricks_do_not_count(self, level):
        failed = {"bids": "3 3 nil 3", "won": [(0, "2C 3C AC 4C")], "table": table_with(failed_nil_tricks="bags")}
        assert self.played(level, "AH 3H", "5H KH 6H", **failed) == "AH"


def test_ducks_early_when_its_top_spades_will_make_the_contract():
    assert played("AS KS AH 8H 2H", "5H 3H 9H", "1 2 1 2") == "8H"


def test_easy_makes_a_beginners_mistakes():
    def easy(*arguments, **options):
        return choose_card(view_of(*arguments, **options), Level.EASY).card

    assert easy("AH QH TH 2H", "5H 3H 9H") == "AH"
    assert easy("AH 3H", "KH 6H") == "AH"
    assert easy("2S 9D", "AH 6H") == "2S"
    assert easy("KH 4H 9D") == "KH"
    assert easy("AH 8H 2H", "5H 3H 9H", "3 3 3 nil") == "AH"
    assert easy("AH 8H 2H", "5H 3H 9H", "1 1 1 1", won=BOTH_MADE, bags=(8, 0)) == "AH"
    assert easy("KH 9H 2H", "TH", "nil 3 3 3") == "2H"


def test_hard_remembers_a_void_that_medium_forgets():
    view = view_of("AH 9H 5C 4C 3C", won=[(0, "KH 2D 3H 4H")])
    assert [choose_card(view, level).card for level in (Level.MEDIUM, Level.HARD)] == ["AH", "3C"]


def test_does_not_count_on_a_spade_that_it_then_drops_under_a_higher_one():
    assert played("KS 2S 8H 2H", "5S 3S AS", "1 2 - 2") == "2S"
