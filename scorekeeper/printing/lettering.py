"""Fits a name into a space in a drawing, where nothing wraps by itself."""

import unicodedata
from dataclasses import dataclass

LEADING = 1.05
"""From one line to the next, as a multiple of the type's size."""
_SIZE_STEP = 0.5
_WIDTHS = {
    "ijl.,'’ I:;/": 0.28,
    "ftr-()!": 0.35,
    "abcdeghknopqsuvxyz0123456789J": 0.58,
    "mwMW@%": 0.92,
}
"""Of Helvetica Bold, as a multiple of its size. Other letters are taken to be capitals."""
_A_CAPITAL = 0.73


@dataclass(frozen=True)
class Lettering:
    lines: list[str]
    size: float


def width_of(text: str) -> float:
    """Returns about how wide the text is in type of size 1."""
    return sum(map(_width_of_letter, text))


def _width_of_letter(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.1
    return next((width for letters, width in _WIDTHS.items() if letter in letters), _A_CAPITAL)


def fit(text: str, width: float, height: float, largest: float, smallest: float) -> Lettering:
    """Returns the text in the largest type that fits. If none does, it loses its middle: its end may tell it apart."""
    size = largest
    while True:
        most_lines = max(1, int(height / (size * LEADING)))
        lines = _wrap(text.split(), " ", width / size)
        if len(lines) <= most_lines and all(width_of(line) * size <= width for line in lines):
            return Lettering(lines, size)
        if size <= smallest:
            return Lettering(_break_anywhere(text, width / size, most_lines), size)
        size = max(smallest, size - _SIZE_STEP)


def _wrap(pieces: list[str], between: str, width: float) -> list[str]:
    lines = pieces[:1]
    for piece in pieces[1:]:
        longer = lines[-1] + between + piece
        if width_of(longer) <= width:
            lines[-1] = longer
        else:
            lines.append(piece)
    return lines


def _break_anywhere(text: str, width: float, most_lines: int) -> list[str]:
    lines = _wrap(list(text), "", width)
    kept = len(text) // 2
    while len(lines) > most_lines and kept > 1:
        kept -= 1
        lines = _wrap(list(f"{text[:kept]}…{text[-kept:]}"), "", width)
    return [line.strip() for line in lines]
