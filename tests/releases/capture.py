"""Plays an evening on a released checkout, and keeps what it stored and answered.

python -m tests.releases.capture CHECKOUT NAME
"""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.releases.questions import QUESTIONS, RELEASES, Installation
from tests.support import FIXTURES
from tests.support.records import record
from tests.support.serving import Server
from tests.support.visitor import Visitor, choice_in, nth_tap, outbox_of, taps_of_hand

_NAMES = {f"player{seat}": name for seat, name in enumerate(("Ann", "Ben", "Cal", "Zoë"))}
_RENEGE = "Trick ? (Seat 2): 9H 5S KH 2H\nTrick ? (Seat 1): AH 3H 7H 4H"
_HOST_LINK = "the-host-link-of-a-test-fixture"


def _enter(host, game, page, **fields):
    reply = host.post(f"{game}/{page}", version=host.get(f"{game}/version").json["version"], **fields)
    assert reply.status == 303, reply.text


def _tap(host, game, keys):
    for key in keys.split():
        _enter(host, game, "tap", key=key.replace("_", " "))


def _evening(host):
    """Between them, these games hold every kind of entry."""
    lake = host.post("/import/store", record=(FIXTURES / "format-1.spades").read_text("utf-8")).location
    _enter(host, lake, "ruling", hand=1, seat=3, offence="adjust", points=15, reason="brought pie")

    own = {"rule.target": 140, "rule.false_call": "points", "extra.false_call": 25, "rule.table_talk": "game"}
    host.post("/games/new", do="save", editing="standard", save_as="Lake rules", **own)
    ruled = host.new_game(rules="Lake rules", title="Rulings", team0="Us", team1="Them", **_NAMES)
    _tap(host, ruled, "4 3 3 3 6 throw_in 2 nil 5 3 8 1")
    _enter(host, ruled, "ruling", hand=1, seat=2, offence="renege", cards=_RENEGE)
    _enter(host, ruled, "ruling", hand=3, seat=1, offence="false_call")
    _enter(host, ruled, "hands/2", remove="")
    _enter(host, ruled, "rules", do="apply", **{"rule.nil": 50})
    _enter(host, ruled, "stop", team=1)
    replaced = host.links(ruled)["watch"]
    host.post(f"{ruled}/share", role="watch")
    rematch = host.post(f"{ruled}/rematch").location
    _tap(host, rematch, "bn 3 7 3 10 0")

    undone = host.new_game(**_NAMES)
    host.send_taps(undone, [nth_tap(index) for index in range(5)])
    mine = outbox_of(taps_of_hand(1, "22229", "mine"))
    question = host.post(f"{undone}/taps", outbox=mine).json["clash"]
    host.post(f"{undone}/taps", outbox=mine, choice=choice_in(question, "Use mine"))
    _tap(host, undone, "3 nil 4 undo undo redo 5 2 7 0 undo")

    jokers = host.new_game(rules="jokers", shape="6-trios", **_NAMES)
    _tap(host, jokers, "8 undo 7 4 4 4")
    binned = host.new_game(shape="3-solo", rules="casual", by_player="on", title="Binned", **_NAMES)
    _tap(host, binned, "5 6 nil 7 10")
    games = {"lake": lake, "ruled": ruled, "rematch": rematch, "undone": undone, "jokers": jokers, "binned": binned}
    links = {f"{name} {role}": link for name in ("ruled", "rematch") for role, link in host.links(games[name]).items()}
    return {"games": games, "links": {**links, "replaced": replaced, "host": f"/join/{_HOST_LINK}"}}


def _store_an_evening(checkout, kept):
    for folder in ("data", "files", "typed"):
        (kept / folder).mkdir(parents=True)
    (kept / "typed/bad.spades").write_text(record("7 6/7 7"))
    (kept / "typed/lake.spades").write_bytes((FIXTURES / "format-1.spades").read_bytes())
    (kept / "typed/paper.csv").write_bytes((FIXTURES / "typed.csv").read_bytes().replace(b"131", b"231"))
    (kept / "data/host-link").write_text(_HOST_LINK)
    with tempfile.TemporaryDirectory() as data:
        Path(data, "host-link").write_text(_HOST_LINK)
        with Server(Path(data), "--lan", cwd=checkout) as server:
            host = Visitor(server.port, server.host_path)
            addresses = _evening(host)
            for name, game in addresses["games"].items():
                (kept / f"files/{name}.spades").write_bytes(host.get(f"{game}/record.spades").body)
                (kept / f"files/{name}.csv").write_bytes(host.get(f"{game}/scores.csv").body)
            host.post(f"{addresses['games']['binned']}/delete")
            (kept / "data/scorekeeper.db").write_bytes(host.get("/backup").body)
    with closing(sqlite3.connect(kept / "data/scorekeeper.db")) as db:
        db.execute("VACUUM")
    _write(kept / "addresses.json", addresses)


def _write(path, value):
    path.write_text(json.dumps(value, ensure_ascii=False) + "\n", "utf-8")


def main(checkout, name):
    kept = RELEASES / name
    _store_an_evening(Path(checkout), kept)
    (kept / "answers").mkdir()
    for question, ask in QUESTIONS.items():
        with tempfile.TemporaryDirectory() as scratch:
            _write(kept / f"answers/{question}.json", ask(Installation(Path(checkout), kept, Path(scratch))))


if __name__ == "__main__":
    main(*sys.argv[1:])
