"""Worked examples for a table's rules, scored by the engine itself."""

from dataclasses import dataclass

from scorekeeper.engine.rules.bids import NIL, WITH_PARTNER, Bid
from scorekeeper.engine.rules.prices import Offence
from scorekeeper.engine.rules.settings import BIG_BID
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.rules.topics import Topic
from scorekeeper.engine.scoring.game import Hand, Penalty, Ruling
from scorekeeper.engine.scoring.hand_score import TeamScore, score_hand
from scorekeeper.engine.words import count


@dataclass(frozen=True)
class Example:
    story: str
    score: TeamScore


def worked_examples(table: Table) -> dict[Topic, Example]:
    """By topic. Each follows the first team; a topic is left out where the rules or the deck have no room."""
    rules = table.rules.in_force
    us = table.labels[0]
    first = table.players[0]
    usual = max(rules.board, 1, table.tricks // len(table.teams) - 1)
    examples: dict[Topic, Example] = {}

    def add(
        topic: Topic,
        bid: Bid,
        took: int,
        aside: str = "",
        bags: int = 0,
        nil_took: int | None = None,
        rulings: tuple[Ruling, ...] = (),
    ) -> None:
        if max(bid.tricks, took + (nil_took or 0)) <= table.tricks:
            who = us if nil_took is None else table.names(table.teams[0][1:])
            score = score_hand(table, _hand(table, bid, took, nil_took, rulings), [bags] * len(table.teams))[0]
            examples[topic] = Example(f"{aside}{who} bid {bid} and took {took}.", score)

    bid = Bid("number", usual)
    add(Topic.CONTRACT, bid, min(usual + 2, table.tricks))
    add(Topic.SET, bid, usual - 1)
    add(Topic.PENALTY, bid, usual, f"{first} reneged. ", rulings=(Penalty(0, Offence.RENEGE),))
    if rules.bag_limit:
        held = rules.bag_limit - 1
        add(Topic.BAG_PENALTY, bid, usual + 2, f"With {count(held, 'bag')} already, ", bags=held)
    if rules.nil is not None and rules.has_partners:
        add(Topic.NIL, bid, usual - 1, f"{first} bid Nil and took 1. ", nil_took=1)
    if rules.blind_min is not None:
        blind = max(rules.blind_min, rules.board)
        add(Topic.BLIND, Bid("blind", blind), blind)
    if rules.ten_made is not None:
        add(Topic.TEN, Bid("number", max(BIG_BID, rules.board)), max(BIG_BID, rules.board))
    return examples


def _hand(table: Table, bid: Bid, took: int, nil_took: int | None, rulings: tuple[Ruling, ...]) -> Hand:
    teams = len(table.teams)
    bids = [Bid("number", 1) if seat < teams else WITH_PARTNER for seat in range(table.size)]
    tricks = [0] * table.size
    bidder = 0
    if nil_took is not None:
        bids[0] = NIL
        tricks[0] = nil_took
        bidder = teams
    bids[bidder] = bid
    tricks[bidder] = took
    tricks[1] = table.tricks - sum(tricks)
    return Hand(tuple(bids), tuple(tricks), rulings=rulings)
