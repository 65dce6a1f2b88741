"""Files made to slow a reader down, at two sizes. Where reading is linear, 4x the size takes 4x the time.

It ends with the slowest of all, which should be under 3 s.
"""

import io
import time
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import scorekeeper
from scorekeeper.engine.rules.table import Table
from scorekeeper.formats.record.cards import read_card_lines
from scorekeeper.formats.text import LARGEST_FILE
from scorekeeper.formats.workbook import LARGEST_UNPACKED, MOST_ELEMENTS, MOST_WORKSHEETS, elements_in, unpacked_size
from tests.support.sheets import typed_in, workbook

_PLAYERS = "Players: Ann, Ben, Cal, Dee\n"
_HAND = f"{_PLAYERS}Hand 1\nBids: 7 6\nTook: 7 6\n"
_HEADER = "Hand,Ann bid,Ann tricks,Ben bid,Ben tricks,Cal bid,Cal tricks,Dee bid,Dee tricks"
_ROW = "1,4,5,3,3,nil,0,5,5"
_SIX = ",".join(f"{name} bid,{name} tricks" for name in "ABCDEF")
_SIX_ROWS = "".join(name + ",1" * 99 + "\n" for name in "ABCDEF")
_ENDLESS = "Rule: target = off\nRule: floor = off\n"
_BY_TEAM = "Us bid,Us won,Them bid,Them won"
_WIDE = f"{_BY_TEAM},Us total,Them total" + ",x" * 94
_SWAPS = "Sub: Ann, Ben\nSub: Ben, Ann\n"
_NOTES = "Note: x\n" * 260
_DOTS = str.maketrans("0123456789", ".!?*()<>~^")
_MARKS = "\u0301\u0316"  # Out of order, so that normalising has to sort them.

