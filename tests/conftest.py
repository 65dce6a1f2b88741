import pytest
from hypothesis import settings

from scorekeeper.store import Store
from tests.support.serving import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture
def store(tmp_path):
    opened = Store(tmp_path / "data")
    yield opened
    opened.close()


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data") as running:
        yield running
