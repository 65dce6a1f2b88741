"""Work that grows with a file or with a group's games. On a host, it would slow every other group's taps."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from scorekeeper.store import Store
from scorekeeper.store.database.backups import thin_out_backups
from scorekeeper.store.errors import GroupFull, WouldNotFit
from scorekeeper.web.services import services, store

_P = ParamSpec("_P")
_T = TypeVar("_T")


def in_the_reader(job: Callable[Concatenate[Store, _P], _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
    """The job may run in another process. So it gets the store first, has no request, and returns plain values."""
    try:
        return services().reader.call(job, store(), *args, **kwargs)
    except GroupFull:
        raise WouldNotFit(store().connections.largest or 0) from None
    finally:
        # Only these jobs make backups in a host's group.
        if services().edition.is_hosted:
            thin_out_backups(store().folder)
