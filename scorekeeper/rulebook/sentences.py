"""A table's rules as plain sentences, by topic. Topics are named like the rules of score lines."""

from collections.abc import Iterator

from scorekeeper.engine.cards import card_name
from scorekeeper.engine.rules.presets import rules_name
from scorekeeper.engine.rules.rules import OFFENCES, Price, Rules
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.hand_score import BIG_BID, POINTS_A_BLIND_TRICK, POINTS_A_TRICK
from scorekeeper.engine.words import count, figure, listing

Sentence = tuple[str, str]


def rule_sentences(table: Table) -> dict[str, list[str]]:
    by_topic: dict[str, list[str]] = {}
    for source in (_cards, _bidding, _nil, _points, _bags, _ending, _penalties):
        for topic, text in source(table):
            by_topic.setdefault(topic, []).append(text)
    return by_topic


def rules_in_a_line(rules: Rules) -> str:
    parts = [
        rules.target and f"game to {rules.target}",
        rules.hands and count(rules.hands, "hand"),
        rules.floor and f"out at {figure(rules.floor)}",
        rules.sets_to_lose and f"out after {count(rules.sets_to_lose, 'set')}",
        rules.top_trumps and f"{' '.join(rules.top_trumps)} high",
        rules.board and f"board {rules.board}",
        "no Nil" if rules.nil is None else f"Nil {rules.nil}",
        rules.blind_nil is not None and f"blind Nil {rules.blind_nil}",
        rules.blind_min is not None and f"blind {rules.blind_min}",
        rules.ten_made is not None and f"ten for {rules.ten_made}",
        f"{rules.bag_penalty} off at {count(rules.bag_limit, 'bag')}" if rules.bag_limit else "no bag penalty",
    ]
    return f"{rules_name(rules)}: {', '.join(str(part) for part in parts if part)}."


def price_text(table: Table, price: Price) -> str:
    tricks = count(price.amount or 0, "trick")
    return {
        "give": f"gives {tricks} to the other team" if len(table.teams) == 2 else f"costs {tricks}",
        "lose": f"costs {tricks}",
        "points": f"costs {count(price.amount or 0, 'point')}",
        "set": "is an automatic set",
        "game": "forfeits the game",
    }[price.kind]


def _cards(table: Table) -> Iterator[Sentence]:
    rules = table.rules
    teams = {
        "solo": "each playing alone",
        "pairs": "in pairs, partners opposite",
        "trios": "in two teams of three",
    }
    packs = "two packs" if rules.decks == 2 else "one pack"
    yield (
        "deck",
        f"{table.size} players, {teams[rules.teams]}, with {packs}. A hand has {count(table.tricks, 'trick')}.",
    )
    if rules.removed:
        yield "deck", f"Take out the {listing([card_name(card) for card in rules.removed])}."
    if rules.top_trumps:
        order = ", ".join(card_name(card) for card in rules.top_trumps)
        yield "deck", f"Above the ace of spades, from the top: {order}. They are spades in every way."
    if rules.decks == 2:
        yield "deck", "Of two identical cards, the later one wins."
    leads = {
        "after_any_spade": "Spades may not be led until one has been played to an earlier trick",
        "after_cut": "Spades may not be led until one has cut a trick of another suit",
    }
    only_spades = ", unless the leader holds nothing else."
    yield (
        "lead",
        leads[rules.spade_lead] + only_spades if rules.spade_lead in leads else "Spades may be led at any time.",
    )


def _bidding(table: Table) -> Iterator[Sentence]:
    rules = table.rules
    if rules.teams == "solo":
        yield "bidding", "Each player bids once, starting on the dealer's left."
    elif rules.bidding == "team":
        yield "bidding", "Partners agree one bid. The team on the dealer's left bids first."
    else:
        yield "bidding", "Each player bids once, starting on the dealer's left. Partners' bids add up."
    if rules.board:
        yield "bidding", f"The board is {rules.board}: no contract may be lower."
    if rules.first_hand_bids_itself:
        under = " A team under the board is set." if rules.board else ""
        yield (
            "bidding",
            f"The first hand bids itself: each team scores the tricks it takes, with no bags.{under}",
        )
    if rules.blind_min is not None:
        values = f"scores {POINTS_A_BLIND_TRICK} a trick bid if made, and costs {rules.blind_set} a trick bid if set"
        yield "blind", f"A team may bid {rules.blind_min} or more before looking. That {values}."
    if rules.blind_deficit and (rules.blind_min is not None or rules.blind_nil is not None):
        yield "blind", f"To bid blind, a team must be {rules.blind_deficit} or more behind the leader."


