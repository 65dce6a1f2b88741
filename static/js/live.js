// Keeps a page up to date: polls for a new entry, then swaps the parts marked data-live.
/* exported live */
"use strict";

const live = (() => {
  const POLL_MS = Number(document.body.dataset.pollMs ?? 900);
  const PATIENCE_MS = 4000;
  const PAINT_MS = 5;
  // A hidden tab draws no frames.
  const HIDDEN_TAB_MS = 100;
  const { versionUrl, liveUrl } = document.body.dataset;
  const { address, away } = document.documentElement.dataset;
  let mark = document.body.dataset.mark;
  let generation = 0;
  let timer;
  let unreachable = false;
  let wakeLock;
  let drawn = { parts: {}, rows: [] };

  const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

  // Resolves to the body, or rejects with a reason that can be shown as it is.
  async function ask(url, options = {}) {
    const abort = new AbortController();
    const timeout = setTimeout(() => abort.abort(), PATIENCE_MS);
    const headers = { Accept: "application/json", "X-Background": "1" };
    let response, body;
    try {
      response = await fetch(url, { ...options, headers, signal: abort.signal });
      body = await (response.headers.get("Content-Type")?.includes("json") ? response.json() : response.text());
    } catch {
      throw new Error(away);
    } finally {
      clearTimeout(timeout);
    }
    if (body.go) location.assign(body.go);
    if (!response.ok) throw Object.assign(new Error(body.message ?? away), { status: response.status });
    return body;
  }

  // Touches only what differs, which keeps the focus where it is and spares a slow phone the layout.
  function patch(node, fresh) {
    if (node.open && fresh.nodeName === "DETAILS") fresh.open = true;
    if (node.isEqualNode(fresh)) return;
    if (!node.cloneNode().isEqualNode(fresh.cloneNode())) return node.replaceWith(fresh.cloneNode(true));
    const children = [...node.childNodes];
    fresh.childNodes.forEach((child, place) => (children[place] ? patch(children[place], child) : node.append(child.cloneNode(true))));
    for (const surplus of children.slice(fresh.childNodes.length)) surplus.remove();
  }

  function patchPart(part, fresh) {
    const keptInPlace = part?.dataset.shape && part.dataset.shape === fresh?.dataset.shape;
    if (fresh && part?.isConnected && !keptInPlace) patch(part, fresh);
  }

  function showPage(html) {
    generation += 1;
    const page = new DOMParser().parseFromString(html, "text/html");
    mark = page.body.dataset.mark;
    drawn = { parts: {}, rows: [] };
    for (const part of document.querySelectorAll("[data-live]")) patchPart(part, page.getElementById(part.id));
    announce("live:shown", { fromElsewhere: true });
    document.querySelector("[data-follow]")?.click();
  }

  const parsed = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;

  function showPart(id, html) {
    if (html === drawn.parts[id]) return false;
    patchPart(document.getElementById(id), parsed(html));
    drawn.parts[id] = html;
    return true;
  }

  // The score is what the table waits for, so it gets a frame to itself.
  async function showTotals(screen) {
    generation += 1;
    if (!showPart("totals", screen.parts.totals)) return;
    await new Promise((done) => {
      requestAnimationFrame(() => setTimeout(done, PAINT_MS));
      setTimeout(done, HIDDEN_TAB_MS);
    });
  }

  // The answer to a tap. Only what differs from the last one is even parsed, so a long game is no slower.
  function showParts(screen) {
    generation += 1;
    mark = screen.mark;
    for (const [id, html] of Object.entries(screen.parts)) showPart(id, html);
    const pad = document.getElementById("rows");
    const rows = [...pad.children];
    screen.rows.forEach((html, place) => {
      if (!rows[place]) pad.append(parsed(html));
      else if (html !== drawn.rows[place]) patch(rows[place], parsed(html));
    });
    for (const surplus of rows.slice(screen.rows.length)) surplus.remove();
    // A tap that does need the server, such as Redo, says which version it was made on.
    document.querySelector("#tap [name=version]").value = document.querySelector("#plan span").dataset.version;
    drawn.rows = screen.rows;
    announce("live:shown", { fromElsewhere: false });
  }

  async function refresh() {
    const asked = generation;
    const html = await ask(liveUrl);
    // The answer to a tap may have overtaken this request.
    if (asked === generation && !api.paused) showPage(html);
  }

  function report(trouble, answered = false) {
    unreachable = Boolean(trouble) && !answered;
    if (trouble === api.trouble) return;
    api.trouble = trouble;
    const banner = document.getElementById("offline");
    banner.textContent = trouble;
    banner.hidden = !trouble;
    document.body.classList.toggle("out-of-date", Boolean(trouble));
    announce("live:trouble");
  }

  async function poll() {
    clearTimeout(timer);
    if (document.hidden) return;
    try {
      const latest = await ask(versionUrl);
      announce("live:answered", latest);
      api.isShutOut = false;
      if (latest.mark !== mark && !api.paused) await refresh();
      if (!api.hasOwnTrouble) report(latest.trouble ?? "", true);
      announce("live:reached");
    } catch (error) {
      api.isShutOut = error.status < 500;
      report(error.message, error.status < 500);
    }
    clearTimeout(timer);
    timer = setTimeout(poll, POLL_MS);
  }

  // Browsers offer this only on HTTPS and on the laptop itself, and Safari may want a tap first.
  function stayAwake() {
    if (!("awake" in document.body.dataset) || document.hidden || wakeLock?.released === false) return;
    navigator.wakeLock?.request("screen").then((granted) => (wakeLock = granted), () => {});
  }

  document.addEventListener("click", (event) => {
    for (const popup of document.querySelectorAll("[data-popup][open]")) {
      if (!popup.contains(event.target.closest("summary"))) popup.open = false;
    }
    // A fold would open out of sight: below the end of the menu, or behind a form's fixed button.
    const fold = event.target.closest("[data-popup] details > summary, #clash summary, main:has(.sticky) summary")?.parentNode;
    if (fold) requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));
  });

  // A page that cannot load would take this one with it, and the keypad or a half-filled form too.
  function stayPut(event) {
    if (!unreachable || !versionUrl || event.defaultPrevented) return;
    event.preventDefault();
    const banner = document.getElementById("offline");
    banner.textContent = `${api.trouble} That has to wait until it is back.`;
    banner.scrollIntoView({ block: "nearest" });
  }
  window.addEventListener("submit", stayPut);
  window.addEventListener("click", (event) => event.target.closest("a[href]") && stayPut(event));

  const api = { away, ask, showTotals, showParts, refresh, report, paused: false, hasOwnTrouble: false, isShutOut: false, trouble: "" };
  // In place of a posted page, which Back would ask to send again.
  if (address) history.replaceState(null, "", address);
  if (versionUrl) {
    timer = setTimeout(poll, POLL_MS);
    document.addEventListener("visibilitychange", () => { poll(); stayAwake(); });
    window.addEventListener("pointerup", stayAwake);
    window.addEventListener("online", poll);
    window.addEventListener("pageshow", (event) => event.persisted && poll());
    stayAwake();
  }
  return api;
})();
