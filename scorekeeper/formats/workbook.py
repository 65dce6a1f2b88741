"""Turns each worksheet of an .xlsx workbook into the CSV that a spreadsheet would save."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from .errors import FormatError
from .sheet.cells import MOST_COLUMNS, MOST_ROWS, UNSAVED
from .text import LARGEST_FILE, check_size

LARGEST_UNPACKED = 10 * 1024 * 1024
MOST_WORKSHEETS = 50
MOST_ELEMENTS = 90_000
"""Of XML, which is what takes the time. A cell with a number in it has two."""
_EMPTY_CELL = re.compile(rb'<c r="[A-Z]+[0-9]+" s="[0-9]+"/>')
"""Formatting whole columns leaves many thousands of these, which say nothing."""
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/")


def is_workbook(data: bytes) -> bool:
    """Or any other zip file, which is then refused as one."""
    return data.startswith(b"PK\x03\x04")


def unpacked_size(data: bytes) -> int:
    """Returns the size that a workbook's parts declare, beyond which none is unpacked, or any other file's own."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(part.file_size for part in archive.infolist())
    except Exception:  # zipfile has many errors for a damaged file.
        return len(data)


def elements_in(name: str, xml: bytes) -> int:
    """Returns how much one part counts toward `MOST_ELEMENTS`. A style takes about three times as long as a cell."""
    elements = xml.count(b"<") - xml.count(b"</")
    return 3 * elements if name.endswith("styles.xml") else elements


def worksheets(data: bytes) -> dict[str, str]:
    """Returns the text of each worksheet that is not hidden, by its name."""
    check_size(data)
    if unpacked_size(data) > LARGEST_UNPACKED:
        limit = f"the limit of {LARGEST_UNPACKED >> 20} MB"
        raise FormatError(f"Unpacked, this workbook is over {limit}. Save the game's worksheet as CSV.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {name: _EMPTY_CELL.sub(b"", archive.read(name)) for name in archive.namelist()}
        if sum(elements_in(name, xml) for name, xml in parts.items()) > MOST_ELEMENTS:
            raise FormatError("This workbook has too many cells. Save the game's worksheet as CSV.")
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return dict(_texts(_without_strict_names(parts)))
    except FormatError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file.
        raise FormatError("This is damaged, or is not an .xlsx workbook. Save it as .xlsx or CSV.") from None


def _without_strict_names(parts: dict[str, bytes]) -> bytes:
    """Returns the workbook under the only XML namespaces that openpyxl knows. "Strict Open XML" has others."""
    ordinary = io.BytesIO()
    with zipfile.ZipFile(ordinary, "w") as copy:
        for name, xml in parts.items():
            copy.writestr(name, _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", xml))
    return ordinary.getvalue()


def _texts(data: bytes) -> Iterator[tuple[str, str]]:
    from openpyxl import load_workbook

    # One view has each formula's saved result. Only the other can tell a missing result from an empty cell.
    views = [
        load_workbook(io.BytesIO(data), read_only=True, data_only=only, keep_links=False) for only in (True, False)
    ]
    with closing(views[0]) as results, closing(views[1]) as formulas:
        shown = [sheet for sheet in results.worksheets if sheet.sheet_state == "visible"]
        if len(shown) > MOST_WORKSHEETS:
            raise FormatError(f"A workbook can have {MOST_WORKSHEETS} worksheets at most.")
        room = LARGEST_FILE
        for sheet in shown:
            text = io.StringIO()
            for cells in _rows(sheet, formulas[sheet.title]):
                room -= csv.writer(text).writerow(cells)
                if room < 0:
                    raise FormatError("This workbook's cells hold over the limit of 1 MB of text.")
            yield sheet.title, text.getvalue()


def _rows(results: Any, formulas: Any) -> Iterator[list[str]]:
    # The size that a worksheet declares is often wrong, so the limits are given instead.
    area = {"min_row": 1, "max_row": MOST_ROWS, "min_col": 1, "max_col": MOST_COLUMNS + 1}
    for cells, typed in zip(results.iter_rows(**area), formulas.iter_rows(**area, values_only=True), strict=True):
        filled = [index for index, value in enumerate(typed) if value is not None]
        yield [_text(cells[index], typed[index]) for index in range(filled[-1] + 1 if filled else 0)]


def _text(cell: Any, typed: object) -> str:
    match cell.value:
        case None:
            return UNSAVED if typed is not None and cell.data_type == "n" else ""
        case datetime.datetime() as moment:
            return moment.date().isoformat()
        case float() as number:
            return f"{number:.12g}"
        case value:
            return str(value)
