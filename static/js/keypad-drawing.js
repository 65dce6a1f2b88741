// Draws the keypad, the taps that are waiting and a clash, touching only what has changed.
/* global live, outbox */
/* exported drawing */
"use strict";

const drawing = (() => {
  const SETTLE_MS = 700;
  const byId = (id) => document.getElementById(id);
  const keyButtons = () => [...document.querySelectorAll("#dock :is(.keys, .specials) button")];
  let shownClash = null;

  function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  function setAttribute(element, name, value) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }

  function fillList(list, texts) {
    list.replaceChildren(...texts.map((text) => Object.assign(document.createElement("li"), { textContent: text })));
  }

  // For buttons that have changed under a thumb which was on its way to them.
  function hold(buttons) {
    for (const button of buttons) button.setAttribute("aria-disabled", "true");
    setTimeout(() => buttons.forEach((button) => button.removeAttribute("aria-disabled")), SETTLE_MS);
  }

  function keys({ position, steps, ask }, canUndo) {
    const allowed = outbox.clash() ? [] : [...steps.allowedKeys(position, ask), ...(canUndo ? ["undo"] : [])];
    for (const button of keyButtons()) button.toggleAttribute("disabled", !allowed.includes(button.value));
    setText(byId("question"), steps.question(ask));
    setAttribute(byId("question"), "data-short", steps.shortQuestion(ask));
    setText(byId("dealing"), steps.state(position, ask));
    byId("chip-help").toggleAttribute("hidden", ask.kind === "bid" || position.bidsItself);
    document.querySelectorAll("#dock .chip").forEach((chip, seat) => {
      const bid = steps.seatBid(position, seat);
      setAttribute(chip, "aria-current", String(ask.seats.includes(seat)));
      setText(chip.lastElementChild, bid);
      chip.lastElementChild.classList.toggle("wordy", bid.includes(" "));
    });
  }

  function linesOf(taps) {
    const hands = new Map();
    for (const tap of taps) hands.set(tap.hand, [...(hands.get(tap.hand) ?? []), tap.text]);
    return [...hands].map(([hand, texts]) => `Hand ${hand}: ${texts.join(", ")}`);
  }

  function waiting(taps, isSlow, remark) {
    const stuck = taps.length > 0 && Boolean(live.trouble || outbox.clash() || isSlow);
    document.body.classList.toggle("ahead", taps.length > 0);
    document.body.classList.toggle("out-of-date", stuck || Boolean(live.trouble));
    byId("waiting").toggleAttribute("hidden", !stuck);
    if (stuck) fillList(byId("waiting"), linesOf(taps).map((line) => `Not yet saved. ${line}`));
    const kept = `${taps.length} ${taps.length === 1 ? "tap is" : "taps are"} kept on this phone, not yet saved`;
    setText(byId("aside"), remark || (stuck ? kept : live.trouble && keyButtons().length ? "Keep tapping: this phone holds on to it" : ""));
  }

  function clash(taps) {
    const [panel, found] = [byId("clash"), outbox.clash()];
    panel.toggleAttribute("hidden", !found);
    if (!found || (found === shownClash && panel.firstChild)) return;
    shownClash = found;
    panel.innerHTML = found.html;
    fillList(panel.querySelector("[data-mine]"), linesOf(taps));
    hold(panel.querySelectorAll("button"));
    panel.querySelector("ol").focus();
  }

  return { keyButtons, hold, keys, waiting, clash };
})();