def _nil(table: Table) -> Iterator[Sentence]:
    rules = table.rules
    if rules.nil is None:
        yield "nil", "There is no Nil." if rules.blind_nil is None else "There is no ordinary Nil."
    else:
        yield "nil", f"Nil wins {rules.nil} if the bidder takes no trick, and loses {rules.nil} otherwise."
    if rules.blind_nil is not None:
        yield "nil", f"Blind Nil, bid before looking, wins or loses {rules.blind_nil}."
    elif rules.nil is None:
        return
    fates = {
        "help": "count toward the team's contract like any others",
        "bags": "do not help the contract, and each is a bag",
        "ignored": "count for nothing: neither contract nor bags",
    }
    yield "nil", f"A failed Nil's tricks {fates[rules.failed_nil_tricks]}."
    if rules.teams != "solo":
        doubles = {
            "doubled": "If a whole team bids Nil and every one is made, the bonus is doubled.",
            "separate": "If partners both bid Nil, each is scored by itself.",
            "off": "Only one player in a team may bid Nil.",
        }
        yield "double_nil", doubles[rules.double_nil]
        if rules.double_blind_nil_wins and rules.blind_nil is not None and rules.double_nil != "off":
            yield "double_nil", "If they all make blind Nil, they win the game at once."


def _points(table: Table) -> Iterator[Sentence]:
    rules = table.rules
    yield "contract", f"A made contract scores {POINTS_A_TRICK} for each trick bid."
    costs = {
        "bid": f"loses {POINTS_A_TRICK} for each trick bid",
        "short": f"loses {POINTS_A_TRICK} for each trick missed",
    }
    yield (
        "set",
        f"A team that falls short is set, and {costs.get(rules.set_scoring, 'scores nothing for its bid')}.",
    )
    if rules.ten_made is not None:
        yield "ten", f"A contract of {BIG_BID} or more scores a flat {rules.ten_made} if made."
    if rules.ten_set is not None:
        yield "ten", f"A contract of {BIG_BID} or more costs a flat {rules.ten_set} if set."
    rewards = [f"scores {rules.boston_points}"] * (rules.boston_points is not None) + [
        "wins the game"
    ] * rules.boston_wins
    if rewards:
        how = "bidding and taking every trick" if rules.boston_needs_bid else "taking every trick, bid or not"
        yield "boston", f"A Boston, {how}, {listing(rewards)}."


def _bags(table: Table) -> Iterator[Sentence]:
    rules = table.rules
    worth = f"{'costs' if rules.bag_points < 0 else 'scores'} {count(abs(rules.bag_points), 'point')}"
    yield (
        "bags",
        f"Each trick over the contract is a bag, and {worth if rules.bag_points else 'scores nothing'}.",
    )
    if rules.bag_limit:
        yield (
            "bag_penalty",
            f"Reaching {count(rules.bag_limit, 'bag')} costs {rules.bag_penalty}. Extra bags carry over.",
        )
    else:
        yield "bag_penalty", "There is no penalty for collecting bags."


def _ending(table: Table) -> Iterator[Sentence]:
    rules = table.rules
    ends = [
        rules.target and f"The game ends when a team reaches {rules.target}, and the highest score wins.",
        rules.hands and f"The game ends after {count(rules.hands, 'hand')}, and the highest score wins.",
        rules.floor and f"A team that falls to {figure(rules.floor)} loses.",
        rules.sets_to_lose and f"A team that is set {count(rules.sets_to_lose, 'time')} loses, even if it is ahead.",
        rules.sets_in_a_row_to_lose and f"A team set {count(rules.sets_in_a_row_to_lose, 'time')} in a row loses.",
    ]
    for text in [end for end in ends if end] or ["The game goes on until the table calls time."]:
        yield "end", str(text)


def _penalties(table: Table) -> Iterator[Sentence]:
    by_price: dict[Price, list[str]] = {}
    for offence, name in OFFENCES.items():
        by_price.setdefault(table.rules.price(offence), []).append(name if offence == "table_talk" else f"a {name}")
    for price, names in by_price.items():
        yield "penalty", f"{listing(names, 'or').capitalize()} {price_text(table, price)}."
