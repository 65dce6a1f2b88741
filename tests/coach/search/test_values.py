import re
from dataclasses import replace

import pytest

from scorekeeper.coach import Level, Situation, bid_values, card_gain, choose_card
from scorekeeper.coach.playing.reasons import reason_to_play
from scorekeeper.coach.search.cards import CardSearch
from scorekeeper.engine.cards import parse_cards
from scorekeeper.engine.rules.bids import BLIND_NIL, NIL, WITH_PARTNER, Bid
from scorekeeper.engine.scoring.game import Hand
from scorekeeper.engine.scoring.hand_score import score_hand
from tests.coach.deals import STANDARD, bids_of, moments, table_with, view_of

FOUR = parse_cards("AS KS QS AH 4H 2H 7C 5C 3C 2C 6D 4D 3D")


@pytest.mark.parametrize(
    ("bids", "better", "other", "least", "effect"),
    [
        ("5 5 nil nil", "9C", "JC", 80, "the opponent's Nil is broken 100% of the time"),
        ("8 2 1 2", "JC", "9C", 20, "your team makes its bid"),
        ("1 1 1 1", "9C", "JC", 3, r"your team takes [\d.]+ bags"),
        ("", "JC", "9C", 5, r"your team takes [\d.]+ tricks"),
    ],
)
def test_a_cards_gain_says_where_its_points_come_from(bids, better, other, least, effect):
    view = view_of("AC JC 9C AS KS QS 7S AH KH 5H AD 6D 3D", "4C 2C TC", bids)
    gain = card_gain(view, better, other)
    assert gain.points > least and re.search(effect, gain.effect)
    assert card_gain(view, other, better).points == -gain.points


def test_a_card_gains_nothing_over_one_that_does_the_same():
    assert abs(card_gain(view_of(" ".join(FOUR), bids="4 3 3 2"), "3C", "2C").points) < 1


def test_the_last_cards_value_is_the_engines_score_with_a_tenth_of_the_penalty_for_each_bag():
    position, view = list(moments(STANDARD, 5, "1 2 1 2"))[-1]
    taken = position.played_out(lambda now: now.legal[0]).taken(STANDARD)
    points = [score.points - 10 * score.new_bags for score in score_hand(STANDARD, Hand(view.bids, taken), (0, 0))]
    team = view.seat % 2
    search = CardSearch(replace(view, bags=(), totals=()))
    assert search.weigh(search.taken(view.held[0], next(search.deals))).points == points[team] - points[1 - team]


def test_bid_values_peak_at_the_hands_worth():
    values = bid_values(STANDARD, FOUR, Situation(0, bids_of("? 3 3 2")), also=BLIND_NIL)
    assert list(values) == [NIL, *(Bid("number", tricks) for tricks in range(1, 14)), BLIND_NIL]
    assert max(values, key=values.get).tricks in (3, 4)
    assert values[BLIND_NIL] < values[NIL] < values[Bid("number", 1)] < values[Bid("number", 3)]
    assert values[Bid("number", 7)] < values[Bid("number", 4)] - 80


def test_only_legal_bids_have_values():
    table = table_with(board=4, blind_min=6)
    assert min(bid.tricks for bid in bid_values(table, FOUR, Situation(0, bids_of("? 3 1 2")))) == 3
    assert list(bid_values(table, FOUR, Situation(0, bids_of("? 3 b6 2")))) == [WITH_PARTNER]


def test_expert_sometimes_parts_from_hard_and_gives_the_cards_own_reason():
    views = [view for _, view in moments(STANDARD, 1)][16:44]
    choices = [choose_card(view, Level.EXPERT) for view in views]
    assert any(choice != choose_card(view) for view, choice in zip(views, choices, strict=True))
    assert [choice.reason for choice in choices] == list(
        map(reason_to_play, views, (choice.card for choice in choices))
    )
