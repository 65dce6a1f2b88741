"""The browser's storage in its first layout, written and read without the app's own code. It must always open."""

import base64
from pathlib import Path

from playwright.sync_api import Page

_OPEN = """const names = ["sizes", "blocks", "notes"];
const db = await new Promise((done) => {
  const request = indexedDB.open(`scorekeeper ${new URL("./", location).pathname}`, 1);
  request.onupgradeneeded = () => names.forEach((name) => request.result.createObjectStore(name));
  request.onsuccess = () => done(request.result);
});
const transaction = db.transaction(names, "readwrite");
const [sizes, blocks, notes] = names.map((name) => transaction.objectStore(name));
const committed = new Promise((done) => (transaction.oncomplete = done));"""
_WRITE = """const bytes = Uint8Array.fromBase64(given);
sizes.put(bytes.length, "scorekeeper.db");
blocks.delete(IDBKeyRange.bound(["scorekeeper.db", 0], ["scorekeeper.db", Infinity]));
for (let at = 0; at < bytes.length; at += 16384) blocks.put(bytes.slice(at, at + 16384), ["scorekeeper.db", at]);
notes.put(1e9 + Math.floor(Math.random() * 1e9), "revision");
notes.put("#/", "place");
await committed;"""
_READ = """const found = blocks.getAll(IDBKeyRange.bound(["scorekeeper.db", 0], ["scorekeeper.db", Infinity]));
await committed;
return new Uint8Array(await new Blob(found.result).arrayBuffer()).toBase64();"""


def put_database(tab: Page, database: Path) -> None:
    """The tab must be on one of the site's own files."""
    tab.evaluate(f"async (given) => {{ {_OPEN} {_WRITE} }}", base64.b64encode(database.read_bytes()).decode())


def copy_database(tab: Page, target: Path) -> Path:
    target.write_bytes(base64.b64decode(tab.evaluate(f"async () => {{ {_OPEN} {_READ} }}")))
    return target
