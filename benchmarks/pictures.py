"""Takes the README's picture again from the running app: `python -m benchmarks.pictures`."""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests.support import ROOT
from tests.support.chromium import PHONE, launch_chromium
from tests.support.serving import Server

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
    page.goto(f"{game}/settle/piles?dealt=3&p0=KH+5H+9H+3S/AH+3H+6H+2H&done=1&order=no&facts=Led+to+3S:+hearts")
    shots.append(shot())
    page.emulate_media(color_scheme="dark")
    page.goto(f"{game}/settle/replay?hand=5&cards=Trick:+AH+9H+2S+TH%0ATrick:+QD+7D+KD")
    page.evaluate("scrollTo(0, 0)")
    return [*shots, shot()]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        shots = _screens(browser.new_page(**PHONE, base_url=f"http://127.0.0.1:{server.port}"))
        frame = "margin: 8px; border: 6px solid #222; border-radius: 24px"
        images = (
            f'<img style="{frame}" src="data:image/png;base64,{base64.b64encode(shot).decode()}">' for shot in shots
        )
        sheet = browser.new_page(viewport={"width": 1254, "height": 872})
        sheet.set_content(f'<body style="margin: 0; display: flex">{"".join(images)}</body>')
        sheet.screenshot(path=ROOT / "docs/screens.png", omit_background=True)


if __name__ == "__main__":
    main()
