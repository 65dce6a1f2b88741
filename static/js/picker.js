// Picking cards. A tap waits in line until the laptop has answered it, so none is lost or reordered.
/* global drafts, live, pickerDrawing */
"use strict";

(() => {
  const RETRY_MS = 1000;
  const SLOW_MS = 2500;
  const PATIENCE_MS = 4000;
  // A search for a verdict may take 10 s.
  const LONGEST_PATIENCE_MS = 16000;
  // On a touch screen the click comes a little after the finger lifts.
  const CLICK_MS = 120;
  const main = document.querySelector("main");
  const form = () => document.getElementById("picker");
  if (!form()) return;

  const draw = pickerDrawing;
  const { buttonFor, isCard } = draw;
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  const fieldsNow = () => String(new URLSearchParams(new FormData(form())));

  // `taps` were made on `fields`. The laptop keeps nothing, so sending them twice is harmless.
  let fields = fieldsNow();
  let taps = [];
  let isSending = false;
  let isPressed = false;
  let liftedAt = 0;

  // Some taps free a card, and then only the laptop can tell.
  function isTaken(button) {
    const waiting = [];
    let sinceTab = 0;
    for (const tap of taps) {
      if (isCard(tap)) waiting.push(tap);
      else if (buttonFor(tap)?.closest(".tabs")) sinceTab = waiting.length;
      else if (tap === "undo" && waiting.length > sinceTab) waiting.pop();
      else return false;
    }
    return !("toggles" in main.querySelector(".picker").dataset) && waiting.filter((tap) => tap === button.value).length >= Number(button.dataset.left);
  }

  async function ask(sent, patience) {
    const query = new URLSearchParams(fields);
    for (const tap of sent) query.append("do", tap);
    const abort = new AbortController();
    const timeout = setTimeout(() => abort.abort(), patience);
    const [target, isPosted] = [form().getAttribute("action"), form().method === "post"];
    try {
      const response = await fetch(isPosted ? target : `${target}?${query}`, { signal: abort.signal, ...(isPosted && { method: "POST", body: query }) });
      return { status: response.status, page: new DOMParser().parseFromString(await response.text(), "text/html") };
    } catch {
      return {};
    } finally {
      clearTimeout(timeout);
    }
  }

  // Swapping the page under a finger that is down would lose that tap.
  async function fingerLifted() {
    while (isPressed || Date.now() - liftedAt < CLICK_MS) await pause(CLICK_MS / 4);
  }

  function take(page, sent) {
    taps = taps.slice(sent.length);
    draw.answer(page, sent.at(-1));
    // Taps made before the user could see a refusal are held back with it.
    if (taps.length && main.querySelector(".picker > p[role=alert]")) taps.unshift("hold");
    fields = fieldsNow();
    if (form().method !== "post") history.replaceState(null, "", `?${fields}`);
    drafts.keep(form(), fields, taps);
    if (taps.length) draw.waitingTaps(taps);
  }

  // A link that was replaced can be put right, and the taps wait for that. Taps that can never work must not block the line.
  function turnedAway(page, status) {
    const why = [...page.querySelectorAll("main > :is(h1, p)")].slice(0, 2).map((part) => part.textContent).join(". ");
    const isHopeless = status === 422 || status === 500;
    draw.trouble(isHopeless ? `${why} Your last taps were not entered.` : why);
    if (!isHopeless) return;
    [fields, taps] = [fieldsNow(), []];
    drafts.keep(form(), fields, taps);
    draw.waitingTaps(taps);
  }

  async function send() {
    if (isSending) return;
    isSending = true;
    main.setAttribute("aria-busy", "true");
    const waits = () => draw.trouble(`${live.away} Keep tapping: your cards wait on this phone.`);
    for (let patience = PATIENCE_MS; taps.length; ) {
      const sent = [...taps];
      const isQuick = sent.every((tap) => isCard(tap) || tap === "undo");
      const slow = isQuick && setTimeout(waits, SLOW_MS);
      const { status, page } = await ask(sent, isQuick ? patience : LONGEST_PATIENCE_MS);
      clearTimeout(slow);
      if (!page) {
        waits();
        patience = Math.min(2 * patience, LONGEST_PATIENCE_MS);
        await pause(RETRY_MS);
      } else if (!page.getElementById("picker")) {
        turnedAway(page, status);
        break;
      } else {
        await fingerLifted();
        draw.trouble("");
        take(page, sent);
      }
    }
    isSending = false;
    main.removeAttribute("aria-busy");
  }

  function tap(...more) {
    taps.push(...more);
    drafts.keep(form(), fields, taps);
    draw.waitingTaps(taps);
    send();
  }

  document.addEventListener("submit", (event) => {
    const { target, submitter: button } = event;
    if (target !== form() || !button) return;
    event.preventDefault();
    if (button.closest(".suit") && isTaken(button)) return draw.refusal(button.dataset.refusal);
    // A button that has yet to be answered would otherwise act twice, on a page that the user has not seen.
    if (!button.closest(".picker, .steps") && taps.at(-1) === button.value) return send();
    if (button.closest(".who-row, .answers")) for (const other of button.parentNode.children) other.setAttribute("aria-pressed", other === button);
    if (button.closest(".suit")) draw.refusal("");
    tap(button.value);
  });
  document.addEventListener("change", ({ target }) => {
    if (target.form !== form()) return;
    const changed = new URLSearchParams(fields);
    changed.set(target.name, target.value);
    fields = String(changed);
    tap("refresh");
  });
  addEventListener("pointerdown", () => (isPressed = true), true);
  for (const name of ["pointerup", "pointercancel", "blur"]) {
    addEventListener(name, ({ type }) => ([isPressed, liftedAt] = [false, type === "pointerup" ? Date.now() : 0]));
  }
  addEventListener("click", () => (liftedAt = 0), true);

  const draft = drafts.toResume(form(), fields);
  if (draft) {
    fields = draft.fields;
    tap(...draft.taps, "resume");
  } else {
    drafts.keep(form(), fields, taps);
    draw.opening();
  }
})();