# What comes before, what is repeated, and what comes after. "{n}" and "{dots}" differ each time.
TEXTS = {
    "carriage returns": ("", "\r", "x"),
    "spaces": ("x", " ", "x"),
    "one long word": ("", "a_", "!"),
    "a name of combining marks": ("Players: A", _MARKS, ", B, C, D"),
    "a team of combining marks": (f"{_PLAYERS}Teams: A", _MARKS, " & B, C & D"),
    "a leader of combining marks": ("Trick 1 (A", _MARKS, "): AH"),
    "names": ("Players: ", "a & b, ", "c"),
    "quotation marks": ("Players: ", "“,", ""),
    "a title of keywords": ("Title: ", "hand 1 rule ", f"\n{_HAND}"),
    "bullets": ("", "- ", "x"),
    "cards": ("Shows Ann: ", "AH ", ""),
    "books in a pile": ("Pile Ann: ", "AH 2H 3H 4H / ", ""),
    "agreed facts": (f"{_HAND}Pile Ann: KH 5H 9H 3S\n", "Played Cal: 3S\n", ""),
    "empty piles": (_HAND, "Pile Ann:\n", ""),
    "bids": (f"{_PLAYERS}Hand 1\nBids: ", "1 ", ""),
    "notes": (_HAND, "Note: x\n", ""),
    "rulings": (_HAND, "Penalty: Ben, renege\n", ""),
    "empty cells": (_HEADER, ",", "\n1,4,5,3,3,nil,0,5,5"),
    "rows": (f"{_HEADER}\n", "1,4,5,3,3,nil,0,5,5\n", ""),
    "rows of rules": (f"{_HEADER}\n", "Rule: nil = 50\n", ""),
    "rows of totals": (f"{_HEADER},Us total,Them total\n1,4,5,3,3,nil,0,5,5\n", "Total,,,,,,,,,1,2\n", ""),
    "a row for each team": ("Hand,Team,Bid,Tricks\n", "1,Us,7,7\n", ""),
    "cells beside a title": ("Title: x", ",a: b", f"\n{_HEADER}\n1,4,5,3,3,nil,0,5,5"),
    "a final row of figures": (f"{_HEADER}\n{_ROW}\nFinal", ",0", ""),
    "a heading of combining marks": ("A", _MARKS, f" bid,{_HEADER}\n{_ROW}"),
    "rows of words": (f"{_HEADER}\n{_ROW}\n", ",".join(["a - b: c (d_" * 16] * 9) + "\n", ""),
    "wide rows for each player": ("Player" + ",Score" * 98 + ",Bid\n", _SIX_ROWS, ""),
    "long titles": ("", "Ann & Cal vs " * 800 + "\n", f"{_HEADER}\n{_ROW}"),
    "six players with long notes": (
        f"{_SIX}{',Notes' * 5}\n",
        "2,2,2,2,1,1,1,1,1,1,1,1" + f",{'x' * 500}" * 5 + "\n",
        "",
    ),
    "guarded cells": (f"{_HEADER},Remarks\n", f"{_ROW[1:]}," + ";''" * 900 + "\n", ""),
    "rulings in a cell": (f"{_HEADER},Details\n", ',4,5,3,3,nil,0,5,5,"' + "Penalty: Ben, renege\n" * 200 + '"\n', ""),
    "substitutes in a cell": (f"{_ENDLESS}{_HEADER},Details\n", f'{_ROW[1:]},"{_SWAPS}{_NOTES}"\n', ""),
    "wide rows of figures": (f"{_WIDE}\n", "1," * 99 + "1\n", ""),
    "wide rows of dashes": (f"{_WIDE}\n", "–," * 99 + "x\n", ""),
    "rows that might be headings": ("", "a b;c|d\te f," * 600 + "\n", ""),
    "spellings of a date": (f"Hand,Date,{_BY_TEAM}\n", f"1,1 May 2020{{dots}},7,8,5,{'5':>80}\n", ""),
    "rows of scores alone": ("Us points,Them points\n", "71,50\n", ""),
    "rows of words under a header": (f"{_HEADER}\n{_ROW}\n", "a{n}b," * 99 + "x\n", ""),
}
# The rows of one worksheet, of which a workbook has as many as fit.
WORKSHEETS = {
    "500 hands": _ENDLESS + _BY_TEAM + "\n7,8,5,5" * 500,
    "500 hands of points": _ENDLESS + "Us hand,Them hand" + "\n71,50\n-80,52" * 250,
    "500 failed Nils": f"{_ENDLESS}Rule: failed_nil_tricks = bags\nAnn,Cal,Us won,Us hand,Ben,Dee,Them won,Them hand"
    + "\nnil,1,13,-97,3,2,0,-50" * 500,
    "a game of 20 hands": _ENDLESS + _HEADER + f"\n{_ROW[1:]}" * 20,
    "rules": "".join(f"Rule: nil = {number}\n" for number in range(140)) + f"{_HEADER}\n{_ROW}",
    "titles": (("Ann & Cal vs " * 20 + ",") * 19 + "x\n") * 3 + f"{_HEADER}\n{_ROW}",
    "words": "".join(f"a{number};b|c," * 20 + "\n" for number in range(100)),
    "figures": ("1," * 99 + "1\n") * 100,
}
# The part of a workbook to fill, where, and with what.
PARTS = {
    "empty cells": ("sheet1.xml", b"</sheetData>", b"<row>" + b"<c/>" * 250 + b"</row>"),
    "formatted cells": ("sheet1.xml", b"</sheetData>", b'<c r="A1" s="0"/>'),
    "cells with formulas": ("sheet1.xml", b"</sheetData>", b"<row>" + b'<c t="str"><f/></c>' * 100 + b"</row>"),
    "empty texts": ("sheet1.xml", b"</sheetData>", b"<row>" + b'<c t="inlineStr"><is/></c>' * 100 + b"</row>"),
    "cells with numbers": ("sheet1.xml", b"</sheetData>", b"<row>" + b"<c><v>1</v></c>" * 74 + b"</row>"),
    "ranges": ("sheet1.xml", b"</worksheet>", b'<mergeCells><mergeCell ref="A1:B2"/></mergeCells>'),
    "styles": ("styles.xml", b"</cellXfs>", b"<xf/>"),
    "links": ("workbook.xml.rels", b"</Relationships>", b'<a Id="" Type="" Target=""/>'),
}


def _settle_it(text: str) -> object:
    return read_card_lines(text, Table(("Ann", "Ben", "Cal", "Dee")), 3)


