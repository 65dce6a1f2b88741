"""Where WeasyPrint cannot run, the browser prints the same templates."""

import re
import threading
from collections import Counter
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pypdfium2
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from werkzeug.serving import make_server

from scorekeeper.printing.pdf import PAPERS, PdfUnavailable
from scorekeeper.server.network import Network
from scorekeeper.server.server import on_this_computer
from scorekeeper.store import Store
from scorekeeper.web.app import create_app
from tests.support.chromium import PHONE
from tests.support.paper import measure
from tests.support.screens import SIZES, printouts

POINTS_IN_A_MM = 72 / 25.4
LONGEST_NAMES = "Players: " + ", ".join(f"{letter}{'a' * 9} Featherstone-Haugh" for letter in "BCDEFG")


def refuse(*_):
    raise PdfUnavailable("")


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with closing(Store(tmp_path_factory.mktemp("data"))) as opened:
        yield opened


@pytest.fixture(scope="module")
def apps(store):
    """The same games as a laptop prints them, and as a phone does."""
    with on_this_computer(Network()) as hosting:
        at_once = SimpleNamespace(call=lambda function, *args: function(*args))
        hosting = replace(hosting, printer=at_once, searcher=at_once)
        yield SimpleNamespace(
            laptop=create_app(store, hosting),
            phone=create_app(store, replace(hosting, printer=SimpleNamespace(call=refuse))),
        )


@pytest.fixture
def new_page(browser, apps):
    """The test fails on any script error or breach of the content security policy."""
    server, contexts, faults = make_server("127.0.0.1", 0, apps.phone, threaded=True), [], []
    threading.Thread(target=server.serve_forever, args=[0.02]).start()

    def make(**options):
        context = browser.new_context(**{**PHONE, **options}, base_url=f"http://127.0.0.1:{server.port}")
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        contexts.append(context)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    server.shutdown()
    assert faults == []


@pytest.fixture(scope="module")
def paths(store):
    return dict(printouts(store))


@pytest.fixture
def fullest(start):
    """As many hands as one page is to hold, with the longest names."""
    hands = ["1 2 1 nil 2 1/1 3 1 0 1 2"] * 26
    return start(*hands, header=LONGEST_NAMES, target="off", floor="off") + "/scorecard.pdf"


def on_paper(path, paper):
    return f"{path}{'&' if '?' in path else '?'}paper={paper}"


def read(content):
    """Letters stand for words, since lines break in other places. Those of a heading repeat with its page."""
    with closing(pypdfium2.PdfDocument(content)) as pdf:
        text = "".join(page.get_textpage().get_text_range() for page in pdf)
        picture = pdf[0].render(grayscale=True).to_pil().convert("L")
        left, top, right, bottom = picture.point(lambda shade: shade < 250).getbbox()
        return SimpleNamespace(
            pages=len(pdf),
            size=[side / POINTS_IN_A_MM for side in pdf[0].get_size()],
            letters=Counter(re.findall(r"[\w♠♥♦♣]", text)),
            margins=[gap / POINTS_IN_A_MM for gap in (left, top, picture.width - right, picture.height - bottom)],
            shades=picture.histogram(),
        )


def printed(page):
    return read(page.pdf(prefer_css_page_size=True))


def test_each_printout_matches_its_pdf(apps, new_page, paths):
    page, laptop = new_page(color_scheme="dark"), apps.laptop.test_client()
    for index, (name, path) in enumerate(paths.items()):
        paper = list(PAPERS)[index % 2]
        assert page.goto(on_paper(path, paper)).ok
        ours, theirs = printed(page), read(laptop.get(on_paper(path, paper)).data)
        assert ours.size == pytest.approx(PAPERS[paper], abs=0.5), name
        assert ours.margins[:3] == pytest.approx(theirs.margins[:3], abs=1.2), name
        assert ours.pages <= theirs.pages, name
        if ours.pages == theirs.pages:
            assert ours.letters == theirs.letters, name
        else:
            assert ours.letters.keys() == theirs.letters.keys(), name


@pytest.mark.parametrize("asked", PAPERS)
def test_one_page_stays_whole_on_paper_that_the_phone_picks(new_page, fullest, start, asked):
    page = new_page()
    for path in (fullest, start(hands=26) + "/blank-sheet.pdf"):
        assert page.goto(on_paper(path, asked)).ok
        whole = printed(page)
        assert whole.pages == 1
        for paper in PAPERS:
            rule = f"@page {{ size: {paper}; margin: 18mm }}"
            page.evaluate("(rule) => (s => s.insertRule(rule, s.rules.length))([...document.styleSheets].pop())", rule)
            cramped = printed(page)
            assert (cramped.pages, cramped.letters) == (1, whole.letters)
            assert min(cramped.margins) > 17


@pytest.mark.parametrize("paper", PAPERS)
def test_the_scorecard_and_the_bracket_fill_their_pages(new_page, paths, paper):
    page = new_page()
    for name in ("scorecard", "21 hands", "six alone, scorecard", "double elimination", "a bracket of 40"):
        assert page.goto(on_paper(paths[name], paper)).ok
        for sheet in measure(page.pdf(prefer_css_page_size=True)):
            assert sheet.widest_gap < (20 if "scorecard" in name or "hands" in name else 50), name
            assert sheet.smallest_type >= 7, name


def test_a_marked_card_is_gray_though_backgrounds_are_off(new_page, paths):
    page = new_page(color_scheme="dark")
    assert page.goto(paths["piles"]).ok
    shades = printed(page).shades
    assert shades[0xE6] > 3000
    assert shades[0xFF] > 0.9 * sum(shades)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_page_passes_axe_and_shows_the_whole_width_of_the_sheet(new_page, paths, scheme):
    page = new_page(color_scheme=scheme)
    for name in ("scorecard", "six alone, blank", "piles"):
        assert page.goto(paths[name]).ok
        assert [violation["id"] for violation in Axe().run(page).response["violations"]] == [], name
    for size in ("small", "phone", "laptop"):
        width, height = SIZES[size]
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(
            "(wanted) => Math.abs(document.querySelector('.sheet').getBoundingClientRect().width - wanted) < 1",
            arg=min(width - 16, 816),
        )
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert min(page.locator(control).bounding_box()["height"] for control in ("#back", "#print")) >= 48


def test_a_phone_hears_of_nothing_missing_and_saves_under_the_name_of_the_pdf(new_page):
    page = new_page()
    assert page.goto("/rule-card.pdf").ok
    expect(page).to_have_title("spades-rule-card")
    expect(page.locator("nav")).to_have_text(
        "‹ Back Print The print dialog can also save or share a PDF.", use_inner_text=True
    )


def test_without_scripts_the_sheet_keeps_its_size_and_prints(new_page):
    page = new_page(java_script_enabled=False)
    assert page.goto("/rule-card.pdf?paper=a4").ok
    expect(page.get_by_text("Use your browser's Print")).to_be_visible()
    assert page.locator(".preview").bounding_box()["width"] < 390 < page.locator(".sheet").bounding_box()["width"]
    paper = printed(page)
    assert (paper.pages, paper.size) == (1, pytest.approx(PAPERS["a4"], abs=0.5))
