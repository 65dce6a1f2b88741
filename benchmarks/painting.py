"""Times a tap in the browser."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Frame, Page

# From the tap's own timestamp to the task after the frame that shows the new total.
# One that is hidden, or has only begun to fade in, is not shown yet.
_WATCH_TOTALS = """() => {
  const scores = () => [...document.querySelectorAll(".total .score")];
  const totals = () => scores().map(score => score.textContent).join();
  const isShown = score => score.checkVisibility({checkOpacity: true, checkVisibilityCSS: true});
  const before = totals();
  let tapped;
  addEventListener("pointerup", event => tapped = event.timeStamp, {once: true, capture: true});
  window.painted = new Promise(done => new MutationObserver((_, observer) => {
    if (totals() === before) return;
    observer.disconnect();
    requestAnimationFrame(function look() {
      if (scores().every(isShown)) setTimeout(() => done([performance.now() - tapped, Date.now()]));
      else requestAnimationFrame(look);
    });
  }).observe(document.body, {childList: true, characterData: true, subtree: true}));
}"""
_FIND_KEY = """async (value) => {
  for (let tries = 0; tries < 400; tries++) {
    const key = document.querySelector(`.keys button[value="${value}"]:enabled:not([aria-disabled])`);
    const box = key?.getBoundingClientRect();
    const middle = box && [box.x + box.width / 2, box.y + box.height / 2];
    if (middle && key.contains(document.elementFromPoint(...middle))) return middle;
    await new Promise(done => setTimeout(done, 50));
  }
  throw new Error(`The key ${value} cannot be tapped.`);
}"""
# Likewise, to the frame that shows the PNG.
_WATCH_PICTURE = """() => {
  let tapped;
  addEventListener("pointerup", event => tapped = event.timeStamp, {once: true, capture: true});
  window.painted = new Promise(done => new MutationObserver((_, observer) => {
    if (!document.querySelector("dialog[open] img[src^='data:image/png']")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - tapped)));
  }).observe(document.body, {childList: true, subtree: true}));
}"""


def _middle_of_key(page: Frame, key: str) -> list[float]:
    """Waits until it can be tapped. A locator would do that, but it leaves listeners that run in every later touch."""
    middle: list[float] = page.evaluate(_FIND_KEY, key)
    return middle


def last_tap_of_a_hand(page: Frame, pause: int, *others: Frame) -> None:
    """Plays a hand. Each page's `window.painted` then gives the time that its last tap took, and when that was."""
    for key in "2343":
        page.page.touchscreen.tap(*_middle_of_key(page, key))
    page.wait_for_timeout(pause)
    last_key = _middle_of_key(page, "7")
    for watching in (page, *others):
        watching.evaluate(_WATCH_TOTALS)
    # A bare touch and a pause, so that Playwright's own scripts are not part of the time.
    page.page.touchscreen.tap(*last_key)
    time.sleep(0.4)


def tap_on_share(page: Frame) -> float:
    """Returns the milliseconds from a tap on Share until the picture shows."""
    link = page.locator("a[data-picture]").locator("visible=true").first
    link.scroll_into_view_if_needed()
    page.wait_for_timeout(700)
    box = link.bounding_box()
    assert box
    page.evaluate(_WATCH_PICTURE)
    page.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    time.sleep(0.4)
    taken: float = page.evaluate("window.painted")
    return taken


@contextmanager
def slowed(page: Page) -> Iterator[None]:
    """Four times. Chromium does that by spinning even when idle, so only the page that is being timed is slowed."""
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    try:
        yield
    finally:
        session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        session.detach()
