"""What Hard and Expert make of bids that count spades, and of the cards that they passed."""

import random
from dataclasses import replace

import pytest

from scorekeeper.coach import Level, SeatView, Situation, choose_bid, choose_card
from scorekeeper.coach.playing.spade_counts import spade_counts
from scorekeeper.engine.cards import parse_cards
from scorekeeper.engine.play.position import Position
from scorekeeper.engine.rules.bids import Bid
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import score_game
from tests.coach.deals import MIRRORS, STANDARD, WHIZ, bids_of, deal, moments, table_with, variant, view_of
from tests.coach.playing.spade_splits import splits_of_the_spades
from tests.coach.search.test_sampling import samples
from tests.support.computer_games import bid_round, passing_round

THREE_SPADES = "9S 5S 2S AH 4H 2H 7C 5C 3C 2C 6D 4D 3D"
COUNTING_TABLES = {
    "mirrors": MIRRORS,
    "whiz": WHIZ,
    "whiz with a pass": variant("whiz", nil_pass=2),
    "spare cards": table_with(bid_rule="whiz", top_trumps=("BJ", "LJ", "2D"), nil_pass=1),
}


def honest_moments(table, seed):
    """Each position of a hand that Hard bids and passes, and that is played at random."""
    chance = random.Random(seed)
    bids = bid_round(score_game(Game(table, dealer=3)), deal(table, seed))
    hands, passed = passing_round(table, deal(table, seed), bids)
    position = Position(table, hands, 0)
    while not position.is_over:
        seat = position.turn
        yield position, SeatView.of(position, bids, passed=passed[seat], received=passed[(seat + 2) % 4])
        position = position.after(chance.choice(position.legal))


def sampled_spades(view):
    return {tuple(map(view.table.deck.spades_in, hands)) for hands in samples(view, 60)}


@pytest.mark.parametrize("table", COUNTING_TABLES.values(), ids=COUNTING_TABLES)
def test_the_counts_hold_the_truth_whether_or_not_the_pass_is_on_record(table):
    for seed in range(8):
        for position, view in honest_moments(table, seed):
            for counts in (spade_counts(view), spade_counts(replace(view, passed=(), received=()))):
                assert all(table.deck.spades_in(hand) in counts[seat] for seat, hand in enumerate(position.hands))


@pytest.mark.parametrize("table", [MIRRORS, WHIZ, variant("whiz", nil_pass=2)], ids=["mirrors", "whiz", "pass"])
def test_every_sampled_deal_has_the_spades_that_were_bid(table):
    for seed in range(4):
        for _, view in list(honest_moments(table, seed))[::9]:
            assert sampled_spades(view) <= set(splits_of_the_spades(view, set(), view.partner_holds))


def test_deals_that_are_sampled_for_a_bid_have_the_counts_so_far():
    spades = sampled_spades(view_of(THREE_SPADES, bids="? ? ? 6", table=WHIZ))
    assert {split[3] for split in spades} == {6}
    assert len(spades) > 2


def test_one_whiz_nil_hides_nothing_but_two_hide_how_they_share():
    assert sampled_spades(view_of(THREE_SPADES, bids="3 nil 5 3", table=WHIZ)) == {(3, 2, 5, 3)}
    spades = sampled_spades(view_of(THREE_SPADES, bids="3 nil 6 nil", table=WHIZ))
    assert {split[2] for split in spades} == {6}
    assert len(spades) > 1


def test_a_pass_moves_the_count_of_a_partner_and_blurs_those_of_opponents():
    view = view_of(THREE_SPADES, bids="nil nil 4 4", table=variant("whiz", nil_pass=1))
    view = replace(view, passed=("AS",), received=("2C",))
    assert [list(count) for count in spade_counts(view)[:4]] == [[3], [0, 1, 2], [5], [3, 4, 5]]


