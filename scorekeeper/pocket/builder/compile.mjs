// Runs bytecode.py in Pyodide, on the archives in the folder that is named.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const site = process.argv[2];
const archives = ["app.zip", "libraries.zip", "pyodide/python_stdlib.zip"];
const read = (name) => new Uint8Array(readFileSync(join(site, name)));
const imported = (name) => import(pathToFileURL(join(site, name)));

try {
  const [{ loadPyodide }, { unpack }] = await Promise.all([imported("pyodide/pyodide.mjs"), imported("unpack.mjs")]);
  // Without debug ranges a traceback still has its lines, but not its columns, and the bytecode is a good deal smaller.
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
  unpack(pyodide, read("app.zip"), read("libraries.zip"));
  pyodide.FS.mkdirTree("/site/pyodide");
  for (const name of archives) pyodide.FS.writeFile(`/site/${name}`, read(name));
  pyodide.runPython(`${readFileSync(new URL("bytecode.py", import.meta.url))}\nmain(Path("/site"))`);
  for (const name of archives) writeFileSync(join(site, name), pyodide.FS.readFile(`/site/${name}`));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
