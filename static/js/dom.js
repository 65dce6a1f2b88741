// Small helpers for elements. The setters leave alone what is right already, which spares a slow phone the layout.

const SETTLE_MS = 700;
const timers = new WeakMap();

export const byId = (id) => document.getElementById(id);

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

// For buttons that have changed under a thumb which was on its way to them. keypad.js ignores taps on these.
export function disableForAMoment(buttons, milliseconds = SETTLE_MS) {
  for (const button of buttons) {
    button.setAttribute("aria-disabled", "true");
    clearTimeout(timers.get(button));
    timers.set(button, setTimeout(() => button.removeAttribute("aria-disabled"), milliseconds));
  }
}
