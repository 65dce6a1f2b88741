"""A description of all that this version can write to a database.

`python -m tests.store.database.stored_form` keeps it under the name of the latest migration, and writes that format's
sample database if there is none.
"""

import dataclasses
import json
import logging
import shutil
import sqlite3
import sys
import tempfile
import typing
from contextlib import closing
from enum import Enum
from pathlib import Path

from sqlite_utils import Database

from scorekeeper.engine.log.game_log import Change
from scorekeeper.engine.rules.settings import SETTINGS, Rules
from scorekeeper.store import Store, codec
from scorekeeper.store.database import backups
from scorekeeper.store.database.migrations import migrations
from scorekeeper.store.summaries import rebuild_summaries
from scorekeeper.tournaments.event import Event
from tests.support import FIXTURES

LATEST = migrations.pending(Database(memory=True))[-1].name
KEPT = FIXTURES / f"stored-forms/{LATEST}.json"
_QUERIES = {
    "schema": "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL AND tbl_name != '_sqlite_migrations' ORDER BY name",
    "summaries": "SELECT identity, day, finished, fingerprint, search, summary FROM games ORDER BY number",
    "results": "SELECT * FROM results ORDER BY kind, who, game",
}


def _shapes(kind, found):
    """The fields of every class that an entry can hold, and the members of every enum or literal."""
    if dataclasses.is_dataclass(kind):
        hints = typing.get_type_hints(kind)
        found[kind.__name__] = sorted(field.name for field in dataclasses.fields(kind))
        parts = hints.values()
    elif isinstance(kind, type) and issubclass(kind, Enum):
        found[kind.__name__], parts = sorted(member.value for member in kind), ()
    elif typing.get_origin(kind) is typing.Literal:
        found[" | ".join(sorted(typing.get_args(kind)))], parts = [], ()
    else:
        parts = typing.get_args(kind)
    for part in parts:
        _shapes(part, found)
    return found


def _written_for_the_first_release():
    """Its games hold every kind of entry, so what is written for them shows the codec and the summaries."""
    with tempfile.TemporaryDirectory() as name:
        folder = shutil.copytree(FIXTURES / "releases/1/data", Path(name, "data"))
        with closing(Store(folder)) as store, store.connections.writing() as db:
            rebuild_summaries(db)
        with closing(sqlite3.connect(folder / "scorekeeper.db")) as db:
            written = {part: [json.dumps(row) for row in db.execute(sql)] for part, sql in _QUERIES.items()}
            changes = db.execute("SELECT DISTINCT change FROM entries ORDER BY change").fetchall()
    return written | {"entries": [codec.encode(codec.decode(change)) for (change,) in changes]}


def stored_form():
    return {
        "settings": {name: f"{setting.text(Rules())}, of {setting.type.accepts}" for name, setting in SETTINGS.items()},
        "shapes": {name: " ".join(parts) for name, parts in sorted(_shapes(Event, _shapes(Change, {})).items())},
        **_written_for_the_first_release(),
    }


def _write_sample_database(path):
    with tempfile.TemporaryDirectory() as name:
        folder = shutil.copytree(FIXTURES / "releases/1/data", Path(name, "data"))
        with closing(Store(folder)) as store:
            backups.back_up(store.folder, path)


if __name__ == "__main__":
    logging.disable()  # The upgrade that it would announce is of a scratch copy.
    if KEPT.exists():
        sys.exit(f"{KEPT.name} is already there. Add a migration first, or delete it if that one is unreleased.")
    KEPT.parent.mkdir(exist_ok=True)
    KEPT.write_text(json.dumps(stored_form(), indent=1) + "\n", "utf-8")
    sample = FIXTURES / f"database-{int(LATEST[:3])}.db"
    if not sample.exists():
        _write_sample_database(sample)
