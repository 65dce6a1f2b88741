"""What keeps a busy host quick and small."""

import asyncio
import sqlite3
from contextlib import closing

from scorekeeper.host.pace import Pace
from tests.support.kills import kill_host_while_tapping
from tests.support.pages import words


def make_large(app, owner):
    """Closes the group, and returns its file, which now ends in 3 MB that no page reads."""
    app.host.open_groups.close_unused()
    file = app.host.folders.folder_of(owner.group_id).database
    with closing(sqlite3.connect(file)) as db:
        db.execute("CREATE TABLE filling AS SELECT zeroblob(3000000)")
    return file


def test_what_was_acknowledged_in_any_group_survives_kill_9(tmp_path):
    tally = kill_host_while_tapping(tmp_path, kills=3, groups=3)
    assert (tally["lost"], tally["doubled_or_missing"], tally["damaged"]) == (0, 0, 0)
    assert tally["acknowledged"] > 0


def test_a_large_group_takes_taps(app, owner):
    make_large(app, owner)
    owner.post(f"{owner.game}/tap", owner.game, key="3")
    assert "bid 3" in owner.read(owner.game)


def test_a_large_group_that_is_damaged_is_read_but_never_written(app, owner):
    file = make_large(app, owner)
    damaged = file.read_bytes()[:-40960] + b"\xff" * 40960
    file.write_bytes(damaged)

    refusal = owner.post(f"{owner.game}/tap", owner.game, key="3", refused=503)
    assert "damaged" in words(refusal)
    assert str(file.parent) not in refusal.text
    app.host.open_groups.close_unused()
    assert file.read_bytes() == damaged


def test_a_large_group_of_a_newer_release_is_refused(app, owner):
    with closing(sqlite3.connect(make_large(app, owner))) as db, db:
        db.execute(
            "INSERT INTO _sqlite_migrations (migration_set, name, applied_at) "
            "SELECT migration_set, '999_later', applied_at FROM _sqlite_migrations LIMIT 1"
        )
    assert owner.get(owner.game).status_code == 503


def test_finished_games_leave_the_memory_and_the_one_in_play_stays(owner, using, start):
    games = [start(owner, "3 3 3 3 / 4 3 3 3", target=50 + number) for number in range(10)]
    ids = [game.rpartition("/")[2] for game in (owner.game, *games)]
    with using(owner) as group:
        before = [group.store.games.load(each) for each in ids]
    with using(owner) as group:
        after = [group.store.games.load(each) for each in ids]
    assert after[0] is before[0]
    assert after[1].sheet.outcome and after[1] is not before[1]


def test_a_group_past_its_share_waits_and_no_other_does():
    answered = []

    def page(name, seconds):
        async def answer():
            answered.append(name)
            return seconds

        return answer

    async def ask():
        greedy = Pace()
        await greedy.keep(page("a long list", 100))
        waiting = asyncio.ensure_future(greedy.keep(page("another", 100)))
        modest = Pace()
        for _ in range(1000):
            await modest.keep(page("a game", 0.004))
        waiting.cancel()

    asyncio.run(ask())
    assert answered == ["a long list", *["a game"] * 1000]
