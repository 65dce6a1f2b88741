// Picking cards. A tap is drawn at once and waits in line until the laptop has answered it, so none is lost or reordered.
/* global drafts */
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

  const find = (selector) => main.querySelector(selector);
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  const bringIntoView = (selector) => find(selector)?.scrollIntoView({ block: "nearest" });
  const buttonFor = (tap) => find(`button[value="${CSS.escape(tap)}"]`);
  const isCard = (tap) => tap.startsWith("add:");
  const fieldsNow = () => String(new URLSearchParams(new FormData(form())));
  const warning = make("p", { className: "notice bad floating", role: "alert", hidden: true });
  document.querySelector("header").append(warning);

  // `taps` were made on `fields`. The laptop keeps nothing, so sending them twice is harmless.
  let fields = fieldsNow();
  let taps = [];
  let answered = remember();
  let isSending = false;
  let isPressed = false;
  let liftedAt = 0;

  function remember() {
    showTheLatestCard();
    return { tray: find(".tray")?.cloneNode(true), prompt: find(".picker-head h2")?.textContent };
  }

  function showTheLatestCard() {
    const tray = find(".tray");
    const latest = [...main.querySelectorAll(".tray [data-card]:not([data-card=''])")].at(-1);
    const wanted = find(".tray .earlier") ? tray.lastElementChild : latest;
    if (wanted) tray.scrollLeft = wanted.offsetLeft + wanted.offsetWidth - tray.clientWidth;
  }

  function fill(slot, button) {
    const face = make("span", { className: "mini blank" });
    if (button) Object.assign(face, { className: `mini waiting ${button.classList[0]}`, textContent: button.textContent });
    slot.dataset.card = button?.value.slice("add:".length) ?? "";
    slot.firstElementChild.replaceWith(face);
  }

  function drawInTray(tray, tap) {
    const button = buttonFor(tap);
    const filled = [...tray.children].filter((slot) => slot.dataset.card);
    const twin = "toggles" in find(".picker").dataset && filled.find((slot) => `add:${slot.dataset.card}` === tap);
    if (twin) fill(twin);
    else if (tap === "undo" && filled.length) fill(filled.at(-1));
    else if (isCard(tap) && button) {
      if (!tray.querySelector("[data-card='']")) tray.appendChild(make("li")).append(make("span"));
      fill(tray.querySelector("[data-card='']") ?? tray.lastElementChild, button);
    } else if (button?.closest(".tabs")) {
      for (const tab of button.parentNode.children) tab.setAttribute("aria-pressed", tab === button);
      tray.replaceChildren();
      return button.dataset.prompt;
    }
    return tray.querySelector("[data-card='']")?.dataset.prompt || find(".picker").dataset.more;
  }

  function drawWaitingTaps() {
    if (!answered.tray) return;
    const tray = answered.tray.cloneNode(true);
    let prompt = answered.prompt;
    for (const tap of taps) prompt = drawInTray(tray, tap);
    find(".tray").replaceWith(tray);
    find(".picker-head h2").textContent = prompt;
    const waiting = [...tray.querySelectorAll(".waiting")].map((face) => `add:${face.parentNode.dataset.card}`);
    for (const button of main.querySelectorAll(".suit button")) button.classList.toggle("waiting", waiting.includes(button.value));
    showTheLatestCard();
  }

  // Whatever grows or shrinks above it, this stays under the thumb.
  function keepingInPlace(selector, change) {
    const top = () => (selector && find(selector)?.getBoundingClientRect().top) ?? undefined;
    const before = top();
    change();
    if (before !== undefined && top() !== undefined) scrollBy(0, top() - before);
  }

  function refuseHere(message) {
    keepingInPlace(".deck", () => {
      find(".picker > p[role=alert]")?.remove();
      if (message) find(".picker").prepend(make("p", { className: "notice bad", role: "alert", textContent: message }));
    });
    bringIntoView(".picker > p[role=alert]");
  }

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
    return !("toggles" in find(".picker").dataset) && waiting.filter((tap) => tap === button.value).length >= Number(button.dataset.left);
  }

  function show(page, last) {
    const tapped = buttonFor(last);
    const selector = tapped?.id ? `#${tapped.id}` : `button[value="${CSS.escape(last)}"]`;
    const staysOnCards = find(".deck") && page.querySelector(".deck") && (!tapped || tapped.closest(".picker"));
    const isBrowsing = tapped?.closest(".steps") || tapped?.matches("[aria-expanded=false]");
    const [verdict, question] = ["[data-reveal]", ".asking"].map((part) => find(part)?.textContent);
    for (const { id } of main.querySelectorAll("details[id][open]")) page.getElementById(id)?.setAttribute("open", "");
    keepingInPlace(staysOnCards ? ".deck" : selector, () => main.replaceChildren(...page.querySelector("main").childNodes));
    find(selector)?.focus({ preventScroll: true });

    // What the tap caused comes to the eye.
    const hasNewVerdict = find("[data-reveal]") && find("[data-reveal]").textContent !== verdict;
    if (tapped?.hasAttribute("data-top") || (hasNewVerdict && !isBrowsing)) scrollTo(0, 0);
    else if (find("[data-show]")) bringIntoView("[data-show]");
    else if (find(".asking") && find(".asking").textContent !== question) bringIntoView(".asking");
    else if (!staysOnCards && !isBrowsing) bringIntoView(".picker");
    bringIntoView(":is(.picker, main) > [role=alert]");
  }

  function warn(text) {
    Object.assign(warning, { textContent: text, hidden: !text });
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
    show(page, sent.at(-1));
    // Taps made before the user could see a refusal are held back with it.
    if (taps.length && find(".picker > p[role=alert]")) taps.unshift("hold");
    [fields, answered] = [fieldsNow(), remember()];
    if (form().method !== "post") history.replaceState(null, "", `?${fields}`);
    drafts.keep(form(), fields, taps);
    if (taps.length) drawWaitingTaps();
  }

  // A link that was replaced can be put right, and the taps wait for that. Taps that can never work must not block the line.
  function turnedAway(page, status) {
    const why = [...page.querySelectorAll("main > :is(h1, p)")].slice(0, 2).map((part) => part.textContent).join(". ");
    const isHopeless = status === 422 || status === 500;
    warn(isHopeless ? `${why} Your last taps were not entered.` : why);
    if (!isHopeless) return;
    [fields, taps] = [fieldsNow(), []];
    drafts.keep(form(), fields, taps);
    drawWaitingTaps();
  }

  async function send() {
    if (isSending) return;
    isSending = true;
    main.setAttribute("aria-busy", "true");
    const waits = () => warn("The laptop cannot be reached. Keep tapping: your cards wait on this phone.");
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
        warn("");
        take(page, sent);
      }
    }
    isSending = false;
    main.removeAttribute("aria-busy");
  }

  function tap(...more) {
    taps.push(...more);
    drafts.keep(form(), fields, taps);
    drawWaitingTaps();
    send();
  }

  document.addEventListener("submit", (event) => {
    const { target, submitter: button } = event;
    if (target !== form() || !button) return;
    event.preventDefault();
    if (button.closest(".suit") && isTaken(button)) return refuseHere(button.dataset.refusal);
    // A button that has yet to be answered would otherwise act twice, on a page that the user has not seen.
    if (!button.closest(".picker, .steps") && taps.at(-1) === button.value) return send();
    if (button.closest(".who-row, .answers")) for (const other of button.parentNode.children) other.setAttribute("aria-pressed", other === button);
    if (button.closest(".suit")) refuseHere("");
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
    answered = {};
    tap(...draft.taps, "resume");
  } else {
    drafts.keep(form(), fields, taps);
    if (!find("[data-reveal]")) bringIntoView(".picker");
  }
})();
