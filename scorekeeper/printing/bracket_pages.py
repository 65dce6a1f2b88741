"""Sets a bracket on pages of paper. Each is filled, and no type is smaller than `SMALLEST_TYPE`.

Sizes are in CSS pixels, for the least room that any paper gives. A drawing is stretched to the paper's real height,
so its parts are placed by `Panel.down`, in percent.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.tournaments.event import Event

from .bracket import Box, Entrant, Section, SectionSize, bracket_sections
from .lettering import Lettering, fit, width_of

WIDTH = 694
SMALLEST_TYPE = 9.5
"""Just over 7 points."""
_HEIGHT = 810
_HEADINGS = 38
"""The height of a section's title and the names of its rounds."""
_ON_PAPER = SectionSize(rows=16, columns=5, columns_if_whole=6)
_LEAST_ROW = 46
_ROWS_WITH_THE_CHAMPIONS = 5
"""Their plaque stands under the final."""
_MOST_PADDING = 24
_WIDEST_BOX = 300
_TALLEST_BOX = 190
_LARGEST_TYPE = 24


@dataclass(frozen=True)
class Panel:
    """A section, in its part of a page."""

    section: Section
    top: float
    height: float
    """Below the headings."""
    step: float
    """From one column to the next."""
    box_width: float
    box_height: float
    type_size: float

    def left(self, column: int) -> float:
        """The gap before a box holds its number."""
        used = self.step * (len(self.section.headings) - 1) + self.box_width
        return round((WIDTH - used) / 2 + 9 + self.step * column, 1)

    def down(self, share: float) -> str:
        """Returns the place that is this share of the way from the headings to the bottom of the section."""
        return f"{100 * (self.top + _HEADINGS + self.height * share) / _HEIGHT:.2f}%"

    def middle(self, box: Box) -> str:
        """A few boxes with much room are moved apart, towards the top and the bottom."""
        rows = self.section.rows
        room = self.height - self.box_height - 2 * _MOST_PADDING
        spread = max(1, room / (self.height * (rows - 1) / rows)) if rows > 1 else 1
        return self.down(0.5 + (box.middle - 0.5) * spread)

    def name(self, entrant: Entrant) -> Lettering:
        room = self.box_width - (width_of(entrant.result) + 0.9) * self.type_size
        return fit(entrant.text, room, self.box_height / 2, self.type_size, SMALLEST_TYPE)

    def heading(self, text: str) -> Lettering:
        return fit(text, self.step - 4, 0, min(14, max(11, self.type_size * 0.8)), SMALLEST_TYPE)

    @property
    def plaque_type_size(self) -> float:
        """The champions' plaque is 7.4 lines of this and 22 pixels high, and must fit under the final."""
        room = (self.height - self.box_height) / 2 - 22
        return round(max(SMALLEST_TYPE, min(self.type_size, room / 7.4)), 1)

    def champions(self, name: str) -> Lettering:
        size = self.plaque_type_size
        return fit(name, self.box_width - 10, size * 3.8, size * 1.3, SMALLEST_TYPE)


def bracket_pages(event: Event, stage: int) -> list[list[Panel]]:
    sections = bracket_sections(event, stage, _ON_PAPER)
    most = _HEIGHT
    pages = _in_pages(sections, most)
    # On as few pages as will do, but as evenly as can be, so that the last is not nearly empty.
    while most > _LEAST_ROW and len(_in_pages(sections, most - _LEAST_ROW)) == len(pages):
        most -= _LEAST_ROW
    return [_panels(page) for page in _in_pages(sections, most)]


def _rows(section: Section) -> int:
    return max(section.rows, _ROWS_WITH_THE_CHAMPIONS) if section.has_the_final else section.rows


def _in_pages(sections: Sequence[Section], most: int) -> list[list[Section]]:
    pages: list[list[Section]] = []
    used = math.inf
    for section in sections:
        height = _HEADINGS + _LEAST_ROW * _rows(section)
        if used + height > most:
            pages.append([])
            used = 0
        pages[-1].append(section)
        used += height
    return pages


def _panels(sections: Sequence[Section]) -> list[Panel]:
    """The boxes of a page are all one size."""
    row = (_HEIGHT - _HEADINGS * len(sections)) / sum(map(_rows, sections))
    step = (WIDTH - 2) / max(len(section.headings) for section in sections)
    box_width = round(min(_WIDEST_BOX, step - max(22, step / 9)))
    box_height = round(min(_TALLEST_BOX, box_width * 0.7, row * 0.88))
    type_size = round(max(SMALLEST_TYPE, min(_LARGEST_TYPE, box_width / 10.5, box_height / 3.4)), 1)
    panels = []
    top = 0.0
    for section in sections:
        height = row * _rows(section)
        panels.append(Panel(section, top, height, step, box_width, box_height, type_size))
        top += _HEADINGS + height
    return panels
