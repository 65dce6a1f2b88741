"""Works out the entries that put a phone's taps into a game, or the question that has to be answered first.

Taps that find their hand as the phone saw it are played one by one, just as they were made. Otherwise each hand
is compared with the stored one, figure by figure. Nothing is guessed: where the two differ, where a hand has no
place, or where the game is already over, the phone asks.
"""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby, zip_longest

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.log import keypad
from scorekeeper.engine.log.game_log import Entry, GameLog, Remark
from scorekeeper.engine.log.texts import figures_text
from scorekeeper.engine.scoring.game import Hand
from scorekeeper.engine.scoring.scoresheet import Scoresheet, score_game

from .figures import Figures, figures_of, in_new_seats, with_figures
from .tap import UNDO, HandRef, Tap, without_undone
from .two_hands import Settlement, TwoHands

NEW_PARTNERS = "New partners:"
"""Starts the remark that figures were left out, which the game page shows as a notice."""


class TapAnswer(StrEnum):
    MINE = "mine"
    THEIRS = "theirs"
    MINE_FIRST = "mine-first"
    """They are two different hands, and the phone's was played first."""
    THEIRS_FIRST = "theirs-first"
    NEXT_GAME = "next-game"
    """This hand and those after it were played in the table's next game."""


Answers = Mapping[str, str]
"""By the key of each question."""


@dataclass(frozen=True)
class TapQuestion:
    """What a phone asks about one of its hands."""

    key: str
    """Changes with either hand, so that an answer holds only for what was shown."""
    hands: TwoHands
    choices: Mapping[TapAnswer, Settlement]
    has_place: bool
    """False if the hand before it is unfinished or gone. `hands` then compares it with the hand in play."""
    is_after_the_end: bool
    later_hands: int
    """How many more of the phone's hands are waiting behind this one."""
    likely: TapAnswer | None
    """Set where a later hand of one phone's matches this one of the other's, as when a phone missed a hand."""

    @property
    def has_two_versions(self) -> bool:
        return self.has_place and self.hands.theirs.is_begun

    def results(self) -> tuple[Scoresheet, Scoresheet]:
        """Returns the game's scoresheet as it stands, and with the phone's hand."""
        game = self.hands.game
        mine = self.choices.get(TapAnswer.MINE)
        with_mine = game.with_hand(self.hands.number, mine.hand) if mine and mine.entry else game
        return score_game(game), score_game(with_mine)


