// The panel that asks what to keep, when this phone's taps disagree with another's. The server words the question.
import { byId, disableForAMoment, make } from "./dom.js";
import * as outbox from "./outbox.js";

let shownHtml = null;

// A line for each hand, such as "Hand 2: Ann bid 3, Ben bid 4".
function listItems(taps) {
  const textsByHand = new Map();
  for (const { hand, text } of taps) {
    if (!textsByHand.has(hand)) textsByHand.set(hand, []);
    textsByHand.get(hand).push(text);
  }
  return [...textsByHand].map(([hand, texts]) => make("li", {}, `Hand ${hand}: ${texts.join(", ")}`));
}

export function drawClash() {
  const panel = byId("clash");
  const html = outbox.clash();
  const isNew = html !== shownHtml || !panel.firstChild;
  shownHtml = html;
  panel.toggleAttribute("hidden", !html);
  if (!html || !isNew) return;
  panel.innerHTML = html;
  panel.querySelector("[data-mine]").append(...listItems(outbox.read()?.taps ?? []));
  disableForAMoment(panel.querySelectorAll("button"));
  panel.querySelector("h2").focus();
}
