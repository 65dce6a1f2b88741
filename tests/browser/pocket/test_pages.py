"""Under Pyodide, every page and every score is what it is under CPython."""

import io
import re
from contextlib import closing
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from scorekeeper.formats.sheet.writer import write_csv
from scorekeeper.pocket.bridge import Bridge
from tests.support.pocket.screens import pocket_screens
from tests.support.records import game_of
from tests.support.screens import game_pages, game_states, other_pages, printouts
from tests.support.tables import random_log

FETCH = "async (urls) => Promise.all(urls.map(async (url) => (await fetch(url)).text()))"
NOT_PAGES = {"static", "home.version", "game.version", "game.strip", "backups.copy", "imports.template"}
FILES = {"history.all_games", "printouts.record", "printouts.scores", "event_printouts.record"}
NOT_PAGES |= {"room.version", "slips.keypad"}


def main_text(html):
    return " ".join(re.sub(r"<[^>]+>", " ", html[html.find("<body") :]).split())


def test_every_page_opens_and_reads_as_under_cpython(device, store):
    screens = (*game_pages(store), *game_states(store), *other_pages(store))
    statuses = {screen.path: screen.status for screen in screens} | {path: 200 for _, path in printouts(store)}
    # Those that need a server, or a backup in the laptop's folder.
    with_links = r"/share\b|^/phones|^/join|/sign-up|/team\b"
    paths = [path for path in statuses if not re.search(rf"{with_links}|^/backups\?", path)]
    phone = device.launch(store.folder.database)
    for backup in store.folder.backups():
        backup.unlink()
    with closing(Bridge(str(store.folder.path), device.url)) as bridge:
        routes = bridge.app.url_map
        asked = {routes.bind("").match(urlsplit(path).path)[0] for path in paths}
        assert {rule.endpoint for rule in routes.iter_rules() if "GET" in rule.methods} - asked == NOT_PAGES | FILES
        for path in paths:
            url = device.url + path[1:].partition("#")[0]
            status, _, body = bridge.answer("GET", url, [("Accept-Language", "en-US")], b"", 0)
            (html,) = phone.frame.evaluate(FETCH, [url])
            assert (path, status, main_text(html)) == (path, statuses[path], main_text(body.decode()))
            if ".pdf" not in path:
                phone.go(path)
                expect(phone.page.locator("h1, .total").first).to_be_attached()


def test_200_random_games_score_as_under_cpython(device, store):
    expected = {}
    for seed in range(200):
        game = store.games.create(random_log(seed).game, str(seed), "host")
        expected[f"{device.url}games/{game}/scores.csv"] = write_csv(store.games.load(game).sheet).decode("utf-8-sig")
    phone = device.launch(store.folder.database)
    assert phone.frame.evaluate(FETCH, list(expected)) == list(expected.values())


def test_a_printout_is_the_top_document_and_back_finds_the_form_as_it_was(new_device, store):
    """The phone is British, so its paper is A4."""
    game = store.games.import_game(game_of(*["4 3 nil 5/5 3 0 5"] * 21, target="off"))[0]
    phone = new_device(locale="en-GB").launch(store.folder.database)
    phone.go(f"/games/{game}/print")
    phone.follow("Scorecard")
    for _ in range(2):
        expect(phone.tab.get_by_role("button", name="Print")).to_be_visible(timeout=90_000)
        (page,) = PdfReader(io.BytesIO(phone.tab.pdf(prefer_css_page_size=True))).pages
        assert ("Ann & Cal" in page.extract_text(), round(page.mediabox.width)) == (True, 595)
        phone.tab.reload()
    phone.shell.follow("Back")
    phone.ready().sees("As text")

    phone.go("/games/new")
    phone.page.locator("[name=player0]").fill("Zoë")
    phone.page.locator("#more summary").click()
    phone.tap("Blank score sheet")
    phone.shell.sees("Zoë")
    phone.shell.follow("Back")
    expect(phone.page.locator("[name=player0]")).to_be_visible()
    expect(phone.page.locator("[name=player0]")).to_have_value("Zoë")


def test_its_own_screens_pass_axe_and_fit_the_smallest_phone(new_device, host):
    device, found = new_device(viewport={"width": 320, "height": 568}, bypass_csp=True), {}
    for name, phone in pocket_screens(device, host):
        is_covered = phone.tab.locator("#cover:visible, body > main").count()
        document = phone.tab if is_covered else phone.frame
        faults = [
            violation["id"] for violation in Axe().run(document, options={"iframes": False}).response["violations"]
        ]
        if document.evaluate("document.documentElement.scrollWidth") > 320:
            faults.append("wider than the screen")
        if faults:
            found[name] = faults
    assert found == {}
