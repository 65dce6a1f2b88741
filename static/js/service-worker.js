// A host's service worker. The network answers whenever it can. When it cannot, a game's page comes from the copy that
// keep-game.js last sent here, and any other page is the "No signal" one. Nothing else is ever kept.
// Each page has a cache of its own, which also holds its scripts and styles.
"use strict";

const PREFIX = "scorekeeper-host ";
const NO_SIGNAL = "/no-signal";
const MOST_GAMES = 12;
const PATIENCE_MS = 4000;
const FILE_PATIENCE_MS = 30_000;
const POLICY = "Content-Security-Policy";
const NAMED_FILES = /<(?:script|link)\b[^>]*\b(?:src|href)="(\/[^"]+\.(?:js|css))"/g;
const IMPORTS = /\b(?:from |import |import\()"(\.\/[\w-]+\.js)"/g;

// By a page's path, the files that it named when they were last all kept.
const complete = new Map();
let changes = Promise.resolve();

const groupOf = (path) => path.match(/^\/g\/\w+\//)?.[0];
const keptPage = (path) => caches.match(path, { cacheName: PREFIX + path, ignoreVary: true });
// A proxy's own answers have no such header.
const isFromScorekeeper = (response) => response.headers.has(POLICY);

// Changes are made in the order that they came. A browser may refuse storage, and then nothing is kept.
function inTurn(change) {
  changes = changes.then(change).catch(() => {});
  return changes;
}

// Those whose paths start with `root`, the last seen first.
async function keptGames(root) {
  const games = [];
  for (const name of await caches.keys()) {
    const path = name.slice(PREFIX.length);
    if (!name.startsWith(PREFIX + root) || path === NO_SIGNAL) continue;
    const about = (await keptPage(path))?.headers.get("X-Game");
    if (about) games.push({ path, ...JSON.parse(decodeURIComponent(about)) });
  }
  return games.sort((one, other) => other.seen - one.seen);
}

async function forget(path) {
  complete.delete(path);
  await caches.delete(PREFIX + path);
}

async function keepGame({ path, title, html }) {
  if (!(await keptPage(path))) {
    for (const game of (await keptGames("/")).slice(MOST_GAMES - 1)) await forget(game.path);
  }
  const headers = {
    "Content-Type": "text/html; charset=utf-8",
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    [POLICY]: self.CONTENT_POLICY,
    "X-Game": encodeURIComponent(JSON.stringify({ title, seen: Date.now() })),
  };
  const cache = await caches.open(PREFIX + path);
  await cache.put(path, new Response(html, { headers }));
  return cache;
}

// Resolves to its text.
async function keepFile(cache, address) {
  const kept = await cache.match(address, { ignoreVary: true });
  if (kept) return kept.text();
  const file = await fetch(address, { signal: AbortSignal.timeout(FILE_PATIENCE_MS) });
  if (!file.ok) throw new Error(`There is no ${address}.`);
  await cache.put(address, file.clone());
  return file.text();
}

const filesIn = (html) => [...html.matchAll(NAMED_FILES)].map(([, path]) => location.origin + path);

// Also whatever they import, now or on demand. Resolves to all of their addresses, or to null if one is missing.
async function keepFiles(cache, named) {
  const addresses = new Set(named);
  let isComplete = true;
  for (const address of addresses) {
    try {
      const text = await keepFile(cache, address);
      for (const [, name] of text.matchAll(IMPORTS)) addresses.add(new URL(name, address).href);
    } catch {
      isComplete = false;
    }
  }
  return isComplete ? addresses : null;
}

// The score goes in first. The files that the page has loaded are in the browser's own cache meanwhile.
async function keepGameAndFiles(game) {
  const cache = await inTurn(() => keepGame(game));
  const named = filesIn(game.html);
  if (!cache || complete.get(game.path) === String(named)) return;
  complete.set(game.path, String(named));
  if (!(await keepFiles(cache, named))) complete.delete(game.path);
}

async function keepNoSignalPage() {
  const page = await fetch(NO_SIGNAL);
  const cache = await caches.open(PREFIX + NO_SIGNAL);
  const wanted = page.ok && (await keepFiles(cache, filesIn(await page.clone().text())));
  if (!wanted) throw new Error("The connection was lost. The next page will try again.");
  await cache.put(NO_SIGNAL, page);
  wanted.add(page.url);
  for (const { url } of await cache.keys()) {
    if (!wanted.has(url)) await cache.delete(url);
  }
}

// Being refused some other page, such as the owner's, says nothing about the games.
async function takeRefusal({ path, status }) {
  const group = groupOf(path);
  if (!group || ![403, 404, 410].includes(status)) return;
  if (status === 410 || path === group || (await keptPage(path))) {
    for (const game of await keptGames(group)) await forget(game.path);
  }
}

// Resolves to null if Scorekeeper was not reached.
async function fromNetwork(event, path) {
  const response = await fetch(event.request).catch(() => null);
  if (!response || (response.status >= 502 && !isFromScorekeeper(response))) return null;
  if (isFromScorekeeper(response)) event.waitUntil(inTurn(() => takeRefusal({ path, status: response.status })));
  // A deleted game leads on to another.
  if (response.type === "opaqueredirect" && groupOf(path)) event.waitUntil(inTurn(() => forget(path)));
  return response;
}

// Only the way to a kept game is worth giving up on a slow network for. A PDF or a search may rightly take long.
async function leadsToAGame({ pathname, search }) {
  const isHome = (pathname === "/" || pathname === groupOf(pathname)) && !search;
  return isHome ? (await keptGames(pathname)).length > 0 : Boolean(await keptPage(pathname));
}

// Resolves to null once it is time to stop waiting, which may be never.
function patience(url) {
  return new Promise((giveUp) => {
    setTimeout(() => leadsToAGame(url).then((isWorthIt) => isWorthIt && giveUp(null), () => {}), PATIENCE_MS);
  });
}

async function openPage(event, url) {
  const answer = fromNetwork(event, url.pathname);
  event.waitUntil(answer);
  const response = await Promise.race([answer, patience(url)]);
  if (response) return response;
  await changes;
  const game = groupOf(url.pathname) && (await keptPage(url.pathname));
  if (game) return game;
  const page = await keptPage(NO_SIGNAL);
  // With this status it is not saved in place of a download.
  return page ? new Response(page.body, { status: 503, headers: page.headers }) : Response.error();
}

// A file's address changes with every release, so a kept one is never out of date.
async function openFile(request) {
  return (await caches.match(request.url, { ignoreVary: true }).catch(() => null)) ?? fetch(request);
}

self.addEventListener("install", (event) => {
  // Where the browser can, taps and streams go by without waking this worker.
  const passing = [{ requestMethod: "POST" }, { requestDestination: "" }];
  event.addRoutes?.(passing.map((condition) => ({ condition, source: "network" })))?.catch(() => {});
  event.waitUntil(keepNoSignalPage().then(() => self.skipWaiting()));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET" || url.pathname.startsWith("/pocket/")) return;
  if (request.mode === "navigate") event.respondWith(openPage(event, url));
  else if (["script", "style"].includes(request.destination)) event.respondWith(openFile(request));
});

// Pages of an earlier release send these too.
self.addEventListener("message", (event) => {
  const { game, refusal, listFor } = event.data;
  if (game) event.waitUntil(keepGameAndFiles(game));
  if (refusal) event.waitUntil(inTurn(() => takeRefusal(refusal)));
  if (listFor) event.waitUntil(inTurn(async () => event.ports[0].postMessage(await keptGames(groupOf(listFor) ?? "/"))));
});
