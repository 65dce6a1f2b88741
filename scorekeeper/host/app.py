"""Puts a host together: one Flask app for its front, and one that serves whichever group a request is for."""

import shutil
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug.local import LocalProxy
from werkzeug.wrappers import Response

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.server.network import Network
from scorekeeper.web.app import PAGES, create_app
from scorekeeper.web.hosting import SERVICES, Edition

from . import pocket_site
from .context import NOT_OPENED, Host, HostOptions, group
from .cookies import GroupCookie
from .folders import GroupFolders
from .ids import group_id_in, group_path
from .limits import Rates
from .open_groups import OpenGroups
from .pages import door, front, new_group, no_signal, recovery, settings
from .workers import Workers

_EDITION = Edition("host/edition.html", without=("phones",), is_hosted=True)
_FRONT = Edition("host/front_edition.html", is_hosted=True)
_LEAST_FREE_DISK = 100 * 1024 * 1024


class HostApp:
    """A WSGI application."""

    def __init__(self, data: Path | None, options: HostOptions) -> None:
        network = Network.choose(None, True, (), options.public_url)
        folders = GroupFolders(data)
        rates = Rates()
        self._blank = folders.prepare()
        self._workers = Workers(network, _EDITION, rates)
        self.host = Host(options, folders, OpenGroups(folders, self._workers), rates)

        # Both apps' own store is the empty one, which takes no writes. A group's comes with each of its requests.
        own_pages = (door.blueprint, settings.blueprint, recovery.blueprint)
        self.groups_app = create_app(self._blank, self._workers.hosting(), (*PAGES, *own_pages))
        self.groups_app.session_interface = GroupCookie()
        # With the group's key, an open page can still save after the group is moved or restored.
        self.groups_app.config["WTF_CSRF_SECRET_KEY"] = LocalProxy(lambda: group().record.cookie_key)
        door.install(self.groups_app)

        at_the_front = replace(self._workers.hosting(), addresses=replace(network, needs_links=False), edition=_FRONT)
        front_pages = (front.blueprint, new_group.blueprint, no_signal.blueprint, pocket_site.blueprint)
        self.front_app = create_app(self._blank, at_the_front, front_pages)
        self.front_app.config["SESSION_COOKIE_PATH"] = "/games/new"

        for app in (self.groups_app, self.front_app):
            self._share_with(app)

    def _share_with(self, app: Flask) -> None:
        app.extensions["host"] = self.host
        app.jinja_env.globals["public_url"] = self.host.options.public_url

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if path == "/health":
            return self._health()(environ, start_response)
        group_id = group_id_in(path)
        if group_id is None:
            return self.front_app(environ, start_response)
        environ["SCRIPT_NAME"] = group_path(group_id)
        environ["PATH_INFO"] = path.removeprefix(group_path(group_id)) or "/"
        with ExitStack() as stack:
            try:
                if not environ["PATH_INFO"].startswith("/static/"):
                    environ[SERVICES] = stack.enter_context(self.host.open_groups.using(group_id))
            except ScorekeeperError as error:
                environ[NOT_OPENED] = error
            return self.groups_app(environ, start_response)

    def _health(self) -> Response:
        groups = self.host.folders.groups
        if not groups.is_dir():
            return Response("The folder of groups is missing.\n", 503)
        if shutil.disk_usage(groups).free < _LEAST_FREE_DISK:
            return Response("The disk is nearly full.\n", 503)
        return Response("ok\n", headers={"Cache-Control": "no-store"})

    def close(self) -> None:
        self._workers.close()
        self.host.open_groups.close_unused()
        self._blank.close()
