// On a host: starts the service worker, and gives it a copy of a game's page whenever the page is drawn.
// It must run ahead of the keypad's and the clock's scripts, so that the copy is the server's own.
import { onRedraw } from "./live.js";
import { AWAY, RequestFailed } from "./page.js";
import { currentTrouble, onTroubleChange, setTrouble } from "./trouble.js";

const OFFLINE = "Offline. Scorekeeper can't be reached.";

// A private tab may have no service workers. Everything else works there.
async function tellWorker(message) {
  const registration = await navigator.serviceWorker?.ready;
  registration?.active.postMessage(message);
}

const startWorker = () => navigator.serviceWorker?.register("/service-worker.js").catch(() => {});

// It is out of date from its first moment on the screen, and has nothing that was said only once.
function copyForNoSignal() {
  const copy = document.cloneNode(true);
  for (const passing of copy.querySelectorAll("[data-passing], .tap-patch")) passing.remove();
  copy.querySelector("#tap [name=aim]")?.setAttribute("value", "");
  delete copy.documentElement.dataset.address;
  copy.documentElement.dataset.away = OFFLINE;
  copy.getElementById("offline").textContent = OFFLINE;
  copy.getElementById("offline").hidden = false;
  copy.body.classList.add("out-of-date");
  // No stream gives this mark, so the first news redraws the page.
  copy.body.dataset.mark = "kept";
  // The trouble has to be set before the stream can end it.
  copy.querySelector("script[type=module]").before(copy.querySelector("script[src$='/keep-game.js']"));
  return copy;
}

// clock.js takes `now` for the server's time at this moment, but a kept page was drawn a while ago.
function bringClockUpToDate() {
  const times = document.querySelector("script[data-now]")?.dataset;
  if (!times) return;
  const phoneTime = Date.now() / 1000;
  times.serverIsAheadBy ??= times.now - phoneTime;
  times.now = phoneTime + Number(times.serverIsAheadBy);
}

function keepGame() {
  bringClockUpToDate();
  const copy = copyForNoSignal();

  function send() {
    const title = copy.title.replace(/ · Scorekeeper$/, "");
    const html = `<!doctype html>${copy.documentElement.outerHTML}`;
    tellWorker({ game: { path: document.body.dataset.liveUrl, title, html } });
  }

  // As on the screen, only the live parts change. So the copy still fits its scripts after a new release.
  function redrawCopy(page) {
    for (const part of copy.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(part.id);
      if (fresh) part.replaceWith(fresh);
    }
    send();
  }

  onRedraw(({ page }) => setTimeout(redrawCopy, 0, page));
  if (document.body.dataset.mark === "kept") setTrouble("connection", new RequestFailed(AWAY));
  else send();
}

startWorker();
if (document.body.dataset.game) keepGame();
onTroubleChange(() => {
  const trouble = currentTrouble();
  if (trouble?.status) tellWorker({ refusal: { path: location.pathname, status: trouble.status } });
  // The signal may have gone before the worker had arrived.
  if (!trouble) startWorker();
});
