"""Every screen and printout speaks American, and a table that says "books" never sees "trick"."""

import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from scorekeeper.engine.rules.settings import SETTINGS
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import Word
from scorekeeper.practice.journey.lessons import LESSONS
from scorekeeper.printing.pdf import PdfUnavailable
from scorekeeper.server.network import Network
from scorekeeper.web.app import create_app
from tests.support import ROOT
from tests.support.screens import game_pages, game_states, other_pages, printouts
from tests.web.conftest import Person

TRICK = re.compile(r"(?i)\btricks?\b")
BRITISH = re.compile(
    r"(?i)\b(?:\w*(?:colour|favour|honour|neighbour|behaviour)\w*|centre[ds]?|grey|licence[ds]?|(?:de|of)fences?"
    r"|(?:organ|penal|recogn|item|summar|apolog|real|custom|capital|final|minim|maxim)is(?:e[drs]?|ers|ing|ation)"
    r"|practis(?:e[ds]?|ing)|(?:cancel|label|travel|total)l(?:ed|ing)|learnt|spelt|whilst|amongst|afresh|maths"
    r"|anticlockwise|semi-finals?|quarter-finals?|fortnight|baize|nought|(?:un)?tick(?:s|ed)?|bin|binned|packs?"
    r"|(?:carry|carries) on|any more(?=[.,])|(?-i:(?<=\w )v(?= \w)))\b"
)
BOOKS = "Players: Ann, Ben, Cal, Dee\nWords: books"


class Reader(HTMLParser):
    """Collects what a page shows or reads aloud, apart from names in files and the control that chooses the word."""

    def __init__(self, page):
        super().__init__()
        self.texts = []
        self._is_silent = False
        self.feed(re.sub(r'(?s)<div class="we-say">.*?</fieldset>', "", page))

    def handle_starttag(self, tag, attrs):
        self._is_silent = tag in ("script", "style", "code", "pre", "textarea")
        spoken = ("aria-label", "alt", "title", "placeholder", "data-short")
        self.texts += [value for name, value in attrs if name in spoken and value]

    def handle_endtag(self, tag):
        self._is_silent = False

    def handle_data(self, data):
        if not self._is_silent:
            self.texts.append(" ".join(data.split()))


def saying(pattern, page):
    return [text for text in Reader(page).texts if pattern.search(text)]


class NoPdfs:
    """As on a computer without Pango, where a printout comes as the page that its PDF is made from."""

    def call(self, *job):
        raise PdfUnavailable("There is no Pango here.")


@pytest.fixture
def reader(store, hosting):
    return Person(create_app(store, replace(hosting, addresses=Network(), printer=NoPdfs())))


def addresses(store):
    """Returns each one with the status that it answers."""
    screens = [*game_pages(store), *game_states(store), *other_pages(store)]
    return {screen.path: screen.status for screen in screens} | {path: 200 for _, path in printouts(store)}


def found_at(reader, statuses, pattern):
    """Returns each text that matches, with one page that has it."""
    found = {}
    for path, status in statuses.items():
        reply = reader.get(path, follow_redirects=True)
        assert reply.status_code == status, path
        found |= dict.fromkeys(saying(pattern, reply.text), path)
    return found


def test_no_screen_or_printout_is_british(store, reader):
    assert found_at(reader, addresses(store), BRITISH) == {}


def test_the_manual_is_not_british():
    found = []
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        prose = re.sub(r"(?s)```.*?```|`[^`]*`|\]\([^)]*\)", "", page.read_text("utf-8"))
        found += [(page.name, word) for word in BRITISH.findall(prose)]
    assert found == []


def test_a_table_that_says_books_sees_no_trick_on_any_screen_or_printout(store, reader, monkeypatch):
    check = Table.__post_init__

    def say_books(table):
        object.__setattr__(table, "word", Word.BOOK)
        check(table)

    # Only what is stored is made to say books. The pages have to find that out for themselves.
    with monkeypatch.context() as storing:
        storing.setattr(Table, "__post_init__", say_books)
        paths = addresses(store)
    assert found_at(reader, paths, TRICK) == {}


def test_practice_says_books_once_the_group_does(host, start):
    host.post("/practice/journey/nil")
    start(header=BOOKS)
    host.post("/practice/daily")
    host.post("/practice/quick", "/practice", rules="casual", opponents="easy", partner="hard", length="hand")
    paths = [f"/practice/journey/{name}" for name in LESSONS]
    for kind in ("lesson", "daily", "quick"):
        paths += [f"/practice/{kind}/table", f"/practice/{kind}/score"]
    assert found_at(host, dict.fromkeys(paths, 200), TRICK) == {}


def test_refusals_and_the_games_history_say_books(host, start):
    game = start("4 3 nil 5/5 3 0 5", header=BOOKS)
    bids = {"dealer": "3", "bid0": "4", "bid1": "3", "bid2": "nil", "bid3": "5"}
    replies = [
        host.post(f"{game}/hands/1", refused=422, **bids, took0="14", took1="9", took2="1", took3="1"),
        host.post(f"{game}/hands/1", refused=422, **bids, took0="5", took1="3"),
        host.post(f"{game}/insert", refused=422, dealer="3"),
        *(host.post(f"{game}/rules", do="preview", refused=422, **{f"rule.{name}": "?"}) for name in SETTINGS),
        host.post(f"{game}/rules", do="preview", refused=422, **{"rule.board": "14"}),
    ]
    host.post(f"{game}/rules", do="apply", **{"rule.failed_nil_tricks": "bags", "rule.set_scoring": "short"})
    host.post(f"{game}/hands/1", **bids, took0="4", took1="4", took2="0", took3="5")
    replies += [host.page(f"{game}/history"), host.page(f"{game}/settle/rulebook", q="what is a book")]
    assert [text for reply in replies for text in saying(TRICK, reply.text)] == []


@pytest.mark.parametrize("page", ["<p>Carry on</p>", '<a aria-label="Aces v Kings">', "<h1>Organise</h1>"])
def test_british_words_are_noticed(page):
    assert saying(BRITISH, page)
