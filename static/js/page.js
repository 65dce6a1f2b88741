// The one way to change a page without leaving it: ask the server for it again, and redraw the parts that differ.

const PATIENCE_MS = 30_000;
let queue = Promise.resolve();

// What this edition says when the server does not answer.
export const AWAY = document.documentElement.dataset.away;
// Starts localStorage's keys. A host's groups have one each.
export const STORAGE = `${document.documentElement.dataset.storage ?? ""}scorekeeper`;

// Its message can be shown as it is. It has no `status` if the server was not reached.
export class RequestFailed extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export const parsePage = (html) => new DOMParser().parseFromString(html, "text/html");

// Resolves to the response, its JSON as `data` and its HTML as `page`. JSON may hold a page too.
export async function request(address, { body, inBackground, patience = PATIENCE_MS } = {}) {
  const method = body ? "POST" : "GET";
  // A page still comes as HTML, but a refusal comes as JSON.
  const headers = { Accept: "application/json" };
  if (inBackground) headers["X-Background"] = "1";
  let response, data;
  try {
    response = await fetch(address, { method, headers, body, signal: AbortSignal.timeout(patience) });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    data = isJson ? await response.json() : { page: await response.text() };
  } catch {
    throw new RequestFailed(AWAY);
  }
  if (data.go) location.assign(data.go);
  if (data.page === undefined) {
    if (!response.ok) throw new RequestFailed(data.message ?? AWAY, response.status);
    return { response, data };
  }
  const page = parsePage(data.page);
  // A proxy, or the Wi-Fi's sign-in page, has answered in the server's place.
  if (!page.documentElement.dataset.away) throw new RequestFailed(AWAY);
  return { response, data, page };
}

// Returns those that changed. A part is found in `page` by its id, if it has one.
export function redrawParts(page, selector) {
  const changed = [];
  for (const part of document.querySelectorAll(selector)) {
    const fresh = part.id ? page.getElementById(part.id) : page.querySelector(selector);
    if (fresh && redrawPart(part, fresh)) changed.push(part);
  }
  return changed;
}

// Runs `work` once all earlier work is done, so that an old answer is never drawn over a newer one.
export function inTurn(work) {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

// Returns whether its content changed. The part itself stays, with any attribute that a script has added.
function redrawPart(part, fresh) {
  // While its data-shape stays the same, a part is kept up to date by its own script.
  if (part.dataset.shape && part.dataset.shape === fresh.dataset.shape) return false;
  for (const { name, value } of fresh.attributes) {
    if (part.getAttribute(name) !== value) part.setAttribute(name, value);
  }
  for (const fold of part.querySelectorAll("details[id][open]")) {
    fresh.ownerDocument.getElementById(fold.id)?.setAttribute("open", "");
  }
  return redrawChildren(part, fresh);
}

function redrawChildren(parent, fresh) {
  const children = [...parent.childNodes];
  let hasChanged = children.length !== fresh.childNodes.length;
  for (const [place, child] of fresh.childNodes.entries()) {
    if (!children[place]) parent.append(child.cloneNode(true));
    else if (redrawNode(children[place], child)) hasChanged = true;
  }
  for (const surplus of children.slice(fresh.childNodes.length)) surplus.remove();
  return hasChanged;
}

// What is the same is left alone, which keeps the focus and half-typed text. An element whose attributes differ
// is replaced and not altered, so a button cannot come to mean something else while a finger is on it.
function redrawNode(node, fresh) {
  if (node.open && fresh.nodeName === "DETAILS" && node.id === fresh.id) fresh.open = true;
  if (node.isEqualNode(fresh)) return false;
  if (node.cloneNode().isEqualNode(fresh.cloneNode())) return redrawChildren(node, fresh);
  node.replaceWith(fresh.cloneNode(true));
  return true;
}
