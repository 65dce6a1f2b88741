import os
import pickle
import random
import subprocess
import sys
from dataclasses import replace

import pytest

from scorekeeper.coach import Level, SeatView, Situation, bid_values, card_gain, choose_bid, choose_card
from scorekeeper.engine.rules.bids import check_bids
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import score_game
from tests.coach.deals import STANDARD, TABLES, bids_of, deal, moments, table_with
from tests.support import ROOT
from tests.support.computer_games import Computer, bid_round

RULES_OF_THUMB = [Level.EASY, Level.MEDIUM, Level.HARD]


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_every_card_by_rule_of_thumb_is_legal(table):
    for seed in range(9):
        level = RULES_OF_THUMB[seed // 3]
        for position, view in moments(table, seed, level=level):
            assert choose_card(view, level).card in position.legal


@pytest.mark.parametrize(("seed", "table"), list(enumerate(TABLES.values())), ids=TABLES)
def test_experts_cards_are_legal(seed, table):
    every = list(moments(table, seed))
    for position, view in every[:2] + every[5::11]:
        assert choose_card(view, Level.EXPERT).card in position.legal


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_every_bid_is_legal(table):
    chance = random.Random(2)
    for seed in range(20):
        bids = [None] * 4
        totals, bags = (chance.randrange(250), chance.randrange(250)), (chance.randrange(10), 0)
        for seat, cards in enumerate(deal(table, seed)):
            level = Level.EXPERT if seed == 0 and seat % 3 == 0 else chance.choice(RULES_OF_THUMB)
            suggestion = choose_bid(table, cards, Situation(seat, tuple(bids), totals, bags), level)
            assert 0 <= suggestion.bid <= table.tricks and suggestion.reasons and all(suggestion.reasons)
            bids[seat] = suggestion.as_bid
            check_bids(table, tuple(bids))


@pytest.mark.parametrize("level", list(Level))
@pytest.mark.parametrize("others", ["? ? b6 ?", "? b6 ? ?", "? ? bn ?", "? 7 - -", "? bn nil bn", "? 1 13 1"])
def test_a_bid_fits_beside_blind_bids_and_dashes(others, level):
    table, bids = table_with(blind_min=6, board=4), bids_of(others)
    bid = choose_bid(table, deal(table, 1)[0], Situation(0, bids), level).as_bid
    check_bids(table, (bid, None, bids[2], None))
    assert (bid.kind == "with_partner") == (others == "? ? b6 ?")


def with_hidden_cards_reshuffled(hands, seat, shuffler):
    """That seat's own cards change their order too."""
    hidden = [card for other, hand in enumerate(hands) if other != seat for card in hand]
    shuffler.shuffle(hidden)
    return tuple(hand[::-1] if other == seat else tuple(hidden.pop() for _ in hand) for other, hand in enumerate(hands))


@pytest.mark.parametrize("level", list(Level))
def test_hidden_cards_change_no_card_or_reason(level):
    shuffler = random.Random(1)
    for seed in (1, 3):
        for position, view in list(moments(STANDARD, seed))[:: 7 if level == Level.EXPERT else 1]:
            other = replace(position, hands=with_hidden_cards_reshuffled(position.hands, view.seat, shuffler))
            other_view = SeatView.of(other, view.bids, view.bags, view.totals)
            assert choose_card(other_view, level) == choose_card(view, level)


@pytest.mark.parametrize("level", list(Level))
def test_hidden_cards_change_no_bid_or_reason(level):
    sheet, players = score_game(Game(STANDARD, dealer=3)), [Computer(level), *[Computer(Level.EASY)] * 3]
    for seed in range(2):
        hands = deal(STANDARD, seed)
        others = with_hidden_cards_reshuffled(hands, 0, random.Random(seed))
        assert bid_round(sheet, hands, players)[0] == bid_round(sheet, others, players)[0]
        last = Situation(0, bids_of("? 3 4 2"))
        assert choose_bid(STANDARD, hands[0], last, level) == choose_bid(STANDARD, others[0], last, level)


def test_another_process_gives_the_same_answers():
    position, view = list(moments(STANDARD, 2))[9]
    asked = (STANDARD, deal(STANDARD, 2)[0], Situation(0, bids_of("? ? 4 nil"), (120, 90), (3, 4)))
    calls = [(choose_card, view, Level.EXPERT), (card_gain, view, *position.legal[:2]), (bid_values, *asked)]
    calls += [(choose_bid, *asked, level) for level in Level]
    program = "import pickle, sys; print(ascii([call(*given) for call, *given in pickle.load(sys.stdin.buffer)]))"
    there = subprocess.run(
        [sys.executable, "-c", program],
        input=pickle.dumps(calls),
        capture_output=True,
        check=True,
        cwd=ROOT,
        env=os.environ | {"PYTHONHASHSEED": "7"},
    )
    assert there.stdout.decode().strip() == ascii([call(*given) for call, *given in calls])
