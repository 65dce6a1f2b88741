"""The app inside a phone's browser, under Pyodide: the bridge to it, and the builder of its site."""
