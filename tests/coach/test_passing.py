"""The cards that each level passes on a Nil."""

import pytest

from scorekeeper.coach import Level, choose_pass
from scorekeeper.engine.cards import parse_cards
from scorekeeper.engine.errors import ScorekeeperError
from tests.coach.bidding.bid_claims import pass_is_as_described
from tests.coach.deals import TABLES, bids_of, deal, table_with, variant

TWO_CARDS = table_with(nil_pass=2)
ONE_NIL = bids_of("nil 3 4 3")
PASSES = {
    "one card": (variant("suicide", nil_pass=1), "nil nil 5 4", 1),
    "blind": (table_with(nil_pass=1, blind_nil_pass=3, first_lead="lowest_club"), "bn nil 4 3", 3),
    "false counts": (table_with(bid_rule="whiz", top_trumps=("BJ", "LJ", "2D"), nil_pass=2), "nil 9 9 1", 2),
    "the whole hand": (table_with(removed=TABLES["two tricks"].rules.removed, nil_pass=3), "nil 1 1 nil", 2),
}


@pytest.mark.parametrize("level", list(Level))
@pytest.mark.parametrize(("table", "bids", "size"), PASSES.values(), ids=PASSES)
def test_both_partners_pass_as_many_cards_as_they_should_and_say_which(table, bids, size, level):
    for seed in range(1 if level == Level.EXPERT else 15):
        hands = deal(table, seed)
        first = choose_pass(table, 0, hands[0], bids_of(bids), level)
        held = hands[2] + first.cards
        back = choose_pass(table, 2, held, bids_of(bids), level, first.cards)
        assert len(set(first.cards)) == len(set(back.cards)) == size
        assert pass_is_as_described(table.deck, hands[0], True, first)
        assert pass_is_as_described(table.deck, held, False, back)
        assert choose_pass(table, 2, held[::-1], bids_of(bids), level, first.cards[::-1]) == back


@pytest.mark.parametrize("level", [Level.HARD, Level.EXPERT])
def test_a_nil_keeps_an_ace_with_low_cards_under_it_and_passes_a_bare_king(level):
    held = parse_cards("KS 2S AH 6H 5H 4H 3H 2H KC 7D 4D 3D 2D")
    assert choose_pass(TWO_CARDS, 0, held, ONE_NIL, level).cards == ("KS", "KC")


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD, Level.EXPERT])
def test_the_partner_keeps_its_spades_and_gives_low_cards(level):
    held = parse_cards("AS KS 3S 2S AH KH QH 3H KC QC JC 3C AD KD QD")
    assert choose_pass(TWO_CARDS, 2, held, ONE_NIL, level, ("KS", "KC")).cards == ("3H", "3C")


@pytest.mark.parametrize(("seat", "bids"), [(1, "nil 3 4 3"), (0, "nil 3 nil 3"), (0, "nil 3 4 ?")])
def test_a_seat_with_no_exchange_is_refused(seat, bids):
    with pytest.raises(ScorekeeperError, match="no cards to pass"):
        choose_pass(TWO_CARDS, seat, deal(TWO_CARDS, 0)[seat], bids_of(bids), Level.HARD)
