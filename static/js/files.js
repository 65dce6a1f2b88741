// An app on an iPhone's home screen has no way back from a file, and a browser beside it lacks its cookies.
// So there the page fetches a file itself, and hands it over to be saved, shared or printed. every-page.js loads it there.
import { reportFailure } from "./actions.js";
import { make } from "./dom.js";
import { AWAY } from "./page.js";

// What is not a file is a page, with a way back: a refusal, or a printout for the browser to print.
async function save(url, options, showPage) {
  try {
    const response = await fetch(url, options);
    const name = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)[1];
    if (!name) return showPage();
    const href = URL.createObjectURL(await response.blob());
    make("a", { href, download: name }).click();
  } catch {
    reportFailure(new Error(AWAY));
  }
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || link.protocol === "blob:" || event.defaultPrevented) return;
  if (!(link.hasAttribute("download") || /\.\w+$/.test(link.pathname))) return;
  event.preventDefault();
  save(link.href, {}, () => location.assign(link.href));
});

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (submitter?.formTarget !== "_blank" || event.defaultPrevented) return;
  event.preventDefault();
  const body = new URLSearchParams([...new FormData(form), [submitter.name, submitter.value]]);
  save(form.action, { method: "POST", body }, () => {
    submitter.formTarget = "_self";
    form.requestSubmit(submitter);
    submitter.formTarget = "_blank";
  });
});
