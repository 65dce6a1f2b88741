"""Responses that are files."""

import io
from collections.abc import Callable
from typing import cast

from flask import Response, current_app, request, send_file

from scorekeeper.printing.documents import BrowserPage, Document
from scorekeeper.printing.pdf import PAPERS, PdfUnavailable, render_pdf

from .routes import way_back
from .services import services

_LETTER_COUNTRIES = ("us", "pr", "ca", "mx", "ph", "bz", "cl", "co", "cr", "do", "gt", "ni", "pa", "sv", "ve")
_LETTER_LANGUAGES = ("en", "es", "fil", "*")


def download(content: bytes, name: str, mimetype: str, *, inline: bool = False) -> Response:
    return send_file(
        io.BytesIO(content), mimetype, as_attachment=not inline, download_name=name, conditional=False, max_age=0
    )


def pdf_of(document: Document, stem: str) -> Response:
    try:
        printed = services().printer.call(render_pdf, document.html(), _paper(), document.one_page)
    except PdfUnavailable as error:
        asset = cast("Callable[[str], str]", current_app.jinja_env.globals["asset"])
        return Response(document.html_for_browser(BrowserPage(_paper(), stem, way_back(), asset, str(error))))
    return download(printed.content, f"{stem}.pdf", "application/pdf", inline=True)


def _paper() -> str:
    """Returns the paper that the address asks for, or else the one that is sold where the browser's language is."""
    asked = request.values.get("paper", "").lower()
    if asked in PAPERS:
        return asked
    language, *parts = (request.accept_languages.best or "en").lower().split("-")
    countries = [part for part in parts if len(part) == 2]
    uses_letter = countries[0] in _LETTER_COUNTRIES if countries else language in _LETTER_LANGUAGES
    return "letter" if uses_letter else "a4"
