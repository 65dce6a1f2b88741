// Shows one of the app's pages in a frame, and sends its links, forms and fetches to Python.
// Each page gets a new frame, which adds nothing to the browser's history. The shell keeps that itself.
import { eventSourceFor } from "./stream.js";
import { ROOT } from "./storage.js";

const holder = document.getElementById("shell");

function submitted(form, submitter) {
  const fields = new FormData(form, submitter);
  // By attribute, as a field named "action" or "method" hides the form's property.
  const attribute = (name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? "";
  const url = new URL(attribute("action"), form.ownerDocument.URL);
  if (attribute("method") === "post") return [url, { method: "POST", body: attribute("enctype") ? fields : new URLSearchParams(fields) }];
  url.search = new URLSearchParams(fields);
  return [url];
}

// To be called after the page's own scripts, which may take a tap for themselves.
export function catchDepartures(view, visit) {
  view.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.defaultPrevented || link.relList.contains("external") || !link.href.startsWith(ROOT)) return;
    event.preventDefault();
    if (link.getAttribute("href").startsWith("#")) view.location.replace(link.href);
    else visit(link.href);
  });
  view.addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    visit(...submitted(event.target, event.submitter));
  });
}

function furnish(frame, { url, html, isRevisit }, { ask, moved }) {
  const view = frame.contentWindow;
  const replaceState = view.history.replaceState.bind(view.history);
  replaceState(null, "", url);
  view.history.replaceState = (state, title, address) => {
    replaceState(state, title, new URL(address, view.location));
    moved(view);
  };
  // There is no network to give up on, so a page's time limit is not passed on.
  view.fetch = async (address, { method, headers, body } = {}) => {
    const reply = await ask(new URL(address, view.location), { method, headers, body, isWanted: () => frame.isConnected });
    return Object.defineProperty(new Response(reply.body, reply), "url", { value: reply.url });
  };
  view.EventSource = eventSourceFor(view);
  view.HTMLFormElement.prototype.submit = view.HTMLFormElement.prototype.requestSubmit;
  if (isRevisit) view.document.documentElement.dataset.arrival = "back_forward";
  return html;
}

// Resolves to the frame's window, once it has taken the place of the last. One that is overtaken never does.
export function showPage(page, shell) {
  holder.querySelector("iframe.arriving")?.remove();
  const old = holder.querySelector("iframe");
  // It stays in view until the new one is ready, but that must find whatever it hands on.
  old?.contentWindow.dispatchEvent(new Event("pagehide"));
  const frame = Object.assign(document.createElement("iframe"), { className: "arriving", src: `${ROOT}frame.html`, allow: "screen-wake-lock" });
  frame.furnish = () => furnish(frame, page, shell);
  holder.append(frame);
  return new Promise((resolve) => {
    frame.addEventListener("load", () => {
      const view = frame.contentWindow;
      catchDepartures(view, shell.visit);
      old?.remove();
      frame.removeAttribute("class");
      frame.title = view.document.title;
      resolve(view);
    }, { once: true });
  });
}

export function closePages() {
  for (const frame of holder.querySelectorAll("iframe")) frame.remove();
}
