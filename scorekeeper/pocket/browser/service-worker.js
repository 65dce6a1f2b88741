// Serves the installed release, with or without a network. It knows no version, so it never decides on an update.
const ROOT = self.registration.scope;
const NAME = `scorekeeper ${new URL(ROOT).pathname}`;

async function installed(url) {
  for (const cacheName of await caches.keys()) {
    if (cacheName.startsWith(`${NAME} release `) && (await caches.match(`${ROOT}release.json`, { cacheName }))) return caches.match(url, { cacheName });
  }
}

async function answer(request, { origin, pathname, search }) {
  const path = (origin + pathname).slice(ROOT.length);
  const file = await installed(ROOT + (path || "index.html"));
  if (file || !path || request.mode !== "navigate") return file ?? fetch(request);
  // Either some other page of this host, or one of the app's that was opened in a new tab.
  const other = await fetch(request).catch(() => null);
  return other && other.status !== 404 ? other : Response.redirect(`${ROOT}#/${path}${search}`);
}

// Files from Android's share sheet wait here for the app to start.
async function takeShared(request) {
  const headers = { "Content-Type": request.headers.get("Content-Type") };
  await (await caches.open(`${NAME} inbox`)).put(request.url, new Response(await request.blob(), { headers }));
  return Response.redirect(ROOT, 303);
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method === "POST" && request.url === `${ROOT}shared`) event.respondWith(takeShared(request));
  else if (request.method === "GET" && request.url.startsWith(ROOT) && !url.searchParams.has("fresh")) event.respondWith(answer(request, url));
});
