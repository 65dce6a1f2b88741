// The rules editor's switches for well-known rules, and finding a rule by its name.

const wordsOf = (text) => text.toLowerCase().replace(/['’]/g, "").match(/[\p{L}\d]+/gu) ?? [];

// A switch only fills in the answers behind it. They are what the server reads.
export function flip(toggle) {
  const answers = JSON.parse(toggle.checked ? toggle.dataset.on : toggle.dataset.off);
  for (const [setting, text] of Object.entries(answers)) {
    const field = toggle.form.elements[`rule.${setting}`];
    field.value = text === "off" && field.localName === "input" ? "" : text;
  }
}

// Leaves in view the rules that have a word starting with each word typed.
export function find(box) {
  const editor = box.closest(".editor");
  const typed = wordsOf(box.value);
  for (const rule of editor.querySelectorAll("[data-names]")) {
    const known = wordsOf(`${rule.dataset.names} ${rule.textContent}`);
    rule.classList.toggle("found", typed.every((start) => known.some((word) => word.startsWith(start))));
  }
  editor.classList.toggle("finding", typed.length > 0);
  for (const fold of editor.querySelectorAll("details")) fold.open = typed.length > 0;
  const isFound = editor.querySelector(".found:not([hidden])");
  editor.querySelector(".none-found").textContent = typed.length && !isFound ? "No rule by that name." : "";
}
