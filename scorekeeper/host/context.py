"""What a host's own pages work with."""

from dataclasses import dataclass
from pathlib import Path

from flask import current_app, request

from scorekeeper.web.hosting import SERVICES

from .folders import GroupFolders
from .group import Group
from .limits import Rates
from .open_groups import OpenGroups

NOT_OPENED = "scorekeeper.not_opened"
"""The WSGI key for the error that kept a request's group from opening."""


@dataclass(frozen=True)
class HostOptions:
    public_url: str
    server: str = "a"
    """The first letter of the groups that are made here."""
    pocket: Path | None = None
    """Where the pocket edition is, if it has been built."""
    keep_idle_days: int | None = None


@dataclass(frozen=True)
class Host:
    options: HostOptions
    folders: GroupFolders
    open_groups: OpenGroups
    rates: Rates


def host() -> Host:
    found: Host = current_app.extensions["host"]
    return found


def group_or_none() -> Group | None:
    found: Group | None = request.environ.get(SERVICES)
    return found


def group() -> Group:
    """The one that the address names."""
    found: Group = request.environ[SERVICES]
    return found


def visitors_address() -> str:
    return request.remote_addr or ""
