"""A table's rules as plain sentences, by topic."""

from operator import attrgetter

from scorekeeper.engine.rules.declaring import Topic
from scorekeeper.engine.rules.points import POINTS_A_TRICK
from scorekeeper.engine.rules.presets import rules_name
from scorekeeper.engine.rules.settings import SETTINGS, Rules
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import count, figure


def rule_sentences(table: Table) -> dict[Topic, list[str]]:
    said: dict[Topic, list[str]] = {topic: [] for topic in Topic}
    for setting in sorted(SETTINGS.values(), key=attrgetter("place")):
        sentence = setting.sentence(table.rules, table) if setting.applies(table.rules) else ""
        if sentence and sentence not in said[setting.topic]:
            said[setting.topic].append(sentence)
    said[Topic.CONTRACT].insert(0, f"A made contract scores {POINTS_A_TRICK} for each trick bid.")
    if not table.rules.has_partners:
        said[Topic.BIDDING].insert(0, "Each player bids once, starting on the dealer's left.")
    if not said[Topic.END]:
        said[Topic.END].append("The game goes on until the table calls time.")
    return {topic: [*map(table.word.put_in, sentences)] for topic, sentences in said.items() if sentences}


def rules_in_a_line(table: Table) -> str:
    return f"{rules_name(table)}: {main_rules(table.rules)}."


def main_rules(rules: Rules) -> str:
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
    return ", ".join(str(part) for part in parts if part)
