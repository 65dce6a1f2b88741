"""Checks every reason for a bid against the hand, the rules and the other bids. A reason that has no check fails."""

import random
import re

from scorekeeper.coach import Level, Situation, choose_bid, suggest_bid
from scorekeeper.engine.cards import parse_cards
from scorekeeper.engine.rules.bids import Bid, bids_on_offer, team_bid_problem
from tests.coach.bidding.bid_claims import CHECKS, Facts
from tests.coach.deals import TABLES, bids_of, deal, table_with, variant

REASON_TABLES = [
    *TABLES.values(),
    table_with(blind_min=6, board=4),
    table_with(least_total_bid=12, bidding="team"),
    table_with(removed=tuple(rank + suit for rank in "234567" for suit in "SHCD")),
    table_with(most_total_bid=9, double_nil="off"),
    table_with(nil=None, blind_nil=None),
    table_with(nil_pass=2, blind_nil_pass=3, board=4),
    table_with(bid_rule="suicide", nil_pass=1, even_bids=False),
    table_with(bid_rule="whiz", nil_pass=1, even_bids=False, double_nil="off"),
    variant("jokers", bid_rule="whiz"),
    variant("jokers", bid_rule="suicide"),
]
RARE_HANDS = [
    ("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S 2H", "", table_with()),
    ("KS QS JS TS 2H 3H 4H 2C 3C 4C 2D 3D 4D", "", table_with()),
    ("AS 2H 3H 4H 5H 6H 7H 2D 3D 4D 5D 6D 7D", "", table_with(first_lead="all_clubs")),
    ("3S 2S 7H 4H 2H 8C 5C 3C 2C 9D 6D 3D 2D", "? 4 nil 4", table_with(double_nil="off")),
    ("3S 2S 7H 4H 2H 8C 5C 3C 2C 9D 6D 3D 2D", "? 4 - 4", table_with()),
    ("AS KS 8S AH 4H 2H 7C 5C 3C 2C QD 4D 3D", "? 4 b6 4", table_with(blind_min=6)),
    ("AH 9H 4H 2H KC 8C 5C 3C QD 9D 6D 3D 2D", "? 4 nil 4", table_with(bid_rule="mirrors", double_nil="off")),
    ("AH 9H 4H 2H KC 8C 5C 3C QD 9D 6D 3D 2D", "", table_with(bid_rule="mirrors", nil_pass=3)),
    ("3S 2S 7H 4H 2H 8C 5C 3C 2C 9D 6D 3D 2D", "? 4 2 4", variant("suicide")),
    ("AS KS QS JS TS 9S 8S AH 2H AC 2C AD 2D", "? 9 nil nil", variant("suicide")),
    ("AS KS 8S AH 4H 2H 7C 5C 3C 2C QD 4D 3D", "? 4 bn 4", table_with(blind_nil_pass=2)),
]


def random_situation(table, chance):
    """The first seat's, after up to three bids that are mostly ordinary and always allowed."""
    ordinary = [Bid("number", tricks) for tricks in range(1, table.tricks // 3 + 2)]
    bids = [None] * 4
    heard = chance.randrange(4)
    for seat in range(4 - heard, 4):
        offered = bids_on_offer(table) if chance.random() < 0.3 else ordinary
        bids[seat] = chance.choice(offered)
        if team_bid_problem(table, tuple(bids), seat % 2):
            bids[seat] = ordinary[-1]
    totals = chance.randrange(table.rules.target or 300), chance.randrange(table.rules.target or 300)
    return Situation(0, tuple(bids), totals, (chance.randrange(table.rules.bag_limit or 1), 0), dealer=3 - heard)


def claims_checked(table, cards, situation, level):
    asked = table, cards, situation
    suggestion = suggest_bid(*asked) if level == Level.HARD else choose_bid(*asked, level)
    facts = Facts(table, cards, situation, suggestion)
    claims = set()
    for reason in suggestion.reasons:
        matches = [(claim, found) for claim in CHECKS if (found := re.fullmatch(claim, reason))]
        assert matches, f"No check for: {reason}"
        for claim, found in matches:
            assert CHECKS[claim](facts, *found.groups()), (reason, cards, situation, level)
            claims.add(claim)
    return claims


def test_every_reason_is_true_and_every_check_is_used():
    chance = random.Random(0)
    checked = set()
    for table in REASON_TABLES:
        for seed in range(40):
            levels = list(Level) if seed == 0 else [Level.EASY, Level.MEDIUM, Level.HARD]
            situation = random_situation(table, chance)
            for level in levels:
                checked |= claims_checked(table, deal(table, chance.random())[0], situation, level)
    for cards, bids, table in RARE_HANDS:
        for level in Level:
            checked |= claims_checked(table, parse_cards(cards), Situation(0, bids_of(bids, table)), level)
    assert checked == CHECKS.keys()
