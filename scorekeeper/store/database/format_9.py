"""Converts what formats 1 to 8 stored: entries get the form that cattrs reads, and streams get an identity."""

import json
import re
from dataclasses import replace

from sqlite_utils import Database

from scorekeeper.engine.log.game_log import SetGame
from scorekeeper.store import codec
from scorekeeper.store.codec import Json
from scorekeeper.store.entries import EntryRow, StoredEvent, StoredGame, Stream
from scorekeeper.store.fingerprints import (
    FROM_A_FILE,
    digest,
    event_fingerprint,
    fingerprint,
    fingerprints_by_hand,
    lineup_fingerprint,
)


def convert_games(db: Database) -> None:
    for game_id, origin in db.execute("SELECT id, origin FROM games ORDER BY binned, number").fetchall():
        rows: list[EntryRow] = []
        for row in StoredGame.rows(db, game_id):
            rows.append(EntryRow(row.stamp, _converted(json.loads(row.change), rows)))
        db.conn.executemany(
            "UPDATE entries SET change = ? WHERE game = ? AND version = ?",
            [(row.change, game_id, version) for version, row in enumerate(rows, 1)],
        )
        stored = StoredGame(game_id, "").replay(rows)
        if origin.startswith(FROM_A_FILE):
            imported = sum(stamp.key == stored.stamps[0].key for stamp in stored.stamps)
            identity = fingerprint(stored.log.at(imported).game)
        else:
            identity = _from_the_first_entry(stored)
        _identify(db, stored, identity, fingerprints_by_hand(stored.game) if stored.game.hands else [])
    for rowid, game in db.execute("SELECT rowid, game FROM practice_games").fetchall():
        db.execute("UPDATE practice_games SET game = ? WHERE rowid = ?", [_converted(json.loads(game), []), rowid])


def convert_events(db: Database) -> None:
    for rowid, step, patch in db.execute("SELECT rowid, step, change FROM event_entries").fetchall():
        change = _text({"kind": "patch", "step": step, **_patch(json.loads(patch))})
        db.execute("UPDATE event_entries SET change = ? WHERE rowid = ?", [change, rowid])
    for event_id, origin in db.execute("SELECT id, origin FROM events ORDER BY binned, number").fetchall():
        stored = StoredEvent.read(db, event_id)
        if origin.startswith(FROM_A_FILE):
            identity = event_fingerprint(StoredEvent("", "").replay(StoredEvent.rows(db, event_id)[:1]).event)
        else:
            identity = _from_the_first_entry(stored)
        aliases = [event_fingerprint(stored.event)]
        if stored.event.date:
            aliases.append(lineup_fingerprint(stored.event))
        _identify(db, stored, identity, aliases)


def _from_the_first_entry(stored: Stream) -> str:
    """A backup keeps every entry's key and time, so each copy that was made through one gets the same identity."""
    return digest(stored.stamps[0].key + stored.stamps[0].at)[:12]


def _identify(db: Database, stored: Stream, identity: str, aliases: list[str]) -> None:
    """A copy that left as a file is known by its content, so `aliases` are the digests that such a file can have had.

    Of two copies in one database, the first outside the bin gets the identity.
    """
    if db.table(stored.TABLE).count_where("identity = ?", [identity]):
        identity = digest(identity + stored.id)[:12]
    stored.update_row(db, {"identity": identity})
    rows = [(stored.OWNER, alias, stored.id) for alias in aliases]
    db.conn.executemany("INSERT OR IGNORE INTO aliases (kind, alias, stream) VALUES (?, ?, ?)", rows)


def _text(data: Json) -> str:
    return json.dumps(data, separators=(",", ":"))


def _converted(old: Json, rows_before: list[EntryRow]) -> str:
    kind = old["kind"]
    if kind in ("set_up", "game"):
        return _text({"kind": kind, "game": _game(old)})
    if kind in ("hand", "merge"):
        return _converted_hand(old, rows_before)
    if kind == "rewind":
        return codec.encode(SetGame(StoredGame("", "").replay(rows_before[: old["version"]]).game))
    if kind == "remove_hand":
        game = StoredGame("", "").replay(rows_before).game
        hands = (*game.hands[: old["number"] - 1], *game.hands[old["number"] :])
        return codec.encode(SetGame(replace(game, hands=hands)))
    return _text(old)


def _converted_hand(old: Json, rows_before: list[EntryRow]) -> str:
    """A merge could also insert a hand, or empty the last one. Those become changes to the whole game."""
    how = old.pop("how", None)
    outer: Json = {name: old.pop(name) for name in ("kind", "number", "aim") if name in old}
    text = _text({**outer, "kind": "hand", "hand": _hand(old)})
    if how != "insert" and (old or how is None):
        return text
    game = StoredGame("", "").replay(rows_before).game
    hands = game.hands[: outer["number"] - 1]
    if how == "insert":
        hands += (codec.decode(text).hand, *game.hands[len(hands) :])
    return codec.encode(SetGame(replace(game, hands=hands)))


def _game(old: Json) -> Json:
    parts = ("players", "rules", "word", "rules_name", "placeholders")
    table: Json = {name: old.pop(name) for name in parts if name in old}
    table["team_names"] = old.pop("teams")
    if "placeholders" not in table and old["title"] and table["team_names"]:
        table["placeholders"] = [name for name in table["players"] if re.fullmatch(r".+ · [1-3]", name)]
    del old["kind"]
    return {**old, "table": table, "hands": [_hand(hand) for hand in old.get("hands", ())]}


def _hand(old: Json) -> Json:
    if "subs" in old:
        old["subs"] = [_named(sub, "seat", "name") for sub in old["subs"]]
    if "play" in old:
        old["play"] = _play(old["play"])
    for ruling in old.get("rulings", ()):
        ruling["evidence"] = _play(ruling["evidence"])
    return old


def _play(old: Json | None) -> Json:
    if old is None:
        return {}
    tricks = [_named(trick, "leader", "cards", "number", "follows") for trick in old["tricks"]]
    return {**old, "tricks": tricks, "shows": [_named(shown, "seat", "cards") for shown in old["shows"]]}


def _patch(old: Json) -> Json:
    parts = old["parts"]
    for stage in parts.get("stages", ()):
        seats = 2 * codec.decode_rules(stage["table"]["rules"]).teams.size
        stage["table"]["players"] = [f"Seat {seat + 1}" for seat in range(seats)]
    if "fields" in parts:
        parts["fields"] = [_field(field) for field in parts["fields"]]
    for key, match in old["matches"].items():
        if match:
            match.update(key=key, place=_place(match["place"]))
            if "result" in match:
                match["result"] = _named(match["result"], "winner", "scores")
    return old


def _field(old: list[object]) -> Json:
    """Format 7 stored only the first three, and had only the old wiring."""
    field = {"has_old_wiring": True, **_named(old, "seeds", "swaps", "is_closed", "waiting", "has_old_wiring")}
    for swap in field["swaps"]:
        for line in swap:
            line[0] = _place(line[0])
    return field


def _place(old: list[object]) -> Json:
    return _named(old, "side", "round", "number")


def _named(values: list[object], *names: str) -> Json:
    return dict(zip(names, values, strict=False))
