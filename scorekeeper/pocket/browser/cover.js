// What the shell itself shows: the cover, with the last score, and passing remarks.
const REMARK_MS = 7000;
const byId = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
let remarkTimer;

// `done` is a fraction, or null for a wait of unknown length. `choices` are buttons, by their labels.
export function cover({ title = "", text, done, choices = {} }) {
  const [heading, paragraph] = byId("news").children;
  Object.assign(heading, { textContent: title, hidden: !title });
  if (paragraph.textContent !== text) paragraph.textContent = text;
  byId("progress").hidden = done === undefined;
  if (typeof done === "number") byId("progress").value = done;
  else byId("progress").removeAttribute("value");
  byId("choices").replaceChildren(...Object.entries(choices).map(([textContent, onclick]) => make("button", { textContent, onclick })));
  byId("cover").hidden = false;
}

export function uncover() {
  byId("cover").hidden = byId("glance").hidden = true;
}

export function remark(text, isBad = false) {
  clearTimeout(remarkTimer);
  Object.assign(byId("remark"), { textContent: text, hidden: !text }).classList.toggle("bad", isBad);
  remarkTimer = setTimeout(() => (byId("remark").hidden = true), REMARK_MS);
}

export function showScore({ caption, sides } = {}) {
  if (!sides) return;
  const table = byId("glance");
  table.createCaption().textContent = caption;
  for (const [label, total] of sides) table.insertRow().append(make("th", { scope: "row", textContent: label }), make("td", { textContent: total }));
  table.hidden = false;
}
