import random
import statistics
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

from scorekeeper.coach.bidding.holding import holdings_of
from scorekeeper.coach.bidding.nil_odds import nil_chance
from scorekeeper.coach.search.bits import layout_of
from scorekeeper.coach.search.deals import Dealer, sampled_deals
from scorekeeper.coach.search.evidence import Evidence
from scorekeeper.coach.search.playout import Playout
from scorekeeper.engine.play.legal import first_leader
from scorekeeper.engine.play.position import Position
from scorekeeper.engine.play.tricks import Play
from tests.coach.deals import STANDARD, TABLES, bids_of, deal, moments, view_of


def samples(view, number):
    layout = layout_of(view.table.deck)
    for hands in islice(sampled_deals(view, layout, Evidence(view, layout)), number):
        yield [tuple(card for card, bit in layout.bit.items() if bit & hand) for hand in hands]


@pytest.mark.parametrize(("seed", "table"), list(enumerate(TABLES.values())), ids=TABLES)
def test_the_play_so_far_is_legal_in_every_sampled_deal(seed, table):
    for _, view in list(moments(table, seed))[1::3]:
        moves = [move for trick in (*view.finished, view.current) for move in trick.seats(table)]
        for hands in samples(view, 6):
            dealt = tuple((*hand, *(card for by, card in moves if by == seat)) for seat, hand in enumerate(hands))
            assert set(hands[view.seat]) == set(view.held)
            assert {len(hand) for hand in dealt} == {table.tricks}
            assert len({card for hand in dealt for card in hand}) == 4 * table.tricks
            position = Position(table, dealt, first_leader(table, seed % 4, dealt))
            for seat, card in moves:
                assert (position.turn, card in position.legal) == (seat, True)
                position = position.after(card)


def test_sampled_hands_suit_the_bids():
    view = replace(view_of("2H"), held=deal(STANDARD, 4)[0], bids=bids_of("3 6 nil 2"))
    layout, deals = layout_of(STANDARD.deck), list(samples(view, 120))
    strong, nil, weak = (statistics.fmean(layout.count(layout.cards(d[seat])) for d in deals) for seat in (1, 2, 3))
    assert strong > weak + 100 and weak > nil + 50
    assert "AS" not in view.held and sum("AS" in hands[2] for hands in deals) < 10


def test_every_deal_that_fits_is_as_likely():
    chance, dealer = random.Random(0).random, Dealer(0b11111, (2, 2, 1), [0b00111, 0b11110, 0b11111])
    seen = Counter(tuple(dealer.deal(chance)) for _ in range(3500))
    assert len(seen) == 7
    assert all(430 < times < 570 for times in seen.values())
    assert not Dealer(0b111, (2, 1), [0b001, 0b111]).can_deal


@pytest.mark.parametrize(("seed", "table"), list(enumerate(TABLES.values())), ids=TABLES)
def test_a_playout_gives_the_last_tricks_to_the_seats_that_the_engine_does(seed, table):
    layout, every = layout_of(table.deck), list(moments(table, seed))
    for position, view in every:
        hands = [layout.cards(hand) for hand in position.hands]
        taken = Playout(view, view.bids, layout, Evidence(view, layout)).run(hands, position.leader)
        assert sum(taken) == table.tricks
        assert all(now >= before for now, before in zip(taken, Play(view.finished).taken(table), strict=True))
        if len(view.held) == 1:
            assert taken == position.played_out(lambda now: now.legal[0]).taken(table)


def test_a_nil_is_mostly_dealt_a_hand_that_could_make_it_but_a_blind_nil_is_not():
    def likely_nils(bids):
        view = replace(view_of("2H"), held=deal(STANDARD, 4)[0], bids=bids_of(bids))
        return sum(nil_chance(holdings_of(STANDARD.deck, hands[2]), 4) > 0.6 for hands in samples(view, 100))

    assert likely_nils("4 3 nil 3") > 65
    assert likely_nils("4 3 bn 3") < 35
