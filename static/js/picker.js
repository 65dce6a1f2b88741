// Picking cards. A tap waits in line until the server has answered it, so none is lost or reordered.
import { fieldsOf, updatePage } from "./actions.js";
import { byId, make } from "./dom.js";
import { draftToResume, keepDraft } from "./drafts.js";
import { AWAY, RequestFailed } from "./page.js";
import { buttonFor, cardsToggle, drawWaitingTaps, isCard, rememberTray, selectorOf } from "./tray.js";

const RETRY_MS = 1000;
const SLOW_MS = 2500;
const PATIENCE_MS = 4000;
// A search for a verdict may take 10 s.
const LONGEST_PATIENCE_MS = 16000;
// On a touch screen the click comes a little after the finger lifts.
const CLICK_MS = 120;
const REFUSAL = ".picker > p[role=alert]";
const VERDICT = "[data-reveal]";
const QUESTION = ".asking";
const CHANGING = "[data-changing]";

const main = document.querySelector("main");
const warning = make("p", { className: "notice bad floating", role: "alert", hidden: true });
// `taps` were made on `fields`. The server keeps nothing, so sending them twice is harmless.
let fields = "";
let taps = [];
let isFingerDown = false;
let liftedAt = 0;

const form = () => byId("picker");
const fieldsShown = () => String(fieldsOf(form()));
const find = (selector) => main.querySelector(selector);
const bringIntoView = (selector) => find(selector)?.scrollIntoView({ block: "nearest" });
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const warn = (text) => Object.assign(warning, { textContent: text, hidden: !text });
const warnOfWaiting = () => warn(`${AWAY} Keep tapping: your cards wait on this phone.`);

// Returns a function that scrolls the element back under the thumb, whatever has grown or shrunk above it.
function pin(selector) {
  const top = () => find(selector)?.getBoundingClientRect().top;
  const before = top();
  return () => {
    if (before !== undefined && top() !== undefined) scrollBy(0, top() - before);
  };
}

function showRefusal(message) {
  const scrollBack = pin(".deck");
  find(REFUSAL)?.remove();
  if (message) find(".picker").prepend(make("p", { className: "notice bad", role: "alert" }, message));
  scrollBack();
  bringIntoView(REFUSAL);
}

// To be called just before `page` is drawn. Returns a function for just after, which shows what the tap caused.
function planScrolling(page, lastTap) {
  const tapped = buttonFor(lastTap);
  const selector = tapped?.id ? `#${tapped.id}` : selectorOf(lastTap);
  const startsAChange = page.querySelector(CHANGING) && !find(CHANGING);
  const hasCardsInBoth = find(".deck") && page.querySelector(".deck");
  const staysOnCards = hasCardsInBoth && !startsAChange && (!tapped || tapped.closest(".picker"));
  const isBrowsing = tapped?.closest(".steps") || tapped?.matches("[aria-expanded=false]");
  const isNew = (part) => page.querySelector(part) && page.querySelector(part).textContent !== find(part)?.textContent;
  const goesToTop = tapped?.hasAttribute("data-top") || (isNew(VERDICT) && !isBrowsing);
  const hasNewQuestion = isNew(QUESTION);
  const scrollBack = pin(staysOnCards ? ".deck" : selector);
  return () => {
    scrollBack();
    find(selector)?.focus({ preventScroll: true });
    if (goesToTop) scrollTo(0, 0);
    else if (find("[data-show]")) bringIntoView("[data-show]");
    else if (hasNewQuestion) bringIntoView(QUESTION);
    else if (!staysOnCards && !isBrowsing) bringIntoView(".picker");
    bringIntoView(":is(.picker, main) > [role=alert]");
  };
}

// Redrawing the page under a finger that is down would lose that tap.
async function fingerLifted() {
  while (isFingerDown || Date.now() - liftedAt < CLICK_MS) await pause(CLICK_MS / 4);
}

