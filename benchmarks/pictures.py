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
from tests.support.settle_screens import CUT_CONFIRMED

_HANDS = ("4 3 Nil 5 5 0", "2 4 3 3 8", "3 4 2 3 4", "4 3 2 3 7", "3 4 3 2 9", "2 5 3 2")


def _tap(page: Page, keys: str) -> None:
    for key in keys.split():
        page.get_by_role("button", name=key, exact=True).click()


def _screens(page: Page) -> list[bytes]:
    def shot() -> bytes:
        page.wait_for_timeout(800)
        return page.screenshot()

    page.goto("/games/new")
    for seat, name in enumerate(("Ann", "Ben", "Cal", "Dee")):
        page.fill(f"[name=player{seat}]", name)
    page.get_by_role("button", name="Start the game").click()
    _tap(page, " ".join(_HANDS))
    game, shots = page.url, [shot()]
    piles = "dealt=3&p0=KH+5H+9H+3S/AH+3H+6H+2H&done=1&order=no&facts=Led+to+3S:+hearts"
    page.goto(f"{game}/settle/piles?{piles}&answers={CUT_CONFIRMED}")
    shots.append(shot())
    page.emulate_media(color_scheme="dark")
    page.goto(f"{game}/settle/replay?hand=5&cards=Trick:+AH+9H+2S+TH%0ATrick:+QD+7D+KD")
    page.evaluate("scrollTo(0, 0)")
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
            shots = _screens(browser.new_page(**PHONE, base_url=f"http://127.0.0.1:{server.port}"))
        _save(browser, shots, 1254, "screens.png")
        _save(browser, _tournament(browser, Path(folder, "hall")), 1946, "tournament.png")


if __name__ == "__main__":
    main()
