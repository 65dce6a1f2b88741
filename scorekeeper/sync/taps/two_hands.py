"""One hand as a phone has it and as it is stored, and what each way of settling the two would give."""

from contextlib import suppress
from dataclasses import dataclass, replace

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.log import changes
from scorekeeper.engine.log.game_log import Entry
from scorekeeper.engine.log.texts import figures_text, hand_changes, hand_text
from scorekeeper.engine.scoring.game import Game, Hand

from .figures import Figure, Figures, figures_of, merged, with_figures


@dataclass(frozen=True)
class Settlement:
    hand: Hand
    """What would stand in the game."""
    entry: Entry | None = None
    """None if nothing would change."""
    obstacle: str = ""
    """Why it cannot be done."""


@dataclass(frozen=True)
class TwoHands:
    """The phone's hand is `mine`, and the stored one is `theirs`. `seen` is what the phone had before its taps."""

    game: Game
    number: int
    seen: Hand
    mine: Hand

    @property
    def theirs(self) -> Hand:
        return self.game.hand(self.number)

    @property
    def are_far_apart(self) -> bool:
        """Whether most of their bids differ, which one slip of a thumb does not explain."""
        pairs = zip(self.mine.bids, self.theirs.bids, strict=False)
        differing = sum(1 for mine, theirs in pairs if mine and theirs and mine != theirs)
        return 2 * differing > self.game.table.size

    def without_asking(self) -> Settlement | None:
        """Returns both phones' figures in one hand, or None if they do not agree."""
        try:
            return self._settle(self._joined(prefer=None))
        except GameError:
            return None

    def use_mine(self) -> Settlement:
        with suppress(GameError):
            return self._settle(self._joined(prefer=self.mine))
        hand = replace(self.theirs, bids=self.mine.bids, took=self.mine.took, counts=self.mine.counts)
        hand = replace(hand, thrown_in=False, points=(), bags=())
        try:
            return self._settle(hand)
        except GameError as error:
            return Settlement(hand, obstacle=str(error))

    def use_theirs(self) -> Settlement:
        """A figure that only the phone has is kept too, where it fits."""
        if self.theirs.is_begun:
            with suppress(GameError):
                return self._settle(self._joined(prefer=self.theirs))
        return Settlement(self.theirs)

    def put_mine_first(self) -> Settlement:
        try:
            return Settlement(self.mine, changes.insert_hand(self.game, self.number, self.mine, keep_dealers=False))
        except GameError as error:
            return Settlement(self.mine, obstacle=str(error))

    def tapped(self) -> set[tuple[Figure, str]]:
        """Returns the figures, with their values, that the phone's taps gave."""
        return self._figures(self.mine).items() - self._figures(self.seen).items()

    def tapped_in(self, hand: Hand) -> set[tuple[Figure, str]]:
        """Returns those of them that this hand has."""
        return self._figures(hand).items() & self.tapped()

    def _figures(self, hand: Hand) -> Figures:
        return figures_of(self.game, hand)

    def _joined(self, prefer: Hand | None) -> Hand:
        theirs = self.theirs
        if theirs.thrown_in or theirs.points:
            if self.tapped_in(theirs) != self.tapped():
                raise GameError("That hand was scored without these numbers.")
            return theirs
        preferred = self._figures(prefer) if prefer else None
        figures = merged(self._figures(self.seen), self._figures(self.mine), self._figures(theirs), preferred)
        if figures is None:
            raise GameError("The two phones have different numbers.")
        return with_figures(self.game, theirs, figures)

    def _settle(self, hand: Hand) -> Settlement:
        game = self.game
        number = self.number
        old_figures = self._figures(self.theirs)
        if hand == self.theirs and self._figures(hand) == old_figures:
            return Settlement(self.theirs)
        if hand.counts and not (hand.is_bid or game.bids_itself(number)):
            raise GameError(f"This hand is not ready for its {game.table.word.plural}.")
        if hand.is_blank and number == len(game.hands):
            emptied = replace(game, hands=game.hands[:-1])
            return Settlement(hand, changes.set_game(emptied, f"Undone: {hand_text(game, number)}"))
        is_an_addition = not self.theirs.is_finished and old_figures.items() <= self._figures(hand).items()
        changed = "" if is_an_addition else "; ".join(hand_changes(game, number, hand))
        text = f" corrected: {changed}" if changed else f": {figures_text(game.table_at(number), hand)}"
        return Settlement(hand, changes.set_hand(game, number, hand, text))
