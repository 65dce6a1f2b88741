// Cards that are being tapped in belong to this phone, one draft for each question and hand, until they are kept or cleared.
/* exported drafts */
"use strict";

const drafts = (() => {
  const KEY = "scorekeeper-drafts";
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

  function keep(form, fields, taps) {
    const name = form.dataset.draft;
    if (!name) return;
    // The same cards under another hand were moved to this one.
    const wasMoved = (draft) => draft.name.split("?")[0] === name.split("?")[0] && withoutHand(draft.fields) === withoutHand(fields);
    const others = read().filter((draft) => draft.name !== name && (draft.taps.length || !wasMoved(draft)));
    write("keep" in form.dataset || taps.length ? [...others, { name, fields, taps, title: form.dataset.title }] : others);
  }

  // A link that brings its own cards wins, but an address out of the browser's history may be behind the draft.
  function toResume(form, fields) {
    const draft = read().find(({ name }) => name === form.dataset.draft);
    const arrival = document.documentElement.dataset.arrival ?? performance.getEntriesByType("navigation")[0]?.type;
    const isRevisit = ["reload", "back_forward"].includes(arrival);
    const differs = draft && (draft.taps.length || draft.fields !== fields);
    return differs && ("fresh" in form.dataset || isRevisit) ? draft : null;
  }

  // Settle it may by now open on another hand than a draft's.
  function list(box) {
    for (const { name, title } of read().filter((draft) => draft.name.startsWith(`${location.pathname}/`)).slice(-MOST_LISTED).reverse()) {
      box.appendChild(document.createElement("p")).append(Object.assign(document.createElement("a"), { href: name, textContent: title }));
      box.hidden = false;
    }
  }

  if (document.getElementById("drafts")) list(document.getElementById("drafts"));
  return { keep, toResume };
})();
