// What every page does: follow the server, keep the screen on, tidy its pop-ups and folds, and share pictures.
import "./live.js";
import { isUnreachable } from "./trouble.js";

const FOLDS_OUT_OF_SIGHT = "[data-popup] details > summary, #clash summary, main:has(.sticky) summary";
let wakeLock;

// Browsers offer this only on HTTPS and on the laptop itself, and Safari may want a tap first.
async function stayAwake() {
  if (document.hidden || wakeLock?.released === false) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}

if ("awake" in document.body.dataset) {
  document.addEventListener("visibilitychange", stayAwake);
  addEventListener("pointerup", stayAwake);
  stayAwake();
}

document.addEventListener("click", ({ target }) => {
  for (const popup of document.querySelectorAll("[data-popup][open]")) {
    if (!popup.contains(target.closest("summary"))) popup.open = false;
  }
  // These would open below the end of the menu, or behind a form's fixed button.
  const fold = target.closest(FOLDS_OUT_OF_SIGHT)?.parentNode;
  if (fold) requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));
});

// Few pages need this script, so it waits to be asked for.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-picture]");
  if (!link || isUnreachable()) return;
  event.preventDefault();
  import("./picture.js").then(({ sharePicture }) => sharePicture(link.href));
});

// The pocket edition's pages have no manifest, and its shell hands over files.
const isOnHomeScreen = navigator.standalone || matchMedia("(display-mode: standalone)").matches;
if (isOnHomeScreen && document.querySelector("[rel=manifest]")) import("./files.js");

// In place of a posted page, which Back would ask to send again.
const { address } = document.documentElement.dataset;
if (address) history.replaceState(null, "", address);
