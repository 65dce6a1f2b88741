"""A table's rules as plain sentences, by topic."""

from dataclasses import replace
from operator import attrgetter

from scorekeeper.engine.rules.known_rules import rules_behind
from scorekeeper.engine.rules.presets import rules_name
from scorekeeper.engine.rules.prices import PenaltyKind
from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.rules.settings import POINTS_A_TRICK, SETTINGS, Rules
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.rules.topics import Topic
from scorekeeper.engine.words import count, figure

from .cues import cues_of
from .passage import Passage, as_said_at

_MADE = Passage(
    Topic.CONTRACT,
    f"Making your bid scores {POINTS_A_TRICK} for each trick bid.",
    "score, score trick, many score trick, make bid, bid score, exact bid",
)
_ONE_LOSS_ENDS_IT = Passage(
    Topic.END,
    "As soon as one team loses, the game ends for everybody, and the highest score among the others wins.",
    "eliminated, others continue, others keep",
)
NO_SUICIDE = "Suicide needs a partner who can bid Nil, so at this table you bid what you like."
_WAYS_TO_BID = {
    BidRule.FREE: "",
    BidRule.SUICIDE: "one partner bids Nil",
    BidRule.WHIZ: "bid your spades or Nil",
    BidRule.MIRRORS: "bid your spades",
}


def own_passages(table: Table) -> list[Passage]:
    """Returns the sentences of the settings that apply at this table."""
    rules = table.rules.in_force
    sayers: dict[tuple[Topic, str], list[str]] = {}
    for setting in sorted(SETTINGS.values(), key=attrgetter("place")):
        if setting.applies(rules) and (sentence := setting.sentence(rules, table.size)):
            sayers.setdefault((setting.topic, sentence), []).append(setting.name)
    passages = [_MADE]
    if not rules.has_partners:
        text = "Each player bids once, starting on the dealer's left."
        passages.append(Passage(Topic.BIDDING, text, cues_of("bidding")))
    if rules.bid_rule != table.rules.bid_rule:
        passages.append(Passage(Topic.BIDDING, NO_SUICIDE, cues_of("bid_rule")))
    for (topic, sentence), names in sayers.items():
        # A setting that has no effect may share the sentence, which then says why: "There is no penalty for bags."
        sharing = [each.name for each in SETTINGS.values() if each.sentence is SETTINGS[names[0]].sentence]
        passages.append(Passage(topic, sentence, cues_of(*names, *sharing)))
    if not any(each.topic == Topic.END for each in passages):
        passages.append(Passage(Topic.END, "The game goes on until the table calls time.", cues_of("target")))
    if len(table.teams) > 2 and _has_a_way_to_lose(rules):
        passages.append(_ONE_LOSS_ENDS_IT)
    return [replace(each, text=as_said_at(table, each.text)) for each in passages]


def _has_a_way_to_lose(rules: Rules) -> bool:
    """Whether a team can go out of the game by itself, before anybody has won."""
    limits = (rules.floor, rules.sets_to_lose, rules.sets_in_a_row_to_lose, rules.first_hand_minimum)
    prices = [rules.price(offence, earlier) for offence in rules.offences for earlier in (0, 1)]
    return any(limits) or any(price.kind == PenaltyKind.GAME for price in prices)


def rule_sentences(table: Table) -> dict[Topic, list[str]]:
    passages = own_passages(table)
    return {topic: said for topic in Topic if (said := [each.text for each in passages if each.topic == topic])}


def how_it_plays(table: Table) -> list[str]:
    """Returns the table's rules for a newcomer, without the penalties."""
    return [each for topic, said in rule_sentences(table).items() if topic != Topic.PENALTY for each in said]


def rules_in_a_line(table: Table) -> str:
    """Returns the one-line summary on the game page and the scorecard."""
    return f"{rules_name(table)}: {main_rules(table.rules)}."


def _top_trumps(rules: Rules) -> str:
    names = [rule.name for rule in rules_behind("top_trumps") if rule.is_played(rules)]
    return names[0] if names else f"{' '.join(rules.top_trumps)} high"


def main_rules(chosen: Rules) -> str:
    rules = chosen.in_force
    passes = rules.nil_pass if SETTINGS["nil_pass"].matters(rules) else 0
    blind_passes = rules.blind_nil_pass if SETTINGS["blind_nil_pass"].matters(rules) else 0
    parts = [
        _WAYS_TO_BID[rules.bid_rule],
        rules.target and f"game to {rules.target}",
        rules.hands and count(rules.hands, "hand"),
        rules.floor and f"out at {figure(rules.floor)}",
        rules.sets_to_lose and f"out after {count(rules.sets_to_lose, 'set')}",
        rules.top_trumps and _top_trumps(rules),
        rules.board and f"board {rules.board}",
        "no Nil" if rules.nil is None else f"Nil {rules.nil}",
        passes and f"pass {passes} on Nil",
        rules.blind_nil is not None and f"blind Nil {rules.blind_nil}",
        blind_passes and f"pass {blind_passes} on blind Nil",
        rules.blind_min is not None and f"blind {rules.blind_min}",
        rules.ten_made is not None and f"10 for {rules.ten_made}",
        f"{rules.bag_penalty} off at {count(rules.bag_limit, 'bag')}" if rules.bag_limit else "no bag penalty",
    ]
    return ", ".join(str(part) for part in parts if part)
