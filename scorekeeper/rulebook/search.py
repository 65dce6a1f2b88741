"""Finds the passages that answer a question, best first."""

import math
from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass, replace

from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.rules.topics import Topic

from .articles import TITLES, Article, glossary, passages_of, rulebook
from .passage import Passage
from .terms import question_terms, terms_of

_MOST_ANSWERS = 3
_WEAKEST = 0.6
"""The least share of the best score that is still worth showing."""
# What a term is worth beyond being known to a passage at all, which is worth 1.
_IN_A_WHOLE_CUE = 2.0
_IN_THE_TITLE = 0.3
_IN_THE_TEXT = 0.2


@dataclass(frozen=True)
class RuleAnswer:
    text: str
    article: Article
    """The article that it belongs to, less the answer itself."""


@dataclass(frozen=True)
class SearchResult:
    answers: list[RuleAnswer]
    glossary: dict[str, str]


def search(table: Table, question: str) -> SearchResult:
    passages = passages_of(table)
    asked = question_terms(table, question, ", ".join(f"{each.text}, {each.cues}" for each in passages))
    articles = {article.topic: article for article in rulebook(table)}
    answers = []
    for passage in _best_of_each_article(passages, asked)[:_MOST_ANSWERS]:
        title = table.word.put_in(TITLES[passage.topic])
        article = articles.get(passage.topic, Article(passage.topic, title, (), None))
        rest = tuple(sentence for sentence in article.sentences if sentence != passage.text)
        answers.append(RuleAnswer(passage.text, replace(article, sentences=rest)))
    return SearchResult(
        answers, {word: meaning for word, meaning in glossary(table).items() if terms_of(word) <= asked}
    )


def _best_of_each_article(passages: list[Passage], asked: Set[str]) -> list[Passage]:
    # The fewer articles use a term, the more it says about which one is wanted.
    used = Counter(term for term, _ in {(term, each.topic) for each in passages for term in _known_to(each) & asked})
    weights = {term: math.log(1 + len(Topic) / articles) for term, articles in used.items()}
    scores = {passage: _score(passage, weights) for passage in passages}
    weakest = _WEAKEST * max(scores.values())
    best: dict[Topic, Passage] = {}
    for passage in sorted(passages, key=lambda each: -scores[each]):
        if scores[passage] > weakest:
            best.setdefault(passage.topic, passage)
    return list(best.values())


def _cues(passage: Passage) -> list[frozenset[str]]:
    return [terms_of(cue) for cue in passage.cues.split(",")]


def _known_to(passage: Passage) -> frozenset[str]:
    return terms_of(passage.text).union(*_cues(passage))


def _score(passage: Passage, weights: Mapping[str, float]) -> float:
    def weight(terms: Set[str]) -> float:
        # An exact sum, so that a tie goes to the earlier passage whatever the order of a set.
        return math.fsum(weights.get(term, 0) for term in terms)

    in_whole_cues = {term for cue in _cues(passage) if cue <= weights.keys() for term in cue}
    if not in_whole_cues and not weights.keys() <= _known_to(passage):
        return 0  # A word or two in common is chance.
    return (
        weight(_known_to(passage))
        + _IN_A_WHOLE_CUE * weight(in_whole_cues)
        + _IN_THE_TITLE * weight(terms_of(TITLES[passage.topic]))
        + _IN_THE_TEXT * weight(terms_of(passage.text))
    )
