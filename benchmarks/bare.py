"""The yardstick: a Flask route that does nothing, under uvicorn with Scorekeeper's options."""

import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask

from scorekeeper.server.listeners import uvicorn_config
from scorekeeper.server.sockets import listen

if __name__ == "__main__":
    app = Flask("bare")
    app.add_url_rule("/", "bare", lambda: "ok")
    listening = listen("127.0.0.1", 0)
    print(f"127.0.0.1:{listening.getsockname()[1]} Ctrl+C", flush=True)
    uvicorn.Server(uvicorn_config(WSGIMiddleware(app))).run([listening])  # type: ignore[arg-type]
