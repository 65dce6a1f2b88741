// The keypad. A key moves it on at once, and goes to the outbox. A tap on a bid, or on another team's tricks,
// aims it at that figure in place of the one that is due.
import { drawClash } from "./clash.js";
import { byId, disableForAMoment, setAttribute, setText } from "./dom.js";
import { keypadSteps } from "./keypad-steps.js";
import { onRedraw } from "./live.js";
import * as outbox from "./outbox.js";
import { currentTrouble, onTroubleChange } from "./trouble.js";
import { listenForTyping } from "./typing.js";
import { drawUnsavedHands } from "./unsaved-hands.js";

const QUICK_MS = 100;
const STUCK_MS = 800;
const REMARK_MS = 4000;
// After another phone's entry, no key is taken for a while, and that same key for longer.
const OTHERS_TURN_MS = 2000;
const REPEAT_MS = 4000;
// Longer than bidding takes, and shorter than the play.
const CALLING_MS = 30_000;

// `{ seat, ask }`, while the keypad is aimed.
let aim = null;
// What the keypad shows, as `keypadNow` gives it. Null if there is no keypad.
let shown = null;
// What it showed when another phone answered first, and `until` when a tap may still be meant for that.
let overtaken = null;
// Bids that the keypad has just filled in, and `until` when a thumb may still tap them as they are called.
let skipped = {};
let waitingSince = 0;
let remark = "";
let remarkTimer;

const keyButtons = () => [...document.querySelectorAll("#dock :is(.keys, .specials) button[name=key]")];
// Whether the game can `undo`, and the keypad's `plan`, as the server last gave them.
const fromServer = () => byId("plan").firstElementChild.dataset;
const serversKeypad = () => ({ table: JSON.parse(byId("dock").dataset.shape), ...JSON.parse(fromServer().plan) });
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// Where the keypad stands: after the waiting taps, or else where the server left it.
function keypadNow() {
  const box = outbox.read();
  const { table, position, past, totalsAfter } = box && !outbox.isOld(box) ? box.keypad : serversKeypad();
  const steps = keypadSteps(table);
  const due = steps.ask(position);
  // Another phone may have answered what this one was aimed at, or finished the hand.
  if (aim && !isSame(steps.aimed(position, aim.ask.kind, aim.seat), aim.ask)) aim = null;
  if (aim?.ask.kind === "tricks" && due.kind === "bid") aim = null;
  const ask = aim?.ask ?? due;
  return { table, position, past, totalsAfter, steps, ask, isAimed: !isSame(ask, due) };
}

// The value is "bid:SEAT" or "tricks:SEAT". An empty one goes back to what is due.
function aimAt(value = "") {
  const { position, steps } = keypadNow();
  const [kind, seat] = value.split(":");
  aim = kind ? { seat: Number(seat), ask: steps.aimed(position, kind, Number(seat)) } : null;
}

function press(key) {
  const now = keypadNow();
  const called = !now.isAimed && Date.now() < skipped.until && skipped.bids.shift();
  const repeated = called?.bid === now.steps.bidOf(key) ? called : repeatOfAnotherPhone(now, key);
  overtaken = null;
  if (repeated) return showRemark(`Already entered: ${repeated.text}`);
  skipped = {};
  // In Mirrors, a last bid that is one off shows a miscount or a misheard bid. Or it may be tricks.
  if (Math.abs(called?.bid - key) === 1) {
    aimAt(`bid:${called.seat}`);
    return showRemark(`Did ${called.name} bid ${key}? Tap it again, or Cancel.`);
  }
  if (key === "undo") undo(now);
  else if (now.steps.allowedKeys(now.position, now.ask).includes(key)) enter(now, key);
  else return draw();
  for (const notice of document.querySelectorAll("[data-passing]")) notice.remove();
  waitingSince ||= Date.now();
  remark = "";
  // The answer usually comes first, and then one drawing does for both.
  setTimeout(draw, QUICK_MS);
  setTimeout(draw, STUCK_MS);
}

