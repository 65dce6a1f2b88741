// The card picker's tray of cards so far. Taps that the server has yet to answer are drawn in it at once.
import { make } from "./dom.js";

const EMPTY_SLOT = "[data-card='']";
const find = (selector) => document.querySelector(`main ${selector}`);
// The tray and the prompt as the server last gave them.
let fromServer = null;

// A tap is the value of its button, such as "add:QS" or "undo".
export const selectorOf = (tap) => `button[value="${CSS.escape(tap)}"]`;
export const buttonFor = (tap) => find(selectorOf(tap));
export const isCard = (tap) => tap.startsWith("add:");
// Whether a second tap on a card takes it out again.
export const cardsToggle = () => "toggles" in find(".picker").dataset;

export function rememberTray() {
  fromServer = null;
  if (!find(".tray")) return;
  scrollToLatestCard();
  fromServer = { tray: find(".tray").cloneNode(true), prompt: find(".picker-head h2").textContent };
}

function scrollToLatestCard() {
  const tray = find(".tray");
  const latest = [...tray.querySelectorAll(`[data-card]:not(${EMPTY_SLOT})`)].at(-1);
  const wanted = tray.querySelector(".earlier") ? tray.lastElementChild : latest;
  if (wanted) tray.scrollLeft = wanted.offsetLeft + wanted.offsetWidth - tray.clientWidth;
}

function emptySlot(slot) {
  slot.dataset.card = "";
  slot.firstElementChild.replaceWith(make("span", { className: "mini blank" }));
}

function addCard(tray, button) {
  const slot = tray.querySelector(EMPTY_SLOT) ?? tray.appendChild(make("li", {}, make("span")));
  const ink = button.classList[0];
  slot.dataset.card = button.value.slice("add:".length);
  slot.firstElementChild.replaceWith(make("span", { className: `mini waiting ${ink}` }, button.textContent));
}

// Returns the prompt that follows the tap.
function drawTap(tray, tap) {
  const button = buttonFor(tap);
  const filled = [...tray.children].filter((slot) => slot.dataset.card);
  const sameCard = filled.find((slot) => `add:${slot.dataset.card}` === tap);
  if (sameCard && cardsToggle()) {
    emptySlot(sameCard);
  } else if (tap === "undo" && filled.length) {
    emptySlot(filled.at(-1));
  } else if (isCard(tap) && button) {
    addCard(tray, button);
  } else if (button?.closest(".tabs")) {
    for (const tab of button.parentNode.children) tab.setAttribute("aria-pressed", tab === button);
    tray.replaceChildren();
    return button.dataset.prompt;
  }
  return tray.querySelector(EMPTY_SLOT)?.dataset.prompt || find(".picker").dataset.more;
}

export function drawWaitingTaps(taps) {
  if (!fromServer) return;
  const tray = fromServer.tray.cloneNode(true);
  let prompt = fromServer.prompt;
  for (const tap of taps) prompt = drawTap(tray, tap);
  find(".tray").replaceWith(tray);
  find(".picker-head h2").textContent = prompt;
  const waiting = [...tray.querySelectorAll(".waiting")].map((face) => `add:${face.parentNode.dataset.card}`);
  for (const button of document.querySelectorAll("main .suit button")) {
    button.classList.toggle("waiting", waiting.includes(button.value));
  }
  scrollToLatestCard();
}
