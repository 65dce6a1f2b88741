// On the TV page, shows each side's panes in turn.
import { onRedraw } from "./live.js";

const TURN_MS = 8000;
let turn = 0;

function draw() {
  for (const side of document.querySelectorAll("[data-turns]")) {
    const shown = side.children[turn % side.children.length];
    for (const pane of side.children) pane.hidden = pane !== shown;
  }
}

onRedraw(draw);
setInterval(() => {
  turn += 1;
  draw();
}, TURN_MS);
draw();
