from dataclasses import replace

from scorekeeper.engine.rules.bids import Bid
from scorekeeper.practice import moves
from scorekeeper.practice.journey.lessons import LESSONS
from scorekeeper.practice.review import CostlyBid, costliest
from scorekeeper.practice.starting import fresh_hand
from tests.support.practising import advised, played_out, playing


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