// Two people who hear one bid both tap it, and the keypad moves on between their taps.
// Returns the step that another phone has just taken, if this key would have taken the same.
function repeatOfAnotherPhone({ past }, key) {
  if (!overtaken || Date.now() > overtaken.until) return null;
  const { steps, position, ask } = overtaken;
  const theirs = past.at(-1);
  if (theirs?.hand !== ask.hand || !steps.allowedKeys(position, ask).includes(key)) return null;
  const mine = steps.tap(position, ask, key);
  const isTheSame = Object.entries(mine.figures).every(([figure, value]) => theirs.after[figure] === value);
  return isTheSame ? mine : null;
}

function showTotals(totals) {
  for (const [team, score] of document.querySelectorAll(".score span").entries()) score.firstChild.data = totals[team];
}

function enter({ table, position, past, totalsAfter, steps, ask, isAimed }, key) {
  // The server has scored each key that would end the hand, so the table need not wait for its answer.
  if (totalsAfter?.[key] && !isAimed && !currentTrouble()) showTotals(totalsAfter[key]);
  const { known, ahead } = position;
  const next = steps.tap(position, ask, key);
  const tap = { ...ask, known, ahead, key, before: steps.figuresOf(position), after: next.figures, text: next.text };
  if (ask.kind === "bid" && !isAimed) skipped = { bids: steps.skippedAfter(next.position, ask.seats[0]), until: Date.now() + CALLING_MS };
  const step = { ...position, after: next.figures, aim: isAimed ? `${ask.kind}:${aim.seat}` : "" };
  outbox.add(tap, { table, position: next.position, past: [...past, step] });
  aimAt("");
}

// Each of `past` is the position before a tap, with the hand's figures `after` it and the `aim` that it had.
function undo({ table, past, steps, ask }) {
  const step = past.at(-1);
  const { hand, known, ahead } = step;
  const tap = { ...ask, hand, known, ahead, key: "undo", before: step.after, after: steps.figuresOf(step), text: "undo" };
  outbox.add(tap, { table, position: step, past: past.slice(0, -1) });
  // It asks again for the figure that it took back.
  aimAt(step.aim);
}

function draw() {
  const box = outbox.read();
  if (!box) waitingSince = 0;
  const isStuck = Boolean(box && (currentTrouble() || outbox.clash() || Date.now() - waitingSince >= STUCK_MS));
  shown = null;
  if (keyButtons().length) drawKeys(box);
  if (isStuck && shown) showTotals(serversKeypad().totals);
  drawUnsavedHands(box, isStuck);
  drawClash();
  setText(byId("aside"), remark || aboutWaitingTaps(box, isStuck));
}

function drawKeys(box) {
  shown = keypadNow();
  const { position, past, steps, ask, isAimed } = shown;
  const allowed = steps.allowedKeys(position, ask);
  // With nothing waiting, the server can undo further back than this phone can see.
  if (past.length > 0 || (!box && fromServer().undo)) allowed.push("undo");
  const isHeldUp = Boolean(outbox.clash()) || outbox.isOld(box);
  for (const button of keyButtons()) {
    button.toggleAttribute("disabled", isHeldUp || !allowed.includes(button.value));
  }
  setText(byId("question"), steps.question(position, ask));
  setAttribute(byId("question"), "data-short", steps.shortQuestion(position, ask));
  byId("prompt").classList.toggle("first", steps.isFirstBid(position, ask));
  setText(byId("state"), steps.state(position));
  byId("cancel").toggleAttribute("hidden", !isAimed);

  const offered = steps.otherCounts(position, ask).map((seats) => `tricks:${seats[0]}`);
  byId("other-counts").toggleAttribute("hidden", ask.kind === "bid");
  for (const button of byId("other-counts").querySelectorAll("button")) {
    button.toggleAttribute("hidden", !offered.includes(button.value));
  }
  for (const [seat, chip] of document.querySelectorAll("#dock .chip").entries()) {
    const bid = steps.seatBid(position, seat);
    setAttribute(chip, "aria-current", String(ask.seats.includes(seat)));
    chip.toggleAttribute("disabled", position.bidsItself);
    chip.nextElementSibling.toggleAttribute("hidden", seat !== position.dealer);
    setText(chip.lastElementChild, bid);
    chip.lastElementChild.classList.toggle("wordy", bid.includes(" "));
  }
}

