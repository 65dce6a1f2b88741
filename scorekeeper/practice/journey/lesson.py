"""A lesson, and the hand that it deals."""

from collections.abc import Callable
from dataclasses import dataclass

from scorekeeper.engine.cards import Card, parse_cards
from scorekeeper.engine.play.dealing import Deal
from scorekeeper.engine.rules.bids import parse_bid
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game, Start
from scorekeeper.practice.starting import fresh_hand, seated
from scorekeeper.practice.state import LEARNER, Practice

from .deals import OTHER_HANDS


@dataclass(frozen=True)
class Lesson:
    name: str
    """In addresses and in stored progress, so it never changes."""
    title: str
    teaching: tuple[str, ...]
    goal: str
    how_missed: Callable[[Practice], str]
    cards: str
    """The learner's. The others' are in `deals.py`."""
    bids: str
    """From the learner's on, which is "?" where it is theirs to make."""
    dealer: int = LEARNER
    rules: str = "standard"
    totals: tuple[int, int] = (0, 0)
    bags: tuple[int, int] = (0, 0)
    is_blind: bool = False

    @property
    def table(self) -> Table:
        preset = PRESETS[self.rules]
        return seated(Table(rules=preset.rules, word=preset.word))

    @property
    def held(self) -> tuple[Card, ...]:
        return self.table.deck.sorted(parse_cards(self.cards))

    def is_reached(self, practice: Practice) -> bool:
        return practice.is_over and not self.how_missed(practice)

    def begun(self, others: Deal = ()) -> Practice:
        table, cards = self.table, (self.held, *(others or map(parse_cards, OTHER_HANDS[self.name])))
        bids = tuple(None if word == "?" else parse_bid(word, table.rules) for word in self.bids.split())
        game = Game(table, self.dealer, (fresh_hand(cards, bids),), start=Start(self.totals, self.bags, (0, 0)))
        return Practice(game, lesson=self.name, has_looked=not self.is_blind, is_bid_given=bids[LEARNER] is not None)
