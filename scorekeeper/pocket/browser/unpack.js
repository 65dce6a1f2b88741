// Puts the app where Python finds it. The build does the same, since compiled templates are known by their paths.
export function unpack(pyodide, app, libraries) {
  pyodide.FS.writeFile("/libraries.zip", libraries, { canOwn: true });
  pyodide.unpackArchive(app, "zip", { extractDir: "/app" });
  pyodide.runPython("import sys; sys.path += ['/app', '/libraries.zip']; sys.dont_write_bytecode = True");
}
