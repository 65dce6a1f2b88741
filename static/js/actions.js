// For scripts that send what the user did straight away. The keypad has its outbox, and does not load this.
import { redrawParts, request } from "./page.js";
import { setTrouble } from "./trouble.js";

// A form's fields, as they would be sent.
export const fieldsOf = (form) => new URLSearchParams(new FormData(form));

// Makes a `request`, and redraws the elements that match the selector `parts`.
// `shouldDraw(page)` may wait, or say no. The answer gains the parts that `changed`, or null after a no.
export async function updatePage(address, { parts, shouldDraw = () => true, ...options }) {
  const answer = await request(address, options);
  if (!(await shouldDraw(answer.page))) return { ...answer, changed: null };
  return { ...answer, changed: redrawParts(answer.page, parts) };
}

// For something that the user did, and that is not tried again.
export function reportFailure(error, advice = "Try that again.") {
  setTrouble("action", error.status ? error : new Error(`${error.message} ${advice}`));
}
