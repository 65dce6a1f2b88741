"""Puts the app together."""

import datetime
import hashlib
import mimetypes
import secrets
from collections.abc import MutableMapping, Sequence
from typing import Any

from flask import Blueprint, Flask, g, request
from flask.templating import Environment
from flask_wtf.csrf import CSRFProtect
from werkzeug.local import LocalProxy

from scorekeeper.engine.words import time_of_day
from scorekeeper.local_time import local, local_zone
from scorekeeper.printing.template_helpers import add_helpers
from scorekeeper.resources import STATIC, TEMPLATES
from scorekeeper.store import Store

from . import access, errors, guards, home, matches
from .cookie import ClockFreeCookie
from .game import corrections, details, game, next_game, phones, printouts, scores, share, stop, taps
from .history import backups, history, imports, night, players, ratings, reviews
from .hosting import Hosting
from .practice import coach, learn, menus, review, table
from .referee import false_bid, pictures, questions, renege, replay, rulings, score
from .routes import address_to_keep
from .services import Services, stored_or_none
from .setup import new_game, rules
from .tournaments import (
    calendars,
    check_in,
    club_nights,
    desk,
    event_printouts,
    event_setup,
    match_imports,
    moves,
    room,
    seasons,
    sign_up,
    slips,
    stages,
    team_links,
    team_pages,
    teams,
)

_MODULES = (
    home,
    new_game,
    game,
    taps,
    corrections,
    scores,
    details,
    stop,
    next_game,
    rules,
    questions,
    renege,
    false_bid,
    pictures,
    replay,
    rulings,
    score,
    share,
    phones,
    printouts,
    history,
    night,
    players,
    ratings,
    reviews,
    imports,
    backups,
    coach,
    learn,
    menus,
    table,
    review,
    event_setup,
    room,
    desk,
    slips,
    teams,
    stages,
    event_printouts,
    club_nights,
    seasons,
    check_in,
    sign_up,
    team_links,
    team_pages,
    moves,
    match_imports,
    calendars,
)
PAGES: tuple[Blueprint, ...] = tuple(module.blueprint for module in _MODULES)


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict, as ours never change. Jinja's ChainMap is walked anew for every template and import."""
        return {**self.globals, **(d or {})}


def create_app(store: Store, hosting: Hosting, pages: Sequence[Blueprint] = PAGES) -> Flask:
    _overrule_the_registry()
    app = Flask("scorekeeper", template_folder=TEMPLATES, static_folder=STATIC)
    app.jinja_environment = _Templates
    app.session_interface = ClockFreeCookie()
    secret = store.folder.secret("secret-key")
    app.config.update(
        SECRET_KEY=secret,
        # Cookies ignore the port, so two copies on one computer need different names.
        SESSION_COOKIE_NAME=f"scorekeeper-{hashlib.sha256(secret.encode()).hexdigest()[:6]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=hosting.addresses.is_https,
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=datetime.timedelta(days=400),
        WTF_CSRF_TIME_LIMIT=None,
        WTF_CSRF_SSL_STRICT=False,  # That check needs a referrer, and none is ever sent.
        SEND_FILE_MAX_AGE_DEFAULT=datetime.timedelta(days=7),
    )
    app.extensions["scorekeeper"] = Services(store, hosting)
    guards.install(app)
    access.install(app)
    CSRFProtect(app)
    errors.install(app)
    for blueprint in pages:
        if blueprint.name not in hosting.edition.without:
            app.register_blueprint(blueprint)

    add_helpers(app.jinja_env)
    app.jinja_env.policies["json.dumps_kwargs"] = {"sort_keys": True, "separators": (",", ":")}
    stamp = _static_stamp()
    # The stamp is in the path, so that a module's imports get a new address along with it.
    app.add_url_rule(f"/static/{stamp}/<path:filename>", "static")
    app.jinja_env.filters["local_time"] = _local_time
    app.jinja_env.filters["hour"] = lambda moment: time_of_day(datetime.datetime.fromtimestamp(moment, local_zone()))
    app.jinja_env.globals.update(
        asset=lambda path: f"{request.script_root}/static/{stamp}/{path}",
        edition=LocalProxy(lambda: app.jinja_env.get_template(hosting.edition.parts).module),
        is_hosted=hosting.edition.is_hosted,
        has_links="share" not in hosting.edition.without,
        address_to_keep=address_to_keep,
        current_game=stored_or_none,
        may=lambda role: g.get("role", access.Role.STRANGER) >= access.Role[role.upper()],
        may_enter=matches.may_enter,
        game_mark=matches.game_mark,
        server_time=matches.server_time,
        new_nonce=lambda: secrets.token_hex(8),
    )
    return app


def _overrule_the_registry() -> None:
    """Windows's can call any file plain text, and browsers then refuse it. A new `MimeTypes` has Python's own."""
    ours = {".js": "text/javascript", ".webmanifest": "application/manifest+json"}
    for suffix, kind in (mimetypes.MimeTypes().types_map[True] | ours).items():
        mimetypes.add_type(kind, suffix)


def _static_stamp() -> str:
    """Changes with any static file, so that phones may cache them and still get an update. Servers agree on it."""
    contents = (path.read_bytes() for path in sorted(STATIC.rglob("*")) if path.is_file())
    return hashlib.sha256(b"".join(contents)).hexdigest()[:6]


def _local_time(moment: str) -> str:
    at = local(datetime.datetime.fromisoformat(moment))
    return f"{at:%b} {at.day}, {at.year}, {time_of_day(at)}"
