"""One thing to look at."""

from collections.abc import Callable
from dataclasses import dataclass

from playwright.sync_api import Page


@dataclass(frozen=True)
class Screen:
    name: str
    path: str
    then: Callable[[Page], object] | None = None
    """What to do there, for a screen that has no address."""
    status: int = 200

    def show(self, page: Page) -> None:
        # The screen before may have left taps waiting.
        page.evaluate("localStorage.clear()")
        page.unroute_all()
        reply = page.goto(self.path)
        if reply and reply.status != self.status:
            raise RuntimeError(f"{self.path} answered {reply.status}.")
        if self.then:
            self.then(page)
            page.wait_for_load_state()


def pressing(*names: str, typed: dict[str, str] | None = None) -> Callable[[Page], None]:
    def press(page: Page) -> None:
        for field, text in (typed or {}).items():
            page.fill(f'[name="{field}"]', text)
        for name in names:
            page.locator("button, summary").filter(has_text=name).first.press("Enter")
            if typed:
                page.wait_for_selector("html[data-address]", state="attached")

    return press
