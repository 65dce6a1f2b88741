import os
import shutil
import sys

import pytest

from scripts.bootstrap import HOSTING_PROGRAMS
from tests.support.caddy import hosting_path
from tests.support.litestream import Storage

collect_ignore_glob = ["*"] if sys.platform == "win32" else []


@pytest.fixture(autouse=True)
def programs(monkeypatch):
    if missing := [name for name in HOSTING_PROGRAMS if not shutil.which(name, path=hosting_path())]:
        give_up = pytest.fail if os.environ.get("SCOREKEEPER_NEEDS_HOSTING") else pytest.skip
        give_up(f"These tests need {', '.join(missing)}. With micromamba on PATH, scripts/test.py installs them.")
    monkeypatch.setenv("PATH", hosting_path())


@pytest.fixture
def storage(tmp_path):
    with Storage(tmp_path / "storage") as running:
        yield running
