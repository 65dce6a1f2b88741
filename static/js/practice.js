// The practice table: sends each tap, asks for the computer players' moves at the chosen pace, and redraws what changed.
/* global live */
"use strict";

(() => {
  const PATIENCE_MS = 30_000;
  const RETRY_MS = 2000;
  const form = document.getElementById("move");
  let line = Promise.resolve();
  let timer, isWorking, byKeyboard;

  const table = () => form.elements.version.dataset;
  const parts = () => document.querySelectorAll("[data-part]");
  const drawn = new Map([...parts()].map((part) => [part.id, part.innerHTML]));

  function draw(page) {
    const tools = () => [...document.querySelectorAll(".tools > *")];
    const tool = tools().indexOf(document.activeElement);
    for (const part of parts()) {
      const fresh = page.getElementById(part.id);
      const hasChanged = fresh.innerHTML !== drawn.get(part.id);
      part.classList.toggle("fresh", hasChanged);
      if (!hasChanged) continue;
      drawn.set(part.id, fresh.innerHTML);
      part.replaceChildren(...fresh.childNodes);
    }
    document.body.classList.add("moving");
    document.body.style.setProperty("--pause", `${table().pause}ms`);
    if (byKeyboard && document.activeElement === document.body) refocus(tools()[tool]);
  }

  // A key that was pressed is gone after most moves, and the keyboard would have to start from the top.
  function refocus(tool) {
    const first = (...selectors) => selectors.map((selector) => document.querySelector(selector)).find(Boolean);
    const likeliest = first(".bids .primary", ".bids button", ".ways-on .primary", ".fan button:enabled:not(.barred)");
    (first(".hinted") ?? (tool?.disabled === false ? tool : likeliest))?.focus();
  }

  async function send(action, version) {
    const body = new URLSearchParams({ ...Object.fromEntries(new FormData(form)), version, do: action });
    const response = await fetch(form.getAttribute("action"), { method: "POST", body, signal: AbortSignal.timeout(PATIENCE_MS) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!page.getElementById("move")) return live.report(page.querySelector(".lead")?.textContent ?? "This game is no longer here.");
    live.report("");
    draw(page);
    // The laptop may be thinking for somebody else.
    carryOn(response.ok ? undefined : RETRY_MS);
  }

  // One at a time. Whatever is not about one card or bid goes with the version that the last answer left.
  function inTurn(action) {
    const seen = form.elements.version.value;
    const isBound = /^(card|bid):/.test(action) || ["next hand", "again", "throw in"].includes(action);
    clearTimeout(timer);
    line = line.then(async () => {
      clearTimeout(timer);
      isWorking = true;
      document.body.setAttribute("aria-busy", "true");
      try {
        await send(action, isBound ? seen : form.elements.version.value);
      } catch {
        live.report(`${live.away} ${action === "step" ? "The game goes on when it is back." : "Try that again."}`);
        carryOn(RETRY_MS);
      }
      isWorking = false;
      document.body.removeAttribute("aria-busy");
    });
  }

  function carryOn(pause = Number(table().pause)) {
    clearTimeout(timer);
    if ("waiting" in table() && !document.hidden) timer = setTimeout(() => inTurn("step"), pause);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    inTurn(event.submitter.value);
  });
  document.addEventListener("click", ({ target, detail }) => {
    byKeyboard = !detail;
    if (target.matches("[data-slow]")) target.textContent = "Thinking…";
    // A tap on the cloth says "get on with it".
    if (target.closest(".cloth") && !target.closest(".over") && !isWorking) carryOn(0);
  });
  document.addEventListener("visibilitychange", () => carryOn());
  addEventListener("pagehide", () => clearTimeout(timer));
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  carryOn();
})();