def _milliseconds(reader: Callable[[Any], object], data: str | bytes) -> float:
    """Of processor time, which other programs disturb less."""
    start = time.process_time()
    with suppress(scorekeeper.ScorekeeperError):
        reader(data)
    return (time.process_time() - start) * 1000


def _compare(name: str, reader: Callable[[Any], object], sizes: Sequence[str | bytes]) -> tuple[float, str]:
    quarter, whole = (_milliseconds(reader, data) for data in sizes)
    print(f"{name}: {quarter:.1f} ms at a quarter of the size, then {whole:.1f} ms ({whole / max(quarter, 0.01):.1f}x)")
    return whole, name


def _text(before: str, piece: str, after: str, size: int) -> bytes:
    def numbered(number: int) -> str:
        digits = f"{number:06}"
        return piece.replace("{n}", digits).replace("{dots}", digits.translate(_DOTS))

    times = (size - len(f"{before}{after}".encode())) // len(numbered(0).encode())
    return (before + "".join(map(numbered, range(times))) + after).encode()


def _hands_of_piles(hands: int) -> str:
    """A record in which one team wins every trick, and each hand needs a search."""
    cards = [rank + suit for suit in "HDCS" for rank in "AKQJT9876543"]
    pile = " / ".join(" ".join(cards[first : first + 6]) for first in range(0, len(cards), 6))
    hand = f"Dealer: F\nBids: 2 2 2 2 2 2\nPile A: {pile}\n"
    return "Players: A, B, C, D, E, F\n" + "".join(f"Hand {number + 1}\n{hand}" for number in range(hands))


def _with_part_filled(data: bytes, part: str, end: bytes, piece: bytes, size: int) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        used = sum(elements_in(name, old.read(name)) for name in old.namelist())
        copies = (size - unpacked_size(data)) // len(piece)
        # The reader drops cells that are only formatted before it counts.
        if b's="0"/>' not in piece:
            copies = min(copies, (MOST_ELEMENTS * size // LARGEST_UNPACKED - used) // elements_in(part, piece))
        filling = piece * copies
        for name in old.namelist():
            xml = old.read(name)
            new.writestr(name, xml.replace(end, filling + end) if name.endswith(part) else xml)
    return file.getvalue()


def _many_worksheets(text: str, size: int) -> bytes:
    """A workbook with as many copies as it has room for."""
    rows = typed_in(text)
    copies = min(MOST_WORKSHEETS, MOST_ELEMENTS // 3 // sum(map(len, rows))) * size // LARGEST_FILE
    return workbook(**{f"Game {number}": rows for number in range(max(copies, 1))})


def main(largest: int = LARGEST_FILE) -> None:
    sizes = (largest // 4, largest)
    results = []
    for name, (before, piece, after) in TEXTS.items():
        texts = [_text(before, piece, after, size) for size in sizes]
        results.append(_compare(f"{name}, in a file", scorekeeper.score, texts))
        _compare(f"{name}, in Settle it", _settle_it, [text.decode() for text in texts])
    piles = [_hands_of_piles(500 * size // LARGEST_FILE) for size in sizes]
    results.append(_compare("six players' piles in place of tricks", scorekeeper.score, piles))
    for name, text in WORKSHEETS.items():
        workbooks = [_many_worksheets(text, size) for size in sizes]
        results.append(_compare(f"worksheets of {name}", scorekeeper.score, workbooks))
    small = workbook(Game=typed_in(f"{_HEADER}\n{_ROW}"))
    unpacked = [LARGEST_UNPACKED * size // LARGEST_FILE for size in sizes]
    for name, filling in PARTS.items():
        workbooks = [_with_part_filled(small, *filling, size) for size in unpacked]
        results.append(_compare(f"a workbook of {name}", scorekeeper.score, workbooks))
    full = _many_worksheets(WORKSHEETS["500 failed Nils"], largest // 8)
    workbooks = [_with_part_filled(full, *PARTS["cells with formulas"], size) for size in unpacked]
    results.append(_compare("a workbook of failed Nils and formulas", scorekeeper.score, workbooks))
    milliseconds, name = max(results)
    print(f"The slowest file is {name}: {milliseconds / 1000:.1f} s")


if __name__ == "__main__":
    main()
