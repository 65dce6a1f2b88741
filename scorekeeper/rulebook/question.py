"""Reads a question: mends its spelling, and judges whether it is about the game at all."""

from collections.abc import Set
from difflib import get_close_matches

from scorekeeper.engine.rules.table import Table

from .slang import COMMON, FILLER, SLANG, UNMISTAKABLE
from .terms import stem, terms_of, words_of

_SHORTEST_TO_MEND = 5
"""A shorter word is one letter away from too many others."""
_CLOSE_ENOUGH = 0.8


def question_terms(table: Table, question: str, rulebook_text: str) -> frozenset[str]:
    """Those that the rulebook knows. There are none in a question about something else."""
    spellings = set(words_of(" ".join([rulebook_text, FILLER, COMMON, *SLANG.values()])))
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


def _mended(word: str, spellings: Set[str]) -> str:
    if len(word) < _SHORTEST_TO_MEND:
        return word
    # People seldom get the first letter wrong, and "poker" is no joker.
    alike = [spelling for spelling in spellings if spelling[0] == word[0]]
    return next(iter(get_close_matches(word, alike, 1, _CLOSE_ENOUGH)), word)
