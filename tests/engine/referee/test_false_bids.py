import random
from dataclasses import replace

import pytest

import scorekeeper
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.referee.findings import review_hand
from scorekeeper.engine.referee.piles.verdict import judge_books
from scorekeeper.engine.rules.bid_rules import true_bids
from scorekeeper.engine.rules.bids import Bid
from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.scoring.game import Hand
from tests.support.deals import cards_dealt, piles_of, random_play
from tests.support.records import record
from tests.support.tables import random_table

NO_SPADES = "AH KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H"
JOKERS = {"top_trumps": "BJ LJ 2D 2S", "removed": "2C 2H"}


@pytest.mark.parametrize(
    ("rule", "bids", "lines", "settings", "texts"),
    [
        ("whiz", "3 4 nil 3", "Shows Ann: AS KS 9S", {}, []),
        ("whiz", "3 ? ? ?", "Shows Ann: AS KS 9S 2S", {}, ["Ann bid 3, but had at least 4 spades."]),
        ("free", "3 4 nil 3", "Shows Ann: AS KS 9S 2S", {}, []),
        ("suicide", "4 4 nil nil", "Shows Ann: AS KS 9S 3S 2S", {}, []),
        ("mirrors", "3 7 nil 3", "Shows Cal: 2S", {}, ["Cal bid Nil, but had at least 1 spade."]),
        ("whiz", "3 4 nil 3", f"Shows Ben: {NO_SPADES}", {}, ["Ben bid 4, but had no spades."]),
        (
            "whiz",
            "nil 4 nil 1",
            "Shows Ann: AS KS QS JS TS 9S 8S 7S 6S 5S",
            {},
            ["Ben bid 4, but had at most 3 spades."],
        ),
        ("whiz", "1 4 nil 3", "Trick (Ann): AS 2S 3S 4S/Shows Ann: KS", {}, ["Ann bid 1, but had at least 2 spades."]),
        ("whiz", "3 4 nil 3", "Trick (Ann): AS 2H 3S 4S", {}, []),
        ("whiz", "7 6", "Shows Ann: AS KS QS JS TS 9S 8S 7S", {}, []),
        ("whiz", "2 4 nil 3", "Shows Ann: AS KS 9S 2S", {"nil_pass": 2}, []),
        ("whiz", "3 2 nil 3", "Shows Ben: AS KS 9S", {"nil_pass": 2}, ["Ben bid 2, but had at least 3 spades."]),
        (
            "whiz",
            "2 4 nil 3",
            "Shows Ann: AS KS 9S 2S",
            {"nil_pass": 1},
            ["Ann bid 2, but had at least 4 spades. Passing 1 card can't account for that."],
        ),
        (
            "whiz",
            "1 4 nil 3",
            "Shows Ann: 2D 9S",
            JOKERS,
            ["Ann bid 1, but had at least 2 spades. The 2 of diamonds counts as a spade under these rules."],
        ),
        (
            "whiz",
            "1 4 nil 3",
            "Pile Ann: AS 2S 3S 4S | KS 5S 6S 7S",
            {},
            ["Any way these books were played, Ann bid 1, but had at least 2 spades."],
        ),
        ("whiz", "1 4 nil 3", "Pile Ann: AS 2S 3S 4S | KH 5S 6H 7H", {}, []),
    ],
)
def test_what_the_cards_prove_of_a_bid(rule, bids, lines, settings, texts):
    (hand,) = scorekeeper.check(record(f"{bids}//{lines}", bid_rule=rule, **settings))["hands"]
    assert [found["text"] for found in hand["findings"] if found["kind"] == "false_bid"] == texts
    assert hand["summary"].endswith("made a false bid.") == bool(texts)


def test_a_renege_keeps_the_headline_and_both_are_found():
    lines = "Trick 1 (Ann): AH 2S 3H 4H/Shows Ben: 5H 5S"
    (hand,) = scorekeeper.check(record(f"3 1 nil 3//{lines}", bid_rule="whiz"))["hands"]
    assert [found["kind"] for found in hand["findings"]] == ["renege", "false_bid"]
    assert hand["summary"] == "Ben reneged."


def false_bidders(review):
    return [found.seat for found in review.findings if found.kind == "false_bid"]


@pytest.mark.parametrize("seed", range(40))
def test_at_any_table_a_whole_hand_shows_the_false_bid_and_no_part_of_it_accuses_a_true_one(seed):
    rng = random.Random(seed)
    table = random_table(rng)
    rule = rng.choice([BidRule.WHIZ, BidRule.MIRRORS])
    table = replace(table, rules=replace(table.rules, bid_rule=rule, nil_pass=0))
    play = random_play(rng, table, 0)
    bids = [rng.choice(true_bids(table, cards)) for cards in cards_dealt(table, play)]
    liar = rng.randrange(table.size)
    bids[liar] = Bid("number", true_bids(table, cards_dealt(table, play)[liar])[0].tricks + 1)
    hand = Hand(tuple(bids), play=play)
    assert false_bidders(review_hand(table, 0, hand)) == [liar]
    some = play.tricks[: rng.randint(1, min(table.tricks, 8))]
    assert set(false_bidders(review_hand(table, 0, replace(hand, play=Play(some))))) <= {liar}
    if table.size <= 4:
        assert set(false_bidders(judge_books(table, 0, replace(hand, play=piles_of(table, some, rng))).review)) <= {
            liar
        }
