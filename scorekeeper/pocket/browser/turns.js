// How a search learns that somebody is waiting behind it. A busy worker reads no messages, and shared memory needs
// headers that a static host may not send. But it can ask whether a blob's address still works.
// So each request carries such an address, its turn, and the shell revokes that to end the turn.
const LOOK_EVERY_MS = 60;
const SIGINT = 2;

export const newTurn = () => URL.createObjectURL(new Blob());
export const endTurn = (turn) => URL.revokeObjectURL(turn);

function isOver(turn) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", turn, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

// Returns something for Pyodide's `setInterruptBuffer`, which Python reads every few steps.
// It raises KeyboardInterrupt there once the turn is over.
export function interruptAfter(turn) {
  let nextLook = Date.now() + LOOK_EVERY_MS;
  let reads = 0;
  return {
    get 0() {
      // Even the clock is too slow to be read every time.
      if (++reads % 64 || Date.now() < nextLook) return 0;
      const signal = isOver(turn) ? SIGINT : 0;
      nextLook = Date.now() + LOOK_EVERY_MS;
      return signal;
    },
    set 0(_) {},
  };
}
