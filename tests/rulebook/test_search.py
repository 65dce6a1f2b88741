import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import Word
from scorekeeper.rulebook.articles import passages_of, rule_card_articles, rulebook
from scorekeeper.rulebook.search import search
from scorekeeper.rulebook.slang import SLANG
from scorekeeper.rulebook.terms import stems_of, terms_of
from scorekeeper.web.forms.tables import SHAPES, shaped_table
from tests.support import ROOT
from tests.support.tables import random_table

LINES = Path(__file__).with_name("questions.txt").read_text(encoding="utf-8").splitlines()
QUESTIONS = [line.split(" | ") for line in LINES if not line.startswith("#")]
DEPEND_ON_THE_CARDS = ("the dealer gave me 14 cards", "does a spade beat an ace of hearts")
OFF_TOPIC = [
    "asdfgh qwerty",
    "???",
    "what is the",
    "42",
    "what time is it",
    "who won the world series",
    "how do I set the oven timer",
    "best pizza in Boston",
    "does a flush beat a straight in poker",
    "where is my bag of chips and the salsa",
    "what's the wifi password",
    "who wants another beer",
    "how do I play chess",
    "is it going to rain tomorrow",
    "can I pay by credit card",
]


def answer(table, question):
    return search(table, question).answers[0].text


@pytest.mark.parametrize(("table", "question", "topic", "words"), QUESTIONS)
def test_the_answer_comes_first(table, question, topic, words):
    preset, _, shape = table.partition(" ")
    best = search(shaped_table(shape, PRESETS[preset]), question).answers[0]
    assert (best.article.topic, words in best.text) == (topic, True), best.text


def misplaced(table):
    general = [(question, topic) for _, question, topic, _ in QUESTIONS if question not in DEPEND_ON_THE_CARDS]
    found = {(question, topic): search(table, question).answers for question, topic in general}
    return [question for (question, topic), got in found.items() if not got or got[0].article.topic != topic]


@pytest.mark.parametrize(
    ("preset", "shape"), [*((preset, "4-pairs") for preset in PRESETS), *(("jokers", shape) for shape in SHAPES)]
)
def test_the_same_article_comes_first_at_every_table(preset, shape):
    assert misplaced(shaped_table(shape, PRESETS[preset])) == []


@pytest.mark.parametrize("seed", range(6))
def test_the_same_article_comes_first_under_any_house_rules(seed):
    assert misplaced(random_table(random.Random(seed))) == []


@pytest.mark.parametrize("question", OFF_TOPIC)
def test_a_question_about_something_else_finds_nothing(question):
    for preset in PRESETS.values():
        found = search(shaped_table("", preset), question)
        assert (found.answers, found.glossary) == ([], {})


@pytest.mark.parametrize(
    ("changes", "question", "words"),
    [
        ({"ten_set": 100}, "ten for 200", "does not play 10 for 200"),
        ({"ten_made": 200}, "we bid ten and took nine", "like any other set"),
        ({"top_trumps": ("2S",)}, "jokers", "does not play with jokers"),
        ({"top_trumps": ("BJ", "LJ")}, "are deuces high", "does not play deuces high"),
        ({"nil": None}, "can I go nil", "no ordinary Nil"),
        ({"board": 4}, "do we need board with a nil", "must still bid 4"),
        ({"bag_limit": None}, "do bags carry over", "no penalty"),
        ({"target": None}, "what are we playing to", "not play to a target"),
    ],
)
def test_a_rule_that_is_partly_off_says_which_part(changes, question, words):
    assert words in answer(Table(rules=replace(Rules(), **changes)), question)


def test_weak_matches_are_dropped():
    assert [each.article.topic for each in search(Table(), "who wins a tie").answers] == ["ties"]


def test_players_names_do_not_count_against_a_question():
    table = Table(("Marcus", "Denise", "Nil", "Tyrone"))
    assert "falls short" in answer(table, "Marcus and Denise got set")
    assert "falls short" in answer(table, "marcus and denise got set")
    assert "falls short" in answer(table, "Uncle Ray got set")
    assert "Nil wins" in answer(table, "nil")


@given(st.integers(0, 2**32))
def test_a_table_that_says_books_never_reads_trick(seed):
    table = replace(random_table(random.Random(seed)), word=Word.BOOK)
    assert [each.text for each in passages_of(table) if "trick" in each.text.lower()] == []


def test_the_card_and_the_whole_book_leave_out_what_is_not_played():
    card, book = (
        " ".join(sum((each.sentences for each in make(Table())), ())) for make in (rule_card_articles, rulebook)
    )
    assert ("does not play" in card + book, "out of turn" in card, "out of turn" in book) == (False, False, True)


def test_no_saying_has_two_meanings():
    meanings = {}
    for meaning, sayings in SLANG.items():
        for saying in sayings.split(","):
            assert meanings.setdefault(tuple(stems_of(saying)), meaning) == meaning, saying


def test_no_cue_is_all_filler():
    cues = [cue for each in passages_of(Table()) for cue in each.cues.split(",") if cue]
    assert [cue for cue in cues if not terms_of(cue)] == []


def test_the_stemmer_is_loaded_only_for_a_search():
    code = "import sys, scorekeeper.web.app; sys.exit('snowballstemmer' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0
