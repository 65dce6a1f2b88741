"""Every level keeps the rule in Suicide, Whiz and Mirrors, and always has a bid."""

import pytest

from scorekeeper.coach import Level, Situation, bid_values, choose_bid, cost_of_bidding_blind
from scorekeeper.engine.cards import parse_cards
from scorekeeper.engine.rules.bid_rules import bid_rule_problem, true_bids
from scorekeeper.engine.rules.bids import BLIND_NIL, NIL, Bid, check_bids
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import score_game
from tests.coach.deals import MIRRORS, SUICIDE, WHIZ, bids_of, deal, table_with, variant
from tests.support.computer_games import Computer, bid_round

NO_SPADES = parse_cards("AH 9H 4H 2H KC 8C 5C 3C QD 9D 6D 3D 2D")
FOUR_SPADES = parse_cards("AS KS 8S 3S AH 4H 2H 7C 5C 3C QD 4D 3D")
TABLES = {
    "suicide": SUICIDE,
    "suicide with no board": table_with(bid_rule="suicide", nil_pass=2, bidding="team", even_bids=False),
    "suicide with a board of 13": table_with(bid_rule="suicide", board=13, nil_waives_board=True),
    "suicide with no Nil": variant("jokers", bid_rule="suicide", first_hand_bids_itself=False),
    "whiz": WHIZ,
    "whiz with jokers": variant("jokers", bid_rule="whiz", first_hand_bids_itself=False),
    "mirrors": MIRRORS,
    "mirrors with spare cards": table_with(bid_rule="mirrors", top_trumps=("BJ", "LJ", "2D"), board=4, nil_pass=3),
}


@pytest.mark.parametrize("level", list(Level))
@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_a_round_of_bids_keeps_the_rule(table, level):
    for seed in range(1 if level == Level.EXPERT else 12):
        hands = deal(table, seed)
        bids = bid_round(score_game(Game(table, dealer=seed % 4)), hands, [Computer(level)] * 4)
        check_bids(table, bids)
        assert bid_rule_problem(table, bids) is None
        if table.rules.bid_rule.counts_spades:
            assert all(bid in true_bids(table, cards) for bid, cards in zip(bids, hands, strict=True))


@pytest.mark.parametrize("level", list(Level))
@pytest.mark.parametrize("rule", ["whiz", "mirrors"])
def test_no_spades_beside_the_one_nil_allowed_is_the_lowest_number(rule, level):
    table = table_with(bid_rule=rule, double_nil="off")
    assert choose_bid(table, NO_SPADES, Situation(0, bids_of("? ? nil 6")), level).as_bid == Bid("number", 1)


@pytest.mark.parametrize("level", list(Level))
@pytest.mark.parametrize("table", [SUICIDE, WHIZ, MIRRORS], ids=["suicide", "whiz", "mirrors"])
@pytest.mark.parametrize("others", ["? 13 13 13", "? nil nil nil", "? 4 1 4", "? 7 - -", "? 9 ? ?"])
def test_there_is_a_bid_whatever_the_others_have_entered(others, table, level):
    bids = bids_of(others)
    for cards in (NO_SPADES, FOUR_SPADES):
        suggestion = choose_bid(table, cards, Situation(0, bids), level)
        check_bids(table, (suggestion.as_bid, None, bids[2], None))
        assert suggestion.reasons


def test_mirrors_just_says_that_the_bid_is_the_count_of_spades():
    suggestion = choose_bid(MIRRORS, FOUR_SPADES, Situation())
    assert (suggestion.bid, suggestion.reasons) == (4, ("The bid is your count of spades, and you hold 4 spades.",))


def test_only_the_bids_that_keep_the_rule_are_valued():
    after_a_number = Situation(0, bids_of("? ? 5 nil"))
    assert bid_values(WHIZ, FOUR_SPADES, Situation()).keys() == {NIL, Bid("number", 4)}
    assert bid_values(SUICIDE, FOUR_SPADES, after_a_number).keys() == {NIL}
    assert cost_of_bidding_blind(SUICIDE, after_a_number, BLIND_NIL) >= 0
