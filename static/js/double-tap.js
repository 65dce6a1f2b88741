// Keeps the second half of a double tap from landing on anything: the same control, or whatever takes its place.
// A clear patch lies over the spot for a moment. Taps elsewhere, and the keyboard, are never held up.
// It is no module, since those wait for the page to load. The braces keep its names to itself.
"use strict";

{
  const BOUNCE_MS = 300;
  const SETTLE_MS = 600;
  // What appears later than this is no longer the answer to that tap.
  const ANSWER_MS = 5000;
  const FINGER = 40;
  const STORAGE_KEY = "scorekeeper-tap";
  const patch = Object.assign(document.createElement("div"), { className: "tap-patch" });
  const watcher = new MutationObserver(() => requestAnimationFrame(lookBeneath));
  let last = null;
  let timer;

  function cover({ left, top, width, height }) {
    clearTimeout(timer);
    Object.assign(patch.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
    document.documentElement.append(patch);
  }

  const coverAround = ({ x, y }) => cover({ left: x - FINGER, top: y - FINGER, width: 2 * FINGER, height: 2 * FINGER });
  const isRecent = (tap) => Date.now() - tap?.at < ANSWER_MS;

  function uncoverSoon() {
    timer = setTimeout(() => patch.remove(), SETTLE_MS);
  }

  function lookBeneath() {
    if (patch.isConnected) return;
    if (!isRecent(last)) return watcher.disconnect();
    const control = document.elementFromPoint(last.x, last.y)?.closest("a, button, summary, label, input, select");
    if (!control || control === last.control || control.textContent === last.text) return;
    watcher.disconnect();
    coverAround(last);
    uncoverSoon();
  }

  function tapped(control, { clientX: x, clientY: y }) {
    last?.control.classList.remove("tapped");
    last = { x, y, at: Date.now(), control, text: control.textContent };
    watcher.disconnect();
    cover(control.getBoundingClientRect());
    control.classList.add("tapped");
    timer = setTimeout(() => {
      control.classList.remove("tapped");
      patch.remove();
      watcher.observe(document.body, { childList: true, subtree: true });
      lookBeneath();
    }, BOUNCE_MS);
  }

  patch.addEventListener("mousedown", (event) => event.preventDefault());
  patch.addEventListener("click", (event) => event.stopPropagation());
  // A click made by the keyboard or a script has no detail. "tap" is keypad.js's, for a touch that makes no click.
  for (const name of ["click", "tap"]) {
    addEventListener(name, (event) => {
      const control = event.target.closest("a, button, summary");
      if (control && event.detail) tapped(control, event);
    }, true);
  }

  // The tap may have led to another page.
  try {
    const before = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
    sessionStorage.removeItem(STORAGE_KEY);
    addEventListener("pagehide", () => {
      if (last) sessionStorage.setItem(STORAGE_KEY, JSON.stringify(last, ["x", "y", "at"]));
    });
    if (isRecent(before)) {
      coverAround(before);
      requestAnimationFrame(uncoverSoon);
    }
  } catch {
    // A browser that refuses storage is still guarded within each page.
  }
}
