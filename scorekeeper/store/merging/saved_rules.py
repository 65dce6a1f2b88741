"""A backup's house rules, beside those that are here."""

import json
import re
from collections import defaultdict
from itertools import count

from sqlite_utils import Database

from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import LONGEST_NAME
from scorekeeper.engine.typed import name_key
from scorekeeper.store.codec import decode_rules

_SAVED = "SELECT name, settings FROM house_rules ORDER BY key"


def rules_to_add(here: Database, there: Database) -> dict[str, str]:
    """Settings by name. Other rules under a name that is taken become "Name (2)", and are known by that next time."""
    taken, kept = set[str](), defaultdict[str, list[Rules]](list)
    for name, settings in here.execute(_SAVED):
        taken.add(name_key(name))
        kept[name_key(_stem(name))].append(decode_rules(json.loads(settings)))
    added = {}
    # Free names first, so that no numbered name takes one.
    for name, settings in sorted(there.execute(_SAVED), key=lambda row: name_key(row[0]) in taken):
        rules, namesakes = decode_rules(json.loads(settings)), kept[name_key(_stem(name))]
        if not any(map(rules.agree_with, namesakes)):
            names = (name if number == 1 else f"{_stem(name)} ({number})" for number in count(1))
            free = next(each for each in names if name_key(each) not in taken)
            added[free] = settings
            taken.add(name_key(free))
            namesakes.append(rules)
    return added


def _stem(name: str) -> str:
    return re.sub(r" \(\d+\)$", "", name)[: LONGEST_NAME - len(" (999)")].rstrip()
