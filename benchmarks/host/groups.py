"""A host's data folder, full of groups. Those of one size have the same games, but each has its own keys and links."""

import os
import random
import shutil
from contextlib import closing
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from benchmarks.measuring import REGULARS
from scorekeeper.engine.log import keypad
from scorekeeper.engine.log.game_log import Entry, GameLog, SetUp
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game
from scorekeeper.host.folders import GroupFolders
from scorekeeper.host.ids import group_id_from, group_path
from scorekeeper.store import Store, codec
from scorekeeper.store.database.files import opened
from scorekeeper.store.database.links import new_token
from scorekeeper.store.entries import EntryRow, Stamp, now
from scorekeeper.store.games import STARTED
from scorekeeper.store.group import GroupRecord, give_record
from scorekeeper.sync.taps.delivery import receive
from tests.support.visitor import nth_tap, outbox_of

SHARES = {1: 30, 3: 35, 10: 25, 50: 8, 300: 2}
"""By their finished games, how many of every hundred groups have that many."""
MOST_GAMES = 2800
"""A group with this many is near the limit on size."""
_HANDS = 10
_GAMES_A_NIGHT = 3
_HEAD_START = 30
"""Taps already in the game in play, so that its pages are those of mid-game."""


@dataclass(frozen=True)
class StoredGroup:
    games: int
    database: Path
    root: str
    game: str
    """The address of the one in play."""
    owner_link: str
    member_link: str


@dataclass(frozen=True)
class _Model:
    database: Path
    game_id: str


def store_groups(folder: Path, sizes: list[int]) -> list[StoredGroup]:
    """Makes a group in `folder`/data for each of these numbers of games."""
    models = _make_models(folder / "models", sorted(set(sizes)))
    folders = GroupFolders(folder / "data")
    groups = [_copy(models[games], games, folders) for games in sizes]
    os.sync()
    return groups


def usual_sizes(count: int) -> list[int]:
    return random.Random(count).choices(list(SHARES), list(SHARES.values()), k=count)


def forget_file(group: StoredGroup) -> None:
    """Takes it out of the system's cache, where a group that has slept for a week would not be."""
    with group.database.open("rb") as file:
        os.fsync(file)
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def _make_models(folder: Path, sizes: list[int]) -> dict[int, _Model]:
    models = {}
    played: list[str] = []
    with closing(Store(folder / "growing")) as store:
        for games in sizes:
            with store.connections.writing():
                while len(played) < games:
                    played.append(_add_finished_game(store, played))
            (folder / str(games)).mkdir()
            store.connections.copy_to(folder / str(games) / store.folder.database.name)
            models[games] = _with_a_rematch_in_play(folder / str(games), played[-1])
    return models


def _add_finished_game(store: Store, played: list[str]) -> str:
    """With an entry for every tap, as at a table."""
    night, place = divmod(len(played), _GAMES_A_NIGHT)
    day = date(2020, 1, 1) + timedelta(night)
    players = tuple(random.Random(night).sample(REGULARS, 4))
    entries = [Entry(SetUp(Game(Table(players, Rules(hands=_HANDS, target=None, floor=None)), 3, date=day)), STARTED)]
    log = GameLog.replay(entries)
    rng = random.Random(len(played))
    while log.game.open_number <= _HANDS:
        ask = keypad.next_ask(log.game)
        entries.append(keypad.tap(log.game, ask, str(rng.randint(2, 4) if ask.is_bid else rng.randint(5, 8))))
        log = log.add(entries[-1])
    rows = []
    for minute, entry in enumerate(entries):
        at = f"{day}T{19 + place}:{minute:02}:00.000+00:00"
        rows.append(EntryRow(Stamp(f"tap:{new_token()}", at, "member", entry.text), codec.encode(entry.change)))
    return store.games.copy_in({"origin": new_token(), "rematch_of": played[-1] if place else None}, rows)


def _with_a_rematch_in_play(folder: Path, last_id: str) -> _Model:
    with closing(Store(folder)) as store:
        # It must outlast the benchmark.
        table = Table(store.games.load(last_id).game.table.players, Rules(target=2000))
        game_id = store.games.create(Game(table, 3, date=date.today()), new_token(), "host", last_id)
        receive(store, game_id, outbox_of([nth_tap(index) for index in range(_HEAD_START)]), "host", {})
        return _Model(store.folder.database, game_id)


def _copy(model: _Model, games: int, folders: GroupFolders) -> StoredGroup:
    group_id = group_id_from("a", os.urandom(16))
    folder = folders.folder_of(group_id)
    folder.path.mkdir(parents=True)
    shutil.copy(model.database, folder.database)
    record = GroupRecord(new_token(), new_token(), new_token(), new_token(), "America/New_York", now())
    with opened(folder.database, "rw") as db:
        db.execute("PRAGMA synchronous = OFF")
        db.execute("UPDATE links SET token = substr(token, 9) || ?", [group_id])
        db.conn.commit()
    give_record(folder.database, record)
    root = group_path(group_id)
    return StoredGroup(
        games,
        folder.database,
        root,
        game=f"{root}/games/{model.game_id}",
        owner_link=f"{root}/join/{record.owner_link}",
        member_link=f"{root}/join/{record.member_link}",
    )
