"""Turns HTML into a PDF. WeasyPrint is loaded on first use: it is slow to import, and needs Pango."""

import contextlib
import io
import logging
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.resources import STATIC

PAPERS = {"letter": (215.9, 279.4), "a4": (210.0, 297.0)}
_MARGIN = 13
_SCALES = (1, 1.12, 1.3, 1.6)
_INSTALL_PANGO = {
    "darwin": "brew install pango",
    "win32": "install MSYS2 from msys2.org, then in its UCRT64 shell: pacman -S mingw-w64-ucrt-x86_64-pango",
}
_ON_LINUX = "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 (Fedora: sudo dnf install pango)"


class PdfUnavailable(ScorekeeperError):
    pass


@dataclass(frozen=True)
class Pdf:
    content: bytes
    warning: str = ""


def render_pdf(html: str, paper: str, one_page: bool = False) -> Pdf:
    with _missing_characters() as missing:
        content = _render(html, paper, one_page)
        if not missing:
            return Pdf(content)
        codes = ", ".join(sorted(missing)[:6])
        warning = f"No font here has some characters ({codes}), so they print as boxes. Installing Noto fonts helps."
        return Pdf(
            _render(html.replace("<main>", f'<main><p class="notice">{warning}</p>', 1), paper, one_page), warning
        )


def _render(html: str, paper: str, one_page: bool) -> bytes:
    """What should be one page and is not, through long names or a wide font, is laid out larger and shrunk."""
    weasyprint, fonts, fetcher = load_library()
    source = weasyprint.HTML(string=html, url_fetcher=fetcher)
    for scale in _SCALES:
        document = source.render(stylesheets=[_stylesheet(paper, scale)], font_config=fonts)
        if len(document.pages) == 1 or not one_page:
            break
    content: bytes = document.write_pdf(zoom=1 / scale)
    return content


@cache
def load_library() -> tuple[Any, Any, Any]:
    if sys.platform == "darwin":
        # Homebrew's folders are not searched by default. ctypes reads this on each search, so it is not too late.
        searched = (os.environ.get("DYLD_FALLBACK_LIBRARY_PATH"), "/opt/homebrew/lib", "/usr/local/lib", "/usr/lib")
        os.environ["DYLD_FALLBACK_LIBRARY_PATH"] = ":".join(filter(None, searched))
    try:
        # It prints its own advice when Pango is missing.
        with contextlib.redirect_stdout(io.StringIO()):
            import weasyprint
            from weasyprint.text.fonts import FontConfiguration
            from weasyprint.urls import URLFetcher
    except OSError:
        fix = _INSTALL_PANGO.get(sys.platform, _ON_LINUX)
        raise PdfUnavailable(f"PDFs need the Pango library, which is missing. To get it: {fix}") from None

    class FetchNothing(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: object = None) -> None:
            raise ValueError("printed pages load no files")

    return weasyprint, FontConfiguration(), FetchNothing()


@cache
def _stylesheet(paper: str, scale: float) -> Any:
    weasyprint, fonts, fetcher = load_library()
    width, height = PAPERS[paper]
    css = (STATIC / "css/print.css").read_text("utf-8")
    css += f"@page {{ size: {width * scale}mm {height * scale}mm; margin: {_MARGIN * scale}mm }}"
    # A hair under the page, since rounding could otherwise start another.
    css += f".page {{ min-height: {(height - 2 * _MARGIN) * scale - 0.1}mm }}"
    return weasyprint.CSS(string=css, font_config=fonts, url_fetcher=fetcher)


@contextlib.contextmanager
def _missing_characters() -> Iterator[set[str]]:
    """WeasyPrint's log is the only place where it tells of a character that no font has."""
    missing: set[str] = set()

    def note(record: logging.LogRecord) -> bool:
        message = record.getMessage()
        if ".notdef" in message:
            missing.update(re.findall(r"U\+[0-9A-Fa-f]{4,6}", message))
        return ".notdef" not in message

    logger = logging.getLogger("weasyprint")
    logger.addFilter(note)
    try:
        yield missing
    finally:
        logger.removeFilter(note)
