// Keeps Python's data folder, which is in memory, the same as the browser's storage.
// Pyodide's own IDBFS rewrites a whole file for any change, and so slows every tap as the games add up.
import { writeFiles } from "./storage.js";

export const FOLDER = "/data";
const BLOCK = 16384;

export class Disk {
  #FS;
  #revision;
  #stored = new Map();
  // By file and not by path, since a file can be renamed over another.
  #written = new WeakMap();

  constructor(FS) {
    this.#FS = FS;
    FS.mkdirTree(FOLDER);
    const { write, doTruncate } = FS;
    FS.write = (stream, buffer, offset, length, position, ...rest) => {
      const count = write(stream, buffer, offset, length, position, ...rest);
      const end = position === undefined ? stream.position : position + count;
      for (let block = Math.floor((end - count) / BLOCK); block * BLOCK < end; block++) this.#written.get(stream.node)?.add(block);
      return count;
    };
    FS.doTruncate = (stream, node, size) => {
      this.#written.delete(node);
      return doTruncate(stream, node, size);
    };
  }

  *#files(folder = "") {
    for (const [name, node] of Object.entries(this.#FS.lookupPath(`${FOLDER}/${folder}`).node.contents)) {
      if (this.#FS.isDir(node.mode)) yield* this.#files(`${folder}${name}/`);
      else yield [folder + name, node];
    }
  }

  #markStored(revision) {
    this.#revision = revision;
    this.#stored = new Map(this.#files());
    for (const node of this.#stored.values()) this.#written.set(node, new Set());
  }

  load({ files, revision }) {
    for (const [path] of [...this.#files()]) this.#FS.unlink(`${FOLDER}/${path}`);
    for (const [path, bytes] of files) {
      this.#FS.mkdirTree(`${FOLDER}/${path}`.replace(/\/[^/]*$/, ""));
      this.#FS.writeFile(`${FOLDER}/${path}`, bytes, { canOwn: true });
    }
    this.#markStored(revision);
  }

  changes() {
    const now = new Map(this.#files());
    const found = [...this.#stored.keys()].filter((path) => !now.has(path)).map((path) => ({ path, isWhole: true }));
    for (const [path, node] of now) {
      const written = this.#stored.get(path) === node && this.#written.get(node);
      const size = node.usedBytes;
      const blocks = written ? [...written] : [...Array(Math.ceil(size / BLOCK)).keys()];
      const parts = blocks.map((block) => [block * BLOCK, new Uint8Array(node.contents.subarray(block * BLOCK, Math.min(size, (block + 1) * BLOCK)))]);
      if (!written || parts.length) found.push({ path, size, isWhole: !written, parts });
    }
    return found;
  }

  async save(changes, glance) {
    await writeFiles(this.#revision, changes, glance);
    this.#markStored(this.#revision + 1);
  }
}
