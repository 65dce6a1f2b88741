"""Takes the pictures in the docs again from the running app: `python -m benchmarks.pictures`."""

import base64
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from scorekeeper.store import Store
from scorekeeper.store.database.links import WATCHING
from scorekeeper.store.links import link_path
from tests.support import ROOT
from tests.support.chromium import PHONE, launch_chromium
from tests.support.event_screens import event_screens
from tests.support.serving import Server

_SO_FAR = "4 3 3 3 6  3 3 3 3 6  Nil 4 5 3 6 0  3 3 4 3 6  4 3"
_THE_REST = "4 3 9  3 4 3 3 7  4 4 Nil 4 5 0  3 3 3 3 7"
_A_RENEGE = ("Hearts", "king of hearts", "5 of spades", "7 of hearts", "Yes, we agree", "Yes, we agree")


def _tap(page: Page, keys: str) -> None:
    for key in keys.split():
        page.get_by_role("button", name=key, exact=True).click()


def _screens(page: Page) -> list[bytes]:
    def shot() -> bytes:
        page.wait_for_timeout(800)
        return page.screenshot()

    page.goto("/games/new")
    for seat, name in enumerate(("Loretta", "Marcus", "Denise", "Ray")):
        page.fill(f"[name=player{seat}]", name)
    page.get_by_label("Books", exact=True).check()
    page.get_by_role("button", name="Start the game").click()
    _tap(page, _SO_FAR)
    game = page.url
    shots = [shot()]
    page.get_by_role("link", name="Settle it").click()
    page.get_by_label("Marcus", exact=True).check()
    for name in _A_RENEGE:
        page.get_by_role("button", name=name, exact=True).click()
        page.wait_for_timeout(800)
    shots.append(shot())
    page.goto(game)
    _tap(page, _THE_REST)
    shots.append(shot())
    page.emulate_media(color_scheme="dark")
    page.get_by_role("link", name="Share").click()
    return [*shots, shot()]


def _tournament(browser: Browser, folder: Path) -> list[bytes]:
    with Server(folder, "--lan") as server, closing(Store(folder)) as store:
        address = f"http://127.0.0.1:{server.port}"
        screens = {screen.name: screen.path for screen in event_screens(store)}
        watch = link_path(store.event_links.of_event(screens["night/tv"].split("/")[2])[WATCHING])
        pages = [browser.new_page(viewport={"width": 1500, "height": 844}), browser.new_page(**PHONE)]
        for page, name in zip(pages, ("night/tv", "my team"), strict=True):
            page.goto(address + watch)
            page.goto(address + screens[name])
        return [page.screenshot() for page in pages]


def _save(browser: Browser, shots: list[bytes], width: int, name: str) -> None:
    frame = "margin: 8px; border: 6px solid #222; border-radius: 24px"
    images = (f'<img style="{frame}" src="data:image/png;base64,{base64.b64encode(shot).decode()}">' for shot in shots)
    sheet = browser.new_page(viewport={"width": width, "height": 872})
    sheet.set_content(f'<body style="margin: 0; display: flex">{"".join(images)}</body>')
    sheet.screenshot(path=ROOT / "docs" / name, omit_background=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        with Server(Path(folder, "table")) as server:
            address = f"http://127.0.0.1:{server.port}"
            shots = _screens(browser.new_page(**PHONE, base_url=address, reduced_motion="reduce"))
        _save(browser, shots, 1672, "screens.png")
        _save(browser, _tournament(browser, Path(folder, "hall")), 1946, "tournament.png")


if __name__ == "__main__":
    main()
