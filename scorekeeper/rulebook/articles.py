"""The rulebook's articles and glossary, in one table's words."""

from dataclasses import dataclass, replace

from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.rules.topics import Topic
from scorekeeper.engine.words import Word

from .examples import Example, worked_examples
from .general import general_passages
from .not_played import not_played
from .passage import Passage, Placement, as_said_at
from .sentences import own_passages

TITLES = {
    Topic.DECK: "Players and cards",
    Topic.TRICKS: "Who wins a trick",
    Topic.LEAD: "Leading",
    Topic.BIDDING: "Bidding",
    Topic.BLIND: "Blind bids",
    Topic.CONTRACT: "Making the bid",
    Topic.SET: "Getting set",
    Topic.TEN: "10 for 200",
    Topic.BOSTON: "Boston",
    Topic.NIL: "Nil, and a failed Nil's tricks",
    Topic.DOUBLE_NIL: "Double Nil",
    Topic.BAGS: "Bags (sandbags)",
    Topic.BAG_PENALTY: "The bag penalty",
    Topic.END: "Ending the game",
    Topic.TIES: "Ties and close finishes",
    Topic.MISDEAL: "Misdeals",
    Topic.PENALTY: "Reneges and other penalties",
    Topic.CLAIM: "Claims",
    Topic.ADJUSTMENT: "Adjustments",
    Topic.POINTS: "Just the points",
}
_SELDOM_NEEDED = (Topic.CLAIM, Topic.ADJUSTMENT, Topic.POINTS)
_GLOSSARY = {
    "Bag": "A trick taken beyond the bid. Also called a sandbag or an overtrick.",
    "Blind": "A bid made before looking at your cards.",
    "Board": "The least that a team may bid.",
    "Boston": "Taking every trick of a hand.",
    "Contract": "A team's whole bid.",
    "Cut": "To play a spade when another suit was led. Also called trumping.",
    "Mirrors": "A game in which each player must bid the number of spades that they hold.",
    "Nil": "A bid to take no tricks at all.",
    "Renege": "Failing to follow suit while holding a card of that suit.",
    "Set": "Taking fewer tricks than the bid.",
    "Suicide": "A game in which one partner on each team must bid Nil.",
    "Whiz": "A game in which each player bids Nil, or the number of spades that they hold.",
}


@dataclass(frozen=True)
class Article:
    topic: Topic
    title: str
    sentences: tuple[str, ...]
    example: Example | None


def passages_of(table: Table) -> list[Passage]:
    """All that the rulebook can say to this table."""
    others = [*general_passages(table), *not_played(table)]
    return [*own_passages(table), *(replace(each, text=as_said_at(table, each.text)) for each in others)]


def rulebook(table: Table, shown: Placement = Placement.IN_THE_RULEBOOK) -> list[Article]:
    passages = [each for each in passages_of(table) if each.shown <= shown]
    examples = worked_examples(table)
    return [
        Article(topic, as_said_at(table, title), sentences, examples.get(topic))
        for topic, title in TITLES.items()
        if (sentences := tuple(each.text for each in passages if each.topic == topic))
    ]


def rule_card_articles(table: Table) -> list[Article]:
    """What a table has to agree on before the first deal."""
    return [article for article in rulebook(table, Placement.ON_THE_CARD) if article.topic not in _SELDOM_NEEDED]


def glossary(table: Table) -> dict[str, str]:
    meanings = {word: as_said_at(table, meaning) for word, meaning in _GLOSSARY.items()}
    meanings[table.word.title()] = "One card from each player."
    if table.word == Word.TRICK:
        meanings["Book"] = "Another word for a trick: one card from each player."
    return dict(sorted(meanings.items()))
