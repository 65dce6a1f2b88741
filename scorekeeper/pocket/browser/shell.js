// The launch: be the only tab, install or update the files, start Python, and go back to where the user was.
import { cover } from "./cover.js";
import { closePages } from "./frames.js";
import { handOver } from "./handing.js";
import { closePrintout } from "./printouts.js";
import { startPython } from "./python.js";
import { download, installed, restart } from "./releases.js";
import { NAME, ROOT, readFiles, readNote } from "./storage.js";
import { hasTyped, loadTyped } from "./typed.js";
import { startVisits, urlOf } from "./visits.js";

// A tab that is being reloaded takes a moment to let go.
const OTHER_TAB_MS = 1500;
const SLOW_START_MS = 30_000;
const LOOK_FOR_UPDATES_MS = 3600_000;
const TOO_OLD = "This browser is too old. Update it, then try again. On an iPhone or iPad, go to Settings > General > Software Update.";
const facts = { lasting: navigator.standalone === true, update: false };
const reload = () => location.reload();
let python;

function stop() {
  python?.stop();
  closePages();
  closePrintout();
}

// With the latest release, if there is a network, since that may be the cure.
async function tryAgain() {
  stop();
  cover({ text: "Starting…", done: null });
  try {
    if ((await installed()).length) await download().catch(() => {});
    await restart();
  } catch {
    reload();
  }
}

// Needs no Python: the stored file is a whole backup.
async function waysOut() {
  const games = (await readFiles().catch(() => null))?.files.get("scorekeeper.db");
  const when = new Date().toLocaleString("sv").slice(0, 16).replace(" ", "-").replace(":", "");
  const save = () => handOver(new File([games], `scorekeeper-${when}.db`, { type: "application/vnd.sqlite3" }));
  return { "Try again": tryAgain, ...(games && { "Save my games": save }) };
}

async function fail(why, title = "Scorekeeper cannot start") {
  stop();
  const choices = await waysOut();
  const advice = choices["Save my games"] ? "\n\nYour games are still here. Save them as a backup, which any Scorekeeper can open." : "";
  cover({ title, text: why + advice, choices });
}

function yieldToOtherTab() {
  stop();
  const takeOver = () => navigator.locks.request(NAME, { steal: true }, reload);
  cover({ title: "Opened in another tab", text: "Scorekeeper runs in one tab at a time. Your games are the same in both.", choices: { "Use it here": takeOver } });
}

// Holds the lock until the tab closes, or another takes it. Without it, this never resolves.
function beTheOnlyTab() {
  return new Promise((resolve) => {
    navigator.locks.request(NAME, { signal: AbortSignal.timeout(OTHER_TAB_MS) }, () => new Promise(() => resolve())).catch(yieldToOtherTab);
  });
}

// `navigator.serviceWorker.ready` would settle for the worker of a site that this one is inside, as on a host.
async function untilActive(registration) {
  while (!registration.active) {
    const worker = registration.installing ?? registration.waiting;
    if (!worker) throw new Error("The browser did not keep the app.");
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
}

async function install() {
  const megabytes = (bytes) => Math.round(bytes / 1e6);
  const progress = (done, total) => cover({ text: `Downloading, ${megabytes(done)} of ${megabytes(total)} MB.\nAfter this it works offline.`, done: done / total });
  try {
    if (!(await installed()).length) await download(progress);
    await untilActive(await navigator.serviceWorker.register("service-worker.js"));
    reload();
  } catch (error) {
    const why = error.name === "QuotaExceededError" ? "This phone's storage is full. Free up some space." : error.message;
    fail(why, "The download did not finish");
  }
}

function askForLastingStorage() {
  const note = (isLasting) => (facts.lasting ||= isLasting);
  navigator.storage?.persisted().then((isLasting) => note(isLasting) || navigator.storage.persist().then(note)).catch(() => {});
}

// Being offline is the usual reason for a failure, and a later look will do.
async function lookForUpdates() {
  await download().catch(() => {});
  facts.update = (await installed()).length > 1;
  setTimeout(lookForUpdates, LOOK_FOR_UPDATES_MS);
}

async function sharedFiles() {
  const files = await (await caches.match(`${ROOT}shared`, { cacheName: `${NAME} inbox` }))?.formData().catch(() => null);
  await caches.delete(`${NAME} inbox`);
  return files;
}

async function run(place) {
  let title;
  const slow = setTimeout(async () => cover({ text: "This is taking longer than it should.", done: null, choices: await waysOut() }), SLOW_START_MS);
  const failed = (why) => {
    clearTimeout(slow);
    fail(why, title);
  };
  python = startPython(() => Object.keys(facts).filter((fact) => facts[fact]).join(" "), failed);
  const { visit, revisit } = startVisits(python.ask, (view) => view.document.querySelector("[data-install]")?.addEventListener("click", restart));
  const files = await sharedFiles();
  await (files ? visit(`${ROOT}import`, { method: "POST", body: files, how: "revisit" }) : revisit(place));
  clearTimeout(slow);
  title = "Scorekeeper has stopped";
  lookForUpdates();
}

async function launch() {
  if (!isSecureContext) return fail("Scorekeeper needs an address that starts with https://.");
  if (!(navigator.serviceWorker && navigator.locks && window.caches)) return fail("Open this address in an up-to-date Safari, Chrome or Firefox. A private tab will not work.");
  await beTheOnlyTab();
  askForLastingStorage();
  const releases = await installed();
  // This method came in Safari 16.4, the first that can read Pyodide's scripts.
  if (!releases.length && !("isWellFormed" in String.prototype)) return fail(TOO_OLD);
  // Also after a forced reload, whose files may be another release's.
  if (!releases.length || !navigator.serviceWorker.controller?.scriptURL.startsWith(ROOT)) return install();
  const [lastPlace, glance] = await Promise.all([readNote("place"), readNote("glance"), loadTyped(releases[0])]);
  // A first launch is always at home, where the warning about storage is.
  const place = lastPlace ? location.hash || lastPlace : "";
  facts.update = releases.length > 1;
  if (facts.update && !glance?.inPlay && !hasTyped(urlOf(place))) return restart();
  await run(place);
}

// A page that comes back out of memory may have lost its lock and its worker.
addEventListener("pageshow", ({ persisted }) => persisted && reload());
launch().catch((error) => fail(error.message));
