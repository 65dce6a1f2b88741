// Keeps the forms that somebody has typed in, since a browser restores nothing in a frame that a script has written.
// The note is `{ release, address, forms }`, for the last page that was typed on. A form is kept as HTML, because
// its answers may have redrawn it. That includes the version that it saw, so the app still refuses a stale one.
import { readNote, writeNote } from "./storage.js";

const NOTE = "typed";
let release;
let kept = null;

const withoutHash = (url) => String(url).split("#")[0];
const actionOf = (form) => form.getAttribute("action");

// Finds a form again in a page that was drawn afresh.
function keyOf(form) {
  const alike = [...form.ownerDocument.forms].filter((other) => actionOf(other) === actionOf(form));
  return `${actionOf(form)} ${alike.indexOf(form)}`;
}

function htmlOf(form) {
  const copy = form.cloneNode(true);
  const selector = "input:not([type=file]), textarea, option";
  const copies = copy.querySelectorAll(selector);
  for (const [place, control] of form.querySelectorAll(selector).entries()) {
    // HTML drops a line break that opens a textarea.
    if (control.matches("textarea")) copies[place].textContent = `\n${control.value}`;
    else if (control.matches("option")) copies[place].toggleAttribute("selected", control.selected);
    else if (control.matches("[type=checkbox], [type=radio]")) copies[place].toggleAttribute("checked", control.checked);
    else copies[place].setAttribute("value", control.value);
  }
  for (const tapped of copy.querySelectorAll(".tapped")) tapped.classList.remove("tapped");
  return copy.outerHTML;
}

// Another release's forms may have other fields.
export async function loadTyped(releaseInUse) {
  release = releaseInUse;
  const note = await readNote(NOTE);
  kept = note?.release === release ? note : null;
}

export const hasTyped = (url) => kept?.address === withoutHash(url);

export function forgetTyped() {
  if (kept) writeNote(NOTE, null);
  kept = null;
}

// Returns the page at `url`, with its forms as they were left.
export function withTyped(url, html) {
  if (!hasTyped(url)) return html;
  const page = new DOMParser().parseFromString(html, "text/html");
  const forms = new Map([...page.forms].map((form) => [keyOf(form), form]));
  for (const [key, form] of forms) {
    if (key in kept.forms) form.outerHTML = kept.forms[key];
  }
  for (const textarea of page.querySelectorAll("textarea")) textarea.prepend("\n");
  return `<!doctype html>${page.documentElement.outerHTML}`;
}

// Follows the typing in a frame's window.
export function keepTyped(view) {
  const keys = new Set(hasTyped(view.location) ? Object.keys(kept.forms) : []);

  function keep() {
    const forms = hasTyped(view.location) ? kept.forms : {};
    for (const form of view.document.forms) {
      if (keys.has(keyOf(form))) forms[keyOf(form)] = htmlOf(form);
    }
    kept = { release, address: withoutHash(view.location), forms };
    writeNote(NOTE, kept);
  }

  view.addEventListener("input", ({ target: { form } }) => {
    // The card picker keeps its own drafts.
    if (!form || form.matches("#picker")) return;
    keys.add(keyOf(form));
    keep();
  });
  const keepRedrawn = () => keys.size && hasTyped(view.location) && keep();
  new view.MutationObserver(keepRedrawn).observe(view.document.body, { childList: true, subtree: true });
  // A form that was refused has come back with the latest version.
  keepRedrawn();
}
