// Counts a tournament's clocks down. They go by the laptop's time, since a phone's may be wrong.
"use strict";

(() => {
  const TICK_MS = 250;
  const ENDING_SECONDS = 300;
  let ahead = Number(document.currentScript.dataset.now) - Date.now() / 1000;

  function draw() {
    for (const clock of document.querySelectorAll(".clock[data-end]")) {
      const left = Math.max(0, Math.ceil(clock.dataset.end - ahead - Date.now() / 1000));
      const parts = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60].slice(left < 3600 ? 1 : 0);
      const text = parts.map((part, place) => String(part).padStart(place ? 2 : 1, "0")).join(":");
      if (clock.textContent !== text) clock.textContent = text;
      clock.classList.toggle("ending", left <= ENDING_SECONDS);
    }
  }

  // A slow answer would make the seconds stutter, so only a real difference is taken up.
  document.addEventListener("live:answered", ({ detail }) => {
    const measured = detail.now - Date.now() / 1000;
    if (measured > ahead || measured < ahead - 10) ahead = measured;
  });
  document.addEventListener("live:shown", draw);
  setInterval(draw, TICK_MS);
  draw();
})();
