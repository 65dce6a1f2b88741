"""One phone is offline while the game goes on. Hands are given as their keys, from the dealer's left."""

from dataclasses import replace

import pytest

from scorekeeper.engine.log import changes
from scorekeeper.engine.log.players import Meaning, change_names, wrong_seats_questions
from scorekeeper.engine.scoring.game import Hand
from scorekeeper.web.game.notices import recent_corrections
from tests.support.offline import OfflinePhone
from tests.support.records import game_of

TWOS, THREES, FOURS, FIVES = "2 2 2 2 9", "3 3 3 3 6", "4 4 4 4 7", "5 5 5 5 8"
WRITTEN = {TWOS: "2 2 2 2/9 4", THREES: "3 3 3 3/6 7", FOURS: "4 4 4 4/7 6", FIVES: "5 5 5 5/8 5"}


class Table:
    def __init__(self, store, *hands, **options):
        self.store, self.options = store, options
        self.id = store.games.create(game_of(**options), "game", "host")
        self.enters(*hands)
        self.away = OfflinePhone(store, self.id)

    @property
    def stored(self):
        return self.store.games.load(self.id)

    def enters(self, *hands):
        OfflinePhone(self.store, self.id).tap(*hands).send()

    def changes(self, make):
        version = self.stored.version
        self.store.games.append(self.id, version, f"host:{version}", "host", lambda stored: make(stored.game))

    def has(self, *hands):
        return self.stored.game.hands == game_of(*(WRITTEN.get(hand, hand) for hand in hands), **self.options).hands


@pytest.fixture
def table_with(store):
    return lambda *hands, **options: Table(store, *hands, **options)


@pytest.mark.parametrize(
    ("mine", "theirs", "answers", "hands"),
    [
        ([TWOS], [THREES, FOURS, FIVES], ["mine"], [TWOS, FOURS, FIVES]),
        ([TWOS], [THREES, FOURS, FIVES], ["theirs"], [THREES, FOURS, FIVES]),
        ([TWOS, FOURS], [THREES], ["theirs"], [THREES, FOURS]),
        ([TWOS, FOURS], [THREES], ["mine"], [TWOS, FOURS]),
        ([TWOS, FOURS, FIVES], [THREES, FOURS, TWOS], ["mine", "theirs"], [TWOS, FOURS, TWOS]),
        ([TWOS, FOURS], [TWOS], [], [TWOS, FOURS]),
        ([TWOS], [TWOS, FOURS], [], [TWOS, FOURS]),
        (["5"], [THREES, FOURS], ["mine"], ["5 3 3 3/6 7", FOURS]),
        ([THREES, FOURS], ["5"], ["theirs"], ["5 3 3 3/6 7", FOURS]),
        ([TWOS], [THREES], ["mine-first"], [TWOS, THREES]),
        ([TWOS], [THREES], ["theirs-first"], [THREES, TWOS]),
        ([TWOS], ["3"], ["mine-first"], [TWOS, "3 ? ? ?"]),
        ([TWOS, FOURS], [FOURS], ["mine-first"], [TWOS, FOURS]),
        ([FOURS], [TWOS, FOURS], ["theirs-first"], [TWOS, FOURS]),
        ([TWOS, TWOS], [THREES, THREES], ["mine", "theirs"], [TWOS, THREES]),
    ],
)
def test_only_hands_that_differ_are_asked_about(table_with, mine, theirs, answers, hands):
    table = table_with()
    table.enters(*theirs)
    table.away.tap(*mine).send()
    for answer in answers:
        table.away.answer(answer)
    assert table.away.question is None
    assert table.has(*hands)


def test_a_correction_and_an_offline_hand_are_both_kept(table_with):
    table = table_with(TWOS)
    table.changes(lambda game: changes.correct_hand(game, 1, game_of(WRITTEN[THREES]).hand(1)))
    assert table.away.tap(FOURS).send().question is None
    assert table.has(THREES, FOURS)


def test_a_changed_bid_survives_a_dispute_about_the_tricks(table_with):
    table = table_with("3 3 3 3")
    table.changes(lambda game: changes.correct_hand(game, 1, game_of("4 3 3 3/6 7").hand(1)))
    table.away.tap("8").send()
    table.away.answer("mine")
    assert table.has("4 3 3 3/8 5")


def test_undo_takes_back_one_merged_tap_at_a_time(table_with):
    table = table_with()
    table.enters(TWOS)
    table.away.tap(TWOS, FOURS).send()
    table.enters("undo")
    assert table.has(TWOS, "4 4 4 4")


@pytest.mark.parametrize(
    ("mine", "theirs", "likely"),
    [
        ([TWOS, FOURS], [FOURS], "mine-first"),
        ([TWOS, THREES, FOURS], ["4 4 4 4"], "mine-first"),
        ([FOURS], [TWOS, FOURS], "theirs-first"),
        ([TWOS, FOURS], [FOURS, FOURS], None),
        ([TWOS, FOURS], [THREES], None),
    ],
)
def test_a_hand_that_matches_a_later_one_shows_that_a_phone_missed_one(table_with, mine, theirs, likely):
    table = table_with()
    table.enters(*theirs)
    assert table.away.tap(*mine).send().question.likely == likely


