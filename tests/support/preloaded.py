"""Importing this does the slow part of starting a server. Each `ForkedServer` begins as a copy of the result."""

import gc
import tempfile
from contextlib import closing
from pathlib import Path

from scorekeeper.server.network import Network
from scorekeeper.server.server import on_this_computer
from scorekeeper.store import Store
from scorekeeper.web.app import create_app
from tests.support.compiled import share_compiled_code
from tests.support.priority import give_workers_an_equal_share


def _compile_routes_and_templates() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Store(Path(folder))) as store,
        on_this_computer(Network()) as hosting,
    ):
        templates = create_app(store, hosting).jinja_env
        for name in templates.list_templates():
            templates.get_template(name)


share_compiled_code()
give_workers_an_equal_share()
_compile_routes_and_templates()
gc.freeze()
