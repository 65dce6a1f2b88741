import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.typed import tidy
from scorekeeper.rulebook.slang import SLANG
from scorekeeper.server.network import Network
from scorekeeper.server.server import on_this_computer
from scorekeeper.web.app import create_app
from scorekeeper.web.forms.tables import SHAPES
from tests.support.pages import Fields, words

NASTY = "'\"><script>x"
SAYINGS = [saying for sayings in SLANG.values() for saying in sayings.split(",")]
texts = st.lists(st.text(max_size=30) | st.sampled_from([*SAYINGS, NASTY, "{{ 7 * 7 }}"]), max_size=8).map(" ".join)


@pytest.fixture
def ask(store):
    with on_this_computer(Network()) as hosting:
        client = create_app(store, hosting).test_client()
        yield lambda question, **table: client.get("/settle/rulebook", query_string={"q": question, **table})


def test_the_answer_is_said_once_and_before_the_rest_of_its_article(ask):
    page = words(ask("you can’t lead spades yet"))
    assert "Search Leading Spades may not be led until they are broken" in page
    assert (page.count("Spades may not be led"), "dealer's left leads first" in page) == (1, True)


def test_a_word_brings_its_own_glossary_entry(ask):
    page = words(ask("what are sandbags"))
    assert ("A trick taken beyond the bid" in page, "A bid to take no tricks" in page) == (True, False)


def test_nonsense_says_that_nothing_matches(ask):
    assert "Your rules don't mention that" in words(ask("purple monkey dishwasher"))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(texts, st.sampled_from(list(PRESETS)), st.sampled_from(list(SHAPES)))
@example(f"renege {NASTY}", "standard", "4-pairs")
@example("bid ٣ took ² " + "9" * 5000, "jokers", "2-solo")
def test_any_text_gives_a_page_and_stays_text(ask, text, preset, shape):
    response = ask(text, rules=preset, shape=shape)
    assert response.status_code == 200
    assert "<script>x" not in response.text
    assert Fields(response).values["q"] == tidy(text)[:200]
