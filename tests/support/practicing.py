"""Learners to sit in a practice game: one who takes the hints, and one for each lesson's mistake."""

import random
from collections.abc import Callable
from dataclasses import replace

from scorekeeper.coach import Choice, Level, choose_card
from scorekeeper.engine.cards import SPADES, Card
from scorekeeper.engine.rules.bids import Bid
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import Table
from scorekeeper.practice import moves
from scorekeeper.practice.new_game import quick_game
from scorekeeper.practice.state import LEARNER, PARTNER, US, Phase, Practice
from scorekeeper.store import Store
from scorekeeper.store.codec import Json
from scorekeeper.store.practice import HOST, SavedPractice

Learner = Callable[[Practice], Practice]
"""Makes one move on the learner's turn."""


def played_out(practice: Practice, learner: Learner) -> Practice:
    while practice.phase != Phase.SCORED:
        practice = learner(practice) if practice.turn == LEARNER else moves.computer_move(practice)
    return practice


def advised(level: Level | None = None) -> Learner:
    """Takes every hint. It bids blind only where a lesson asks for that."""

    def move(practice: Practice) -> Practice:
        if practice.phase == Phase.BIDS_BREAK_A_RULE:
            return moves.play_anyway(practice)
        if practice.is_face_down:
            return moves.make_bid(practice, practice.open_bids[0]) if practice.lesson else moves.look(practice)
        hint = moves.advice(practice, level or practice.adviser)
        if isinstance(hint, Choice):
            return moves.play_card(practice, hint.card)
        return moves.make_bid(practice, hint.as_bid)

    return move


sound = advised(Level.HARD)


def playing(pick: Callable[[Practice, list[Card]], Card | None]) -> Learner:
    """Sound, except where `pick` names one of the legal cards, which it is given from the weakest up."""

    def move(practice: Practice) -> Practice:
        if practice.phase != Phase.PLAYING:
            return sound(practice)
        deck = practice.table.deck
        card = pick(practice, sorted(practice.position.legal, key=lambda c: (deck.suit[c] == SPADES, deck.rank[c])))
        return moves.play_card(practice, card) if card else sound(practice)

    return move


def _bidding(tricks: int) -> Learner:
    def move(practice: Practice) -> Practice:
        if practice.phase != Phase.BIDDING:
            return sound(practice)
        return moves.make_bid(moves.look(practice), Bid("number", tricks))

    return move


def _slipping(practice: Practice) -> Practice:
    return sound(replace(practice, slips=1))


def _for_tricks(practice: Practice, legal: list[Card]) -> Card:
    return choose_card(replace(practice.view_at(practice.position), bids=())).card


def _never_cutting(practice: Practice, legal: list[Card]) -> Card | None:
    return legal[0] if practice.position.trick and legal[0][1] != legal[-1][1] else None


def _overtaking(practice: Practice, legal: list[Card]) -> Card | None:
    is_partners = practice.position.trick and practice.hand.play.tricks[-1].winner(practice.table) == PARTNER
    return legal[-1] if is_partners else None


def _hoarding_spades(practice: Practice, legal: list[Card]) -> Card | None:
    side = [card for card in legal if card[1] != SPADES]
    return side[-1] if side and not practice.position.trick else None


def _resting_once_made(practice: Practice, legal: list[Card]) -> Card | None:
    taken = practice.hand.play.taken(practice.table)
    short = sum(bid.tricks - taken[seat] for seat in practice.table.teams[US] if (bid := practice.bids[seat]))
    return legal[0] if short <= 0 else None


_highest, _lowest = playing(lambda _, legal: legal[-1]), playing(lambda _, legal: legal[0])
THOUGHTLESS = _highest, _lowest
MISTAKES: dict[str, Learner] = {
    "follow-suit": _slipping,
    "win-cheaply": _highest,
    "cutting": playing(_never_cutting),
    "partner": playing(_overtaking),
    "counting": _bidding(6),
    "drawing-trumps": playing(_hoarding_spades),
    "bags": playing(_for_tricks),
    "setting": playing(_resting_once_made),
    "nil": _lowest,
    "covering": _lowest,
    "breaking": playing(_for_tricks),
    "blind-nil": _bidding(1),
    "jokers": playing(lambda _, legal: "AS" if "AS" in legal else None),
    "board": _lowest,
    "winning": _bidding(2),
}
"""By lesson: a learner who makes the mistake that it warns of."""
BY_THE_TEXT: dict[str, Learner] = {"counting": _bidding(4), "board": _bidding(3), "winning": _bidding(4)}
"""Where the bid is the learner's: one who makes the bid that the lesson leads to, whatever the hint."""


def up_to_my_turn(practice: Practice, cards: int = 0) -> Practice:
    """Played soundly until the learner is on turn, with at least that many cards gone."""
    while practice.turn != LEARNER or len(practice.played) < cards:
        practice = sound(practice) if practice.turn == LEARNER else moves.computer_move(practice)
    return practice


def quick(
    rules: Rules | str = "standard", seed: int = 0, is_one_hand: bool = False, level: Level = Level.HARD
) -> Practice:
    table = (
        Table(rules=PRESETS[rules].rules, word=PRESETS[rules].word) if isinstance(rules, str) else Table(rules=rules)
    )
    return quick_game(table, level, level, is_one_hand, random.Random(seed))


def keep(store: Store, kind: str, practice: Practice, result: tuple[str, Json] | None = None) -> None:
    """As the host's."""
    before = store.practices.game(HOST, kind)
    store.practices.save(
        HOST, kind, SavedPractice(practice.game, practice.details, before.version + 1 if before else 1), result
    )
