// Cards that are being tapped in stay on this phone until they are kept or cleared: a draft for each question and hand.
import { byId, make } from "./dom.js";
import { STORAGE } from "./page.js";

const KEY = `${STORAGE}-drafts`;
const MOST = 12;
const MOST_LISTED = 2;

// A browser that refuses storage still has the cards in its address.
function read() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    return [];
  }
}

function write(all) {
  try {
    localStorage.setItem(KEY, JSON.stringify(all.slice(-MOST)));
  } catch {
    // As above.
  }
}

function withoutHand(fields) {
  const rest = new URLSearchParams(fields);
  rest.delete("hand");
  return String(rest);
}

const questionOf = (name) => name.split("?")[0];

export function keepDraft(form, fields, taps) {
  const name = form.dataset.draft;
  if (!name) return;
  // The same cards under another hand were moved to this one.
  function wasMoved(draft) {
    const hasSameCards = !draft.taps.length && withoutHand(draft.fields) === withoutHand(fields);
    return hasSameCards && questionOf(draft.name) === questionOf(name);
  }
  const drafts = read().filter((draft) => draft.name !== name && !wasMoved(draft));
  if ("keep" in form.dataset || taps.length) drafts.push({ name, fields, taps, title: form.dataset.title });
  write(drafts);
}

// A link that brings its own cards wins, but an address out of the browser's history may be behind the draft.
export function draftToResume(form, fields) {
  const draft = read().find(({ name }) => name === form.dataset.draft);
  const arrival = document.documentElement.dataset.arrival ?? performance.getEntriesByType("navigation")[0]?.type;
  const isRevisit = ["reload", "back_forward"].includes(arrival);
  const differs = draft && (draft.taps.length || draft.fields !== fields);
  return differs && ("fresh" in form.dataset || isRevisit) ? draft : null;
}

// Settle it may by now open on another hand than a draft's, so it lists the latest.
function listDrafts(box) {
  const drafts = read().filter((draft) => draft.name.startsWith(`${location.pathname}/`));
  for (const { name, title } of drafts.slice(-MOST_LISTED).reverse()) {
    box.append(make("p", {}, make("a", { href: name }, title)));
    box.hidden = false;
  }
}

if (byId("drafts")) listDrafts(byId("drafts"));
