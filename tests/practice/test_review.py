from dataclasses import replace

from scorekeeper.engine.rules.bids import BLIND_NIL, Bid
from scorekeeper.engine.scoring.game import Start
from scorekeeper.practice import moves
from scorekeeper.practice.journey.lessons import LESSONS
from scorekeeper.practice.new_game import fresh_hand
from scorekeeper.practice.review import CostlyBid, costliest
from tests.support.practicing import advised, played_out, playing, quick, up_to_my_turn


def test_taking_the_hints_is_never_faulted():
    assert costliest(played_out(LESSONS["counting"].begun(), advised())) == []


def test_a_wild_bid_costs_most_and_three_choices_are_the_most_shown():
    overbid = moves.make_bid(LESSONS["counting"].begun(), Bid("number", 9))
    costly = costliest(played_out(overbid, playing(lambda _, legal: legal[-1])))
    assert isinstance(costly[0], CostlyBid) and costly[0].better.tricks in (3, 4, 5) and costly[0].cost > 100
    assert len(costly) <= 3 and costly == sorted(costly, key=lambda choice: -choice.cost)


def test_a_choice_is_judged_the_same_however_the_hidden_cards_lay():
    def after_leading_the_king(hands):
        begun = LESSONS["nil"].begun()
        hand = fresh_hand(hands, begun.bids)
        leading = replace(begun, game=replace(begun.game, dealer=3, hands=(hand,)))
        return costliest(moves.play_card(leading, "KD"))

    mine, left, partner, right = LESSONS["nil"].begun().dealt
    (costly,) = after_leading_the_king((mine, left, partner, right))
    assert (costly.played, costly.cost > 30) == ("KD", True)
    assert after_leading_the_king((mine, partner, right, left)) == [costly]


def test_a_reckless_blind_nil_is_faulted_whatever_the_cards_were_and_a_last_hope_is_not():
    def blind(totals, shift=0):
        begun = up_to_my_turn(quick(seed=5))
        hand = fresh_hand(begun.dealt[shift:] + begun.dealt[:shift], begun.bids)
        game = replace(begun.game, hands=(hand,), start=Start(totals, (0, 0), (0, 0)))
        return costliest(moves.make_bid(replace(begun, game=game), BLIND_NIL))

    (costly,) = blind((0, 0))
    assert (costly.made, costly.better, 50 < costly.cost < 250) == (BLIND_NIL, None, True)
    assert blind((0, 0), shift=1) == [costly]
    # The opponents are about to reach 550 or so. From 360 a blind Nil gets past that, and from 300 it does not.
    assert (len(blind((360, 490))), len(blind((300, 490)))) == (0, 1)


def test_a_blind_number_is_judged_too():
    level = quick("jokers", is_one_hand=True)
    behind = replace(level, game=replace(level.game, start=Start((0, 100), (0, 0), (0, 0))))
    (costly,) = costliest(moves.make_bid(behind, Bid("blind", 9)))
    assert costly.cost > 100
