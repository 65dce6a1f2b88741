"""Two devices that passed games to each other before games had an id.

The fixtures were written in format 8. Each title says how its game went to the phone, and who then played on.
"""

import gzip
from contextlib import closing

import pytest

from tests.support import FIXTURES
from tests.sync.devices import Device, settle

HANDS = {
    "backup, laptop went on": 3,
    "record, unchanged": 2,
    "record, laptop went on": 3,
    "record, phone went on": 3,
    "csv, unchanged": 2,
    "csv, laptop went on": 3,
}


@pytest.fixture
def devices(tmp_path):
    for name in ("laptop", "phone"):
        (tmp_path / name).mkdir()
        packed = (FIXTURES / f"two-devices/{name}.db.gz").read_bytes()
        (tmp_path / name / "scorekeeper.db").write_bytes(gzip.decompress(packed))
    with closing(Device(tmp_path / "laptop")) as laptop, closing(Device(tmp_path / "phone")) as phone:
        yield laptop, phone


def check_whole(device):
    games = [stored.game for stored in device.stored()]
    assert {game.title: len(game.hands) for game in games if game.title in HANDS} == HANDS
    assert len(games) == len(HANDS) + 2
    assert [listed.state for listed in device.events.listed()] == ["Final"]


def test_a_game_that_went_in_a_backup_has_one_id(devices):
    laptop, phone = ({each.game.title: each.game.id for each in device.stored()} for device in devices)
    assert laptop["backup, laptop went on"] == phone["backup, laptop went on"]


@pytest.mark.parametrize("order", [1, -1])
def test_backups_make_no_doubles(devices, order):
    settle(*devices[::order])
    for device in devices:
        check_whole(device)


@pytest.mark.parametrize("order", [1, -1])
def test_exported_files_make_no_doubles(devices, tmp_path, order):
    one, other = devices[::order]
    for number, (source, target) in enumerate([(one, other), (other, one), (one, other)]):
        source.run("export", "-o", tmp_path / str(number))
        target.run("import", *sorted((tmp_path / str(number)).iterdir()))
    for device in devices:
        check_whole(device)
