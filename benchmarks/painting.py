"""Times a tap in the browser."""

import time

from playwright.sync_api import Frame

# From the tap's own timestamp to the task after the frame that shows the new total.
_WATCH_TOTALS = """() => {
  const totals = () => [...document.querySelectorAll(".score")].map(score => score.textContent).join();
  const before = totals();
  let tapped;
  addEventListener("pointerup", event => tapped = event.timeStamp, {once: true, capture: true});
  window.painted = new Promise(done => new MutationObserver((_, observer) => {
    if (totals() === before) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done([performance.now() - tapped, Date.now()])));
  }).observe(document.body, {childList: true, subtree: true}));
}"""


def last_tap_of_a_hand(page: Frame, pause: int, *others: Frame) -> None:
    """Plays a hand. Each page's `window.painted` then gives the time that its last tap took, and when that was."""
    for key in "2343":
        page.get_by_role("button", name=key, exact=True).tap()
    box = page.get_by_role("button", name="7", exact=True).bounding_box()
    assert box
    page.wait_for_timeout(pause)
    for watching in (page, *others):
        watching.evaluate(_WATCH_TOTALS)
    # A bare touch and a pause, so that Playwright's own scripts are not part of the time.
    page.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    time.sleep(0.4)
