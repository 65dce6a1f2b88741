// The games' place in IndexedDB. Files are kept in blocks, so that a tap writes only those that it changed.
//   sizes:  path -> bytes      blocks: [path, offset] -> Uint8Array      notes: revision, glance, place, typed

export const ROOT = new URL("./", import.meta.url).href;
// Two copies on one host share its storage, and are told apart by their paths.
export const NAME = `scorekeeper ${new URL(ROOT).pathname}`;
const STORES = ["sizes", "blocks", "notes"];
let connection;

export class Overtaken extends Error {}

const result = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

function connect() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  return result(request);
}

// Resolves only once all that `work` did is committed.
async function transact(mode, durability, work) {
  let transaction;
  try {
    transaction = (await connection).transaction(STORES, mode, { durability });
  } catch {
    // There is none yet, or the phone dropped it while the app was in the background.
    transaction = (await (connection = connect())).transaction(STORES, mode, { durability });
  }
  const ended = new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
  const worked = work(Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)])));
  worked.catch(() => transaction.abort()).catch(() => {});
  return (await Promise.all([worked, ended]))[0];
}

export const readNote = (name) => transact("readonly", "default", ({ notes }) => result(notes.get(name)));

// A note only makes the next launch nicer, so one that cannot be written is let go.
export const writeNote = (name, value) => transact("readwrite", "relaxed", async ({ notes }) => notes.put(value, name)).catch(() => {});

export function readFiles() {
  return transact("readonly", "default", async ({ sizes, blocks, notes }) => {
    const asked = [sizes.getAllKeys(), sizes.getAll(), blocks.getAllKeys(), blocks.getAll(), notes.get("revision")];
    const [paths, lengths, places, contents, revision = 0] = await Promise.all(asked.map(result));
    const files = new Map(paths.map((path, index) => [path, new Uint8Array(lengths[index])]));
    places.forEach(([path, offset], index) => files.get(path).set(contents[index], offset));
    return { files, revision };
  });
}

// All or nothing, and only on top of the `revision` that this tab has seen. A change with no size removes its file.
export function writeFiles(revision, changes, glance) {
  return transact("readwrite", "strict", async ({ sizes, blocks, notes }) => {
    if (((await result(notes.get("revision"))) ?? 0) !== revision) throw new Overtaken();
    for (const { path, size, isWhole, parts = [] } of changes) {
      if (isWhole) blocks.delete(IDBKeyRange.bound([path, 0], [path, Infinity]));
      for (const [offset, bytes] of parts) blocks.put(bytes, [path, offset]);
      if (size === undefined) sizes.delete(path);
      else sizes.put(size, path);
    }
    if (glance) notes.put(glance, "glance");
    notes.put(revision + 1, "revision");
  });
}