def test_figures_that_were_given_up_stay_in_the_history_and_undo_passes_over_them(table_with):
    table = table_with()
    table.enters(THREES)
    table.away.tap(TWOS).send()
    table.away.answer("theirs")
    assert "bids 2 2 2 2; tricks Ann & Cal 9" in table.stored.latest_text
    table.enters("undo")
    assert table.has("3 3 3 3")


def test_a_replacement_can_be_undone_and_is_told_until_the_next_hand_is_scored(table_with):
    table = table_with()
    table.enters(THREES)
    table.away.tap(TWOS, FOURS).send()
    table.away.answer("mine")
    table.enters("5 5 5 5")
    [told] = recent_corrections(table.stored)
    assert told.startswith("Hand 1 corrected: Ann's bid 3 → 2, Ben's bid 3 → 2")
    table.enters("8")
    assert recent_corrections(table.stored) == []
    table.enters("undo " * 10)
    table.changes(lambda game: table.stored.log.undo())
    assert table.has(THREES)
    assert recent_corrections(table.stored)[-1].startswith("Undone: Hand 1 corrected")


def test_an_answer_does_not_hold_for_a_hand_that_has_changed_again(table_with):
    table = table_with()
    table.enters(THREES)
    table.away.tap(TWOS).send()
    table.enters("undo 7")
    table.away.answer("mine")
    assert (table.away.question.hands.number, table.has("3 3 3 3/7 6")) == (1, True)


def test_a_tap_made_during_a_merge_follows_on_from_the_phones_own(table_with):
    table = table_with()
    table.enters("3 3 3 3")
    table.away.tap("3").send(meanwhile=lambda: table.away.tap("3"))
    assert (table.away.send().question, table.has("3 3 3 3")) == (None, True)


@pytest.mark.parametrize(
    ("refill", "hands"),
    [([], [TWOS, FOURS]), ([FOURS], [TWOS, FOURS])],
)
def test_the_last_hand_was_removed_and_another_may_have_taken_its_number(table_with, refill, hands):
    table = table_with(TWOS, THREES)
    table.changes(lambda game: changes.remove_hand(game, 2, was_dealt=False))
    table.enters(*refill)
    assert table.away.tap(FOURS).send().question is None
    assert table.has(*hands)


def test_the_phone_asks_whether_a_different_hand_in_a_removed_ones_place_is_its_own(table_with):
    table = table_with(TWOS, THREES)
    table.changes(lambda game: changes.remove_hand(game, 2, was_dealt=False))
    table.enters("3 3 3 3 5")
    table.away.tap(FOURS).send()
    table.away.answer("theirs-first")
    assert table.has(TWOS, "3 3 3 3/5 8", FOURS)


def test_tricks_for_a_removed_hand_are_not_given_to_the_one_in_its_place(table_with):
    table = table_with("3 3 3 3")
    table.changes(lambda game: changes.remove_hand(game, 1, was_dealt=False))
    table.enters("2 2 2 2")
    assert table.away.tap("6").send().question
    assert table.has("2 2 2 2")


@pytest.mark.parametrize(("answer", "hands"), [("mine", [THREES, FOURS]), ("theirs", [FOURS])])
def test_a_hand_that_one_removed_and_the_other_finished_is_asked_about(table_with, answer, hands):
    table = table_with("3 3 3 3")
    table.changes(lambda game: changes.remove_hand(game, 1, was_dealt=False))
    table.away.tap("6", FOURS).send()
    table.away.answer(answer)
    assert table.has(*hands)


def test_a_hand_that_was_thrown_in_can_be_kept_beside_its_redeal(table_with):
    table = table_with("3")
    table.changes(changes.throw_in)
    table.away.tap("undo", TWOS).send()
    table.away.answer("theirs-first")
    assert [hand.thrown_in for hand in table.stored.game.hands] == [True, False]
    assert table.stored.sheet.totals == (45, 40)


def test_figures_follow_people_who_were_put_in_other_seats(table_with):
    table = table_with(TWOS)
    table.changes(lambda game: change_names(game, game, ["Cal", "Ben", "Ann", "Dee"], Meaning.WRONG_SEATS, 1))
    table.away.tap("1 2 3 4 6").send()
    game = table.stored.game
    bids = {name: bid.tricks for name, bid in zip(game.table.players, game.hand(2).bids, strict=True)}
    assert bids == {"Ben": 1, "Cal": 2, "Dee": 3, "Ann": 4}


def with_new_partners(game):
    names = ["Ann", "Cal", "Ben", "Dee"]
    answers = {question.key: "5" for question in wrong_seats_questions(game, names)}
    return change_names(game, game, names, Meaning.WRONG_SEATS, 1, answers=answers)


def test_bids_follow_people_to_new_partners(table_with):
    table = table_with(TWOS)
    table.changes(with_new_partners)
    assert table.away.tap("1 2 3 4").send().question is None
    assert table.stored.game.hand(1).took == (5, 8, None, None)
    assert [bid.tricks for bid in table.stored.game.hand(2).bids] == [4, 2, 1, 3]


