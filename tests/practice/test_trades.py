import random
from dataclasses import replace

import pytest

import scorekeeper
from scorekeeper.coach import Level
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.bid_rules import bid_rule_problem, true_bids
from scorekeeper.engine.rules.bids import BLIND_NIL, NIL
from scorekeeper.engine.rules.passing import cards_traded
from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.formats.record.writer import write_record
from scorekeeper.practice import moves, review
from scorekeeper.practice.state import LEARNER, PARTNER, Phase, Practice
from tests.support.practicing import after_bids, any_move, played_out, quick, sound, stored_and_read, up_to_my_turn

PASSING = Rules(nil_pass=2, blind_nil_pass=3)
HELD = "AS KS 4S KH 7H 3H QC 8C 2C JD 9D 5D 2D"
DECKS = [
    {},
    {"top_trumps": ("BJ", "LJ", "2D"), "removed": ("2H", "2C")},
    {"top_trumps": ("BJ", "LJ")},
    {"removed": tuple(rank + suit for rank in "23456789T" for suit in "SHCD")},
    {"removed": tuple(rank + suit for rank in "23456789TJQ" for suit in "SHCD")},
]


def any_rules(bid_rule, chance):
    return Rules(
        bid_rule=bid_rule,
        nil=chance.choice([100, 100, 100, None]),
        nil_pass=chance.randrange(4),
        blind_nil_pass=chance.randrange(4),
        blind_min=chance.choice([None, 2]),
        board=chance.choice([0, 2]),
        bidding=chance.choice(["individual", "team"]),
        nil_waives_board=chance.random() < 0.5,
        double_nil=chance.choice(["doubled", "off"]),
        even_bids=chance.random() < 0.8,
        first_lead=chance.choice([Rules().first_lead, "lowest_club", "all_clubs"]),
        **chance.choice(DECKS),
    )


def check_the_bids(practice):
    table = practice.table
    if table.rules.in_force.bid_rule == BidRule.SUICIDE:
        assert bid_rule_problem(table, practice.bids) is None
    if table.rules.in_force.bid_rule.counts_spades:
        for bid, cards in zip(practice.bids, practice.dealt, strict=True):
            truthful = true_bids(table, cards)
            assert bid in truthful or (truthful == [NIL] and table.rules.double_nil == "off")


def check_the_trades(practice):
    for seat in range(4):
        passed = set(practice.passed_by(seat))
        received = set(practice.passed_by((seat + 2) % 4))
        dealt = set(practice.dealt[seat])
        played = {card for player, card in practice.played if player == seat}
        assert len(passed) == cards_traded(practice.table, practice.bids, seat)
        assert played == ((dealt - passed) | received if practice.bids[seat].is_nil else (dealt | received) - passed)


@pytest.mark.parametrize("bid_rule", BidRule)
def test_any_hand_under_any_mix_of_rules_keeps_them_and_loses_no_card(bid_rule):
    chance = random.Random(str(bid_rule))
    hands_with_a_trade = 0
    for seed in range(40):
        practice = quick(any_rules(bid_rule, chance), seed, level=chance.choice([Level.EASY, Level.MEDIUM, Level.HARD]))
        deals = {}
        while practice.phase != Phase.SCORED:
            assert deals.setdefault(practice.row.number, practice.dealt) == practice.dealt
            if len(practice.played) < 4:
                assert stored_and_read(practice) == practice
                if chance.random() < 0.15:
                    practice = moves.taken_back(practice) or practice
            practice = any_move(practice, chance)
        check_the_bids(practice)
        check_the_trades(practice)
        assert scorekeeper.score(write_record(practice.game))["totals"] == list(practice.sheet.totals)
        hands_with_a_trade += bool(practice.passed)
    assert hands_with_a_trade >= 3


def test_the_bidder_passes_first_and_the_partner_may_pass_the_same_cards_back():
    waiting = after_bids(PASSING, "5 3 nil 4", HELD)
    assert (waiting.phase, waiting.turn) == (Phase.PASSING, PARTNER)
    mine = moves.computer_move(waiting)
    assert [len(cards) for cards in mine.hands] == [15, 13, 11, 13]
    returned = moves.pass_cards(mine, mine.passed_by(PARTNER))
    assert (returned.phase, returned.hands) == (Phase.PLAYING, waiting.dealt)


