"""Which games could be a record of one another, judged by how they open. Only those need replaying."""

import json
from collections.abc import Sequence
from itertools import product
from typing import Any

from .copies import Copy

Opening = tuple[object, object]
"""A title, date and dealer, and the first hand if it is finished. Names are left out, since they can change."""

_OPENING_ENTRIES = """SELECT key, change FROM entries WHERE game = ? AND (
    change GLOB '{"kind":"set_up"*' OR change GLOB '{"kind":"game"*' OR substr(change, 1, 30) GLOB '*"number":1[,}]*'
) ORDER BY version"""


def opening_alike(ours: Sequence[Copy], theirs: Sequence[Copy]) -> list[Copy]:
    """Those that once opened as some record did, where both sides have such a game."""
    both = [*ours, *theirs]
    if not (ours and theirs and any(copy.is_from_a_file for copy in both)):
        return []
    entries = {copy: copy.db.execute(_OPENING_ENTRIES, [copy.id]).fetchall() for copy in both}
    ever = {copy: set(_openings([change for _, change in entries[copy]])) for copy in both}
    shared = {
        _openings([change for key, change in entries[copy] if key == copy.root[0]])[-1]
        for copy in both
        if copy.is_from_a_file
    }
    for side in (ours, theirs):
        shared &= {opening for copy in side for opening in ever[copy]}
    return [copy for copy in both if ever[copy] & shared]


def _openings(changes: list[str]) -> list[Opening]:
    headings: list[object] = []
    hands: list[object] = [None]
    for data in map(json.loads, changes):
        if "players" in data:
            headings.append((data["title"], data["date"], data["dealer"]))
        hands += filter(None, map(_if_finished, data.get("hands", [data])[:1]))
    return list(product(headings, hands))


def _if_finished(hand: dict[str, Any]) -> object:
    if not hand.keys() & {"took", "points", "thrown_in"}:
        return None
    # A record need not keep which partner's place holds the team's figure.
    return tuple(tuple(sorted(filter(None, hand.get(part, ())))) for part in ("bids", "took", "points"))
