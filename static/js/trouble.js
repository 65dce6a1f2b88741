// The red banner at the top of a page, which says what is not working.

// Each is an Error or null. The first that is set is shown.
const troubles = { connection: null, taps: null, action: null };
const listeners = [];

export const onTroubleChange = (listener) => listeners.push(listener);
export const currentTrouble = () => Object.values(troubles).find(Boolean);

// These two are tried again and again, so they are never out of date for long.
export const isUnreachable = () => [troubles.connection, troubles.taps].some((error) => error && !error.status);

export function setTrouble(source, error) {
  const before = currentTrouble()?.message;
  troubles[source] = error;
  const message = currentTrouble()?.message;
  if (message === before) return;
  const banner = document.getElementById("offline");
  banner.textContent = message ?? "";
  banner.hidden = !message;
  document.body.classList.toggle("out-of-date", Boolean(message));
  for (const listener of listeners) listener();
}
