import random
from dataclasses import replace

import pytest

import scorekeeper
from scorekeeper.coach import Level
from scorekeeper.engine.cards import parse_cards
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.bids import BLIND_NIL, NIL, WITH_PARTNER, Bid
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.scoring.game import Start
from scorekeeper.formats.record.writer import write_record
from scorekeeper.practice import moves
from scorekeeper.practice.moves import rule_against
from scorekeeper.practice.new_game import fresh_hand
from scorekeeper.practice.state import LEARNER, Phase
from tests.support.practicing import any_move, played_out, quick, sound, stored_and_read, up_to_my_turn

RULES = {name: preset.rules for name, preset in PRESETS.items()} | {
    "spare cards": Rules(top_trumps=("BJ", "LJ"), board=4, double_nil="off", first_lead="lowest_club"),
    "a club round": Rules(first_lead="all_clubs", blind_min=6, nil_together=True, board=5),
    "bounded bids": Rules(least_total_bid=13, even_bids=False, blind_min=7, bidding="team"),
    "two tricks": Rules(removed=tuple(r + s for r in "23456789TJQ" for s in "SHCD"), board=2, target=60),
}


@pytest.mark.parametrize("name", RULES)
def test_any_game_is_scored_and_refereed_as_at_a_table(name):
    chance = random.Random(name)
    for level in (Level.EASY, Level.MEDIUM, Level.HARD):
        practice = quick(RULES[name], chance.randrange(99), level=level)
        while True:
            while practice.phase != Phase.SCORED:
                practice = any_move(practice, chance)
                if practice.phase == Phase.PLAYING and practice.turn == LEARNER and chance.random() < 0.3:
                    held, legal = practice.position.hands[LEARNER], practice.position.legal
                    assert [card for card in held if rule_against(practice, card) is None] == [
                        card for card in held if card in legal
                    ]
                    assert stored_and_read(practice) == practice
            record = write_record(practice.game)
            assert scorekeeper.check(record)["hands"][-1]["verdict"] == "clean"
            assert scorekeeper.score(record)["totals"] == list(practice.sheet.totals)
            assert [bool(reason) for reason in practice.reasons] == [seat != LEARNER for seat, _ in practice.played]
            assert not any("blind without" in warning for warning in practice.sheet.warnings)
            if practice.is_over or practice.row.number >= 3:
                break
            practice = moves.next_hand(practice, chance)


def test_a_whole_game_ends_by_the_rules_and_then_deals_no_more():
    practice, shuffler = played_out(quick("casual"), sound), random.Random(0)
    while not practice.is_over:
        practice = played_out(moves.next_hand(practice, shuffler), sound)
    assert max(practice.sheet.totals) >= 250 and practice.sheet.outcome.winner is not None
    with pytest.raises(ScorekeeperError, match="over"):
        moves.next_hand(practice, shuffler)


def test_only_a_whole_game_has_a_first_hand_that_bids_itself():
    assert (quick("jokers").phase, quick("jokers", is_one_hand=True).phase) == (Phase.PLAYING, Phase.BIDDING)
    assert played_out(quick("jokers", is_one_hand=True), sound).is_over


def test_blind_nil_is_open_only_before_looking_and_only_where_the_rules_allow_it():
    unseen = up_to_my_turn(quick())
    assert (unseen.open_bids, moves.may_ask(unseen)) == ([BLIND_NIL], False)
    for practice, bid in ((unseen, NIL), (moves.look(unseen), BLIND_NIL)):
        with pytest.raises(ScorekeeperError, match="can't bid"):
            moves.make_bid(practice, bid)
    blind = moves.make_bid(unseen, BLIND_NIL)
    assert (blind.is_face_down, moves.taken_back(blind)) == (False, None)
    assert not any(quick(rules).is_face_down for rules in ("classic", Rules(blind_deficit=100)))


def test_a_blind_number_is_settled_before_the_partner_bids():
    for seed in range(6):
        level = quick("jokers", seed, is_one_hand=True)
        behind = replace(level, game=replace(level.game, start=Start((0, 100), (0, 0), (0, 0))))
        assert (level.is_face_down, behind.is_face_down, behind.turn) == (False, True, LEARNER)
        assert played_out(moves.make_bid(behind, Bid("blind", 6)), sound).bids[::2] == (Bid("blind", 6), WITH_PARTNER)


def test_undo_goes_back_to_the_learners_last_choice():
    bidding = up_to_my_turn(moves.look(quick(seed=5)))
    first = up_to_my_turn(moves.make_bid(bidding, Bid("number", 9)))
    second = up_to_my_turn(sound(first))
    for later, earlier in ((second, first), (first, bidding)):
        undone = moves.taken_back(later)
        assert (undone.bids, undone.position, undone.reasons) == (earlier.bids, earlier.position, earlier.reasons)
    assert moves.taken_back(bidding) is None


def holding(cards, led="", **rules):
    """The learner is on turn in the first trick, after Ida's lead if there is one."""
    practice = quick(Rules(**rules))
    mine, lead = parse_cards(cards), parse_cards(led)
    rest = [card for card in practice.table.deck.cards if card not in mine + lead]
    hands = (mine, tuple(rest[:13]), tuple(rest[13:26]), (*lead, *rest[26:]))
    hand = fresh_hand(hands, (Bid("number", 3),) * 4)
    practice = replace(practice, game=replace(practice.game, dealer=2 if led else 3, hands=(hand,)))
    if led:
        hand = replace(hand, play=moves.play_of(practice.position.after(led)))
    return replace(practice, game=practice.game.with_hand(1, hand))


HELD = "AS 9S 4S KH 7H 3H QC 8C 2C JD 9D 5D 2D"


@pytest.mark.parametrize(
    ("card", "led", "rules", "said"),
    [
        ("AS", "AH", {}, "follow suit: hearts were led, and you hold the 3 of hearts"),
        ("9S", "", {}, "until a spade has been played"),
        ("9S", "", {"spade_lead": "after_cut"}, "until a spade has cut another suit"),
        ("2D", "AD", {"top_trumps": ("2D",)}, "The 2 of diamonds counts as a spade here"),
        ("KH", "", {"first_lead": "lowest_club"}, "lowest club is led first, and you hold it: the 2 of clubs"),
        ("QC", "3C", {"first_lead": "all_clubs"}, "lowest club to the first trick. Yours is the 2 of clubs"),
    ],
)
def test_an_illegal_card_is_told_which_rule_stops_it(card, led, rules, said):
    practice = holding(HELD, led, **rules)
    assert said in rule_against(practice, card)
    with pytest.raises(ScorekeeperError):
        moves.play_card(practice, card)


@pytest.mark.parametrize("level", Level)
def test_a_computer_player_moves_the_same_however_the_other_cards_lie(level):
    shuffler = random.Random(1)
    for cards in (0, 9, 30):
        practice = moves.look(quick(seed=4))
        while practice.turn == LEARNER or len(practice.played) < cards:
            practice = sound(practice) if practice.turn == LEARNER else moves.computer_move(practice)
        position, seat = practice.position, practice.turn
        hidden = [card for other, hand in enumerate(position.hands) if other != seat for card in hand]
        shuffler.shuffle(hidden)
        hands = tuple(
            hand if other == seat else tuple(hidden.pop() for _ in hand) for other, hand in enumerate(position.hands)
        )
        hand = replace(practice.hand, play=moves.play_of(replace(position, hands=hands)))
        swapped = replace(practice, game=practice.game.with_hand(1, hand))
        assert swapped.dealt != practice.dealt
        assert moves.advice(swapped, level) == moves.advice(practice, level)
