import os
import sys

import pytest
from hypothesis import settings

from scorekeeper.store import Store
from tests.support.compiled import share_compiled_code
from tests.support.fonts import use_the_tests_fonts
from tests.support.pocket.site import build_site
from tests.support.serving import Server

# Many containers set this, and every process that a test starts would then compile the whole package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

use_the_tests_fonts()
share_compiled_code()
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


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The pocket edition, as its command builds it."""
    return build_site(tmp_path_factory.mktemp("site"))
