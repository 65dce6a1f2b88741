// The last score comes first: loading the rest would hold it up.
import { cover, showScore } from "./cover.js";
import { readNote } from "./storage.js";

// A hidden tab draws no frames.
const HIDDEN_TAB_MS = 100;
const painted = () => new Promise((done) => {
  requestAnimationFrame(() => setTimeout(done));
  setTimeout(done, HIDDEN_TAB_MS);
});

readNote("glance")
  .then(showScore, () => {})
  .then(painted)
  .then(() => import("./shell.js"))
  .catch((error) => cover({ title: "Scorekeeper cannot start", text: error.message, choices: { "Try again": () => location.reload() } }));
