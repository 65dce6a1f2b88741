"""Phones tap, lose the Wi-Fi, lose answers and deliver late, in random order."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.log import changes, keypad
from scorekeeper.engine.scoring.checks import checked
from scorekeeper.engine.scoring.game import Hand
from scorekeeper.sync.taps.tap import UNDO
from tests.support.offline import OfflinePhone
from tests.support.tables import disorder, new_log, random_ask, random_key, random_table

HANDS = 6
_WAYS_TO_END = ("target", "floor", "hands", "sets_to_lose", "sets_in_a_row_to_lose", "first_hand_minimum")


def endless_log(rng):
    """At a random table. Hands after the end of a game are always asked about."""
    table = random_table(rng)
    return new_log(rng, replace(table, rules=replace(table.rules, boston_wins=False, **dict.fromkeys(_WAYS_TO_END))))


@pytest.fixture(autouse=True)
def without_waiting_for_the_disk(store):
    with store.connections.writing():
        yield


class Evening:
    """The hands that were really played. Every phone enters them, and now and then gets a figure wrong."""

    def __init__(self, store, seed):
        self.rng = rng = random.Random(seed)
        log, self.keys = endless_log(rng), {}
        self.store, self.id = store, store.games.create(log.game, str(seed), "host")
        while log.game.open_number <= HANDS:
            ask, key = random_key(rng, log.game)
            self.keys[ask], log = key, log.add(keypad.tap(log.game, ask, key))
        self.played, self.mistaken, self.reached, self.questions = log.game.hands, set(), 0, 0

    def tap(self, phone):
        ask = keypad.next_ask(phone.log.game)
        if ask.hand > HANDS:
            return
        if self.rng.random() < 0.05:
            phone.press(random_key(self.rng, phone.log.game)[1])
            phone.press(UNDO)
        try:
            if self.rng.random() < 0.06:
                raise KeyError(ask)
            phone.press(self.keys[ask])
        except (KeyError, GameError):
            self.mistaken.add(ask.hand)
            phone.press(random_key(self.rng, phone.log.game)[1])
        self.reached = max(self.reached, phone.log.game.open_number - 1)

    def deliver(self, phone, meanwhile=lambda: None):
        phone.send(meanwhile)
        while phone.question:
            assert phone.question.hands.number in self.mistaken
            self.questions += 1
            phone.answer(self.rng.choice([side for side in ("mine", "theirs") if side in open_answers(phone.question)]))


def test_no_undisputed_hand_is_lost_or_doubled(store):
    questions = undisputed = 0
    for seed in range(30):
        evening = Evening(store, seed)
        rng, phones = evening.rng, [OfflinePhone(store, evening.id) for _ in range(3)]
        for _ in range(14):
            phone, roll = rng.choice(phones), rng.random()
            for _ in range(rng.randint(1, 9)):
                evening.tap(phone)
            if roll < 0.1:
                phone.post()  # Its answer is lost.
            elif roll < 0.2:
                evening.deliver(phone, lambda evening=evening, phone=phone: evening.tap(phone))
            elif roll < 0.5:
                evening.deliver(phone)
        for phone in phones:
            evening.deliver(phone)
        game = store.games.load(evening.id).game
        sure = set(range(1, evening.reached + 1)) - evening.mistaken
        assert {n: game.hand(n) for n in sure} == {n: evening.played[n - 1] for n in sure}, seed
        assert game.open_number - 1 <= evening.reached, seed
        questions, undisputed = questions + evening.questions, undisputed + len(sure)
    assert min(questions, undisputed) > 25


def tap_at_random(rng, phone, most):
    for _ in range(rng.randint(0, most)):
        if phone.can_undo and rng.random() < 0.15:
            phone.press(UNDO)
        else:
            ask, key = random_key(rng, phone.log.game, random_ask(rng, phone.log.game))
            phone.press(key, ask)


def change(store, game_id, make):
    stored = store.games.load(game_id)
    with suppress(GameError):
        store.games.append(game_id, stored.version, f"host:{stored.version}", "host", lambda now: make(now.game))


def open_answers(question):
    return [answer for answer, choice in question.choices.items() if not choice.obstacle and answer != "next-game"]


def test_whatever_happened_meanwhile_the_game_stays_whole_and_nothing_happens_unasked_or_twice(store):
    answered = 0
    for seed in range(80):
        rng = random.Random(seed)
        game_id = store.games.create(new_log(rng).game, str(seed), "host")
        other = OfflinePhone(store, game_id)
        for turn in range(6):
            if turn == 3:
                phone = OfflinePhone(store, game_id)
            if rng.random() < 0.4:
                change(store, game_id, lambda game, rng=rng: disorder(rng, game))
            other.reload()
            tap_at_random(rng, other, 7)
            other.send()
        tap_at_random(rng, phone, 20)
        taps, known, before = phone.taps, phone.known, store.games.load(game_id)
        assert not phone.send().refusal, seed
        while phone.question:
            assert store.games.load(game_id).version == before.version, seed
            answered += 1
            phone.answer(rng.choice(open_answers(phone.question)))
        after = store.games.load(game_id)
        assert all(checked(step.game) == step.game for step in after.log.steps[before.version :]), seed
        phone.taps, phone.known = taps, known
        phone.post()
        assert store.games.load(game_id).version == after.version, seed
    assert answered > 25


@pytest.mark.parametrize("seed", range(25))
def test_hands_tapped_meanwhile_follow_whatever_was_inserted_or_removed(store, seed):
    rng = random.Random(seed)
    game_id = store.games.create(endless_log(rng).game, "game", "host")
    phone = OfflinePhone(store, game_id)
    while phone.log.game.open_number < 7:
        phone.press(random_key(rng, phone.log.game)[1])
        if phone.log.game.open_number <= 4:
            phone.send()
    mine = phone.log.game.hands[3:]
    for points in range(3):
        forgotten = Hand(points=(points,) * len(phone.log.game.table.teams))
        change(
            store,
            game_id,
            lambda game, hand=forgotten: changes.insert_hand(game, rng.randint(2, 3), hand, keep_dealers=False),
        )
        if rng.random() < 0.7:
            change(store, game_id, lambda game: changes.remove_hand(game, rng.randint(2, 3), was_dealt=False))
    theirs = store.games.load(game_id).game.hands[:-1]
    assert phone.send().question is None
    assert store.games.load(game_id).game.hands == (*theirs, *mine)
