// Shows on the score pad the hands whose taps are stuck on this phone, and hides the totals that lack them.
import { byId, make } from "./dom.js";
import { keypadSteps } from "./keypad-steps.js";
import * as outbox from "./outbox.js";
import { currentTrouble } from "./trouble.js";

function cell({ bid, took }, isNarrow) {
  const isFinished = took !== undefined;
  const facts = [];
  if (bid) facts.push(`bid ${bid}`);
  if (isFinished) facts.push(`took ${took}`);
  const text = isFinished && isNarrow ? `${bid || "–"}/${took}` : facts.join(", ");
  const total = make("b", {}, isFinished ? "?" : "");
  return make("div", {}, make("p", {}, text || "–"), " ", make("p", {}, "not yet saved"), total);
}

// Like a row of the pad, without the points.
function row({ number, teams }) {
  const cells = teams.map((team) => cell(team, teams.length > 3));
  return make("li", { className: byId("waiting").dataset.row }, make("i", {}, number), ...cells);
}

// `box` is the outbox's. Taps that are not stuck are about to be answered, so they are not shown.
export function drawUnsavedHands(box, isStuck) {
  let hands = [];
  let isUnscored = false;
  let firstHidden = Infinity;
  if (isStuck) {
    const { table, position } = box.keypad;
    hands = keypadSteps(table).handsOf(box.taps, box.keypad);
    const reopensAHand = box.taps.some(({ key, hand }) => key === "undo" && hand <= byId("rows").children.length);
    isUnscored = reopensAHand || hands.some(({ teams }) => "took" in teams[0]);
    // A hand that an undo has reopened is among the unsaved ones.
    if (isUnscored && !outbox.clash()) firstHidden = hands[0]?.number ?? position.hand;
    byId("waiting").replaceChildren(...hands.map(row));
  }
  byId("waiting").toggleAttribute("hidden", !isStuck);
  for (const [place, saved] of [...byId("rows").children].entries()) {
    saved.toggleAttribute("hidden", place + 1 >= firstHidden);
  }
  document.body.classList.toggle("ahead", Boolean(box));
  document.body.classList.toggle("unscored", isUnscored);
  document.body.classList.toggle("out-of-date", isStuck || Boolean(currentTrouble()));
}
