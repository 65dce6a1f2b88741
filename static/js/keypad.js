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

// `{ seat, ask }`, while the keypad is aimed.
let aim = null;
let shownAsk = null;
let waitingSince = 0;
let remark = "";
let remarkTimer;

const keyButtons = () => [...document.querySelectorAll("#dock :is(.keys, .specials) button[name=key]")];
// The game's `version`, whether it can `undo`, and the keypad's `plan`, as the server last gave them.
const fromServer = () => byId("plan").firstElementChild.dataset;
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// Where the keypad stands: after the taps that are waiting, or else where the server left it.
function keypadNow() {
  const plan = JSON.parse(fromServer().plan);
  const kept = outbox.read()?.keypad ?? plan;
  // Taps that waited through an update know less about the table.
  const table = { ...plan.table, ...kept.table };
  const { position, past } = kept;
  const steps = keypadSteps(table);
  const due = steps.ask(position);
  // Another phone may have answered what this one was aimed at, or finished the hand.
  if (aim && !isSame(steps.aimed(position, aim.ask.kind, aim.seat), aim.ask)) aim = null;
  if (aim?.ask.kind === "tricks" && due.kind === "bid") aim = null;
  const ask = aim?.ask ?? due;
  return { table, position, past, steps, ask, isAimed: !isSame(ask, due) };
}

// The value is "bid:SEAT" or "tricks:SEAT". An empty one goes back to what is due.
function aimAt(value = "") {
  const { position, steps } = keypadNow();
  const [kind, seat] = value.split(":");
  aim = kind ? { seat: Number(seat), ask: steps.aimed(position, kind, Number(seat)) } : null;
}

function press(key) {
  const { table, position, past, steps, ask, isAimed } = keypadNow();
  const isUndo = key === "undo";
  if (!isUndo && !steps.allowedKeys(position, ask).includes(key)) return draw();
  const next = isUndo ? { position: past.at(-1), text: "undo" } : steps.tap(position, ask, key);
  const answered = { ...position, aim: isAimed ? `${ask.kind}:${aim.seat}` : "" };
  const keypad = { table, position: next.position, past: isUndo ? past.slice(0, -1) : [...past, answered] };
  waitingSince ||= Date.now();
  outbox.add({ ...ask, key, skipsZeros: true, text: next.text }, keypad, Number(fromServer().version));
  for (const notice of document.querySelectorAll("[data-passing]")) notice.remove();
  // Undo asks again for the figure that it took back.
  aimAt(isUndo ? next.position.aim : "");
  remark = "";
  // The answer usually comes first, and then one drawing does for both.
  setTimeout(draw, QUICK_MS);
  setTimeout(draw, STUCK_MS);
}

function draw() {
  const box = outbox.read();
  if (!box) waitingSince = 0;
  const isStuck = Boolean(box && (currentTrouble() || outbox.clash() || Date.now() - waitingSince >= STUCK_MS));
  shownAsk = null;
  if (keyButtons().length) drawKeys(box);
  drawUnsavedHands(box, isStuck);
  drawClash();
  setText(byId("aside"), remark || aboutWaitingTaps(box, isStuck));
}

function drawKeys(box) {
  const { position, past, steps, ask, isAimed } = keypadNow();
  shownAsk = ask;
  const allowed = steps.allowedKeys(position, ask);
  // With nothing waiting, the server can undo further back than this phone can see.
  if (past.length > 0 || (!box && fromServer().undo)) allowed.push("undo");
  for (const button of keyButtons()) {
    button.toggleAttribute("disabled", Boolean(outbox.clash()) || !allowed.includes(button.value));
  }
  setText(byId("question"), steps.question(ask));
  setAttribute(byId("question"), "data-short", steps.shortQuestion(ask));
  setText(byId("dealing"), steps.state(position));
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
    setText(chip.lastElementChild, bid);
    chip.lastElementChild.classList.toggle("wordy", bid.includes(" "));
  }
}

function aboutWaitingTaps(box, isStuck) {
  if (isStuck) return `${box.taps.length} ${box.taps.length === 1 ? "tap is" : "taps are"} kept on this phone`;
  const trouble = currentTrouble();
  const isShutOut = trouble?.status < 500;
  return trouble && !isShutOut && shownAsk ? "Keep tapping: this phone holds on to it" : "";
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
  const askBefore = shownAsk;
  draw();
  if (isSame(shownAsk, askBefore)) return;
  if (shownAsk) {
    disableForAMoment(keyButtons());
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

// An Undo that went by way of the server leaves its aim in the address, where a reload must not find it.
const firstAim = document.querySelector("#tap [name=aim]");
if (firstAim && keyButtons().length) {
  aimAt(firstAim.value);
  history.replaceState(null, "", location.pathname);
}
if (outbox.read()) waitingSince = Date.now() - STUCK_MS;
draw();
outbox.send();
