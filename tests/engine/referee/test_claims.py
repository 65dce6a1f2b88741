import random
from dataclasses import replace

import pytest

from scorekeeper.engine.play.legal import breaks_spades, legal_cards
from scorekeeper.engine.play.position import deal
from scorekeeper.engine.play.tricks import Trick
from scorekeeper.engine.referee.claims import judge_claim
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import Table
from tests.support.deals import claim_of
from tests.support.tables import NAMES, random_table


def brute_force(table, hands, leader, trick, broken, team):
    if len(trick) == table.size:
        winner = Trick(leader, trick).winner(table)
        rest = brute_force(table, hands, winner, (), broken or breaks_spades(table, Trick(0, trick)), team)
        return rest + (table.team_of(winner) == team)
    seat = table.left_of(leader, len(trick))
    results = []
    for card in set(legal_cards(table, hands[seat], trick, broken)):
        rest = [list(held) for held in hands]
        rest[seat].remove(card)
        results.append(brute_force(table, rest, leader, (*trick, card), broken, team))
    return (max if table.team_of(seat) == team else min)(results, default=0)


def small_ending(seed):
    rng = random.Random(seed)
    table = random_table(rng)
    if seed % 2:  # A thin deck brings twins and neighbours together.
        low = tuple(rank + suit for rank in "23456789" for suit in "SHCD")
        table = Table(table.players, replace(table.rules, decks=2, top_trumps=(), removed=low, board=0, blind_min=None))
    hands = [list(held) for held in deal(rng, table, {2: 5, 3: 4, 4: 3, 5: 3, 6: 2}[table.size])]
    leader, broken, trick = rng.randrange(table.size), rng.random() < 0.5, ()
    for place in range(rng.choice([0, 0, 1, table.size - 1])):
        held = hands[table.left_of(leader, place)]
        trick += (rng.choice(legal_cards(table, held, trick, broken)),)
        held.remove(trick[-1])
    return table, hands, leader, trick, broken, rng.randrange(table.size)


@pytest.mark.parametrize("batch", range(4))
def test_the_search_equals_brute_force_and_its_line_is_legal(batch):
    for seed in range(batch * 75, batch * 75 + 75):
        table, hands, leader, trick, broken, claimer = small_ending(seed)
        team = table.team_of(claimer)
        verdict = judge_claim(table, 0, claim_of(hands, leader, trick, broken, claimer))
        assert verdict.tricks == brute_force(table, hands, leader, trick, broken, team), seed
        assert verdict.holds == (verdict.tricks == verdict.remaining)

        assert sum(table.team_of(done.winner(table)) == team for done in verdict.line) == verdict.tricks
        for done in verdict.line:
            assert done.leader == leader
            for place, (seat, card) in list(enumerate(done.seats(table)))[len(trick) :]:
                assert card in legal_cards(table, hands[seat], done.cards[:place], broken)
                hands[seat].remove(card)
            leader, trick, broken = done.winner(table), (), broken or breaks_spades(table, done)
        assert not any(hands)


def test_a_search_out_of_time_is_not_settled():
    table = Table(NAMES[:4], Rules())
    hands = sorted(deal(random.Random(1), table), key=lambda held: "AS" not in held)
    verdict = judge_claim(table, 3, claim_of(hands, 0, (), False, 0), seconds=-1)
    assert (verdict.holds, verdict.tricks, verdict.line) == (None, None, ())
    assert verdict.text.startswith("Not settled")


def test_a_claim_can_be_known_to_fail_before_its_count_is_settled():
    table = Table(NAMES[:4], Rules())
    hands = sorted(deal(random.Random(1), table), key=lambda held: "AS" not in held)
    verdict = judge_claim(table, 3, claim_of(hands, 0, (), False, 1), seconds=-1)
    assert (verdict.holds, verdict.tricks, "not settled" in verdict.text) == (False, None, True)
