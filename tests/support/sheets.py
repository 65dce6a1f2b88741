"""Score sheets as people lay them out, and workbooks of them."""

import csv
import io
import zipfile
from collections.abc import Callable

from openpyxl import Workbook

SIDE_BY_SIDE = (
    "Hand,Ann bid,Ann tricks,Cal bid,Cal tricks,Ben bid,Ben tricks,Dee bid,Dee tricks\n"
    "1,4,5,3,3,3,3,2,2\n2,nil,0,5,6,4,4,3,3\n3,4,3,4,3,2,4,3,3\n"
)
"""Ann and Cal have 71, 222 and 142 after each hand. Ben and Dee have 50, 120 and 172."""


def with_columns(text, *endings):
    return "".join(f"{line},{ending}\n" for line, ending in zip(text.splitlines(), endings, strict=True))


def as_text(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def typed_in(text: str) -> list[list[object]]:
    """Its cells, with numbers as numbers."""
    return [
        [int(cell) if cell.lstrip("-").isdigit() else cell for cell in row] for row in csv.reader(text.splitlines())
    ]


def workbook(**worksheets: list[list[object]]) -> bytes:
    book, file = Workbook(write_only=True), io.BytesIO()
    for name, rows in worksheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    book.save(file)
    return file.getvalue()


def repacked(data: bytes, change: Callable[[bytes], bytes]) -> bytes:
    """With its first worksheet's XML changed."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return file.getvalue()