// Sends the taps that are waiting, and draws the answer.
async function sendOnce(patience) {
  const sent = [...taps];
  const query = new URLSearchParams(fields);
  for (const tap of sent) query.append("do", tap);
  const isPosted = form().method === "post";
  const action = form().getAttribute("action");
  // A changed card can start a search.
  const isQuick = !find(CHANGING) && sent.every((tap) => isCard(tap) || tap === "undo");
  const slowTimer = isQuick ? setTimeout(warnOfWaiting, SLOW_MS) : null;
  let scroll;
  await updatePage(isPosted ? action : `${action}?${query}`, {
    body: isPosted ? query : undefined,
    patience: isQuick ? patience : LONGEST_PATIENCE_MS,
    parts: "main",
    async shouldDraw(page) {
      clearTimeout(slowTimer);
      if (!page.getElementById("picker")) throw new RequestFailed("This page is out of date. Reload it.", 404);
      await fingerLifted();
      scroll = planScrolling(page, sent.at(-1));
      return true;
    },
  }).finally(() => clearTimeout(slowTimer));
  // The server has seen every field, so its values stand.
  form().reset();
  warn("");
  scroll();
  rememberTray();

  taps = taps.slice(sent.length);
  // Taps made before the user could see a refusal are held back with it.
  if (taps.length && find(REFUSAL)) taps.unshift("hold");
  fields = fieldsShown();
  if (!isPosted) history.replaceState(null, "", `?${fields}`);
  keepDraft(form(), fields, taps);
  if (taps.length) drawWaitingTaps(taps);
}

// A link that was replaced can be put right, and the taps wait for that. Taps that can never work are dropped.
function turnedAway({ message, status }) {
  if (status !== 422 && status !== 500) return warn(message);
  warn(`${message} Your last taps were not entered.`);
  fields = fieldsShown();
  taps = [];
  keepDraft(form(), fields, taps);
  drawWaitingTaps(taps);
}

async function send() {
  if (main.hasAttribute("aria-busy")) return;
  main.setAttribute("aria-busy", "true");
  let patience = PATIENCE_MS;
  while (taps.length) {
    try {
      await sendOnce(patience);
    } catch (error) {
      if (!(error instanceof RequestFailed)) throw error;
      if (error.status) {
        turnedAway(error);
        break;
      }
      warnOfWaiting();
      patience = Math.min(2 * patience, LONGEST_PATIENCE_MS);
      await pause(RETRY_MS);
    }
  }
  main.removeAttribute("aria-busy");
}

function addTaps(...more) {
  taps.push(...more);
  keepDraft(form(), fields, taps);
  drawWaitingTaps(taps);
  send();
}

// Whether the waiting taps have used up this card. Some taps free a card, and then only the server can tell.
function isTaken(button) {
  const cards = [];
  let cardsBeforeTab = 0;
  for (const tap of taps) {
    if (isCard(tap)) cards.push(tap);
    else if (buttonFor(tap)?.closest(".tabs")) cardsBeforeTab = cards.length;
    else if (tap === "undo" && cards.length > cardsBeforeTab) cards.pop();
    else return false;
  }
  const copies = cards.filter((tap) => tap === button.value).length;
  return !cardsToggle() && copies >= Number(button.dataset.left);
}

function onSubmit(event) {
  const button = event.submitter;
  if (event.target !== form() || !button) return;
  event.preventDefault();
  if (button.closest(".suit") && isTaken(button)) return showRefusal(button.dataset.refusal);
  // A button that has yet to be answered would otherwise act twice, on a page that the user has not seen.
  if (!button.closest(".picker, .steps") && taps.at(-1) === button.value) return send();
  if (button.closest(".who-row, .answers, .spread, .shelves, .suspects, .suits")) {
    for (const other of button.parentNode.children) other.setAttribute("aria-pressed", other === button);
  }
  if (button.closest(".suit")) showRefusal("");
  addTaps(button.value);
}

function onChange({ target }) {
  if (target.form !== form()) return;
  const changed = new URLSearchParams(fields);
  changed.set(target.name, target.value);
  fields = String(changed);
  addTaps("refresh");
}

function onLift({ type }) {
  isFingerDown = false;
  liftedAt = type === "pointerup" ? Date.now() : 0;
}

function start() {
  document.querySelector("header").append(warning);
  document.addEventListener("submit", onSubmit);
  document.addEventListener("change", onChange);
  addEventListener("pointerdown", () => (isFingerDown = true), true);
  for (const name of ["pointerup", "pointercancel", "blur"]) addEventListener(name, onLift);
  addEventListener("click", () => (liftedAt = 0), true);

  fields = fieldsShown();
  const draft = draftToResume(form(), fields);
  if (draft) {
    fields = draft.fields;
    addTaps(...draft.taps, "resume");
  } else {
    keepDraft(form(), fields, taps);
    rememberTray();
    if (!find(VERDICT)) bringIntoView(".picker");
  }
}

if (form()) start();
