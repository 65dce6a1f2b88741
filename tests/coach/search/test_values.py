from dataclasses import replace

from scorekeeper.coach import Level, Situation, bid_values, card_values, choose_card, reason_for
from scorekeeper.engine.cards import parse_cards
from scorekeeper.engine.rules.bids import BLIND_NIL, NIL, WITH_PARTNER, Bid
from scorekeeper.engine.scoring.game import Hand
from scorekeeper.engine.scoring.hand_score import score_hand
from tests.coach.deals import STANDARD, bids_of, moments, table_with, view_of

FOUR = parse_cards("AS KS QS AH 4H 2H 7C 5C 3C 2C 6D 4D 3D")


def test_saving_the_opponents_nil_costs_most_of_its_swing():
    values = card_values(view_of("AC JC 9C AS KS QS 7S AH KH 5H AD 6D 3D", "4C 2C TC", "5 5 nil nil"))
    assert values.keys() == {"AC", "JC", "9C"}
    assert values["9C"] - max(values["AC"], values["JC"]) > 80


def test_cards_that_do_the_same_have_the_same_value():
    values = card_values(view_of(" ".join(FOUR), bids="4 3 3 2"))
    assert values["3C"] == values["2C"] and values["4D"] == values["3D"]


def test_the_last_cards_value_is_the_engines_score_with_a_tenth_of_the_penalty_for_each_bag():
    position, view = list(moments(STANDARD, 5, "1 2 1 2"))[-1]
    taken = position.played_out(lambda now: now.legal[0]).taken(STANDARD)
    points = [score.points - 10 * score.new_bags for score in score_hand(STANDARD, Hand(view.bids, taken), (0, 0))]
    team = view.seat % 2
    assert card_values(replace(view, bags=(), totals=())) == {view.held[0]: points[team] - points[1 - team]}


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
    assert [choice.reason for choice in choices] == list(map(reason_for, views, (choice.card for choice in choices)))
