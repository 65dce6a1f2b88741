// Keeps a page up to date. The server's event stream gives a mark, which differs whenever the page would.
// When it is not the page's own mark, the parts marked data-live are redrawn.
import { RequestFailed, inTurn, parsePage, redrawParts, request } from "./page.js";
import { currentTrouble, isUnreachable, setTrouble } from "./trouble.js";

const PATIENCE_MS = 4000;
// The server pings about every 15 s.
const SILENCE_MS = 20_000;
const RETRY_MS = 1000;
const LEAVING_MS = 2000;
const BACKGROUND = { inBackground: true, patience: PATIENCE_MS };

const { versionUrl, liveUrl } = document.body.dataset;
const { spreadMs = 0 } = document.documentElement.dataset;
const redrawListeners = [];
const statusListeners = [];
let shownMark = document.body.dataset.mark;
let latestMark = shownMark;
let stream = null;
let timer;

// `listener({ byAnotherPhone, page })` follows each redraw. `postChange` is never another phone.
export const onRedraw = (listener) => redrawListeners.push(listener);
// `listener(status)` is given each message of the stream.
export const onStatus = (listener) => statusListeners.push(listener);

function draw(page, isOwn) {
  redrawParts(page, "[data-live]");
  const byAnotherPhone = !isOwn && page.body.dataset.mark !== shownMark;
  shownMark = page.body.dataset.mark;
  for (const listener of redrawListeners) listener({ byAnotherPhone, page });
  // The scoreboard goes on to the table's current game by itself.
  document.querySelector("[data-follow]")?.click();
}

async function redraw(address, body) {
  const { data, page } = await request(address, { ...BACKGROUND, body });
  draw(page, body);
  return data;
}

// News of a tap may bring its page. A game's mark starts with its version.
async function catchUp({ page, version }) {
  if (!(page && version > parseInt(shownMark))) return redraw(liveUrl);
  const packed = new Blob([Uint8Array.from(atob(page), (letter) => letter.charCodeAt(0))]);
  draw(parsePage(await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).text()));
}

export const refresh = () => inTurn(() => redraw(liveUrl));

// Sends this phone's own change, draws the answer's page, and resolves to its JSON.
export async function postChange(address, body) {
  const data = await inTurn(() => redraw(address, body));
  if (!stream) connect();
  return data;
}

async function takeStatus(status) {
  latestMark = status.mark;
  for (const listener of statusListeners) listener(status);
  // By its turn, a later message may have come, or the answer to a tap may have brought the same news.
  await inTurn(() => status.mark === latestMark && status.mark !== shownMark && catchUp(status));
  setTrouble("connection", status.trouble ? new RequestFailed(status.trouble, 503) : null);
}

// One timer waits for the stream to speak, or to open another.
function after(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function disconnect() {
  clearTimeout(timer);
  stream?.close();
  stream = null;
}

// A host's pages must not all come back at once.
function reconnect(delay, action = connect) {
  disconnect();
  after(delay + (navigator.onLine ? Math.random() * spreadMs : 0), action);
}

function connect() {
  disconnect();
  // A browser has only six connections to a plain-http host.
  if (document.hidden) return;
  stream = new EventSource(versionUrl);
  after(PATIENCE_MS, askWhy);
  stream.addEventListener("error", () => reconnect(0, askWhy));
  stream.addEventListener("ping", () => after(SILENCE_MS, askWhy));
  stream.addEventListener("message", (message) => {
    after(SILENCE_MS, askWhy);
    takeStatus(JSON.parse(message.data)).catch(retry);
  });
}

function retry(error) {
  setTrouble("connection", error);
  reconnect(RETRY_MS);
}

// A stream does not say why it failed, but its address does when asked for JSON.
async function askWhy() {
  disconnect();
  try {
    const { data } = await request(versionUrl, BACKGROUND);
    await takeStatus(data);
    if (!stream) reconnect(RETRY_MS);
  } catch (error) {
    if (!stream) retry(error);
  }
}

function beforeLeaving(event) {
  if (event.defaultPrevented) return;
  if (isUnreachable()) {
    // A page that cannot load would take this one with it, and the keypad or a half-filled form too.
    event.preventDefault();
    const banner = document.getElementById("offline");
    banner.textContent = `${currentTrouble().message} That has to wait until it is back.`;
    banner.scrollIntoView({ block: "nearest" });
  } else if (event.type === "submit") {
    // The stream would tell of this form's change before the next page came, as if another phone had made it.
    reconnect(LEAVING_MS);
  }
}

if (versionUrl) {
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", connect);
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("submit", beforeLeaving);
  addEventListener("click", (event) => event.target.closest("a[href]") && beforeLeaving(event));
  connect();
}
