"""Gives each group that has a request under way a `Gateway` of its own, and limits the event streams."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from json import dumps
from typing import Any

from a2wsgi.asgi_typing import Receive, Send
from cachetools import LRUCache

from scorekeeper.server.broadcaster import Broadcaster
from scorekeeper.server.gateway import Gateway, asks_for_a_stream, is_from_a_script
from scorekeeper.server.threads import AppThreads

from . import limits
from .app import HostApp
from .folders import NoSuchGroup
from .group import Group
from .ids import group_id_in
from .pace import Pace
from .workers import THREADS

_FRONT = ""
"""In place of a group's id."""


class HostGateway:
    """An ASGI application."""

    def __init__(self, app: HostApp) -> None:
        self._open_groups = app.host.open_groups
        self._threads = AppThreads(app, THREADS)
        self._gateways: dict[str, Gateway] = {}
        self._paces: LRUCache[str, Pace] = LRUCache(limits.MOST_OPEN_GROUPS)
        self._counts = Counter[tuple[str, ...]]()
        """Of what is under way."""
        self._is_closed = False

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        group_id = group_id_in(scope["path"]) or _FRONT
        kinds = [("requests", group_id)]
        if asks_for_a_stream(scope):
            for kind, (most, whose) in _stream_limits(group_id, scope["client"][0]).items():
                if self._counts[kind] >= most:
                    return await _refuse(send, f"{whose} has {most:,} pages open, which is the most. Close some.")
                kinds.append(kind)
        if group_id not in self._gateways:
            self._gateways[group_id] = self._new_gateway(group_id)
        self._counts.update(kinds)
        try:
            answer = partial(self._gateways[group_id].handle, {}, scope, receive, send)
            if group_id != _FRONT and scope["method"] == "GET" and not is_from_a_script(scope):
                await self._paces.setdefault(group_id, Pace()).keep(answer)
            else:
                await answer()
        finally:
            self._count_out(kinds)
            if not self._counts["requests", group_id]:
                del self._gateways[group_id]
        return None

    def close(self) -> None:
        """Ends every stream, and any that is opened from now on."""
        self._is_closed = True
        for gateway in self._gateways.values():
            gateway.broadcaster.close()

    def _new_gateway(self, group_id: str) -> Gateway:
        broadcaster = Broadcaster(partial(self._group_unless_deleted, group_id), has_other_writers=False)
        if self._is_closed:
            broadcaster.close()
        return Gateway(self._threads, broadcaster)

    @contextmanager
    def _group_unless_deleted(self, group_id: str) -> Iterator[Group]:
        with self._open_groups.using(group_id) as group:
            if group.record.deleted:
                raise NoSuchGroup
            yield group

    def _count_out(self, kinds: list[tuple[str, str]]) -> None:
        for kind in kinds:
            self._counts[kind] -= 1
            if not self._counts[kind]:
                del self._counts[kind]


def _stream_limits(group_id: str, address: str) -> dict[tuple[str, str], tuple[int, str]]:
    return {
        ("group's streams", group_id): (limits.MOST_STREAMS_OF_A_GROUP, "This group"),
        ("address's streams", limits.household_of(address)): (limits.MOST_STREAMS_OF_AN_ADDRESS, "Your network"),
        ("streams", ""): (limits.MOST_STREAMS, "Scorekeeper"),
    }


async def _refuse(send: Send, message: str) -> None:
    await send({"type": "http.response.start", "status": 429, "headers": [(b"content-type", b"application/json")]})
    await send({"type": "http.response.body", "body": dumps({"message": message}).encode()})
