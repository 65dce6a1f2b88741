"""What the practice table says when it is the learner's turn to bid, and why those bids are the ones on offer."""

from scorekeeper.engine.cards import JOKERS, SPADES, card_name
from scorekeeper.engine.rules.bid_rules import true_bids
from scorekeeper.engine.rules.bids import Bid, contract_of
from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.words import count, listing
from scorekeeper.practice.state import LEARNER, PARTNER, Practice


def bid_prompt(practice: Practice) -> str:
    rule = practice.table.rules.in_force.bid_rule
    if practice.is_face_down:
        return _before_looking(practice)
    if rule == BidRule.SUICIDE:
        return _in_suicide(practice)
    if rule.counts_spades:
        return _by_the_spades(practice)
    return _with_a_free_choice(practice)


def _before_looking(practice: Practice) -> str:
    if any(bid.kind == "blind" for bid in practice.open_bids):
        return "Before you look, you may bid blind for the whole team. It pays double."
    rules = practice.table.rules.in_force
    stake = f"for {rules.blind_nil} won or lost"
    if rules.bid_rule == BidRule.SUICIDE and practice.bids[PARTNER]:
        return f"{_in_suicide(practice)} Before you look, you may make it blind, {stake}."
    return f"Before you look, you may bid blind Nil, {stake}."


def _in_suicide(practice: Practice) -> str:
    partner = practice.table.players[PARTNER]
    partners_bid = practice.bids[PARTNER]
    board = practice.table.rules.in_force.board
    number = f"{board} or more" if board > 1 else "a number"
    if partners_bid is None:
        return f"Bid {number}, and {partner} must bid Nil. Bid Nil, and {partner} must bid {number}."
    return f"{partner} bid {partners_bid}, so you must bid {number if partners_bid.is_nil else 'Nil'}."


def _by_the_spades(practice: Practice) -> str:
    table = practice.table
    cards = practice.dealt[LEARNER]
    spades = table.deck.spades_in(cards)
    held = f"You hold {count(spades, 'spade') if spades else 'no spades'}"
    trumps = [card for card in cards if table.deck.suit[card] == SPADES]
    disguised = [f"the {card_name(card)}" for card in trumps if card in JOKERS or card[1] != SPADES]
    if disguised:
        held += f", counting {listing(disguised)}"
    choice = listing([str(bid) for bid in practice.open_bids], "or")
    if set(practice.open_bids) != set(true_bids(table, cards)):
        return f"{held}, and only one partner may bid Nil, so you bid {choice}."
    return f"{held}, so you bid {choice}."


def _with_a_free_choice(practice: Practice) -> str:
    table = practice.table
    partner = table.players[PARTNER]
    partners_bid = practice.bids[PARTNER]
    board = table.rules.in_force.board
    question = f"How many {table.word.plural} will you take?"
    if partners_bid is None:
        return f"{question} {partner}'s bid is added to yours."
    short = board - contract_of(practice.bids, [PARTNER])
    if short > 0 and Bid("number", short - 1) not in practice.open_bids:
        return f"{partner} bid {partners_bid}. To reach the board of {board}, add at least {short}."
    return f"{question} {partner} bid {partners_bid}."
