// The way to the worker: what would be a request to a server.
import { endTurn, newTurn } from "./turns.js";

const MOST_REDIRECTS = 5;
// As in bridge.py.
const GAVE_WAY = 499;
// Long enough for the user's next page to come, after which the search is no longer wanted.
const SEARCH_AGAIN_MS = 1000;

// `factsNow` gives what only the browser knows. After `failed` is told why, nothing is answered any more.
export function startPython(factsNow, failed) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const waiting = new Map();
  let sent = 0;
  let turn = newTurn();

  function send(message) {
    worker.postMessage({ id: ++sent, ...message });
    return new Promise((resolve) => waiting.set(sent, resolve));
  }

  function giveUp(why) {
    worker.terminate();
    failed(why);
  }

  worker.onerror = (event) => giveUp(event.message ?? "One of its files could not be loaded.");
  worker.onmessage = ({ data: { id, reply, failure } }) => {
    if (failure !== undefined) return giveUp(failure);
    waiting.get(id)(reply);
    waiting.delete(id);
  };

  async function encoded(body) {
    const packed = new Response(body);
    const described = [...packed.headers];
    return [body instanceof FormData ? await packed.blob() : String(body ?? ""), described];
  }

  // Whatever the user does cuts short any search ahead of it. That starts again later, for as long as it `isWanted()`.
  async function answerTo(request, isUrgent, isWanted) {
    if (isUrgent) {
      endTurn(turn);
      turn = newTurn();
    }
    const reply = await send({ request: { ...request, turn } });
    if (reply.status !== GAVE_WAY) return reply;
    await new Promise((done) => setTimeout(done, SEARCH_AGAIN_MS));
    return isWanted() ? answerTo(request, false, isWanted) : new Promise(() => {});
  }

  // Never resolves if its search was given up.
  async function ask(url, { method = "GET", headers = {}, body, isVisit = false, isWanted = () => true } = {}, redirects = 0) {
    const [content, described] = await encoded(body);
    const all = [...Object.entries(headers), ...described, ["Accept-Language", navigator.language], ["X-Browser", factsNow()]];
    const isUrgent = method === "POST" || !headers["X-Background"];
    const reply = await answerTo({ method, url: String(url), headers: all, body: content, isVisit }, isUrgent, isWanted);
    reply.wasRedirected = redirects > 0;
    reply.header = (name) => reply.headers.find(([key]) => key === name)?.[1] ?? "";
    const next = reply.header("Location");
    return next && redirects < MOST_REDIRECTS ? ask(new URL(next, url), { headers, isVisit, isWanted }, redirects + 1) : reply;
  }

  const { userAgent, platform, maxTouchPoints } = navigator;
  send({ device: { userAgent, platform, maxTouchPoints } });
  return { ask, stop: () => worker.terminate() };
}
