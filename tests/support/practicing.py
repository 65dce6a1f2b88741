"""Learners to sit in a practice game: one who takes the hints, and one for each lesson's mistake."""

import json
import random
from collections.abc import Callable
from dataclasses import replace

from scorekeeper.coach import Choice, Level, Pass, choose_card
from scorekeeper.engine.cards import SPADES, Card, parse_cards
from scorekeeper.engine.log.game_log import SetGame
from scorekeeper.engine.rules.bids import Bid, parse_bid
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import Table
from scorekeeper.practice import moves
from scorekeeper.practice.new_game import fresh_hand, quick_game
from scorekeeper.practice.state import LEARNER, PARTNER, US, Phase, Practice
from scorekeeper.store import Store
from scorekeeper.store.codec import Json, decode_game, encode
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
        if isinstance(hint, Pass):
            return moves.pass_cards(practice, hint.cards)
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


def any_move(practice: Practice, chance: random.Random) -> Practice:
    """A computer player's move, or any that is open to the learner, now and then an undo."""
    if practice.turn != LEARNER:
        return moves.computer_move(practice)
    if chance.random() < 0.1 and (earlier := moves.taken_back(practice)):
        return earlier
    if practice.phase == Phase.BIDS_BREAK_A_RULE:
        return chance.choice([moves.play_anyway(practice), moves.throw_in(practice, chance)])
    if practice.phase == Phase.PLAYING:
        return moves.play_card(practice, chance.choice(practice.position.legal))
    if practice.next_handover:
        return moves.pass_cards(practice, chance.sample(practice.hands[LEARNER], practice.next_handover.size))
    if practice.is_face_down and chance.random() < 0.7:
        return moves.look(practice)
    return moves.make_bid(practice, chance.choice(practice.open_bids[:5]))


def stored_and_read(practice: Practice) -> Practice:
    return Practice.of(decode_game(encode(SetGame(practice.game))), json.loads(json.dumps(practice.details)))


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


def after_bids(rules: Rules | str, bids: str, held: str = "", dealer: int = 0) -> Practice:
    """A hand with these bids, from the learner on, and "?" for any still to come. `held` sets the learner's cards."""
    practice = quick(rules, seed=5)
    table = practice.table
    hands = practice.dealt
    if held:
        mine = parse_cards(held)
        rest = [card for card in table.deck.cards if card not in mine]
        hands = (mine, tuple(rest[0::3]), tuple(rest[1::3]), tuple(rest[2::3]))
    made = tuple(None if bid == "?" else parse_bid(bid, table.rules) for bid in bids.split())
    hand = fresh_hand(hands, made if any(made) else ())
    return replace(practice, game=replace(practice.game, dealer=dealer, hands=(hand,)), has_looked=True)


def keep(store: Store, kind: str, practice: Practice, result: tuple[str, Json] | None = None) -> None:
    """As the host's."""
    before = store.practices.game(HOST, kind)
    store.practices.save(
        HOST, kind, SavedPractice(practice.game, practice.details, before.version + 1 if before else 1), result
    )
