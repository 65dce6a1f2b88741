// Installs the site's files, each release into a cache of its own. The service worker serves the oldest whole one,
// so a new release takes over at the moment that the old one is deleted.
import { NAME, ROOT } from "./storage.js";

const PREFIX = `${NAME} release `;
// Stored last, so it marks a cache as whole.
const LIST = `${ROOT}release.json`;

// The whole releases, the one in use first.
export async function installed() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const lists = await Promise.all(names.map((cacheName) => caches.match(LIST, { cacheName })));
  return names.filter((_, index) => lists[index]);
}

// A browser reports this as a TypeError, as it does a fault in a script. So it is caught only around the network.
function connectionLost() {
  throw new Error("The connection was lost. The first load needs the internet.");
}

// Resolves to the file's bytes, and tells `arrived` the size of each piece on the way.
// The service worker lets these through, and no cache on the way has seen the address.
async function fromHost(path, fresh, arrived = () => {}) {
  const reply = await fetch(`${ROOT}${path}?fresh=${fresh}`, { cache: "no-store" }).catch(connectionLost);
  if (!reply.ok) throw new Error(`The site has no ${path}.`);
  const counting = new TransformStream({
    transform(chunk, output) {
      arrived(chunk.length);
      output.enqueue(chunk);
    },
  });
  return new Response(reply.body.pipeThrough(counting)).arrayBuffer().catch(connectionLost);
}

async function sha256(bytes) {
  return Array.from(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// What is on the phone already, from the last release or a download that broke off, is not fetched again.
async function fileOf(path, file, cacheNames, arrived) {
  for (const cacheName of cacheNames) {
    const kept = await (await caches.match(ROOT + path, { cacheName }))?.arrayBuffer();
    if (kept && (await sha256(kept)) === file.sha256) {
      arrived(file.size);
      return kept;
    }
  }
  const bytes = await fromHost(path, file.sha256, arrived);
  if ((await sha256(bytes)) !== file.sha256) throw new Error(`The site may be in the middle of an update (${path} does not match). Try again in a few minutes.`);
  return bytes;
}

async function downloadLatest(progress) {
  const list = await fromHost("release.json", Date.now());
  const release = JSON.parse(new TextDecoder().decode(list));
  const [name, whole] = [PREFIX + release.version, await installed()];
  const files = Object.entries(release.files);
  const total = files.reduce((sum, [, file]) => sum + file.size, 0);
  const earlier = (await caches.keys()).filter((each) => each.startsWith(PREFIX));
  if (!whole.includes(name)) {
    const cache = await caches.open(name);
    let done = 0;
    const fetching = files.map(async ([path, file]) => {
      const bytes = await fileOf(path, file, earlier, (size) => progress((done += size), total));
      await cache.put(ROOT + path, new Response(bytes, { headers: { "Content-Type": file.type } }));
    });
    await Promise.allSettled(fetching);
    await Promise.all(fetching);
    await cache.put(LIST, new Response(list));
  }
  await Promise.all(earlier.filter((each) => each !== name && each !== whole[0]).map((each) => caches.delete(each)));
}

export const download = (progress = () => {}) => navigator.locks.request(`${NAME} download`, () => downloadLatest(progress));

export async function restart() {
  const [inUse, next] = await installed();
  if (next) await caches.delete(inUse);
  location.reload();
}
