"""The rulebook: a table's own sentences and examples, with the rules that no setting changes."""

from dataclasses import dataclass

from scorekeeper.engine.rules.declaring import Topic
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import Word

from .examples import Example, worked_examples
from .sentences import rule_sentences

_TITLES = {
    Topic.DECK: "Players and cards",
    Topic.TRICKS: "Who wins a trick",
    Topic.LEAD: "Leading",
    Topic.BIDDING: "Bidding",
    Topic.BLIND: "Blind bids",
    Topic.CONTRACT: "Making the bid",
    Topic.SET: "Being set",
    Topic.TEN: "Bids of ten",
    Topic.BOSTON: "Boston",
    Topic.NIL: "Nil, and a failed Nil's tricks",
    Topic.DOUBLE_NIL: "Double Nil",
    Topic.BAGS: "Bags",
    Topic.BAG_PENALTY: "The bag penalty",
    Topic.END: "Ending the game",
    Topic.TIES: "Ties, and both teams past the target",
    Topic.MISDEAL: "Misdeals",
    Topic.PENALTY: "Reneges and other penalties",
    Topic.CLAIM: "Claims",
    Topic.ADJUSTMENT: "Adjustments",
    Topic.POINTS: "Just the points",
}
_ALWAYS = {
    Topic.TRICKS: (
        "Follow the suit that was led if you can. If you cannot, play anything.",
        "The highest spade wins. With no spade in the trick, the highest card of the suit led wins. Aces are high.",
        "Each trick's winner leads to the next.",
    ),
    Topic.TIES: (
        "The whole hand is scored before anyone wins. If two teams pass the target together, the higher one wins.",
        "If the top score is tied, play another hand. If the table stops at once instead, a tie is a draw.",
    ),
    Topic.MISDEAL: (
        "After a misdeal, or whenever the table agrees, throw the hand in. It scores no tricks, and the deal passes.",
        "A thrown-in hand counts toward no limit, but adjustments, points penalties and forfeits still apply.",
    ),
    Topic.PENALTY: (
        "A renege is proved when a player who did not follow suit later plays or shows that suit.",
        "Play goes on, and the trick stays with the best card played. Moved tricks are never bags.",
    ),
    Topic.CLAIM: (
        "A player who says “the rest are mine” lays the cards face up, and so does everyone else.",
        "The claim holds if that team can take every remaining trick against the best defence.",
    ),
    Topic.ADJUSTMENT: (
        "The table may add or take away any points that it agrees on. The reason goes on the scorecard.",
    ),
    Topic.POINTS: (
        "If nobody remembers a hand's bids, its points can be given alone. It counts as a hand, and not as a set.",
        "Bags given with them score nothing more, but join the count and may bring the penalty.",
    ),
}
_SELDOM_NEEDED = (Topic.CLAIM, Topic.ADJUSTMENT, Topic.POINTS)
GLOSSARY = {
    "Bag": "A trick taken beyond the contract. Also called a sandbag or an overtrick.",
    "Blind": "A bid made before looking at your cards.",
    "Board": "The lowest contract that a team may bid.",
    "Boston": "Taking every trick of a hand.",
    "Contract": "The tricks that a team has bid between them.",
    "Cut": "To play a spade when another suit was led. Also called trumping.",
    "Nil": "A bid to take no tricks at all.",
    "Renege": "Failing to follow suit while holding a card of that suit.",
    "Set": "Taking fewer tricks than the contract.",
}


@dataclass(frozen=True)
class Article:
    topic: Topic
    title: str
    sentences: tuple[str, ...]
    example: Example | None


def rulebook(table: Table, search: str = "") -> list[Article]:
    own, examples, said = rule_sentences(table), worked_examples(table), table.word.put_in
    articles = [
        Article(topic, said(title), (*own.get(topic, ()), *map(said, _ALWAYS.get(topic, ()))), examples.get(topic))
        for topic, title in _TITLES.items()
    ]
    return [
        article for article in articles if article.sentences and _mentions(search, article.title, *article.sentences)
    ]


def rule_card_articles(table: Table) -> list[Article]:
    """What a table has to agree on before the first deal."""
    return [article for article in rulebook(table) if article.topic not in _SELDOM_NEEDED]


def glossary(table: Table, search: str = "") -> dict[str, str]:
    (other,) = set(Word) - {table.word}
    meanings = {word: table.word.put_in(meaning) for word, meaning in GLOSSARY.items()}
    meanings[other.title()] = f"Another word for a {table.word}: one card from each player."
    return {word: meaning for word, meaning in sorted(meanings.items()) if _mentions(search, word, meaning)}


def _mentions(search: str, *texts: str) -> bool:
    """Either word finds the other."""
    text = Word.BOOK.put_in(name_key(" ".join(texts)))
    words = (word.strip("?.,!") for word in Word.BOOK.put_in(name_key(search)).split())
    return all(word.removesuffix("s") in text for word in words)
