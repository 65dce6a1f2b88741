// Makes plain forms quicker: some redraw in place, and the rules editor reads itself back as you answer.
import { fieldsOf, reportFailure, updatePage } from "./actions.js";
import { byId } from "./dom.js";
import { inTurn } from "./page.js";
import { find, flip } from "./rules-editor.js";
import { setTrouble } from "./trouble.js";

const main = document.querySelector("main");
let jobsWaiting = 0;

// Sends the form with `action` as its "do" field. The options are those of `updatePage`.
async function submit(form, action, options) {
  const fields = fieldsOf(form);
  if (action) fields.set("do", action);
  const address = form.getAttribute("action") ?? location.pathname;
  if (form.method === "post") return updatePage(address, { ...options, body: fields });
  const answer = await updatePage(`${address}?${fields}`, options);
  history.replaceState(null, "", answer.response.url);
  return answer;
}

// Changes are sent one after another, each with the form as the one before left it.
async function whileBusy(job) {
  jobsWaiting += 1;
  main.setAttribute("aria-busy", "true");
  try {
    await inTurn(job);
    setTrouble("action", null);
  } catch (error) {
    reportFailure(error);
  }
  jobsWaiting -= 1;
  if (!jobsWaiting) main.removeAttribute("aria-busy");
}

// Finds the control again once the page has been redrawn.
function selectorOf(control) {
  if (control.matches("[data-find]")) return "[data-find]";
  if (control.matches("button, [type=radio]")) return `${control.localName}[value="${CSS.escape(control.value)}"]`;
  return `[name="${control.name}"]`;
}

// Redraws the whole page after a change to the control `source`.
async function redraw(formId, action, source) {
  const sent = String(fieldsOf(byId(formId)));
  let typingIn;
  const { changed } = await submit(byId(formId), action, {
    parts: "main",
    shouldDraw() {
      typingIn = main.querySelector("input[type=text]:focus");
      return action !== "refresh" || sent === String(fieldsOf(byId(formId)));
    },
  });
  // What was typed while the answer was on its way would have been drawn over, so that is sent too.
  if (!changed) return redraw(formId, action, source);
  // The server has seen every field, so its values stand.
  byId(formId)?.reset();
  const typed = typingIn && main.querySelector(selectorOf(typingIn));
  (typed ?? main.querySelector(selectorOf(source)))?.focus({ preventScroll: true });
  typed?.setSelectionRange(typed.value.length, typed.value.length);
  if (source.dataset.redraw) byId(source.dataset.redraw)?.scrollIntoView();
  main.querySelector("main > [role=alert], [data-show]")?.scrollIntoView({ block: "nearest" });
}

// In the rules editor: redraws the rules in words, hides the questions that no longer apply, and sets
// the switches to match the answers.
async function readBack(formId) {
  const { page } = await submit(byId(formId), "refresh", { parts: "[data-refresh]" });
  for (const question of byId(formId).querySelectorAll("[data-applies]")) {
    question.hidden = page.getElementById(question.id).hidden;
  }
  for (const toggle of byId(formId).querySelectorAll("[data-on]")) {
    toggle.checked = page.getElementById(toggle.id).checked;
  }
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!submitter || !("redraw" in submitter.dataset)) return;
  event.preventDefault();
  // Enter presses a hidden button, and the focus belongs back in the field.
  const source = submitter.hidden ? document.activeElement : submitter;
  whileBusy(() => redraw(form.id, submitter.value, source));
});

// Back draws the page afresh, so a button can name the address that shows it as it was sent.
document.addEventListener("submit", ({ submitter }) => {
  if (submitter?.dataset.backTo) history.replaceState(null, "", submitter.dataset.backTo);
});

document.addEventListener("change", ({ target }) => {
  const { form } = target;
  if ("on" in target.dataset) flip(target);
  if ("go" in target.dataset) form.submit();
  else if ("redraw" in target.dataset) whileBusy(() => redraw(form.id, "refresh", target));
  else if (target.closest("[data-editor]")) whileBusy(() => readBack(form.id));
});

document.addEventListener("input", ({ target }) => "find" in target.dataset && find(target));

// In a list of names or figures, Enter means "next".
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !("next" in event.target.dataset)) return;
  event.preventDefault();
  const list = event.target.closest("fieldset, table, details") ?? event.target.form;
  const fields = [...list.querySelectorAll("[data-next]")];
  const next = fields[fields.indexOf(event.target) + 1];
  if (next) next.focus();
  else event.target.blur();
});

// On paper the bags are the last digit of the points. That is offered until somebody types their own.
document.addEventListener("input", ({ target }) => {
  delete target.dataset.offered;
  const bags = target.form?.elements[target.dataset.bags];
  if (!bags || (bags.value && !bags.dataset.offered)) return;
  const points = Number(target.value.replace("−", "-"));
  bags.value = ((points % 10) + 10) % 10 || "";
  bags.dataset.offered = "yes";
});
document.addEventListener("focusin", ({ target }) => target.dataset?.offered && target.select());

// A browser cannot point at a refused field while it is folded away.
document.addEventListener("invalid", ({ target }) => {
  for (const details of main.querySelectorAll("details")) details.open ||= details.contains(target);
}, true);

// A link to a fold would only scroll to it.
document.addEventListener("click", ({ target }) => {
  if (target.matches("a[href^='#']")) main.querySelector(`details${target.hash}`)?.setAttribute("open", "");
});

// A preview applies what it shows, and that is no longer what its form says.
document.addEventListener("input", ({ target }) => {
  const button = byId(target.form?.dataset.outdates)?.querySelector("[method=post] button");
  if (button) Object.assign(button, { disabled: true, textContent: "Preview it again" });
});

// Back can bring a page out of memory with a nonce that is spent. Its form would be taken for a resend, and do nothing.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  for (const nonce of document.getElementsByName("nonce")) {
    nonce.value = crypto.getRandomValues(new Uint32Array(2)).join("-");
  }
});

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    // navigator.clipboard does not exist on plain http.
    getSelection().selectAllChildren(byId(button.dataset.copy));
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
  });
}
// Browsers have a share sheet only on HTTPS. Closing it is no failure.
for (const button of document.querySelectorAll("[data-send-link]")) {
  button.hidden = !navigator.share;
  const url = byId(button.dataset.sendLink).textContent;
  button.addEventListener("click", () => navigator.share({ url }).catch(() => {}));
}
main.querySelector("details[data-reveal]")?.scrollIntoView();
