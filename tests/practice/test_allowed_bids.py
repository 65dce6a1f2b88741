from dataclasses import replace

import pytest

from scorekeeper.coach import Level
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.bids import BLIND_NIL, NIL, Bid
from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.practice import moves
from scorekeeper.practice.review import costliest
from tests.support.practicing import after_bids

THREE_SPADES = "AS KS 4S KH 7H 3H QC 8C 2C JD 9D 5D 2D"
NO_SPADES = "AH KH 7H 3H AC QC 8C 2C AD JD 9D 5D 2D"
WHIZ = Rules(bid_rule=BidRule.WHIZ)
MIRRORS = Rules(bid_rule=BidRule.MIRRORS)
FROM_THE_BOARD = "4 5 6 7 8 9 10 11 12 13"


@pytest.mark.parametrize(
    ("rules", "bids", "held", "offered"),
    [
        ("suicide", "? ? ? ?", THREE_SPADES, f"nil {FROM_THE_BOARD}"),
        ("suicide", "? nil nil 4", THREE_SPADES, FROM_THE_BOARD),
        ("suicide", "? nil 5 4", THREE_SPADES, "nil"),
        (Rules(bid_rule=BidRule.SUICIDE, board=13, nil_waives_board=True), "? ? ? ?", THREE_SPADES, "nil 13"),
        (Rules(bid_rule=BidRule.SUICIDE, nil=None, board=7), "? 4 3 4", THREE_SPADES, FROM_THE_BOARD),
        (WHIZ, "? ? ? ?", THREE_SPADES, "nil 3"),
        (WHIZ, "? ? ? ?", NO_SPADES, "nil"),
        (replace(WHIZ, double_nil="off"), "? 3 nil 4", THREE_SPADES, "3"),
        (replace(MIRRORS, board=6), "? 5 1 4", THREE_SPADES, "3"),
        (replace(MIRRORS, top_trumps=("2D",)), "? ? ? ?", THREE_SPADES, "4"),
        (replace(MIRRORS, nil=None), "? ? ? ?", NO_SPADES, "0"),
    ],
)
def test_only_the_bids_that_keep_the_rule_are_open(rules, bids, held, offered):
    practice = after_bids(rules, bids, held, dealer=3 if bids == "? ? ? ?" else 0)
    assert [bid.code for bid in practice.open_bids] == offered.split()
    with pytest.raises(ScorekeeperError, match="can't bid"):
        moves.make_bid(practice, Bid("number", 2))


def test_a_blind_nil_is_open_in_suicide_unless_the_partner_has_the_nil_and_never_in_whiz_or_mirrors():
    def unseen(rules, bids):
        return replace(after_bids(rules, bids), has_looked=False)

    assert unseen("suicide", "? nil 5 4").open_bids == [BLIND_NIL]
    assert not unseen("suicide", "? nil nil 4").is_face_down
    assert not any(unseen(replace(rules, blind_min=6), "? 3 3 3").is_face_down for rules in (WHIZ, MIRRORS))


@pytest.mark.parametrize("rules", [WHIZ, MIRRORS])
def test_no_spades_beside_the_teams_only_nil_still_has_a_bid_and_the_hint_names_it(rules):
    practice = after_bids(replace(rules, double_nil="off"), "? 6 nil 7", NO_SPADES)
    assert practice.open_bids == [moves.advice(practice, Level.EXPERT).as_bid]
    assert moves.make_bid(practice, practice.open_bids[0]).hand.is_bid


def test_a_forced_bid_is_never_faulted_but_a_chosen_one_is():
    assert costliest(moves.make_bid(after_bids("suicide", "? nil 5 4", THREE_SPADES), NIL)) == []
    assert costliest(moves.make_bid(after_bids(MIRRORS, "? 4 3 3", THREE_SPADES), Bid("number", 3))) == []
    (costly,) = costliest(moves.make_bid(after_bids(WHIZ, "? 4 3 3", THREE_SPADES), NIL))
    assert costly.better == Bid("number", 3)
