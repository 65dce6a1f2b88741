// Counts a tournament's clocks down. They go by the laptop's time, since a phone's may be wrong.
import { setText } from "./dom.js";
import { onRedraw, onStatus } from "./live.js";

const TICK_MS = 250;
const ENDING_SECONDS = 300;
const SLOWEST_MESSAGE_SECONDS = 10;

const phoneTime = () => Date.now() / 1000;
let laptopIsAheadBy = Number(document.querySelector("script[data-now]").dataset.now) - phoneTime();

// "4:05", or "1:04:05".
function clockFace(secondsLeft) {
  const twoDigits = (number) => String(number).padStart(2, "0");
  const hours = Math.floor(secondsLeft / 3600);
  const minutes = Math.floor(secondsLeft / 60) % 60;
  const seconds = twoDigits(secondsLeft % 60);
  return hours ? `${hours}:${twoDigits(minutes)}:${seconds}` : `${minutes}:${seconds}`;
}

function draw() {
  const now = phoneTime() + laptopIsAheadBy;
  for (const clock of document.querySelectorAll(".clock[data-end]")) {
    const secondsLeft = Math.max(0, Math.ceil(clock.dataset.end - now));
    setText(clock, clockFace(secondsLeft));
    clock.classList.toggle("ending", secondsLeft <= ENDING_SECONDS);
  }
}

// A slow message would make the seconds stutter, so only a real difference is taken up.
onStatus(({ now }) => {
  const measured = now - phoneTime();
  if (measured > laptopIsAheadBy || measured < laptopIsAheadBy - SLOWEST_MESSAGE_SECONDS) laptopIsAheadBy = measured;
});
onRedraw(draw);
setInterval(draw, TICK_MS);
draw();
