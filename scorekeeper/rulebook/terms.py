"""Turns a question or a rule into search terms, mending spelling and slang."""

import re
from collections.abc import Set
from difflib import get_close_matches
from functools import cache, lru_cache

from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.typed import name_key

from .slang import COMMON, FILLER, SLANG, UNMISTAKABLE

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_NUMBERS = {word: str(number) for number, word in enumerate(_UNITS.split())} | {"twenty": "20", "fifty": "50"}
_NEGATIVE = re.compile(r"\b(?:[a-z]+n't|cannot|(?:ca|do|does|did|is|was|are|were|has|have|could|would|wo|ai)nt)\b")
_BID_AND_TAKEN = re.compile(r"\bbid (\d{1,2})\b\D*?\b(?:took|take|got|get|made|make|won|win) (?:only )?(\d{1,2})\b")


def words_of(text: str) -> list[str]:
    """In lower case, with numbers as digits and "can't" as "not"."""
    text = _NEGATIVE.sub("not", name_key(text))
    text = re.sub(r"(?<!\w)[-−](?=\d)", "minus ", text)
    text = " ".join(_NUMBERS.get(word, word) for word in re.findall(r"\d+s\b|\d+|[^\W\d_]+", text))
    text = re.sub(r"\b(?:(\d) )?hundred\b", lambda found: f"{found[1] or 1}00", text)
    text = re.sub(r"\bboth (?:on|at|have) \d{2,}", "tied", text)
    return _BID_AND_TAKEN.sub(_outcome, text).split()


def _outcome(found: re.Match[str]) -> str:
    """Somebody who "bid 7 and took 5" is asking about being set."""
    bid = int(found[1])
    took = int(found[2])
    outcome = "set" if took < bid else "bag" if took > bid else "make bid"
    return f"bid 10 {outcome}" if bid >= 10 else outcome


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    # Imported late, as only a search needs it. A stemmer keeps state, so threads must not share one.
    from snowballstemmer.english_stemmer import EnglishStemmer

    return str(EnglishStemmer().stemWord(word))


def stems_of(words: str) -> list[str]:
    return [stem(word) for word in words_of(words)]


@lru_cache(maxsize=4096)
def terms_of(text: str) -> frozenset[str]:
    """Returns the text's word stems, with slang put into the rulebook's words and filler left out."""
    sayings = _sayings()
    stems = stems_of(text)
    terms = set[str]()
    longest = max(map(len, sayings))
    while stems:
        openings = (tuple(stems[:size]) for size in range(longest, 0, -1))
        saying = next((opening for opening in openings if opening in sayings), (stems[0],))
        terms.update(sayings.get(saying, saying))
        del stems[: len(saying)]
    return frozenset(terms - _filler())


@cache
def _sayings() -> dict[tuple[str, ...], tuple[str, ...]]:
    return {
        tuple(stems_of(saying)): tuple(map(stem, meaning.split()))
        for meaning, sayings in SLANG.items()
        for saying in sayings.split(",")
    }


@cache
def _filler() -> frozenset[str]:
    return frozenset(stems_of(FILLER))


_SHORTEST_TO_MEND = 5
"""A shorter word is one letter away from too many others."""
_CLOSE_ENOUGH = 0.8


def question_terms(table: Table, question: str, rulebook_text: str) -> frozenset[str]:
    """Returns the question's terms that the rulebook knows, or none if it is not about the game."""
    spellings = _spellings(rulebook_text)
    stems = set(map(stem, spellings))
    names = set(words_of(" ".join([*table.players, *table.team_names]))) - spellings
    words = [word for word in words_of(question) if word not in names]
    terms = terms_of(" ".join(word if stem(word) in stems else _mended(word, spellings) for word in words))

    known = terms & terms_of(rulebook_text)
    # An unknown word with a capital is likely to be somebody's name.
    capitalised = terms_of(" ".join(word for word in question.split() if word.istitle())) - known
    telling = {term for term in terms - terms_of(COMMON) - capitalised if not term.isdigit()}
    is_about_the_game = (
        terms_of(" ".join(words)) & terms_of(UNMISTAKABLE)
        or len(telling & known) > len(telling - known)
        or (not telling and all(term.isdigit() for term in terms - known))
    )
    return known if is_about_the_game else frozenset()


@lru_cache(maxsize=8)
def _spellings(rulebook_text: str) -> frozenset[str]:
    return frozenset(words_of(" ".join([rulebook_text, FILLER, COMMON, *SLANG.values()])))


def _mended(word: str, spellings: Set[str]) -> str:
    if len(word) < _SHORTEST_TO_MEND:
        return word
    # People seldom get the first letter wrong, and "poker" is no joker.
    alike = [spelling for spelling in spellings if spelling[0] == word[0]]
    return next(iter(get_close_matches(word, alike, 1, _CLOSE_ENOUGH)), word)
