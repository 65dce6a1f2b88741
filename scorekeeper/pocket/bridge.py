"""Runs the app with no server: `browser/worker.js` hands it each request, and stores the files that it changes."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import ParamSpec, TypeVar
from urllib.parse import urlsplit

from flask import Flask, request
from jinja2 import FileSystemBytecodeCache
from werkzeug.test import Client

from scorekeeper.printing.pdf import PdfUnavailable
from scorekeeper.store import Store
from scorekeeper.store.database.backups import FEW_KEPT, thin_out_backups
from scorekeeper.store.database.startup import CannotStart
from scorekeeper.store.errors import StoreError
from scorekeeper.web.app import create_app
from scorekeeper.web.hosting import Edition, Hosting, RightHere, Runner
from scorekeeper.web.services import services_of

from . import backups
from .glance import glance

_P = ParamSpec("_P")
_T = TypeVar("_T")

COMPILED_TEMPLATES = Path(__file__).with_name("compiled")
"""Only a built site has it."""
GAVE_WAY = 499
"""The status of a request whose search was interrupted. `browser/python.js` sends it again if it is still wanted."""
_DAMAGED = "The stored games are damaged. Save them below. To start over, clear this site's data in the browser."


class _OnlyThisBrowser:
    needs_links = is_https = False

    def answers_to(self, host_header: str) -> bool:
        return True

    def phone_addresses(self, port: int) -> list[str]:
        return []


class _Interruptible:
    """A search touches nothing that is stored, so it may be cut short anywhere. The rest of a request never is."""

    def __init__(self, allow_interrupts: Callable[[bool], None]) -> None:
        self._allow_interrupts = allow_interrupts

    def call(self, function: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
        try:
            self._allow_interrupts(True)
            return function(*args, **kwargs)
        finally:
            self._allow_interrupts(False)


class _BrowserPrints:
    def call(self, function: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
        raise PdfUnavailable("")


class Bridge:
    def __init__(
        self, folder: str, root: str, laptop_url: str = "", allow_interrupts: Callable[[bool], None] = lambda _: None
    ) -> None:
        """`root` is the site's address, ending in a slash. `allow_interrupts` is told as a search begins and ends."""
        self._folder = Path(folder)
        self._root = root
        self.store = self._open()
        self.app = _pocket_app(self.store, laptop_url, _Interruptible(allow_interrupts))
        self._client = Client(self.app)

    def _open(self) -> Store:
        try:
            return Store(self._folder, write_ahead=False)
        except CannotStart:
            raise StoreError(_DAMAGED) from None
        except StoreError as error:
            raise StoreError(str(error).replace(str(self._folder / "scorekeeper.db"), "The file of games")) from None

    def close(self) -> None:
        self.store.close()

    def reopen(self) -> None:
        """After the files have been set back. The cookie goes too, as it may hold word of what was not saved."""
        self.store = services_of(self.app).store = self._open()
        self._client = Client(self.app)

    def answer(
        self, method: str, url: str, headers: Iterable[tuple[str, str]], body: bytes | memoryview, size: int
    ) -> tuple[int, list[tuple[str, str]], bytes]:
        """A body that is far too large comes as its `size` alone, which is enough to have it refused."""
        address = urlsplit(url)
        try:
            response = self._client.open(
                address.path.removeprefix(urlsplit(self._root).path[:-1]),
                self._root,
                address.query,
                method,
                headers=[(name, value) for name, value in headers],
                data=bytes(body),
                environ_overrides={"CONTENT_LENGTH": str(size)},
            )
        except KeyboardInterrupt:
            return GAVE_WAY, [], b""
        with response:
            if method == "POST":
                # Each is read into memory at every launch.
                thin_out_backups(self.store.folder)
            return response.status_code, list(response.headers), response.get_data()

    def glance(self, url: str) -> str:
        section, game_id, *_ = (*urlsplit(url.removeprefix(self._root)).path.split("/"), "")
        return json.dumps(glance(self.store, game_id if section == "games" else ""))


def _asset(path: str) -> str:
    """Returns a static file's address. It needs no stamp, as the service worker serves one whole release."""
    return f"{request.script_root}/static/{path}"


def _pocket_app(store: Store, laptop_url: str, searcher: Runner) -> Flask:
    edition = Edition("pocket.html", without=("share", "phones", "team_links", "team_pages", "sign_up", "calendars"))
    app = create_app(store, Hosting(_OnlyThisBrowser(), _BrowserPrints(), searcher, searcher, RightHere(), edition))
    # No other site can send it anything.
    app.config.update(WTF_CSRF_ENABLED=False)
    app.register_blueprint(backups.blueprint)
    app.jinja_env.globals.update(asset=_asset, laptop_url=laptop_url, backups_kept=FEW_KEPT)
    if COMPILED_TEMPLATES.is_dir():
        app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(COMPILED_TEMPLATES))
    return app
