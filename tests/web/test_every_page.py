import pytest

from scorekeeper.formats.record.writer import write_record
from tests.support.tables import random_log


@pytest.mark.parametrize("seed", range(12))
def test_every_page_works_at_a_random_table(host, seed):
    game = host.post("/import/store", "/import", record=write_record(random_log(seed, taps=70).game)).location
    pages = "hands/1 board history details rules stop ruling print share coach settle next start insert"
    pages += " hands/1/points hands/1/remove"
    assert host.read(game)
    for page in [
        *pages.split(),
        *(f"settle/{page}" for page in ("trick", "renege", "piles", "claim", "replay", "rulebook")),
    ]:
        assert host.read(f"{game}/{page}")