function aboutWaitingTaps(box, isStuck) {
  if (isStuck) return `${box.taps.length} ${box.taps.length === 1 ? "tap is" : "taps are"} kept on this phone`;
  const trouble = currentTrouble();
  const isShutOut = trouble?.status < 500;
  return trouble && !isShutOut && shown ? "Keep tapping: this phone holds on to it" : "";
}

// Shown for a moment in place of the latest entry.
function showRemark(text) {
  remark = text;
  clearTimeout(remarkTimer);
  if (text) remarkTimer = setTimeout(() => showRemark(""), REMARK_MS);
  draw();
}

// Somebody else may just have answered the question that this thumb was about to.
function followAnotherPhone() {
  const before = shown;
  draw();
  // While taps wait, only they move the keypad.
  if (isSame(shown?.ask, before?.ask) || (shown && outbox.read())) return;
  skipped = {};
  if (shown) {
    overtaken = before && { ...before, until: Date.now() + REPEAT_MS };
    disableForAMoment(keyButtons(), OTHERS_TURN_MS);
    showRemark(`${byId("last").textContent} (another phone)`);
  } else {
    disableForAMoment(document.querySelectorAll("#dock .actions button"));
  }
}

// Any other button submits its form, as it does without scripts.
function goesToOutbox(button) {
  return keyButtons().includes(button) && (button.value !== "undo" || keypadNow().past.length > 0);
}

// A number is taken as the finger lifts: the click that a browser makes of a touch comes a frame or two later.
document.addEventListener("touchend", (event) => {
  const button = event.target.closest(".keys button:enabled");
  if (!button || !event.cancelable) return;
  event.preventDefault();
  const { clientX, clientY } = event.changedTouches[0];
  const { left, right, top, bottom } = button.getBoundingClientRect();
  const slidOff = clientX < left || clientX > right || clientY < top || clientY > bottom;
  if (button.getAttribute("aria-disabled") || slidOff) return;
  press(button.value);
  // double-tap.js sees no click, so it is told.
  button.dispatchEvent(new MouseEvent("tap", { clientX, clientY, detail: 1 }));
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  if (button.getAttribute("aria-disabled")) {
    event.preventDefault();
  } else if (button.dataset.choice) {
    outbox.choose(button.dataset.choice);
  } else if (button.name === "aim") {
    event.preventDefault();
    aimAt(button.value);
    draw();
  } else if (goesToOutbox(button)) {
    event.preventDefault();
    press(button.value);
  } else if (button.form && outbox.read()) {
    event.preventDefault();
    showRemark("Still saving. Try that again in a moment.");
  }
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") aim = null;
});
listenForTyping((value) => {
  draw();
  return keyButtons().find((button) => button.value === value && !button.disabled);
});

onRedraw(({ byAnotherPhone }) => (byAnotherPhone ? followAnotherPhone() : draw()));
outbox.onChange(showRemark);
onTroubleChange(draw);

// An Undo by the server leaves its aim in the address, where a reload must not find it.
const firstAim = document.querySelector("#tap [name=aim]");
if (firstAim && keyButtons().length) {
  aimAt(firstAim.value);
  history.replaceState(null, "", location.pathname);
}
if (outbox.read()) waitingSince = Date.now() - STUCK_MS;
draw();
outbox.send();
