import gc
import os
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest
from hypothesis import settings

from scorekeeper.store import Store
from tests.support.compiled import share_compiled_code
from tests.support.fonts import use_the_tests_fonts
from tests.support.pocket.site import build_site
from tests.support.priority import give_workers_an_equal_share

# Many containers set this, and every process that a test starts would then compile the whole package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

use_the_tests_fonts()
share_compiled_code()
give_workers_an_equal_share()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The modules and the tests last for the whole run, and looking through them for garbage took a tenth of it."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def new_data_folder(tmp_path_factory):
    """Copying it is ten times quicker than running the migrations."""
    folder = tmp_path_factory.mktemp("new") / "data"
    Store(folder).close()
    return folder


@pytest.fixture
def store(tmp_path, new_data_folder):
    """It shares its folder with the test's `server`, whichever comes first."""
    if not (tmp_path / "data").exists():
        shutil.copytree(new_data_folder, tmp_path / "data")
    opened = Store(tmp_path / "data")
    yield opened
    opened.close()


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """The pocket edition, as its command builds it. Of parallel workers, the first to need it builds it for all."""
    if not shutil.which("npm"):
        pytest.skip("Building the pocket edition needs Node.js. Without --quick, scripts/test.py installs it.")
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    with closing(sqlite3.connect(shared / "site.lock", timeout=600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not (shared / "site").exists():
            build_site(own / "new-site").rename(shared / "site")
    return shared / "site"
