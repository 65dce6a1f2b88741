import random
from dataclasses import replace

import pytest

from scorekeeper.coach import can_play_out, hint_at, play_out
from scorekeeper.coach.playing.player import play_rest
from scorekeeper.engine.play.checks import check_play
from scorekeeper.engine.play.position import Position
from scorekeeper.engine.play.tricks import Play, Shown, Trick
from scorekeeper.engine.rules.setting_types import TeamShape
from tests.coach.deals import STANDARD, TABLES, bids_of, deal, table_with

DEALER = 3
HANDS = deal(STANDARD, 5)
WHOLE = play_rest(Position(STANDARD, HANDS, 0))


def showing(*seats, hands=HANDS):
    return Play(shows=tuple(Shown(seat, hands[seat]) for seat in seats))


def moves(play):
    return [move for trick in play.tricks for move in trick.seats(STANDARD)]


def test_hints_follow_a_hand_that_the_coach_played():
    hints = [hint_at(STANDARD, DEALER, WHOLE, position) for position in range(52)]
    assert [(hint.seat, hint.card) for hint in hints] == moves(WHOLE)


@pytest.mark.parametrize("position", [-1, 52, 53])
def test_nothing_outside_the_hand(position):
    assert hint_at(STANDARD, DEALER, WHOLE, position) is None
    assert play_out(STANDARD, DEALER, WHOLE, position) is None
    assert not can_play_out(STANDARD, DEALER, WHOLE, position)


def test_one_known_seat_gets_a_hint_but_no_play_out():
    first = WHOLE.tricks[0]
    play = Play((first,), (Shown(1, tuple(card for card in HANDS[1] if card != first.cards[1])),))
    assert hint_at(STANDARD, DEALER, play, 0) is None
    assert hint_at(STANDARD, DEALER, play, 1).card == first.cards[1]
    assert play_out(STANDARD, DEALER, play, 1) is None


def test_the_fourth_hand_follows_from_three_unless_cards_stay_out():
    assert play_out(STANDARD, DEALER, showing(1, 2, 3), 0) == WHOLE
    spare = TABLES["spare cards"]
    assert hint_at(spare, DEALER, showing(1, 2, 3, hands=deal(spare, 5)), 0) is None


def test_nothing_when_a_trick_is_missing_or_the_table_is_not_covered():
    assert hint_at(STANDARD, DEALER, Play(WHOLE.tricks[1:]), 4) is None
    assert hint_at(STANDARD, DEALER, Play(), 0) is None
    assert hint_at(table_with(teams=TeamShape.SOLO), DEALER, WHOLE, 0) is None


def test_bids_count_only_when_complete():
    assert "Nil" in hint_at(STANDARD, DEALER, WHOLE, 0, bids_of("nil 3 3 3")).reason
    assert hint_at(STANDARD, DEALER, WHOLE, 0, bids_of("nil 3 ? ?")) == hint_at(STANDARD, DEALER, WHOLE, 0)


def test_play_out_keeps_the_cards_so_far_and_finishes_the_hand():
    finished = play_out(STANDARD, DEALER, WHOLE, 6, bids_of("nil 3 3 3"), (8, 0))
    assert moves(finished)[:6] == moves(WHOLE)[:6]
    assert sorted(moves(finished)) == sorted(moves(WHOLE))
    assert [(trick.number, trick.follows) for trick in finished.tricks] == [(n, True) for n in range(1, 14)]
    assert finished != WHOLE and not finished.shows


def test_a_lead_out_of_turn_stands_once_it_is_made():
    play = replace(showing(0, 1, 3), tricks=(Trick(2, HANDS[2][:1]),))
    assert [hint_at(STANDARD, DEALER, play, position).seat for position in (0, 1)] == [0, 3]


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_a_record_full_of_faults_can_still_be_finished(table):
    chance, hands = random.Random(3), deal(table, 3)
    leaders = [chance.randrange(4) for _ in range(table.tricks)]
    play = Play(
        tuple(
            Trick(leader, tuple(hands[(leader + place) % 4][index] for place in range(4)))
            for index, leader in enumerate(leaders)
        )
    )
    check_play(table, DEALER, play)
    for position in range(0, 4 * table.tricks, 3):
        hint = hint_at(table, DEALER, play, position, bids_of("nil 3 3 nil"))
        finished = play_out(table, DEALER, play, position, bids_of("nil 3 3 nil"))
        check_play(table, DEALER, finished)
        assert finished.is_complete(table)
        assert moves(finished)[position] == (hint.seat, hint.card)
