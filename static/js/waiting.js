// Away from the keypad: points out taps that are waiting on this phone, and hides the totals that lack them.
"use strict";

(() => {
  const PREFIX = "scorekeeper:";
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  function gamesWithTaps() {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    } catch {
      // A browser that refuses storage has nothing waiting in it.
      return [];
    }
  }

  function notice(game) {
    const taps = JSON.parse(localStorage.getItem(PREFIX + game)).taps.map((tap) => tap.text).join(", ");
    const box = make("div", { className: "notice bad" });
    const open = make("a", { className: "button", href: `${document.documentElement.dataset.root}/games/${encodeURIComponent(game)}`, textContent: "Open that game" });
    const discard = make("button", { textContent: "Discard them" });
    discard.addEventListener("click", () => {
      localStorage.removeItem(PREFIX + game);
      draw();
    });
    const buttons = make("p", { className: "buttons" });
    buttons.append(open, discard);
    box.append(make("p", { textContent: `This phone holds taps that are not yet saved: ${taps}.` }), buttons);
    return box;
  }

  function draw() {
    const games = gamesWithTaps();
    for (const score of document.querySelectorAll("[data-score-of]")) score.classList.toggle("unscored", games.includes(score.dataset.scoreOf));
    document.getElementById("kept-taps")?.replaceChildren(...games.map(notice));
  }

  window.addEventListener("storage", draw);
  window.addEventListener("pageshow", draw);
  document.addEventListener("live:shown", draw);
  draw();
})();
