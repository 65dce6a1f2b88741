"""The time where the cards are played. That is this computer's, unless a host is working for a group somewhere else."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from zoneinfo import ZoneInfo

_zone_name: ContextVar[str] = ContextVar("zone_name", default="")


@contextmanager
def in_zone(name: str) -> Iterator[None]:
    """Takes a name like America/Chicago, or "" for this computer's zone."""
    earlier = _zone_name.set(name)
    try:
        yield
    finally:
        _zone_name.reset(earlier)


def zone_name() -> str:
    return _zone_name.get()


def local_zone() -> ZoneInfo | None:
    """Returns the argument that `datetime` takes for it."""
    return ZoneInfo(zone_name()) if zone_name() else None


def local(moment: datetime.datetime) -> datetime.datetime:
    return moment.astimezone(local_zone())


def local_now() -> datetime.datetime:
    return datetime.datetime.now(local_zone())


def local_today() -> datetime.date:
    return local_now().date()
