"""Turns each worksheet of an .xlsx workbook into the CSV that a spreadsheet would save.

openpyxl knows the dates and the cell addresses. Its loader is not used: it builds an object for every style, range
and formula, which takes minutes for some workbooks that are within the limits.
"""

import csv
import io
import posixpath
import zipfile
from functools import cache, lru_cache
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from .decoding import LARGEST_FILE, check_size
from .errors import FormatError
from .sheet.cells import MOST_COLUMNS, MOST_ROWS, UNSAVED

LARGEST_UNPACKED = 10 * 1024 * 1024
MOST_WORKSHEETS = 50
MOST_ELEMENTS = 500_000
"""Of XML. A cell with a number in it has two."""
_DAMAGED = "This is damaged, or is not an .xlsx workbook. Save it as .xlsx or CSV."
_TOO_MUCH_TEXT = "This workbook's cells hold over the limit of 1 MB of text."
_LONGEST_NUMBER_FORMAT = 255


def is_workbook(data: bytes) -> bool:
    """Whether it is a zip file. Any other kind of zip file is then refused as a damaged workbook."""
    return data.startswith(b"PK\x03\x04")


def unpacked_size(data: bytes) -> int:
    """The size that a workbook's parts declare, beyond which they are never unpacked. Any other file's own size."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(part.file_size for part in archive.infolist())
    except Exception:  # zipfile has many errors for a damaged file.
        return len(data)


def worksheets(data: bytes) -> dict[str, str]:
    """The text of each worksheet that is not hidden, by its name."""
    check_size(data)
    if unpacked_size(data) > LARGEST_UNPACKED:
        limit = f"the limit of {LARGEST_UNPACKED >> 20} MB"
        raise FormatError(f"Unpacked, this workbook is over {limit}. Save the game's worksheet as CSV.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _Workbook(archive).texts()
    except FormatError:
        raise
    except Exception:  # A damaged part can fail in any way.
        raise FormatError(_DAMAGED) from None


def _refuse_doctype(*_: object) -> None:
    raise FormatError(_DAMAGED)


def _prefix(root: Element) -> str:
    """What the names of a part's elements start with, like "x:". Most programs write none."""
    return root.tag[: root.tag.find(":") + 1]


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._unread = set(archive.namelist())
        self._room = LARGEST_FILE
        self._elements = 0
        self._strings: list[Element] = []
        self._formats: list[str] = []
        self._is_from_1904 = False
        self._string = cache(lambda index: _string(self._strings[index]))

    def _part(self, path: str) -> Element:
        """A part's XML. Each is read once at most, so the work is bounded by the size."""
        self._unread.remove(path)
        xml = self._archive.read(path)
        self._elements += xml.count(b"<") - xml.count(b"</")
        if self._elements > MOST_ELEMENTS:
            raise FormatError("This workbook has too many cells. Save the game's worksheet as CSV.")
        tree = TreeBuilder()
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = tree.start
        parser.EndElementHandler = tree.end
        parser.CharacterDataHandler = tree.data
        parser.StartDoctypeDeclHandler = _refuse_doctype
        parser.Parse(xml, True)
        return tree.close()

    def _links(self, path: str) -> dict[str, tuple[str, str]]:
        """The kind and path of each part that this one links to, by the link's id."""
        folder, name = posixpath.split(path)
        links = {}
        for link in self._part(posixpath.join(folder, "_rels", f"{name}.rels")):
            target = posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"]))
            links[link.attrib["Id"]] = (posixpath.basename(link.attrib["Type"]), target[1:])
        return links

    def texts(self) -> dict[str, str]:
        path = dict(self._links("").values())["officeDocument"]
        root = self._part(path)
        links = self._links(path)
        paths = dict(links.values())
        if "sharedStrings" in paths:
            self._strings = list(self._part(paths["sharedStrings"]))
        if "styles" in paths:
            self._formats = _number_formats(self._part(paths["styles"]))
        for settings in root.iter(f"{_prefix(root)}workbookPr"):
            self._is_from_1904 = settings.get("date1904") in ("1", "true")
        shown = []
        for sheet in root.iter(f"{_prefix(root)}sheet"):
            kind, target = next(links[value] for key, value in sheet.items() if key.endswith(":id"))
            if kind == "worksheet" and sheet.get("state", "visible") == "visible":
                shown.append((sheet.attrib["name"], target))
        if len(shown) > MOST_WORKSHEETS:
            raise FormatError(f"A workbook can have {MOST_WORKSHEETS} worksheets at most.")
        return {name: self._text(self._part(target)) for name, target in shown}

    def _text(self, sheet: Element) -> str:
        prefix = _prefix(sheet)
        text = io.StringIO()
        writer = csv.writer(text)
        number = 0
        written = 0
        for row in sheet.iter(f"{prefix}row"):
            number = max(int(row.get("r", 0)), number + 1)
            if number > MOST_ROWS:
                break
            if cells := self._cells(row, prefix):
                text.write("\r\n" * (number - written - 1))
                written = number
                self._use_room(writer.writerow(cells) - sum(map(len, cells)))
        return text.getvalue()

    def _use_room(self, characters: int) -> None:
        self._room -= characters
        if self._room < 0:
            raise FormatError(_TOO_MUCH_TEXT)

    def _cells(self, row: Element, prefix: str) -> list[str]:
        from openpyxl.utils.cell import column_index_from_string

        cells: list[str] = []
        column = 0
        for cell in row[: MOST_COLUMNS + 1]:
            address = cell.get("r")
            column = column_index_from_string(address.rstrip("0123456789")) if address else column + 1
            if len(cell) and len(cells) < column <= MOST_COLUMNS + 1 and (value := self._value(cell, prefix)):
                self._use_room(len(value))
                cells += [""] * (column - len(cells) - 1)
                cells.append(value)
        return cells

    def _value(self, cell: Element, prefix: str) -> str:
        value = cell.findtext(f"{prefix}v") or ""
        match cell.get("t", "n"):
            case "inlineStr":
                return "".join(map(_string, cell.findall(f"{prefix}is")))
            case "n" if not value:
                return "" if cell.find(f"{prefix}f") is None else UNSAVED
            case "n":
                return self._number(float(value), int(cell.get("s") or 0))
            case "s" if value:
                return self._string(int(value))
            case "b" if value:
                return str(value == "1")
            case "d":
                return value.partition("T")[0]
        return value

    def _number(self, number: float, style: int) -> str:
        if style < len(self._formats) and _is_a_date(self._formats[style]):
            from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

            try:
                moment = from_excel(number, MAC_EPOCH if self._is_from_1904 else WINDOWS_EPOCH)
            except (OverflowError, ValueError):
                return "#VALUE!"
            return str(moment).partition(" ")[0]
        return f"{number:.12g}"


def _string(item: Element) -> str:
    """The text of a cell, which may be in runs with a font each."""
    prefix = _prefix(item)
    runs = [item, *item.findall(f"{prefix}r")]
    # Excel writes a carriage return this way.
    return "".join(run.findtext(f"{prefix}t") or "" for run in runs).replace("_x000D_", "")


def _number_formats(styles: Element) -> list[str]:
    """That of each style that a cell can have."""
    from openpyxl.styles.numbers import BUILTIN_FORMATS

    prefix = _prefix(styles)
    codes = {str(number): code for number, code in BUILTIN_FORMATS.items()}
    for own in _children(styles, f"{prefix}numFmts"):
        codes[own.attrib["numFmtId"]] = own.get("formatCode", "")[:_LONGEST_NUMBER_FORMAT]
    return [codes.get(style.get("numFmtId", ""), "") for style in _children(styles, f"{prefix}cellXfs")]


def _children(root: Element, name: str) -> list[Element]:
    return list(next(root.iter(name), ()))


@lru_cache
def _is_a_date(number_format: str) -> bool:
    from openpyxl.styles.numbers import is_date_format

    return is_date_format(number_format)
