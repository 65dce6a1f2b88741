// What test_layout.py measures, inside the page.
/* exported gameFaults, boardFaults, practiceFaults, textFaults, inEachSerif */
"use strict";

// Whether the teams that stand side by side have their scores at one height.
function scoresAreLevel() {
  const heightOfRow = new Map();
  for (const total of document.querySelectorAll(".total")) {
    const row = Math.round(total.getBoundingClientRect().top);
    const { top } = total.querySelector(".score").getBoundingClientRect();
    if (!heightOfRow.has(row)) heightOfRow.set(row, top);
    if (Math.abs(heightOfRow.get(row) - top) > 1) return false;
  }
  return true;
}

function boardFaults() {
  const faults = [];
  for (const each of document.querySelectorAll(".total, .score, .chip b")) {
    if (each.scrollWidth > each.clientWidth + 1) faults.push(`too wide: ${each.textContent}`);
  }
  for (const each of document.querySelectorAll(".totals, .total")) {
    if (each.scrollHeight > each.clientHeight + 1) faults.push(`too tall: ${each.className}`);
  }
  if (!scoresAreLevel()) faults.push("the scores are not level");
  if (document.documentElement.scrollHeight > innerHeight) faults.push("the page scrolls");
  return faults;
}

function gameFaults(notch) {
  const box = (element) => element.getBoundingClientRect();
  const all = (selector) => [...document.querySelectorAll(selector)];
  const within = (inner, outer) =>
    ["left", "top"].every((side) => inner[side] >= outer[side] - 1) && ["right", "bottom"].every((side) => inner[side] <= outer[side] + 1);
  const screen = { left: notch, top: 0, right: innerWidth - notch, bottom: innerHeight };
  const faults = [];
  for (const each of all(".score, .chip, .bidders > p, .keys button, .undo:not([hidden]), .actions > *, .bar > a, .menu > summary")) {
    const { x, y, width, height } = box(each);
    const isOnTop = each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    if (!within(box(each), screen) || !isOnTop) faults.push(`out of view: ${each.textContent}`);
    if (each.matches("button") && Math.min(width, height) < 24) faults.push(`too small: ${each.textContent}`);
  }
  for (const each of all(".score, .row b, .chip b, .keys button")) {
    if (each.scrollWidth > each.clientWidth + 1) faults.push(`overflows: ${each.textContent}`);
  }
  for (const each of all(".bidders i:not([hidden])")) {
    if (!within(box(each), screen)) faults.push("the dealer's mark is cut");
  }
  if (!scoresAreLevel()) faults.push("the scores are not level");
  const row = all("#rows .row").at(-1);
  if (row && !within(box(row), box(all(".pad")[0]))) faults.push("the last row is cut");
  if (document.documentElement.scrollHeight > innerHeight) faults.push("the page scrolls");
  return faults;
}

function practiceFaults() {
  const faults = [];
  const screen = (box) => box.left >= 0 && box.top >= 0 && box.right <= innerWidth + 1 && box.bottom <= innerHeight + 1;
  for (const each of document.querySelectorAll(".fan button, .bids button, .tools > *, .ways-on > *, .bar a, .bar button")) {
    const box = each.getBoundingClientRect();
    const name = each.value ?? each.textContent;
    const isOnTop = each.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    if (!screen(box) || !isOnTop) faults.push(`out of view: ${name}`);
    if (Math.min(box.width, box.height) < 32) faults.push(`too small: ${name}`);
    if (!each.closest(".fan") && each.scrollWidth > each.clientWidth + 1) faults.push(`overflows: ${name}`);
  }
  if (document.documentElement.scrollHeight > innerHeight) faults.push("the page scrolls");
  return faults;
}

// The names of each group as they are seen: whole, short, or ending in "…" where even that is cut.
function namesSeen() {
  function seen(name) {
    const room = name.parentNode.getBoundingClientRect();
    if (name.getBoundingClientRect().top < room.bottom - 2) return name.textContent;
    const ruler = Object.assign(document.createElement("span"), { textContent: name.dataset.short });
    name.append(ruler);
    const { width } = ruler.getBoundingClientRect();
    ruler.remove();
    return name.dataset.short + (width > room.width + 3 ? "…" : "");
  }
  return [".totals", ".bidders", ".row.head", ".prompt", ".felt", ".trick"].map((group) =>
    [...(document.querySelector(group)?.querySelectorAll(".fit > span") ?? [])].filter((name) => name.checkVisibility()).map(seen),
  );
}

function brokenWords() {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const broken = [];
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (text.parentNode.closest("pre, .unseen") || !text.parentNode.checkVisibility()) continue;
    for (const word of text.data.matchAll(/\b[A-Za-z]{2,12}\b/g)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map((part) => part.top)).size > 1) broken.push(word[0]);
    }
  }
  return broken;
}

function textFaults(screenWidth) {
  const faults = brokenWords().map((word) => `broken: ${word}`);
  for (const names of namesSeen()) {
    if (new Set(names).size < names.length || names.some((name) => name.endsWith("…"))) faults.push(`names: ${names}`);
  }
  if (document.documentElement.scrollWidth > screenWidth) faults.push("wider than the screen");
  return faults;
}

function inEachSerif(findFaults) {
  const { style } = document.documentElement;
  const faults = findFaults();
  style.setProperty("--serif", "DejaVu Serif");
  faults.push(...findFaults().map((fault) => `in a wide font, ${fault}`));
  style.removeProperty("--serif");
  return faults;
}