class TapMerge:
    """Collects entries for one game. It stores nothing."""

    def __init__(
        self, log: GameLog, sheet: Scoresheet, players: tuple[str, ...], *, has_next_game: bool, may_have_next: bool
    ) -> None:
        """`players` are in the phone's seats. `has_next_game` if the table is playing a later one. A match has none."""
        self.entries: list[Entry] = []
        self.for_next_game: list[Tap] = []
        self.had_repeats = False
        self._log = log
        self._sheet = sheet
        self._players = players
        self._has_next_game = has_next_game
        self._may_have_next = may_have_next
        # What to add to the phone's number for a new hand. It is 1 once its hand 3 has become the game's hand 4.
        self._renumbering: int | None = None

    def play_as_tapped(self, taps: Sequence[Tap]) -> bool:
        """Adds an entry for each tap if all of them find the game as the phone saw it, and otherwise none."""
        log = self._log
        sheet = self._sheet
        entries = []
        for tap in taps:
            is_closed = self._has_next_game or (sheet.outcome is not None and tap.key != UNDO)
            entry = None if is_closed else self._entry_as_tapped(log, tap)
            if entry is None:
                return False
            entries.append(entry)
            log = log.add(entry)
            sheet = score_game(log.game, sheet)
        self.entries += entries
        self._log = log
        self._sheet = sheet
        return True

    def merge_by_hand(self, taps: Sequence[Tap], answers: Answers) -> TapQuestion | None:
        """Goes through the taps a hand at a time, and stops at the first question that has no answer yet."""
        hands = [list(group) for _, group in groupby(without_undone(taps), lambda tap: tap.ask.hand)]
        for place, of_one_hand in enumerate(hands):
            if self.play_as_tapped(of_one_hand):
                continue
            question = self._merge_hand(of_one_hand, hands[place + 1 :], answers)
            if question or self.for_next_game:
                return question
        return None

    def _number_of(self, log: GameLog, tap: Tap) -> int | None:
        if tap.hand.ahead and self._renumbering is not None:
            return tap.ask.hand + self._renumbering
        return tap.hand.number_in(log)

    def _hand_with(self, figures: Figures) -> Hand:
        game = self._log.game
        return with_figures(game, Hand(), in_new_seats(figures, self._players, game.latest_table))

    def _entry_as_tapped(self, log: GameLog, tap: Tap) -> Entry | None:
        number = self._number_of(log, tap)
        if number is None or number < 1:
            return None
        try:
            entry = log.undo() if tap.key == UNDO else keypad.tap(log.game, replace(tap.ask, hand=number), tap.key)
            for game, figures in ((log.game, tap.before), (log.add(entry).game, tap.after)):
                if figures_of(game, game.hand(number)) != figures_of(game, self._hand_with(figures)):
                    return None
        except GameError:
            return None
        return entry

    def _merge_hand(self, taps: list[Tap], later: list[list[Tap]], answers: Answers) -> TapQuestion | None:
        """`later` are the taps of the phone's later hands."""
        hands, has_place, obstacle = self._compare(taps)
        agreed = hands.without_asking() if has_place and not obstacle else None
        if agreed and not self._would_change_a_finished_game(agreed, hands.number):
            self.had_repeats = self.had_repeats or bool(hands.tapped_in(hands.theirs))
            self._accept(hands, agreed, taps)
            return None

        question = self._question(hands, taps[0], later, has_place, obstacle)
        answer = next((answer for answer in question.choices if answer == answers.get(question.key)), None)
        if answer is None or question.choices[answer].obstacle:
            return question
        if answer == TapAnswer.NEXT_GAME:
            self.for_next_game = _from_the_first_hand([taps, *later])
        elif answer == TapAnswer.THEIRS_FIRST:
            # The phone's hand is then a new one, to be compared with whatever follows theirs.
            self._renumbering = hands.number + 1 - taps[0].ask.hand
            as_a_new_hand = replace(taps[0], hand=replace(taps[0].hand, ahead=1), before={})
            return self._merge_hand([as_a_new_hand, *taps[1:]], later, answers)
        else:
            self._accept(hands, question.choices[answer], taps)
            if answer == TapAnswer.THEIRS and not has_place:
                self._renumbering = None
        return None

    def _compare(self, taps: list[Tap]) -> tuple[TwoHands, bool, str]:
        """Returns the phone's hand beside the stored one, whether it has a place, and why it cannot be used, if so."""
        first = taps[0]
        game = self._log.game
        number = self._number_of(self._log, first) or 0
        has_place = 1 <= number <= game.open_number
        if not has_place:
            number = game.open_number
        theirs = game.hand(number)
        was_replaced = first.hand.ahead == 0 and theirs.is_begun and theirs.id != first.hand.id
        try:
            seen = self._hand_with(first.before) if has_place and not was_replaced else Hand()
            return TwoHands(game, number, seen, self._hand_with(taps[-1].after)), has_place, ""
        except GameError as error:
            return TwoHands(game, number, Hand(), Hand()), has_place, str(error)

    def _would_change_a_finished_game(self, settlement: Settlement, number: int) -> bool:
        sheet = self._sheet
        if settlement.entry is None or not (sheet.outcome or self._has_next_game):
            return False
        after = score_game(self._log.add(settlement.entry).game, sheet)
        if (after.totals, after.outcome) != (sheet.totals, sheet.outcome):
            return True
        # A hand that would not count may have been played in the next game. Only the first of them is asked about.
        return self._may_have_next and all(row.counted for row in sheet.rows[: number - 1])

    def _question(
        self, hands: TwoHands, first: Tap, later: list[list[Tap]], has_place: bool, obstacle: str
    ) -> TapQuestion:
        theirs = hands.theirs
        is_new = not hands.seen.is_begun
        is_after_the_end = self._sheet.outcome is not None or self._has_next_game
        choices = {TapAnswer.THEIRS: hands.use_theirs() if has_place else Settlement(theirs)}
        if obstacle:
            choices[TapAnswer.MINE] = Settlement(Hand(), obstacle=obstacle)
        elif has_place or not theirs.is_begun:
            choices[TapAnswer.MINE] = hands.use_mine()
        # Only one hand of a game bids itself.
        may_be_two = theirs.is_begun and bool(hands.mine.bids or theirs.thrown_in)
        if may_be_two and is_new and hands.mine.is_finished:
            choices[TapAnswer.MINE_FIRST] = hands.put_mine_first()
        # What the phone took for the rest of a hand may have been its redeal.
        if may_be_two and theirs.is_finished and (is_new or theirs.thrown_in):
            choices[TapAnswer.THEIRS_FIRST] = Settlement(hands.mine)
        if is_after_the_end and self._may_have_next and not first.before:
            choices[TapAnswer.NEXT_GAME] = Settlement(hands.mine)
        shown = (first.id, hands.game.id, hands.number, hands.mine, theirs, is_after_the_end)
        key = hashlib.sha256(repr(shown).encode()).hexdigest()[:10]
        likely = self._missed_hand(hands, later)
        if likely not in choices:
            likely = None
        return TapQuestion(key, hands, choices, has_place, is_after_the_end, len(later), likely)

    def _missed_hand(self, hands: TwoHands, later: list[list[Tap]]) -> TapAnswer | None:
        if not hands.mine.is_begun:
            return None
        my_later = [self._hand_with(taps[-1].after) for taps in later]
        their_later = hands.game.hands[hands.number :]
        for mine, theirs in zip_longest(my_later, their_later, fillvalue=Hand()):
            if look_alike(mine, theirs):
                continue
            if look_alike(mine, hands.theirs):
                return TapAnswer.MINE_FIRST
            if look_alike(hands.mine, theirs):
                return TapAnswer.THEIRS_FIRST
        return None

    def _accept(self, hands: TwoHands, settlement: Settlement, taps: list[Tap]) -> None:
        entries = [settlement.entry] if settlement.entry else []
        if hands.tapped_in(settlement.hand) != hands.tapped():
            # The phone is about to forget its figures. The history keeps them, in case the answer was wrong.
            given_up = figures_text(hands.game.table_at(hands.number), hands.mine)
            entries.insert(0, Entry(Remark(), f"Hand {hands.number}, not used: a phone had {given_up}"))
        figures = taps[-1].after
        has_other_partners = len(in_new_seats(figures, self._players, hands.game.latest_table)) < len(figures)
        if has_other_partners and not settlement.hand.is_finished:
            entries.append(Entry(Remark(), f"{NEW_PARTNERS} enter the rest of hand {hands.number} again"))
        for entry in entries:
            self._log = self._log.add(entry)
        self.entries += entries
        self._sheet = score_game(self._log.game, self._sheet)
        self._renumbering = hands.number - taps[0].ask.hand
        if hands.mine.is_begun and not settlement.hand.is_begun:
            # It was left out, so the phone's next hand takes its place.
            self._renumbering -= 1


def look_alike(mine: Hand, theirs: Hand) -> bool:
    """Returns whether two hands have the same bids, and do not differ in their tricks."""
    if not mine.is_bid or mine.bids != theirs.bids:
        return False
    return mine.took == theirs.took or not (mine.took and theirs.took)


def _from_the_first_hand(hands: list[list[Tap]]) -> list[Tap]:
    """Returns the taps as if they had been made at the start of a game."""
    renumbered = []
    for number, taps in enumerate(hands, 1):
        for tap in taps:
            renumbered.append(replace(tap, hand=HandRef("", number), ask=replace(tap.ask, hand=number)))
    return renumbered
