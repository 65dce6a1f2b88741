// Going from page to page. The app's address follows the # in the shell's, which any static host will serve.
import { remark, uncover } from "./cover.js";
import { catchDepartures, showPage } from "./frames.js";
import { handOver, handOverBackup } from "./handing.js";
import { closePrintout, showPrintout } from "./printouts.js";
import { ROOT, writeNote } from "./storage.js";
import { forgetTyped, hasTyped, keepTyped, withTyped } from "./typed.js";

const SLOW_MS = 500;
const BACKUP = "application/vnd.sqlite3";

const placeOf = (url) => `#/${String(url).slice(ROOT.length)}`;

export function urlOf(place) {
  const { href } = new URL(ROOT + place.replace(/^#\/?/, ""));
  return href.startsWith(ROOT) ? href : ROOT;
}

// `shown` is told of each page's window.
export function startVisits(ask, shown) {
  const working = document.getElementById("working");
  const scrolls = new Map();
  // The frame in view, and the entry of the history that it belongs to.
  let page = null;
  let visits = 0;
  let slowTimer;

  function record(url, how) {
    const isNew = how === "push" && placeOf(url) !== location.hash;
    const entry = (how === "revisit" && history.state) || crypto.randomUUID();
    history[isNew ? "pushState" : "replaceState"](entry, "", placeOf(url));
    return entry;
  }

  // A page may change its own address, even while it loads.
  function moved(view) {
    if (view !== page?.view || page.entry !== history.state) return;
    const place = placeOf(view.location);
    if (place !== location.hash) history.replaceState(history.state, "", place);
    writeNote("place", place);
  }

  function showFile(reply, name) {
    const type = reply.header("Content-Type").split(";")[0];
    const file = new File([reply.body], name, { type });
    return type === BACKUP ? handOverBackup(file, noteBackup) : handOver(file);
  }

  async function noteBackup() {
    await ask(`${ROOT}keeping/backed-up`, { method: "POST" });
    const fresh = page?.view.document.getElementById("last-backup") && parsed(await ask(page.view.location.href));
    if (fresh) page.view.document.getElementById("last-backup")?.replaceWith(fresh.getElementById("last-backup"));
  }

  const text = (reply) => new TextDecoder().decode(reply.body);
  const parsed = (reply) => new DOMParser().parseFromString(text(reply), "text/html");

  async function showHtml(reply, method, how) {
    const html = text(reply);
    if (/<html[^>]* data-printout/.test(html)) {
      // One that was posted has no address of its own to come back to.
      if (method === "POST") history.pushState(crypto.randomUUID(), "");
      else record(reply.url, how);
      const printout = parsed(reply);
      document.title = printout.title;
      return showPrintout(printout);
    }
    const entry = record(reply.url, how);
    const isRevisit = how === "revisit";
    // A form that was taken leads on to another page. One that was refused or previewed is still needed.
    const isSaved = method === "POST" && reply.wasRedirected;
    const startsOver = method !== "POST" && !isRevisit && hasTyped(reply.url);
    if (isSaved || startsOver) forgetTyped();
    const drawn = isRevisit && method !== "POST" ? withTyped(reply.url, html) : html;
    const view = await showPage({ url: reply.url, html: drawn, isRevisit }, { ask, visit, moved });
    keepTyped(view);
    page = { view, entry };
    if (scrolls.has(entry)) view.scrollTo(0, scrolls.get(entry));
    else if (view.location.hash) view.location.replace(view.location.href);
    moved(view);
    shown(view);
    reveal();
  }

  function reveal() {
    closePrintout();
    uncover();
    document.title = page.view.document.title;
    page.view.focus();
  }

  function stopWaiting() {
    clearTimeout(slowTimer);
    working.hidden = true;
  }

  async function visit(url, { method, body, how = "push" } = {}) {
    const mine = ++visits;
    if (page) scrolls.set(page.entry, page.view.scrollY);
    stopWaiting();
    slowTimer = setTimeout(() => (working.hidden = !page), SLOW_MS);
    const reply = await ask(url, { method, body, isVisit: true, isWanted: () => mine === visits });
    remark(reply.refusal ?? "", true);
    if (mine !== visits) return;
    stopWaiting();
    const name = reply.header("Content-Disposition").match(/filename="?([^";]+)/)?.[1];
    if (name) await showFile(reply, name);
    else if (!reply.refusal) return showHtml(reply, method, how);
    if (!page) return visit(ROOT, { how: "revisit" });
  }

  const revisit = (place) => visit(urlOf(place), { how: "revisit" });

  catchDepartures(window, visit);
  addEventListener("popstate", ({ state }) => {
    if (!page || state !== page.entry || document.querySelector("iframe.arriving")) return revisit(location.hash);
    visits += 1;
    stopWaiting();
    reveal();
  });
  return { visit, revisit };
}
