"""Measures a PDF as somebody holding the paper would."""

import io
import math
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby

import pypdfium2
from PIL import ImageStat
from pypdf import PdfReader

from scorekeeper.printing.pdf import render_pdf

_POINTS_IN_A_MM = 72 / 25.4


@dataclass(frozen=True)
class PrintedPage:
    text: str
    smallest_type: float
    """In points."""
    widest_gap: float
    """The tallest blank band across the page, in mm. The margins are such bands too."""
    ink: float
    """From 0 for a white page to 1 for a black one."""


def print_out(document, paper="letter") -> list[PrintedPage]:
    return measure(render_pdf(document.html(), paper, document.one_page).content)


def measure(content: bytes) -> list[PrintedPage]:
    pages = []
    with closing(pypdfium2.PdfDocument(content)) as pdf:
        for drawn, read in zip(pdf, PdfReader(io.BytesIO(content)).pages, strict=True):
            picture = drawn.render(grayscale=True).to_pil().convert("L")
            _, inked_rows = picture.point(lambda shade: shade < 250).getprojection()
            gaps = [len(list(rows)) for is_inked, rows in groupby(inked_rows) if not is_inked]
            text, sizes = _text_and_sizes(read)
            ink = 1 - ImageStat.Stat(picture).mean[0] / 255
            pages.append(PrintedPage(text, min(sizes), max(gaps) / _POINTS_IN_A_MM, ink))
    return pages


def _text_and_sizes(page):
    sizes = []

    def note(text, matrix, text_matrix, font, size):
        if text.strip():
            sizes.append(size * math.hypot(*matrix[2:4]) * math.hypot(*text_matrix[2:4]))

    return " ".join(page.extract_text(visitor_text=note).split()), sizes


def text_of(content: bytes) -> str:
    return " ".join(page.text for page in measure(content))
