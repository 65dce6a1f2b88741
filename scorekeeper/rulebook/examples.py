"""Worked examples for a table's rules, scored by the engine itself."""

from dataclasses import dataclass

from scorekeeper.engine.rules.bids import NIL, WITH_PARTNER, Bid
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Hand, Penalty
from scorekeeper.engine.scoring.hand_score import BIG_BID, TeamScore, score_hand
from scorekeeper.engine.words import count


@dataclass(frozen=True)
class Example:
    story: str
    score: TeamScore


def worked_examples(table: Table) -> dict[str, Example]:
    """By topic. Each follows the first team; a topic is left out where the rules or the deck have no room."""
    rules, us, first = table.rules, table.labels[0], table.players[0]
    usual = max(rules.board, 1, table.tricks // len(table.teams) - 1)
    examples: dict[str, Example] = {}

    def add(topic: str, bid: Bid, took: int, aside: str = "", bags: int = 0, **extras: int) -> None:
        if max(bid.tricks, took + extras.get("nil_took", 0)) <= table.tricks:
            who = table.names(table.teams[0][1:]) if "nil_took" in extras else us
            score = score_hand(table, _hand(table, bid, took, **extras), [bags] * len(table.teams))[0]
            examples[topic] = Example(f"{aside}{who} bid {bid} and took {took}.", score)

    bid = Bid("number", usual)
    add("contract", bid, min(usual + 2, table.tricks))
    add("set", bid, usual - 1)
    add("penalty", bid, usual, f"{first} reneged. ", reneged=1)
    if rules.bag_limit:
        held = rules.bag_limit - 1
        add("bag_penalty", bid, usual + 2, f"With {count(held, 'bag')} already, ", bags=held)
    if rules.nil is not None and rules.teams != "solo":
        add("nil", bid, usual - 1, f"{first} bid Nil and took 1. ", nil_took=1)
    if rules.blind_min is not None:
        blind = max(rules.blind_min, rules.board)
        add("blind", Bid("blind", blind), blind)
    if rules.ten_made is not None:
        add("ten", Bid("number", max(BIG_BID, rules.board)), max(BIG_BID, rules.board))
    return examples


def _hand(table: Table, bid: Bid, took: int, nil_took: int | None = None, reneged: int = 0) -> Hand:
    teams = len(table.teams)
    bids = [Bid("number", 1) if seat < teams else WITH_PARTNER for seat in range(table.size)]
    tricks = [0] * table.size
    bidder = 0
    if nil_took is not None:
        bids[0], tricks[0], bidder = NIL, nil_took, teams
    bids[bidder], tricks[bidder] = bid, took
    tricks[1] = table.tricks - sum(tricks)
    return Hand(tuple(bids), tuple(tricks), rulings=(Penalty(0, "renege"),) * reneged)
