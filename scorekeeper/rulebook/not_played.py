"""What to tell somebody who asks about a rule that is off at this table."""

from collections.abc import Iterator

from scorekeeper.engine.cards import JOKERS
from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.rules.settings import BIG_BID, SETTINGS, Rules
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.rules.topics import Topic
from scorekeeper.engine.words import count

from .cues import cues_of
from .passage import Passage, Placement

_NOT = "This table does not play"


def not_played(table: Table) -> list[Passage]:
    groups = (_cards, _bidding, _blind_bids, _nils, _passing, _big_hands, _the_end, _penalties)
    return [passage for group in groups for passage in group(table.rules.in_force)]


def _off(text: str, *settings: str) -> Passage:
    """It answers for these settings, in the article of the first."""
    return Passage(SETTINGS[settings[0]].topic, text, cues_of(*settings), Placement.WHEN_ASKED)


def _cards(rules: Rules) -> Iterator[Passage]:
    if not rules.top_trumps:
        yield _off(f"{_NOT} jokers or deuces high: no card beats the ace of spades.", "top_trumps")
    elif not any(card in JOKERS for card in rules.top_trumps):
        yield Passage(Topic.DECK, f"{_NOT} with jokers.", "joker, joker wins", Placement.WHEN_ASKED)
    elif not any(card.startswith("2") for card in rules.top_trumps):
        yield Passage(Topic.DECK, f"{_NOT} deuces high.", "deuce, deuce high, deuce spade", Placement.WHEN_ASKED)
    if not rules.removed:
        yield _off("No cards are taken out of the deck.", "removed")
    if rules.decks == 1:
        yield _off("This table plays with one deck.", "decks")


def _bidding(rules: Rules) -> Iterator[Passage]:
    if rules.bid_rule == BidRule.FREE:
        yield _off(f"{_NOT} Suicide, Whiz or Mirrors: what you bid is up to you.", "bid_rule")
    if not rules.board:
        yield _off(f"{_NOT} a board: a team has no minimum bid.", "board", "nil_waives_board")
    elif rules.has_nil and rules.has_partners and not rules.nil_waives_board:
        yield _off(f"A team must still bid {rules.board} with a Nil, unless they all bid Nil.", "nil_waives_board")
    if rules.least_total_bid is None and rules.most_total_bid is None and rules.even_bids:
        text = "The bids may add up to any number."
        if rules.bid_rule.counts_spades:
            text = f"The bids count spades, so they can't add up to more than {rules.deck.spades}."
        yield _off(text, "least_total_bid", "most_total_bid", "even_bids")
    if not rules.first_hand_bids_itself:
        yield _off(f"{_NOT} “the first hand bids itself”: it is bid like any other.", "first_hand_bids_itself")


def _blind_bids(rules: Rules) -> Iterator[Passage]:
    if rules.blind_min is None and rules.blind_nil is None:
        yield _off(f"{_NOT} blind bids of any kind.", "blind_min", "blind_set", "blind_deficit")
        return
    if rules.blind_min is None:
        yield _off(f"{_NOT} blind six or any other blind number, only blind Nil.", "blind_min", "blind_set")
    if not rules.blind_deficit:
        yield _off("A team may bid blind at any score, ahead or behind.", "blind_deficit")


def _nils(rules: Rules) -> Iterator[Passage]:
    if rules.blind_nil is None:
        yield _off(f"{_NOT} blind Nil.", "blind_nil")
    if not rules.has_nil or not rules.has_partners:
        why = "there is no Nil" if rules.has_partners else "nobody has a partner"
        yield _off(f"{_NOT} double Nil: {why}.", "double_nil", "double_blind_nil_wins")
    elif rules.blind_nil is None or rules.double_nil == "off":
        yield _off(f"{_NOT} double blind Nil.", "double_blind_nil_wins")
    elif not rules.double_blind_nil_wins:
        yield _off("A double blind Nil does not win the game outright.", "double_blind_nil_wins")
    if not rules.has_nil:
        yield _off(f"{_NOT} Nil.", "failed_nil_tricks", "nil_together")
    elif rules.has_partners and not rules.nil_together:
        yield _off("A Nil and its team's bid are each won or lost on their own.", "nil_together")


def _passing(rules: Rules) -> Iterator[Passage]:
    if not any(getattr(rules, name) and SETTINGS[name].applies(rules) for name in ("nil_pass", "blind_nil_pass")):
        yield _off("These rules have no passing of cards between players.", "nil_pass", "blind_nil_pass")


def _big_hands(rules: Rules) -> Iterator[Passage]:
    if rules.ten_made is None and rules.ten_set is None:
        yield _off(f"{_NOT} 10 for 200: a bid of {BIG_BID} scores like any other.", "ten_made", "ten_set")
    elif rules.ten_made is None:
        yield _off(f"{_NOT} 10 for 200: a bid of {BIG_BID} that is made scores like any other.", "ten_made")
    elif rules.ten_set is None:
        yield _off(f"A bid of {BIG_BID} that is set is scored like any other set.", "ten_set")
    if rules.boston_points is None and not rules.boston_wins:
        text = f"{_NOT} Boston: taking every trick scores like any other hand."
        yield _off(text, "boston_points", "boston_wins", "boston_needs_bid")


def _the_end(rules: Rules) -> Iterator[Passage]:
    if rules.floor is None:
        yield _off("This table has no losing score: a team plays on, however far below zero.", "floor")
    if rules.target is None:
        yield _off("This table does not play to a target score.", "target")
    if rules.hands is None:
        yield _off("This table has no limit on the number of hands.", "hands")
    if rules.sets_to_lose is None and rules.sets_in_a_row_to_lose is None:
        text = "A team does not lose the game for being set often, in a row or not."
        yield _off(text, "sets_to_lose", "sets_in_a_row_to_lose")
    elif rules.sets_to_lose is None:
        yield _off(f"Only sets in a row lose the game, and it takes {rules.sets_in_a_row_to_lose}.", "sets_to_lose")
    elif rules.sets_in_a_row_to_lose is None:
        yield _off(f"It takes {count(rules.sets_to_lose, 'set')} to lose, in a row or not.", "sets_in_a_row_to_lose")
    if rules.first_hand_minimum is None:
        yield _off("A team does not lose the game for taking too few tricks in the first hand.", "first_hand_minimum")


def _penalties(rules: Rules) -> Iterator[Passage]:
    if rules.second_renege is None:
        yield _off("A second renege costs the same as the first.", "second_renege")
    if not rules.bid_rule.counts_spades:
        yield _off("A bid doesn't have to match the spades in your hand, so none is false.", "false_bid")
