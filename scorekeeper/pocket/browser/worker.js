// Where Python runs. It takes one request at a time, and answers only once what that changed is in storage.
import { Disk, FOLDER } from "./disk.js";
import { Overtaken, ROOT, readFiles, writeNote } from "./storage.js";
import { interruptAfter } from "./turns.js";
import { unpack } from "./unpack.js";

// Well past the largest file that the app takes, so that it is refused without being read.
const TOO_LARGE = 128 * 2 ** 20;
let pyodide, disk, bridge, turn;
let line = Promise.resolve();

const bytesOf = async (source) => new Uint8Array(await source.arrayBuffer());

// Pyodide only logs a failure to load its WebAssembly, and then waits forever.
function loadPython() {
  if (!self.WebAssembly) throw new Error("This browser has WebAssembly turned off, as an iPhone does in Lockdown Mode.");
  return new Promise((resolve, reject) => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch(reject);
    import("./pyodide/pyodide.mjs").then(({ loadPyodide }) => loadPyodide()).then(resolve, reject);
  });
}

// Pyodide avoids a crash on iPhones and iPads, which it knows by `navigator`. An iPad looks like a Mac with a touch
// screen, but only to a page: a worker has no `maxTouchPoints`, and gives another `platform`.
function describeDevice(device) {
  for (const [name, value] of Object.entries(device)) Object.defineProperty(navigator, name, { value });
}

async function start(device) {
  describeDevice(device);
  const archives = ["app.zip", "libraries.zip"].map((name) => fetch(name).then(bytesOf));
  const [python, stored, settings, ...code] = await Promise.all([loadPython(), readFiles(), fetch("settings.json").then((reply) => reply.json()), ...archives]);
  pyodide = python;
  unpack(pyodide, ...code);
  disk = new Disk(pyodide.FS);
  disk.load(stored);
  const allowInterrupts = (isAllowed) => pyodide.setInterruptBuffer(isAllowed ? interruptAfter(turn) : undefined);
  bridge = pyodide.pyimport("scorekeeper.pocket.bridge").Bridge(FOLDER, ROOT, settings.laptopUrl, allowInterrupts);
}

async function askPython({ method, url, headers, body }) {
  const isRead = !(body.size > TOO_LARGE);
  const bytes = body instanceof Blob && isRead ? await bytesOf(body) : new TextEncoder().encode(isRead ? body : "");
  const content = pyodide.toPy(bytes);
  const reply = bridge.answer(method, url, headers, content, isRead ? bytes.length : body.size);
  content.destroy();
  const [status, replyHeaders, replyBody] = reply.toJs();
  reply.destroy();
  return { url, status, headers: replyHeaders, body: replyBody };
}

function refusal(url, error) {
  const message = error?.name === "QuotaExceededError"
    ? "This phone's storage is full, so that was not saved. Free up some space, then try again."
    : "The browser would not store that, so it was not saved. Try again.";
  return { url, status: 503, headers: [["Content-Type", "application/json"]], body: JSON.stringify({ message }), refusal: message };
}

async function answer(request) {
  turn = request.turn;
  const reply = await askPython(request);
  // An interrupt can land just as Python is about to do this itself.
  pyodide.setInterruptBuffer(undefined);
  const changes = disk.changes();
  const glance = () => JSON.parse(bridge.glance(request.url));
  try {
    if (changes.length) await disk.save(changes, glance());
    else if (request.isVisit) writeNote("glance", glance());
    return reply;
  } catch (error) {
    // A page that writes nothing still opens, so that a full phone can be read and backed up.
    if (request.method === "GET") return reply;
    // No later page may show what was not saved.
    bridge.close();
    disk.load(await readFiles());
    bridge.reopen();
    return error instanceof Overtaken ? answer(request) : refusal(request.url, error);
  }
}

onmessage = ({ data: { id, request, device } }) => {
  line = line.then(() => (request ? answer(request) : start(device))).then(
    (reply) => postMessage({ id, reply }),
    (error) => {
      console.error(error);
      // A Python error is a whole traceback, of which the last line says why.
      postMessage({ id, failure: String(error?.message ?? error).trim().split("\n").at(-1).replace(/^scorekeeper[\w.]*: /, "") });
    },
  );
};
