// Drives the keypad in place: a tap moves it on at once and goes to the outbox.
"use strict";

(() => {
  const BOUNCE_MS = 300;
  const SETTLE_MS = 700;
  const SECOND_DIGIT_MS = 700;
  const QUICK_MS = 100;
  const SLOW_MS = 800;
  const REMARK_MS = 4000;
  const byId = (id) => document.getElementById(id);
  const keyButtons = () => [...document.querySelectorAll("#dock :is(.keys, .specials) button")];
  const planned = () => byId("plan").firstElementChild.dataset;
  const keypadNow = () => outbox.read()?.keypad ?? JSON.parse(planned().plan);
  let waitingSince = 0;
  let shownAsk = "";
  let shownClash = null;
  let digits = null;
  let aside = "";
  let asideTimer;

  function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  function fillList(list, texts) {
    list.replaceChildren(...texts.map((text) => Object.assign(document.createElement("li"), { textContent: text })));
  }

  function drawKeys({ table, position, past }) {
    const steps = keypadSteps(table);
    const ask = steps.ask(position);
    const allowed = [...steps.allowedKeys(position), ...(past.length ? ["undo"] : [])];
    // With nothing waiting, the server can undo further back than this phone can see.
    if (!outbox.read() && planned().undo) allowed.push("undo");
    for (const button of keyButtons()) button.toggleAttribute("disabled", Boolean(outbox.clash()) || !allowed.includes(button.value));
    setText(byId("question"), `${ask.kind === "bid" ? "Bid" : "Tricks"} for ${steps.subject(ask.seats)}`);
    setText(byId("dealing"), `Hand ${ask.hand}${position.bidsItself ? " bids itself" : ""} · ${table.players[position.dealer]} deals`);
    document.querySelectorAll("#dock .bidders li").forEach((chip, seat) => {
      chip.classList.toggle("turn", ask.seats.includes(seat));
      setText(chip.lastElementChild, steps.bidName(position.bids[seat]).replace("blind ", "b"));
    });
    shownAsk = JSON.stringify(ask);
  }

  function drawWaiting(taps) {
    if (!taps.length) waitingSince = 0;
    const stuck = taps.length > 0 && Boolean(live.trouble || outbox.clash() || Date.now() - waitingSince >= SLOW_MS);
    document.body.classList.toggle("ahead", taps.length > 0);
    document.body.classList.toggle("out-of-date", stuck || Boolean(live.trouble));
    const hands = new Map();
    for (const tap of taps) hands.set(tap.hand, [...(hands.get(tap.hand) ?? []), tap.text]);
    const lines = [...hands].map(([hand, texts]) => `Hand ${hand}: ${texts.join(", ")}`);
    byId("waiting").toggleAttribute("hidden", !stuck);
    if (stuck) fillList(byId("waiting"), lines.map((line) => `Not yet saved. ${line}`));
    const kept = `${taps.length} ${taps.length === 1 ? "tap is" : "taps are"} kept on this phone, not yet saved`;
    setText(byId("aside"), aside || (stuck ? kept : live.trouble && keyButtons().length ? "Keep tapping: this phone holds on to it" : ""));
    return lines;
  }

  function drawClash(lines) {
    const [panel, clash] = [byId("clash"), outbox.clash()];
    panel.toggleAttribute("hidden", !clash);
    if (!clash || (clash === shownClash && panel.firstChild)) return;
    shownClash = clash;
    panel.innerHTML = clash.html;
    fillList(panel.querySelector("[data-mine]"), lines);
    // The panel opens under a thumb that was heading for a key.
    for (const button of panel.querySelectorAll("button")) hold(button, SETTLE_MS);
    panel.querySelector("ol").focus();
  }

  function draw() {
    if (keyButtons().length) drawKeys(keypadNow());
    drawClash(drawWaiting(outbox.read()?.taps ?? []));
  }

  // Shown for a moment in place of the latest entry.
  function remark(text) {
    aside = text;
    clearTimeout(asideTimer);
    if (text) asideTimer = setTimeout(() => remark(""), REMARK_MS);
    draw();
  }

  // A held button ignores taps: the second half of a double tap must not become the next player's bid.
  function hold(button, milliseconds, quietly) {
    button.setAttribute("aria-disabled", "true");
    button.classList.toggle("resting", Boolean(quietly));
    setTimeout(() => button.removeAttribute("aria-disabled"), milliseconds);
  }

  function press(key) {
    const { table, position, past } = keypadNow();
    const steps = keypadSteps(table);
    const ask = steps.ask(position);
    if (key !== "undo" && !steps.allowedKeys(position).includes(key)) return draw();
    const next = key === "undo" ? { position: past.at(-1), text: "undo" } : steps.tap(position, key);
    const keypad = { table, position: next.position, past: key === "undo" ? past.slice(0, -1) : [...past, position] };
    waitingSince ||= Date.now();
    outbox.add({ ...ask, key, text: next.text }, keypad, Number(planned().version));
    for (const notice of document.querySelectorAll("[data-passing]")) notice.remove();
    aside = "";
    // The answer usually comes first, and then one redraw does for both.
    for (const delay of [QUICK_MS, SLOW_MS]) setTimeout(draw, delay);
  }

  const goesToOutbox = (button) => keyButtons().includes(button) && (button.value !== "undo" || keypadNow().past.length > 0);

  // Taken as the finger lifts: the click that a browser makes of a touch comes a frame or two later.
  document.addEventListener("touchend", (event) => {
    const button = event.target.closest(".keys button:enabled");
    if (!button || !event.cancelable) return;
    event.preventDefault();
    const { clientX, clientY } = event.changedTouches[0];
    const { left, right, top, bottom } = button.getBoundingClientRect();
    if (button.getAttribute("aria-disabled") || clientX < left || clientX > right || clientY < top || clientY > bottom) return;
    hold(button, BOUNCE_MS);
    press(button.value);
  });

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    if (button.getAttribute("aria-disabled")) return event.preventDefault();
    if (button.dataset.choice) return outbox.choose(button.dataset.choice);
    if (goesToOutbox(button)) {
      event.preventDefault();
      // A click made by the keyboard has no detail, and does not bounce.
      if (event.detail) hold(button, BOUNCE_MS);
      press(button.value);
    } else if (button.form && outbox.read()) {
      event.preventDefault();
      remark("Still saving. Try that again in a moment.");
    }
  });

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const open = (value) => {
      draw();
      return keyButtons().find((button) => button.value === value && !button.disabled);
    };
    const typed = digits?.text;
    const finish = (value) => {
      clearTimeout(digits?.timer);
      digits = null;
      open(value)?.click();
    };
    if (typed && /^\d$/.test(event.key) && open(typed + event.key)) return finish(typed + event.key);
    if (typed) finish(typed);
    if (typed && event.key === "Enter") return event.preventDefault();
    if (/^[1-9]$/.test(event.key) && open(`${event.key}0`)) {
      digits = { text: event.key, timer: setTimeout(() => finish(event.key), SECOND_DIGIT_MS) };
    } else {
      finish({ n: "nil", b: "bn", u: "undo", backspace: "undo" }[event.key.toLowerCase()] ?? event.key);
    }
  });

  document.addEventListener("live:shown", ({ detail }) => {
    const before = shownAsk;
    if (detail.fromElsewhere) draw();
    if (detail.fromElsewhere && shownAsk !== before) {
      // Somebody else has just answered the question that this thumb was about to.
      for (const button of keyButtons()) hold(button, SETTLE_MS, true);
      remark(`${byId("last").textContent} (another phone)`);
    } else if (!keyButtons().length) {
      for (const button of document.querySelectorAll("#dock .actions button")) hold(button, SETTLE_MS, true);
    }
  });
  document.addEventListener("outbox:changed", ({ detail }) => {
    remark(detail.notice ?? "");
  });
  document.addEventListener("live:trouble", draw);
  if (outbox.read()) waitingSince = Date.now() - SLOW_MS;
  draw();
  outbox.send();
})();
