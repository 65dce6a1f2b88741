"""The service worker, and the page that it shows when the host cannot be reached."""

import json

from flask import Blueprint, Response, current_app, render_template

from scorekeeper.resources import STATIC
from scorekeeper.web.access import Role, needs
from scorekeeper.web.guards import CONTENT_POLICY

blueprint = Blueprint("no_signal", __name__)
# Read once, so that it stays this release's while the next is being installed.
_WORKER = (STATIC / "js" / "service-worker.js").read_text("utf-8")


@blueprint.get("/service-worker.js")
@needs(Role.STRANGER)
def worker() -> Response:
    """It looks after every address below its own. Its text differs with each release, so phones install it anew."""
    release = current_app.jinja_env.globals["asset"]("")  # type: ignore[operator]
    script = f"{_WORKER}self.CONTENT_POLICY = {json.dumps(CONTENT_POLICY)};\n// {release}\n"
    return Response(script, mimetype="text/javascript")


@blueprint.get("/no-signal")
@needs(Role.STRANGER)
def page() -> str:
    return render_template("host/no_signal.html")
