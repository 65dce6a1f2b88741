from dataclasses import replace

import pytest

from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.rules.settings import Rules
from tests.support.pages import words
from tests.support.practicing import after_bids

THREE_SPADES = "AS KS 4S KH 7H 3H QC 8C 2C JD 9D 5D 2D"
NO_SPADES = "AH KH 7H 3H AC QC 8C 2C AD JD 9D 5D 2D"
WHIZ = Rules(bid_rule=BidRule.WHIZ)


@pytest.mark.parametrize(
    ("rules", "bids", "held", "said"),
    [
        ("suicide", "? ? ? ?", THREE_SPADES, "Bid 4 or more, and Ruth must bid Nil. Bid Nil, and Ruth must bid 4 or"),
        ("suicide", "? nil 5 4", THREE_SPADES, "Ruth bid 5, so you must bid Nil."),
        ("suicide", "? nil nil 4", THREE_SPADES, "Ruth bid Nil, so you must bid 4 or more."),
        ("mirrors", "? 4 3 3", THREE_SPADES, "You hold 3 spades, so you bid 3."),
        ("mirrors", "? 4 5 4", NO_SPADES, "You hold no spades, so you bid Nil."),
        ("whiz", "? 4 3 3", THREE_SPADES, "You hold 3 spades, so you bid Nil or 3."),
        (replace(WHIZ, top_trumps=("2D",)), "? 4 3 3", NO_SPADES, "1 spade, counting the 2 of diamonds, so you"),
        (replace(WHIZ, double_nil="off"), "? 4 nil 3", THREE_SPADES, "only one partner may bid Nil, so you bid 3."),
    ],
)
def test_the_table_says_why_those_bids_are_on_offer(resume, rules, bids, held, said):
    learner = resume(after_bids(rules, bids, held, dealer=3 if bids == "? ? ? ?" else 0))
    assert said in words(learner.page)


@pytest.mark.parametrize("rules", ["suicide", "whiz", "mirrors"])
@pytest.mark.parametrize("level", ["easy", "expert"])
def test_a_hand_is_played_from_the_menu_to_its_review(host, sit, rules, level):
    learner = sit(host, rules=rules, opponents=level)
    while not learner.offered("again"):
        learner.do("on" if "data-waiting" in learner.page.text else learner.offered(("look", "bid:", "card:"))[0])
    assert "Deal again" in words(learner.page)
    assert "what you could see at the time" in host.read("/practice/quick/review")


def test_how_to_play_explains_a_way_of_bidding_or_passing_only_where_the_table_plays_it(host, store):
    store.house_rules.save("Lake", Rules(blind_nil_pass=2))
    store.house_rules.save("Shore", replace(WHIZ, blind_nil_pass=2))
    store.house_rules.save("Dry", Rules(bid_rule=BidRule.SUICIDE, nil=None))

    def learn(rules):
        return words(host.page("/learn", rules=rules)).rpartition("How this table plays")[0]

    assert not any("Suicide" in learn(rules) for rules in ("standard", "Dry"))
    assert "Bid Nil, and your partner must bid 4 or more" in learn("suicide")
    assert "Your only choice is whether to bid Nil" in learn("whiz")
    assert "Mirrors has no blind bids" in learn("mirrors")
    assert "Bidding low to be safe" not in learn("mirrors")
    assert "partners trade 2 cards on a blind Nil" in learn("Lake")
    assert not any("Passing cards" in learn(rules) for rules in ("standard", "Shore"))
