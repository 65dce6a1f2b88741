// Taps wait here, on the phone, until the server has them. Each has an id, so sending one twice is harmless.
// The box is `{ keypad, taps }` in localStorage. That is a stored format: later releases must read it.
// scorekeeper/sync/taps/tap.py says what a tap holds.
import { onRedraw, postChange, refresh } from "./live.js";
import { RequestFailed, STORAGE } from "./page.js";
import { setTrouble } from "./trouble.js";

const STORAGE_KEY = `${STORAGE}:${document.body.dataset.game}`;
const ADDRESS = `${document.body.dataset.liveUrl}/taps`;
const MOST_TAPS_AT_ONCE = 300;
const RETRY_MS = 1000;

const listeners = [];
let boxInMemory = null;
let hasStorage = true;
let isSending = false;
let retryTimer;
// The server's question, as HTML, when the taps disagree with another phone's. `answers` is the user's reply so far.
let clashHtml = null;
let answers = "";
// During a clash, the taps are sent again only if the reply could differ.
let hasNews = false;

// `listener(notice)` follows each change of the box or the clash, with any remark of the server's.
export const onChange = (listener) => listeners.push(listener);
export const clash = () => clashHtml;

function announce(notice = "") {
  for (const listener of listeners) listener(notice);
}

// Returns the box, or null if no tap is waiting. It is read afresh, as another tab may share it.
export function read() {
  try {
    return hasStorage ? JSON.parse(localStorage.getItem(STORAGE_KEY)) : boxInMemory;
  } catch {
    return boxInMemory;
  }
}

function write(box) {
  boxInMemory = box?.taps.length ? box : null;
  try {
    if (boxInMemory) localStorage.setItem(STORAGE_KEY, JSON.stringify(boxInMemory));
    else localStorage.removeItem(STORAGE_KEY);
  } catch {
    hasStorage = false;
  }
}

// Release 1.0.0 kept taps in another form, which only the server can convert. No tap can be added to those.
export const isOld = (box) => Boolean(box?.version);

// `keypad` is where the keypad stands after this tap.
export function add(tap, keypad) {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const earlier = read()?.taps ?? [];
  write({ keypad, taps: [...earlier, { ...tap, id }] });
  send();
}

export async function send() {
  const box = read();
  if (!box) return setTrouble("taps", null);
  if (isSending || (clashHtml && !hasNews)) return;
  const taps = isOld(box) ? box.taps : box.taps.slice(0, MOST_TAPS_AT_ONCE);
  const { players, lastHand } = box.keypad.table;
  const body = new URLSearchParams({
    csrf_token: document.querySelector("#tap [name=csrf_token]").value,
    outbox: JSON.stringify({ players, lastHand, version: box.version, taps }),
    choice: answers,
  });
  clearTimeout(retryTimer);
  hasNews = false;
  isSending = true;
  try {
    takeReceipt(await postChange(ADDRESS, body), taps);
  } catch (error) {
    return retryLater(error);
  } finally {
    isSending = false;
  }
  send();
}

function retryLater(error) {
  hasNews = true;
  retryTimer = setTimeout(send, RETRY_MS);
  if (error.status !== 400) return setTrouble("taps", error);
  // The CSRF token is stale, and the page brings a new one.
  setTrouble("taps", new RequestFailed("Reconnecting…", error.status));
  refresh().catch(() => {});
}

function takeReceipt(receipt, sent) {
  const box = read();
  if (box && !receipt.clash) {
    const stored = new Set(sent.map((tap) => tap.id));
    write({ ...box, taps: box.taps.filter((tap) => !stored.has(tap.id)) });
  }
  clashHtml = read() ? receipt.clash : null;
  if (!clashHtml) answers = "";
  setTrouble("taps", null);
  announce(receipt.notice);
  if (receipt.nextGame && !read()) location.assign(receipt.nextGame);
}

function sendWithNews() {
  hasNews = true;
  send();
}

// `choice` is the data-choice of one of the clash's buttons.
export function choose(choice) {
  if (choice !== "drop") {
    answers = choice;
    return sendWithNews();
  }
  answers = "";
  clashHtml = null;
  write(null);
  announce();
}

// The other phone may have corrected the hand, or finished it.
onRedraw(({ byAnotherPhone }) => {
  if (byAnotherPhone && clashHtml) sendWithNews();
});
addEventListener("online", send);
// Another tab has changed the box. It may be closed before it has sent what it added.
addEventListener("storage", () => {
  if (!read()) clashHtml = null;
  announce();
  clearTimeout(retryTimer);
  retryTimer = setTimeout(send, RETRY_MS);
});
addEventListener("beforeunload", (event) => {
  if (!hasStorage && boxInMemory) event.preventDefault();
});
