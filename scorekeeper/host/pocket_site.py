"""Serves the pocket edition at /pocket/, once it has been built."""

from pathlib import Path

from flask import Blueprint, Response, abort, send_from_directory

from scorekeeper.web.access import Role, needs

from .context import host

blueprint = Blueprint("pocket_site", __name__)
_POLICY = "frame-ancestors 'self'"
"""Its pages bring the rest of their own. Ours would forbid its frames and its WebAssembly."""


@blueprint.app_template_global()
def built_pocket() -> Path | None:
    """Returns the site's folder. It is looked for each time, so it can be built while the host runs."""
    folder = host().options.pocket
    return folder if folder and (folder / "release.json").is_file() else None


@blueprint.get("/pocket/")
@blueprint.get("/pocket/<path:name>")
@needs(Role.STRANGER)
def file(name: str = "index.html") -> Response:
    response = send_from_directory(built_pocket() or abort(404), name)
    response.headers["Content-Security-Policy"] = _POLICY
    return response
