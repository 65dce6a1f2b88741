"""Checks on every request, and headers on every response."""

from flask import Flask, Response, abort, request, session

from .services import entrance

LARGEST_FORM = 256 * 1024
LARGEST_UPLOAD = 8 * 1024 * 1024
LARGEST_BACKUP = 64 * 1024 * 1024

_UNKNOWN_NAME = (
    "Scorekeeper does not answer to this name. Use its numeric address. "
    "Behind a proxy, start it with --public-url and the proxy's address."
)
CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# WebKit shows a PDF inside a page of its own making, and holds that page's inline styles to our policy.
_POLICY_FOR_PDFS = "default-src 'none'; style-src 'unsafe-inline'; object-src 'self'; frame-ancestors 'none'"


def install(app: Flask) -> None:
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_FORM, MAX_FORM_MEMORY_SIZE=LARGEST_FORM)
    app.before_request(_check_request)
    app.after_request(_add_headers)


def _check_request() -> None:
    if not entrance().addresses.answers_to(request.headers.get("Host", "")):
        abort(400, _UNKNOWN_NAME)
    if request.blueprint == "imports":
        request.max_content_length = request.max_form_memory_size = LARGEST_UPLOAD
    # The Import page takes a backup too, and is where a phone's share sheet sends one.
    if request.endpoint in ("backups.upload", "imports.preview"):
        request.max_content_length = LARGEST_BACKUP
    if (request.content_length or 0) > (request.max_content_length or 0):
        abort(413)


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    is_pdf = response.mimetype == "application/pdf"
    response.headers.setdefault("Content-Security-Policy", _POLICY_FOR_PDFS if is_pdf else CONTENT_POLICY)
    if request.endpoint != "static":
        # The back button must never bring back an old score.
        response.headers["Cache-Control"] = "no-store"
        if session.modified:
            session.permanent = True
    return response