def test_tricks_that_a_phone_kept_for_the_wrong_partners_are_given_to_nobody(table_with):
    table = table_with(TWOS)
    table.changes(with_new_partners)
    table.away.tap("1 2 3 4 6").send()
    hand = table.stored.game.hand(2)
    assert (hand.is_bid, hand.took, hand.counts) == (True, (), ())


def test_a_hand_waits_while_the_one_before_it_is_reopened_and_goes_in_once_that_is_scored(table_with):
    table = table_with(TWOS)
    table.enters("undo")
    table.away.tap(FOURS).send()
    assert (table.away.question.has_place, table.has("2 2 2 2")) == (False, True)
    table.enters("8")
    assert (table.away.send().question, table.has("2 2 2 2/8 5", FOURS)) == (None, True)


def test_a_hand_that_new_rules_forbid_is_never_stored(table_with):
    table = table_with()
    strict = game_of(board=4).table
    table.changes(lambda game: changes.set_up(game, replace(game, table=strict)))
    table.away.tap("1 1 1 1 6", FOURS).send()
    assert table.away.question.choices["mine"].obstacle
    table.away.answer("theirs")
    assert table.has(FOURS)


@pytest.mark.parametrize(
    ("options", "before", "mine", "theirs", "hand"),
    [
        ({"teams": "solo"}, "3 3 3 3", "4 4", "4", "3 3 3 3/4 4 2 3"),
        ({"first_hand_bids_itself": "on", "teams": "solo"}, "", "4 4", "4", "/4 4 2 3"),
    ],
)
def test_counts_tapped_so_far_are_kept(table_with, options, before, mine, theirs, hand):
    table = table_with(before, **options)
    table.enters(theirs)
    assert table.away.tap(mine).send().question is None
    table.enters("2")
    assert table.has(hand)


def test_a_game_cannot_be_given_two_hands_that_bid_themselves(table_with):
    table = table_with(first_hand_bids_itself="on")
    table.enters("6")
    assert table.away.tap("7").send().question.choices.keys() == {"mine", "theirs"}


def test_a_nil_that_only_they_know_of_is_not_scored_from_a_teams_count(table_with):
    table = table_with("3 3 3 3")
    table.changes(lambda game: changes.correct_hand(game, 1, game_of("nil 3 3 3").hand(1)))
    table.away.tap("6").send()
    assert table.stored.game.hand(1).took == ()
    table.enters("1")
    assert table.has("nil 3 3 3/1 7 5 -")


@pytest.mark.parametrize(("by_player", "keys", "hand"), [(False, "6", "6 7"), (True, "1 2 3", "1 2 3 7")])
def test_tricks_count_although_the_table_now_enters_them_the_other_way(table_with, by_player, keys, hand):
    table = table_with()
    table.changes(lambda game: changes.set_up(game, replace(game, title="Lake", tricks_by_player=by_player)))
    table.away.reload()
    table.changes(lambda game: changes.set_up(game, replace(game, tricks_by_player=not by_player)))
    assert table.away.tap("3 3 3 3", keys).send().question is None
    assert table.has(f"3 3 3 3/{hand}")


class TestAfterARestore:
    """The restored game is a second one, with the same history as far as it goes."""

    def restored(self, table, *hands):
        table.id = table.away.game_id = table.store.games.create(game_of(), "restored", "host")
        table.enters(*hands)

    def test_taps_find_their_hand_although_later_entries_are_gone(self, table_with):
        table = table_with(TWOS, "4 4 undo 4")
        table.away.tap("4 4 7", FIVES)
        self.restored(table, TWOS, "4 4")
        assert (table.away.send().question, table.has(TWOS, FOURS, FIVES)) == (None, True)

    def test_hands_can_be_added_although_earlier_ones_are_gone(self, table_with):
        table = table_with(TWOS, THREES, "4")
        table.away.tap("4 4 4 7", FIVES, "3")
        self.restored(table, TWOS)
        assert table.away.send().question.has_place is False
        table.away.answer("mine")
        assert [hand.took[:2] for hand in table.stored.game.hands] == [(9, 4), (7, 6), (8, 5), ()]


def test_a_phone_cannot_undo_an_insertion_by_itself(table_with):
    table = table_with(TWOS, THREES)
    table.changes(lambda game: changes.insert_hand(game, 1, Hand(points=(50, 60)), keep_dealers=False))
    table.away.reload()
    assert not table.away.can_undo


def test_a_hand_keeps_its_id_through_corrections_insertions_and_removals(table_with):
    table = table_with(TWOS, THREES, FOURS)
    first, second, third = (hand.id for hand in table.stored.game.hands)
    table.changes(lambda game: changes.correct_hand(game, 3, game_of(WRITTEN[FIVES]).hand(1)))
    table.changes(lambda game: changes.remove_hand(game, 1, was_dealt=True))
    table.changes(lambda game: changes.insert_hand(game, 2, Hand(points=(50, 60)), keep_dealers=True))
    ids = [hand.id for hand in table.stored.game.hands]
    assert (ids[0], ids[2]) == (second, third)
    assert ids[1] not in ("", first, second, third)