@pytest.mark.parametrize("bids", ["3 3 3 3", "nil 5 nil 5"])
def test_a_hand_with_no_lone_nil_goes_straight_to_the_first_lead(bids):
    assert after_bids(PASSING, bids).phase == Phase.PLAYING


@pytest.mark.parametrize("cards", ["", "AS", "AS AS", "AS QS", "AS ZZ", "AS KS 4S", "AS KS QS"])
def test_a_pass_is_that_many_cards_of_ones_own(cards):
    with pytest.raises(ScorekeeperError, match="Pick 2 cards"):
        moves.pass_cards(after_bids(PASSING, "nil 3 5 4", HELD), cards.split())


def test_the_lowest_club_leads_from_the_hand_that_it_was_passed_to():
    mine = up_to_my_turn(after_bids(replace(PASSING, first_lead="lowest_club"), "5 3 nil 4", HELD))
    traded = moves.pass_cards(mine, ["2C", "2D"])
    assert (traded.turn, traded.position.legal) == (PARTNER, ["2C"])


def test_each_seat_is_told_of_its_own_trade_alone():
    practice = up_to_my_turn(moves.pass_cards(after_bids(PASSING, "nil 3 5 nil", HELD), ["KS", "AS"]), 4)
    assert practice.passed_by(LEARNER) == ("AS", "KS")
    for cards in range(4):
        view = practice.view_at(practice.position_at(cards))
        assert (view.passed, view.received) == (practice.passed_by(view.seat), practice.passed_by((view.seat + 2) % 4))


@pytest.mark.parametrize(("bids", "bid"), [("? nil 5 4", "nil"), ("? 3 nil nil", "5")])
def test_undo_goes_back_through_a_card_the_pass_and_the_bid(bids, bid):
    bidding = after_bids(PASSING, bids)
    passing = up_to_my_turn(after_bids(PASSING, bids.replace("?", bid)))
    playing = up_to_my_turn(sound(passing))
    assert (passing.phase, playing.phase) == (Phase.PASSING, Phase.PLAYING)
    assert moves.taken_back(up_to_my_turn(sound(playing))) == playing
    assert moves.taken_back(playing) == passing
    assert moves.taken_back(passing) == bidding


def test_a_blind_nil_sees_its_cards_before_passing_and_only_the_pass_can_be_undone():
    unseen = replace(after_bids(PASSING, "? 3 5 4"), has_looked=False)
    passing = moves.make_bid(unseen, BLIND_NIL)
    assert (unseen.is_face_down, passing.is_face_down, passing.next_handover.size) == (True, False, 3)
    assert moves.taken_back(up_to_my_turn(sound(passing))) == passing
    assert moves.taken_back(passing) is None


def test_a_hand_is_thrown_in_before_any_card_is_passed_and_the_next_starts_afresh():
    broken = after_bids(replace(PASSING, least_total_bid=11), "nil 3 3 3")
    assert broken.phase == Phase.BIDS_BREAK_A_RULE
    assert moves.throw_in(broken, random.Random(0)).phase == Phase.BIDDING
    scored = played_out(moves.play_anyway(broken), sound)
    assert (len(scored.passed), moves.next_hand(scored, random.Random(0)).passed) == (4, ())


def test_the_bid_is_reviewed_on_the_deal_and_the_play_on_the_cards_after_the_trade():
    held = "AS KS QS JS AH KH QH AC KC QC AD KD QD"
    traded = up_to_my_turn(moves.pass_cards(after_bids(PASSING, "nil 3 1 3", held), ["AS", "KS"]))
    (of_the_bid,) = review.costliest(traded)
    hint = moves.advice(after_bids(PASSING, "? 3 1 3", held), Level.EXPERT)
    assert (of_the_bid.better, of_the_bid.reasons) == (hint.as_bid, hint.reasons)
    assert set(traded.view_at(traded.position).held) == set(held.split()[2:]) | set(traded.passed_by(PARTNER))


def test_a_game_stored_before_cards_could_be_passed_opens():
    practice = up_to_my_turn(quick(seed=1), 6)
    details = {name: value for name, value in practice.details.items() if name != "passed"}
    assert Practice.of(practice.game, details) == practice
