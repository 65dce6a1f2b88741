"""Who sits at a practice table, and how a game there begins."""

import random
from dataclasses import replace

from scorekeeper.coach import Level
from scorekeeper.coach.view import SEATS
from scorekeeper.engine.play.position import Deal, deal
from scorekeeper.engine.play.tricks import Play, Shown
from scorekeeper.engine.rules.bids import Bids
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game, Hand, Start

from .state import Practice

PARTNERS = {Level.EASY: "Pip", Level.MEDIUM: "Nell", Level.HARD: "Ruth", Level.EXPERT: "Vera"}
OPPONENTS = {
    Level.EASY: ("Bo", "Kit"),
    Level.MEDIUM: ("Lou", "Sam"),
    Level.HARD: ("Gus", "Ida"),
    Level.EXPERT: ("Max", "Zoe"),
}
_FROM_NOTHING = Start((0, 0), (0, 0), (0, 0))
"""A game that is carried in bids its first hand, so a hand on its own never bids itself."""


def seated(table: Table, partner: Level = Level.HARD, opponents: Level = Level.HARD) -> Table:
    """Another table's rules and words, with the learner and the computer players."""
    left, right = OPPONENTS[opponents]
    return replace(table, players=("You", left, PARTNERS[partner], right), team_names=())


def fresh_hand(cards: Deal, bids: Bids = ()) -> Hand:
    return Hand(bids, play=Play(shows=tuple(Shown(seat, held) for seat, held in enumerate(cards))))


def quick_game(table: Table, partner: Level, opponents: Level, is_one_hand: bool, shuffler: random.Random) -> Practice:
    game = Game(
        seated(table, partner, opponents),
        dealer=shuffler.randrange(SEATS),
        hands=(fresh_hand(deal(shuffler, table)),),
        start=_FROM_NOTHING if is_one_hand else None,
    )
    return Practice(game, partner, opponents, is_one_hand)
