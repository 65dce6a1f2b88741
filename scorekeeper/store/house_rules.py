"""Rules that a household has named and saved."""

import json

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.setting_texts import setting_texts
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import LONGEST_NAME, check_text
from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import alphabetical

from .codec import decode_rules
from .database.connection import Connections


class HouseRules:
    def __init__(self, connections: Connections) -> None:
        self._db = connections

    def all(self) -> dict[str, Rules]:
        rows = self._db.rows("SELECT name, settings FROM house_rules")
        rows = sorted(rows, key=lambda row: alphabetical(row[0]))
        return {name: decode_rules(json.loads(settings)) for name, settings in rows}

    def save(self, name: str, rules: Rules, *, overwrite: bool = False) -> None:
        check_text(name, "A name", LONGEST_NAME, "name")
        if not name or name_key(name) in PRESETS:
            raise ScorekeeperError("Give these rules a name of their own.")
        with self._db.writing() as db:
            taken = self._db.value("SELECT settings FROM house_rules WHERE key = ?", [name_key(name)])
            if taken and not overwrite and not decode_rules(json.loads(taken)).agree_with(rules):
                raise ScorekeeperError(f"You already have rules called “{name}”. Choose another name.")
            row = {"key": name_key(name), "name": name, "settings": json.dumps(setting_texts(rules))}
            db.table("house_rules").insert(row, replace=True)

    def delete(self, name: str) -> None:
        with self._db.writing() as db:
            db.table("house_rules").delete_where("key = ?", [name_key(name)])
