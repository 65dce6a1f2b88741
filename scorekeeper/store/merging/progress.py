"""A backup's lessons and daily deals."""

import json

from sqlite_utils import Database

from scorekeeper.store.practice import HOST

_RESULTS = "SELECT learner, kind, name, result FROM practice_results WHERE learner = ?"


def progress_to_add(here: Database, there: Database) -> list[tuple[str, ...]]:
    """Only to a copy with none of its own, such as a new phone. Beside other progress, it may well be a friend's."""
    if here.execute(_RESULTS, [HOST]).fetchone():
        return []
    # Read now, so that a damaged result stops the merge and not the practice page.
    return [(*key, json.dumps(dict(json.loads(result)))) for *key, result in there.execute(_RESULTS, [HOST])]
