import random
from collections import Counter

from scorekeeper.engine.play.position import Position, deal
from tests.support.tables import random_table


def test_every_seat_gets_a_whole_hand_from_the_deck_and_plays_exactly_that():
    for seed in range(100):
        rng = random.Random(seed)
        table = random_table(rng)
        hands = deal(rng, table)
        assert [len(held) for held in hands] == [table.tricks] * table.size
        assert Counter(sum(hands, ())) <= Counter(table.deck.cards * table.deck.packs)
        play = Position(table, hands, 0).played_out(lambda now: now.legal[0])
        played = sorted(move for trick in play.tricks for move in trick.seats(table))
        assert played == sorted((seat, card) for seat, held in enumerate(hands) for card in held)
