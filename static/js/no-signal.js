// The page that a host's service worker shows in place of one that cannot be had, at that page's address.
import { byId, make } from "./dom.js";

const RETRY_MS = 10_000;
const WHEN = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
const { pathname, search } = location;

// With a query, the worker waits for a home page however slow it is.
const tryAgain = () => location.replace(pathname + (search || (pathname.endsWith("/") ? "?again" : "")));

function gameLink({ path, title, seen }, action) {
  const when = make("small", {}, `Last seen ${new Date(seen).toLocaleString("en-US", WHEN)}`);
  const about = make("span", {}, make("b", {}, title), when);
  return make("a", { className: "hero a-group", href: path }, about, make("span", { className: "button primary" }, action));
}

function listGames(games) {
  const cameFrom = games.find(({ path }) => pathname.startsWith(`${path}/`));
  const links = cameFrom ? [gameLink(cameFrom, "Back")] : games.map((game) => gameLink(game, "Open"));
  byId("current").append(...links);
  byId("current").hidden = !links.length;
}

// Nobody may be there to tap, as at a TV.
async function watchForSignal() {
  const answer = await fetch("/health", { signal: AbortSignal.timeout(RETRY_MS) }).catch(() => null);
  if (!answer?.ok) return;
  // If the address is a download, this page stays.
  clearInterval(timer);
  removeEventListener("online", watchForSignal);
  tryAgain();
}

const channel = new MessageChannel();
channel.port1.onmessage = ({ data }) => listGames(data);
navigator.serviceWorker?.controller?.postMessage({ listFor: pathname }, [channel.port2]);

byId("again").addEventListener("click", tryAgain);
// Opened at its own address, it stands in for nothing.
if (pathname === "/no-signal") location.replace("/");
addEventListener("online", watchForSignal);
const timer = setInterval(() => document.hidden || watchForSignal(), RETRY_MS * (1 + Math.random()));
