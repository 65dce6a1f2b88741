"""A phone without a browser: it keeps taps as static/js/outbox.js does, and delivers them when told to."""

import itertools
from dataclasses import replace

from scorekeeper.engine.log import keypad
from scorekeeper.sync.taps.delivery import deliver
from scorekeeper.sync.taps.figures import figures_of
from scorekeeper.sync.taps.tap import UNDO, HandRef, Outbox, Tap

_ids = itertools.count()


class OfflinePhone:
    def __init__(self, store, game_id):
        self.store = store
        self.game_id = game_id
        self.reload()

    def reload(self):
        stored = self.store.games.load(self.game_id)
        self.log = stored.log
        self.last_hand = stored.sheet.last_hand
        self.known = stored.game
        self.taps = []
        self.answers = {}
        self.question = None

    @property
    def can_undo(self):
        step = self.log.steps[-1]
        return step.before is not None and keypad.differs_by_a_tap(step.before.game, step.game)

    def press(self, key, ask=None):
        before = self.log.game
        ask = ask or keypad.next_ask(before)
        if key == UNDO:
            assert self.can_undo
            self.log = self.log.add(self.log.undo())
            ask = replace(ask, hand=self.log.game.open_number)
            if self.log.steps[-1].version <= self._known_version():
                self.known = self.log.game
        else:
            self.log = self.log.add(keypad.tap(before, ask, key))
        figures = [figures_of(game, game.hand(ask.hand)) for game in (before, self.log.game)]
        self.taps.append(Tap(f"tap:{next(_ids)}", HandRef.of(self.known, ask.hand), ask, key, *figures))

    def _known_version(self):
        return next(step.version for step in self.log.steps if step.game is self.known)

    def tap(self, *hands):
        """Each is its keys, in the order that the keypad asks: "3 3 nil 3 6 0"."""
        for key in " ".join(hands).split():
            self.press(key)
        return self

    def post(self):
        outbox = Outbox(tuple(self.taps), self.known.latest_table.players, self.last_hand)
        return deliver(self.store, self.game_id, outbox, "keeper", self.answers)

    def send(self, meanwhile=lambda: None):
        sent = len(self.taps)
        receipt = self.post()
        self.question = receipt.question
        if not (receipt.question or receipt.refusal):
            meanwhile()
            self.taps = self.taps[sent:]
            self.answers = {}
        if not self.taps:
            self.game_id = receipt.game_id
            self.reload()
        return receipt

    def answer(self, answer):
        assert answer in self.question.choices
        self.answers[self.question.key] = answer
        return self.send()
