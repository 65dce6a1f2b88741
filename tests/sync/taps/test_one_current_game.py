"""Taps that come after their game has ended, and the one game at a table that has a keypad."""

import pytest

from scorekeeper.engine.log import changes
from scorekeeper.engine.log.next_game import change_partners, rematch
from scorekeeper.engine.scoring.game import Stop
from scorekeeper.web.game.notices import recent_corrections
from tests.support.offline import OfflinePhone
from tests.support.records import game_of

WINNING = "5 2 5 2 10"
"""It takes Ann & Cal to 100, and Ben & Dee to -40."""
ORDINARY = "3 3 3 3 6"


class Night:
    def __init__(self, store, **rules):
        self.store = store
        self.first = store.games.create(game_of(**rules), "game", "host")
        self.away = OfflinePhone(store, self.first)

    def load(self, game_id):
        return self.store.games.load(game_id)

    def enter(self, game_id, *hands):
        OfflinePhone(self.store, game_id).tap(*hands).send()

    def go_on(self, how=rematch):
        return self.store.next_games.start(
            self.first, "host", lambda waiting: how(self.load(self.first).sheet, waiting)
        )


@pytest.fixture
def night(store):
    return Night(store, target=100)


@pytest.mark.parametrize("saw_the_end", [True, False])
def test_a_hand_played_after_the_rematch_goes_to_the_new_game_and_its_phone_follows(night, saw_the_end):
    night.enter(night.first, WINNING)
    second = night.go_on()
    ended = night.load(night.first).version
    night.away.tap(*[WINNING] * saw_the_end, ORDINARY, "3").send()
    taps = night.away.taps
    assert night.away.answer("next-game").game_id == second
    assert night.load(second).sheet.totals == (60, 61)
    assert night.load(second).game.open_number == 2
    assert night.load(night.first).version == ended

    again = OfflinePhone(night.store, night.first)
    again.taps = taps
    version = night.load(second).version
    assert (again.post().game_id, again.post().question, night.load(second).version) == (second, None, version)


def test_a_hand_that_both_phones_entered_in_the_next_game_counts_once(night):
    night.enter(night.first, WINNING)
    second = night.go_on()
    night.enter(second, ORDINARY)
    night.away.tap(WINNING, ORDINARY).send()
    night.away.answer("next-game")
    assert [len(night.load(game).game.hands) for game in (night.first, second)] == [1, 1]


def test_hands_after_the_end_can_start_the_rematch(night):
    night.away.tap(WINNING, ORDINARY).send()
    second = night.away.answer("next-game").game_id
    assert night.store.next_games.current(night.first) == second
    assert [night.load(game).sheet.totals for game in (night.first, second)] == [(100, -40), (60, 61)]


def test_hands_after_the_end_can_be_kept_uncounted_with_one_answer(night):
    night.away.tap(WINNING, ORDINARY, ORDINARY).send()
    assert night.away.answer("mine").question is None
    assert [row.counted for row in night.load(night.first).sheet.rows] == [True, False, False]


def test_bids_go_to_a_game_with_other_partners_and_its_keypad_asks_for_the_tricks_again(night):
    night.enter(night.first, WINNING)
    second = night.go_on(change_partners)
    night.away.tap(WINNING, "1 2 3 4 6").send()
    assert night.away.answer("next-game").question is None
    stored = night.load(second)
    bids = {name: bid.tricks for name, bid in zip(stored.game.table.players, stored.game.hand(1).bids, strict=True)}
    assert (bids, stored.game.hand(1).took) == ({"Ben": 1, "Cal": 2, "Dee": 3, "Ann": 4}, ())
    assert recent_corrections(stored) == ["New partners: enter the rest of hand 1 again"]


def test_a_late_hand_changes_a_called_games_winner_only_when_told_to_and_the_next_game_hears_of_it(store):
    night = Night(store)
    night.enter(night.first, ORDINARY)
    night.away.reload()
    stored = night.load(night.first)
    store.games.extend(stored, [changes.stop(stored.game, Stop())], "stop", "host")
    second = night.go_on()
    assert store.next_games.streak(second).label == "Ben & Dee"

    assert night.away.tap("2 5 2 5 10").send().question
    assert night.load(night.first).sheet.outcome.winner == 1
    mark = store.games.status(second).mark
    night.away.answer("mine")
    assert store.next_games.streak(second).label == "Ann & Cal"
    assert store.games.status(second).mark != mark
    assert recent_corrections(night.load(second)) == ["An earlier game was changed. Ann & Cal won, 160 to 21."]


@pytest.mark.parametrize("has_begun", [True, False])
def test_a_reopened_game_is_the_current_one_only_if_the_next_has_not_begun(night, has_begun):
    night.enter(night.first, WINNING)
    second = night.go_on()
    night.enter(second, "3" * has_begun)
    night.away.tap(ORDINARY).send()
    night.away.answer("mine")
    assert night.load(night.first).sheet.outcome is None
    current = second if has_begun else night.first
    assert [night.store.next_games.current(game) for game in (night.first, second)] == [current, current]


def test_a_deleted_rematch_that_comes_back_takes_its_place_in_the_line(night, store):
    night.enter(night.first, WINNING)
    deleted = night.go_on()
    store.games.set_binned(deleted, True)
    third = night.go_on()
    night.enter(third, "3")
    assert (store.games.status(night.first).rematch, store.games.status(third).previous) == (third, night.first)
    store.games.set_binned(deleted, False)
    assert store.next_games.games_after(night.first) == [deleted, third]
    assert {store.next_games.current(game) for game in (night.first, deleted, third)} == {third}
