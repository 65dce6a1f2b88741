// Away from the keypad: points out taps that are waiting on this phone, and hides the totals that lack them.
import { byId, make } from "./dom.js";
import { onRedraw } from "./live.js";
import { STORAGE } from "./page.js";

// As in outbox.js.
const PREFIX = `${STORAGE}:`;

function gamesWithTaps() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    // A browser that refuses storage has nothing waiting in it.
    return [];
  }
}

function notice(game) {
  const { taps } = JSON.parse(localStorage.getItem(PREFIX + game));
  const texts = taps.map((tap) => tap.text).join(", ");
  const href = `${document.documentElement.dataset.root}/games/${encodeURIComponent(game)}`;
  const open = make("a", { className: "button", href }, "Open that game");
  const discard = make("button", {}, "Discard them");
  discard.addEventListener("click", () => {
    localStorage.removeItem(PREFIX + game);
    draw();
  });
  const words = make("p", {}, `This phone holds taps that are not yet saved: ${texts}.`);
  const buttons = make("p", { className: "buttons" }, open, discard);
  return make("div", { className: "notice bad" }, words, buttons);
}

function draw() {
  const games = gamesWithTaps();
  for (const score of document.querySelectorAll("[data-score-of]")) {
    score.classList.toggle("unscored", games.includes(score.dataset.scoreOf));
  }
  byId("kept-taps")?.replaceChildren(...games.map(notice));
}

addEventListener("storage", draw);
addEventListener("pageshow", draw);
onRedraw(draw);
draw();
