"""A browser has two cookies for each of its groups.

One lets it in. It is signed with the group's own key, and is sent to that group's addresses alone. The other is a
label for the front page's list, and opens nothing. That list is not in the browser's storage, which Safari clears
after a week, nor read from the groups, which may be on other servers.
"""

import datetime
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, unquote

from flask import Flask, Response, current_app, request
from flask.sessions import session_json_serializer
from itsdangerous import URLSafeTimedSerializer

from scorekeeper.engine.words import alphabetical
from scorekeeper.web.cookie import ClockFreeCookie

from .context import group_or_none
from .group import Group
from .ids import group_path, is_group_id

DELETED = "Deleted: "
"""Starts the label of a group that its owner can still bring back."""
_NAME = "scorekeeper"
_LABEL_PREFIX = "group-"
_LONGEST_LABEL = 60


class GroupCookie(ClockFreeCookie):
    def get_signing_serializer(self, app: Flask) -> URLSafeTimedSerializer | None:
        """Where the group did not open there is none, so the browser's cookie is left as it is."""
        group = group_or_none()
        return _signer(group) if group else None

    def get_cookie_name(self, app: Flask) -> str:
        return _NAME

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root


def give_first_cookie(response: Response, group: Group, content: Mapping[str, Any]) -> None:
    """For a page outside the group."""
    _set(response, _NAME, _signer(group).dumps({**content, "_permanent": True}), group_path(group.id))


def labels() -> dict[str, str]:
    """Returns this browser's groups, by their ids."""
    found = {}
    for name, label in request.cookies.items():
        group_id = name.removeprefix(_LABEL_PREFIX)
        if name.startswith(_LABEL_PREFIX) and is_group_id(group_id):
            found[group_id] = unquote(label)
    return dict(sorted(found.items(), key=lambda pair: alphabetical(pair[1])))


def set_label(response: Response, group_id: str, label: str) -> None:
    short = label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"
    _set(response, _LABEL_PREFIX + group_id, quote(short), "/")


def remove_label(response: Response, group_id: str) -> None:
    if group_id in labels():
        response.delete_cookie(_LABEL_PREFIX + group_id, secure=current_app.config["SESSION_COOKIE_SECURE"])


def _signer(group: Group) -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(group.record.cookie_key, serializer=session_json_serializer)


def _set(response: Response, name: str, value: str, path: str) -> None:
    lifetime: datetime.timedelta = current_app.permanent_session_lifetime
    is_secure = current_app.config["SESSION_COOKIE_SECURE"]
    response.set_cookie(name, value, lifetime, path=path, secure=is_secure, httponly=True, samesite="Lax")