def test_a_card_that_was_passed_is_always_dealt_to_the_partner():
    view = view_of(THREE_SPADES, bids="nil 4 4 nil", table=variant("suicide", nil_pass=2))
    view = replace(view, passed=("AS", "AH"), received=("AH", "2C"))
    assert all("AS" in hands[2] for hands in samples(view, 60))


@pytest.mark.parametrize("bids", ["3 9 9 9", "3 1 1 1", "3 nil nil nil"])
def test_bids_that_do_not_add_up_are_not_believed(bids):
    view = view_of(THREE_SPADES, bids=bids, table=MIRRORS)
    assert spade_counts(view) is None
    assert len(sampled_spades(view)) > 10


def test_the_counts_are_dropped_once_a_card_shows_a_bid_to_be_false():
    before = view_of("9S 5S 2S 4H 2H 7C 5C 3C 2C 6D 4D 3D", bids="3 nil 5 5", won=[(0, "AH 3H 5H 6H")], table=MIRRORS)
    after = replace(before, finished=view_of("2H", won=[(0, "AH 3S 5H 6H")]).finished)
    assert (spade_counts(before)[1], spade_counts(after)) == (range(1), None)


@pytest.mark.parametrize("bids", ["4 3 3 3", "1 nil 6 6", "13 nil nil nil"])
@pytest.mark.parametrize("table", COUNTING_TABLES.values(), ids=COUNTING_TABLES)
def test_false_bids_leave_every_card_legal(table, bids):
    for position, view in list(moments(table, 5, bids))[3::8]:
        assert choose_card(view).card in position.legal
        assert choose_card(view, Level.EXPERT).card in position.legal


def test_hard_cashes_a_winner_past_an_opponent_who_bid_no_spades():
    """Ben has shown that he has no hearts. Only in Mirrors does his Nil, now broken, say that he cannot cut them."""
    won = [(1, "AC 2C 3C 4C"), (1, "2D 3D 4D AD"), (0, "AH 5D 2H 3H")]
    held = "KH 9S 5S 2S 7C 6C 5C 8D 7D 6D"
    assert choose_card(view_of(held, bids="3 nil 5 5", won=won, table=MIRRORS)).card == "KH"
    assert choose_card(view_of(held, bids="3 nil 5 5", won=won, table=STANDARD)).card != "KH"


def test_hard_pulls_trump_only_when_the_bids_give_its_team_the_longest_spades():
    def lead(bids):
        return choose_card(view_of(THREE_SPADES, bids=bids, table=variant("mirrors", spade_lead="anytime"))).card

    assert (lead("3 2 6 2"), lead("3 6 2 2")) == ("2S", "AH")


def test_hard_needs_no_high_card_to_cover_a_suit_in_which_it_passed_a_low_one():
    view = view_of("AH 4H 9C", "6H", "4 3 nil 3", table=table_with(nil_pass=1))
    assert choose_card(view).card == "AH"
    assert choose_card(replace(view, passed=("2H",), received=("9C",), bids=bids_of("1 3 nil 3"))).card == "4H"


def test_hard_bids_nil_in_whiz_more_readily_beside_a_partner_with_many_spades():
    def nils(bids):
        situation = Situation(0, bids_of(bids))
        hands = [hand for seed in range(60) for hand in deal(WHIZ, seed) if WHIZ.deck.spades_in(hand) == 2]
        return sum(choose_bid(WHIZ, hand, situation).is_nil for hand in hands)

    assert nils("? 2 7 2") > nils("? 5 1 5")


@pytest.mark.parametrize("level", [Level.HARD, Level.EXPERT])
def test_a_nil_is_bid_on_a_worse_hand_when_cards_may_be_passed(level):
    cards = parse_cards("AS 3S 2S 7H 4H 2H 8C 5C 3C 2C KD 6D 3D")
    situation = Situation(0, bids_of("? 3 4 3"))
    assert choose_bid(STANDARD, cards, situation, level).as_bid in (Bid("number", 1), Bid("number", 2))
    assert choose_bid(table_with(nil_pass=2), cards, situation, level).is_nil
