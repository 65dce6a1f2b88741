// Taps wait here, on the phone, until the server has them. Each has an id, so sending one twice is harmless.
/* global live */
/* exported outbox */
"use strict";

const outbox = (() => {
  const STORAGE_KEY = `scorekeeper:${document.body.dataset.game}`;
  const BATCH = 1000;
  const url = `${document.body.dataset.liveUrl}/taps`;
  let inMemory = null;
  let durable = true;
  let sending = false;
  let clash = null;

  const changed = (notice) => document.dispatchEvent(new CustomEvent("outbox:changed", { detail: { notice } }));

  // Read afresh every time, because another tab may share it.
  function read() {
    try {
      return durable ? JSON.parse(localStorage.getItem(STORAGE_KEY)) : inMemory;
    } catch {
      return inMemory;
    }
  }

  function write(box) {
    inMemory = box?.taps.length ? box : null;
    try {
      if (inMemory) localStorage.setItem(STORAGE_KEY, JSON.stringify(inMemory));
      else localStorage.removeItem(STORAGE_KEY);
    } catch {
      durable = false;
    }
  }

  // `keypad` is where the keypad stands after this tap; `version` is the one that the page shows.
  function add(tap, keypad, version) {
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const box = read() ?? { version, taps: [] };
    write({ ...box, keypad, taps: [...box.taps, { ...tap, id }] });
    send();
  }

  async function send(choice) {
    const box = read();
    if (!box || sending || (clash && !choice)) return;
    const taps = box.taps.slice(0, BATCH);
    const body = new URLSearchParams({
      csrf_token: document.querySelector("#tap [name=csrf_token]").value,
      version: box.version,
      taps: JSON.stringify(taps.map((tap) => ({ ...tap, text: undefined }))),
      parts: 1,
      ...(choice && { choice, offered: clash.offered }),
    });
    sending = live.paused = true;
    try {
      const receipt = await live.ask(url, { method: "POST", body });
      await live.showTotals(receipt.screen);
      accept(receipt, taps);
    } catch (error) {
      live.hasOwnTrouble = true;
      live.report(error.status === 400 ? "Reconnecting…" : error.message, Boolean(error.status));
      live.paused = false;
      // A 400 is a stale CSRF token, and the page brings a new one.
      if (error.status === 400) await live.refresh().catch(() => {});
      return;
    } finally {
      sending = live.paused = false;
    }
    send();
  }

  function accept(receipt, sent) {
    const done = new Set(sent.slice(0, receipt.done).map((tap) => tap.id));
    const box = read();
    // Another tab may have got further already, and then its version stands.
    if (box?.taps.some((tap) => done.has(tap.id))) {
      write({ ...box, version: receipt.version, taps: box.taps.filter((tap) => !done.has(tap.id)) });
    }
    clash = null;
    live.hasOwnTrouble = false;
    live.showParts(receipt.screen);
    if (receipt.clash) clash = { html: receipt.clash, offered: document.querySelector("#plan span").dataset.version };
    live.report("");
    changed(receipt.notice);
  }

  function choose(choice) {
    if (choice !== "drop") return send(choice);
    clash = null;
    write(null);
    changed();
  }

  document.addEventListener("live:reached", () => {
    if (!read()) live.hasOwnTrouble = false;
    send();
  });
  window.addEventListener("storage", () => {
    if (!read()) clash = null;
    changed();
  });
  window.addEventListener("beforeunload", (event) => {
    if (!durable && inMemory) event.preventDefault();
  });
  return { read, add, send, choose, clash: () => clash };
})();
