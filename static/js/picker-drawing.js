// Draws the card picker: taps that the laptop has yet to answer, and then its answer, with nothing moving under the thumb.
/* exported pickerDrawing */
"use strict";

const pickerDrawing = (() => {
  const main = document.querySelector("main");
  const find = (selector) => main.querySelector(selector);
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const bringIntoView = (selector) => find(selector)?.scrollIntoView({ block: "nearest" });
  const buttonFor = (tap) => find(`button[value="${CSS.escape(tap)}"]`);
  const isCard = (tap) => tap.startsWith("add:");
  const warning = make("p", { className: "notice bad floating", role: "alert", hidden: true });
  document.querySelector("header").append(warning);
  let answered;

  // Waiting taps are drawn over the tray and the prompt as the laptop last gave them.
  function remember() {
    showTheLatestCard();
    answered = { tray: find(".tray")?.cloneNode(true), prompt: find(".picker-head h2")?.textContent };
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

  function waitingTaps(taps) {
    if (!answered?.tray) return;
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
    const top = () => find(selector)?.getBoundingClientRect().top;
    const before = top();
    change();
    if (before !== undefined && top() !== undefined) scrollBy(0, top() - before);
  }

  function refusal(message) {
    keepingInPlace(".deck", () => {
      find(".picker > p[role=alert]")?.remove();
      if (message) find(".picker").prepend(make("p", { className: "notice bad", role: "alert", textContent: message }));
    });
    bringIntoView(".picker > p[role=alert]");
  }

  function answer(page, last) {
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
    remember();
  }

  function trouble(text) {
    Object.assign(warning, { textContent: text, hidden: !text });
  }

  function opening() {
    remember();
    if (!find("[data-reveal]")) bringIntoView(".picker");
  }

  return { buttonFor, isCard, opening, waitingTaps, refusal, answer, trouble };
})();
