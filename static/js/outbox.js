// Taps wait here, on the phone, until the server has them. Each has an id, so sending one twice is harmless.
// The box is `{ version, keypad, taps }` in localStorage. That is a stored format: later releases must read it.
import { onRedraw, postChange, refresh } from "./live.js";
import { RequestFailed } from "./page.js";
import { setTrouble } from "./trouble.js";

const STORAGE_KEY = `scorekeeper:${document.body.dataset.game}`;
const ADDRESS = `${document.body.dataset.liveUrl}/taps`;
const MOST_TAPS_AT_ONCE = 1000;
const RETRY_MS = 1000;

const listeners = [];
let boxInMemory = null;
let hasStorage = true;
let isSending = false;
let retryTimer;
// The server's question, as HTML, when the taps disagree with another phone's. `answers` is the user's reply so far.
let clashHtml = null;
let answers = "";
// While there is a clash, the taps are sent again only if the reply could be different.
let hasNews = false;

// `listener(notice)` is called when the box or the clash has changed, with any remark of the server's.
export const onChange = (listener) => listeners.push(listener);
export const clash = () => clashHtml;

function announce(notice = "") {
  for (const listener of listeners) listener(notice);
}

// Returns the box, or null if no tap is waiting. It is read afresh every time, because another tab may share it.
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

// `keypad` is where the keypad stands after this tap; `version` is the one that the page shows.
export function add(tap, keypad, version) {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const box = read() ?? { version, taps: [] };
  write({ ...box, keypad, taps: [...box.taps, { ...tap, id }] });
  send();
}

export async function send() {
  const box = read();
  if (!box) return setTrouble("taps", null);
  if (isSending || (clashHtml && !hasNews)) return;
  const taps = box.taps.slice(0, MOST_TAPS_AT_ONCE);
  const body = new URLSearchParams({
    csrf_token: document.querySelector("#tap [name=csrf_token]").value,
    version: box.version,
    taps: JSON.stringify(taps.map((tap) => ({ ...tap, text: undefined }))),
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
  const done = new Set(sent.slice(0, receipt.done).map((tap) => tap.id));
  const box = read();
  // A tap made while these were being merged follows on from them, and not from the merged game.
  const mustSendAgain = receipt.merged && box?.taps.length > sent.length && sent.length < MOST_TAPS_AT_ONCE;
  // Another tab may have got further already, and then its version stands.
  if (!mustSendAgain && box?.taps.some((tap) => done.has(tap.id))) {
    const taps = box.taps.filter((tap) => !done.has(tap.id));
    write({ ...box, version: receipt.version, taps });
  }
  clashHtml = read() ? receipt.clash : null;
  if (!clashHtml) answers = "";
  setTrouble("taps", null);
  announce(receipt.notice);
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
