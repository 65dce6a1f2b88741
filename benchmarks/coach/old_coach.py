"""The coach of an earlier commit, taken from git and run beside today's. It plays standard rules only."""

import importlib
import io
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from scorekeeper.coach import SeatView, Situation
from scorekeeper.engine.cards import Card
from scorekeeper.engine.rules.bids import NIL, Bid, Bids
from scorekeeper.engine.rules.table import Table
from tests.support import ROOT

COMMIT = "36fa27d"
_PACKAGE = "old_scorekeeper"


@dataclass(frozen=True)
class OldCoach:
    folder: str

    def bid(self, table: Table, cards: Sequence[Card], situation: Situation) -> Bid:
        coach = _module(self.folder, "coach")
        then = coach.Situation(situation.seat, self._bids(situation.bids), situation.totals, situation.bags)
        suggestion = coach.suggest_bid(_table(self.folder), cards, then)
        return NIL if suggestion.is_nil else Bid("number", suggestion.bid)

    def card(self, view: SeatView) -> Card:
        trick_of, view_of = _module(self.folder, "engine.play").Trick, _module(self.folder, "coach.view").SeatView
        finished = tuple(trick_of(trick.leader, trick.cards) for trick in view.finished)
        then = view_of(
            _table(self.folder), view.seat, view.held, finished, view.trick, self._bids(view.bids), view.bags
        )
        return Card(_module(self.folder, "coach.player").choose_card(then).card)

    def _bids(self, bids: Bids) -> tuple[Any, ...]:
        return tuple(bid and _module(self.folder, "engine.bids").Bid(bid.kind, bid.tricks) for bid in bids)


@contextmanager
def old_coach() -> Iterator[OldCoach]:
    """The old package is renamed, so that both can be imported."""
    command = ["git", "archive", f"--prefix={_PACKAGE}/", f"{COMMIT}:scorekeeper"]
    archive = subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder)
        for module in Path(folder).rglob("*.py"):
            module.write_bytes(module.read_bytes().replace(b"from scorekeeper", f"from {_PACKAGE}".encode()))
        yield OldCoach(folder)


@cache
def _module(folder: str, name: str) -> Any:
    if folder not in sys.path:
        sys.path.append(folder)
    return importlib.import_module(f"{_PACKAGE}.{name}")


@cache
def _table(folder: str) -> Any:
    return _module(folder, "engine.table").Table()
