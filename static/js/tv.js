// On the TV page, shows each side's panes in turn.
"use strict";

(() => {
  const TURN_MS = 8000;
  let turn = 0;

  function draw() {
    for (const side of document.querySelectorAll("[data-turns]")) {
      [...side.children].forEach((pane, place) => (pane.hidden = place !== turn % side.children.length));
    }
  }

  document.addEventListener("live:shown", draw);
  setInterval(() => {
    turn += 1;
    draw();
  }, TURN_MS);
  draw();
})();
