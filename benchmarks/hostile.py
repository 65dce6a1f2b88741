"""Text made to slow a reader down, at two sizes. Where reading is linear, 4x the size takes 4x the time."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import scorekeeper
from scorekeeper.engine.rules.table import Table
from scorekeeper.formats.decoding import LARGEST_FILE
from scorekeeper.formats.record.cards import read_card_lines
from scorekeeper.formats.workbook import LARGEST_UNPACKED
from tests.support.sheets import repacked, workbook

_PLAYERS = "Players: Ann, Ben, Cal, Dee\n"
_HAND = f"{_PLAYERS}Hand 1\nBids: 7 6\nTook: 7 6\n"
_HEADER = "Hand,Ann bid,Ann tricks,Ben bid,Ben tricks,Cal bid,Cal tricks,Dee bid,Dee tricks"
_ROW = "1,4,5,3,3,nil,0,5,5"
_SIX = ",".join(f"{name} bid,{name} tricks" for name in "ABCDEF")
_SIX_ROWS = "".join(name + ",1" * 99 + "\n" for name in "ABCDEF")
_MARKS = "\u0301\u0316"  # Out of order, so that normalising has to sort them.

# What comes before, what is repeated, and what comes after.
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
    "long titles": ("", ",".join(["Ann & Cal vs " * 40] * 20) + "\n", f"{_HEADER}\n{_ROW}"),
    "hands at 26 seatings": (f"{_SIX}{',Notes' * 5}\n", "2,2,2,2,1,1,1,1,1,1,1,1" + f",{'x' * 500}" * 5 + "\n", ""),
    "guarded cells": (f"{_HEADER},Remarks\n", f"{_ROW[1:]}," + ";''" * 900 + "\n", ""),
    "rulings in a cell": (f"{_HEADER},Details\n", ',4,5,3,3,nil,0,5,5,"' + "Penalty: Ben, renege\n" * 200 + '"\n', ""),
}
READERS: dict[str, Callable[[str], object]] = {
    "a file": scorekeeper.score,
    "Settle it": lambda text: read_card_lines(text, Table(("Ann", "Ben", "Cal", "Dee")), 3),
}


def _milliseconds(reader: Callable[[Any], object], data: str | bytes) -> float:
    """Of processor time, which other programs disturb less."""
    start = time.process_time()
    with suppress(scorekeeper.ScorekeeperError):
        reader(data)
    return (time.process_time() - start) * 1000


def _compare(name: str, reader: Callable[[Any], object], sizes: Sequence[str | bytes]) -> None:
    quarter, whole = (min(_milliseconds(reader, data) for _ in range(2)) for data in sizes)
    print(f"{name}: {quarter:.1f} ms at a quarter of the size, then {whole:.1f} ms ({whole / max(quarter, 0.01):.1f}x)")


def _empty_rows(unpacked: int) -> bytes:
    """A workbook with formatting and little else."""
    row = b"<row>" + b'<c s="0" t="n"></c>' * 100 + b"</row>"
    rows = row * (unpacked * 19 // 20 // len(row))
    return repacked(workbook(Game=[["x"]]), lambda xml: xml.replace(b"</sheetData>", rows + b"</sheetData>"))


def main(largest: int = LARGEST_FILE) -> None:
    for name, (before, piece, after) in TEXTS.items():
        times = (largest - len(f"{before}{after}".encode())) // len(piece.encode())
        texts = [before + piece * repeats + after for repeats in (times // 4, times)]
        for place, reader in READERS.items():
            _compare(f"{name}, in {place}", reader, texts)
    most = LARGEST_UNPACKED * largest // LARGEST_FILE
    for name, size in {"a workbook of empty cells": most, "a workbook over the limit": 8 * LARGEST_UNPACKED}.items():
        _compare(name, scorekeeper.score, [_empty_rows(size // 4), _empty_rows(size)])


if __name__ == "__main__":
    main()
