"""What keeps an open page up to date: a version route answers with JSON, or with an event stream of the same JSON.

The app writes only a stream's first message. A server that can push offers `KEEP_OPEN`, and writes the rest.
"""

import base64
import json
import time
import zlib
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from flask import Response, jsonify, request

from scorekeeper.store import Store
from scorekeeper.store.errors import DatabaseGone

from .access import Role, check_access, working_tokens
from .services import store

KEEP_OPEN = "scorekeeper.keep_open"
"""The WSGI key of a function that takes a `Subscription`."""
PASS_ON = "scorekeeper.pass_on"
"""The WSGI key of a function that takes a `DrawnPage`."""
_EVENT_STREAM = "text/event-stream"
_RECONNECT_MS = 500

News = dict[str, object]
"""Its `mark` differs whenever the page would."""


class Channel(Protocol):
    """What a page follows: a game, a tournament or the home page. Pages that follow the same have equal channels."""

    @property
    def tournament_id(self) -> str | None:
        """The tournament whose clock the page shows."""

    def news(self, store: Store) -> News:
        """Reads how things stand, with no request. Raises a `ScorekeeperError` if the channel is gone."""


@dataclass(frozen=True)
class Subscription:
    channel: Channel
    tokens: frozenset[str]
    """The visitor's links. The stream ends when one of them stops working."""
    first_news: News
    page_role: Role | None = None
    """It takes the `DrawnPage`s of this role."""


@dataclass(frozen=True)
class DrawnPage:
    """The answer to a tap, for the table's other phones. Their fetching it would be a third of a host's work."""

    mark: str
    role: Role
    html: str

    @cached_property
    def packed(self) -> str:
        """A quarter of the size. A proxy would need nearly a megabyte for each stream that it compressed."""
        return base64.b64encode(zlib.compress(self.html.encode())).decode()


def pass_on(page: DrawnPage) -> None:
    if PASS_ON in request.environ:
        request.environ[PASS_ON](page)


def version_response(channel: Channel, page_role: Role | None = None) -> Response:
    """Returns the answer of a version route."""
    news = channel.news(store())
    if not wants_stream():
        return jsonify(_with_the_time(channel, news))
    if request.method == "GET" and KEEP_OPEN in request.environ:
        tokens = working_tokens()
        # A link that was replaced a moment ago is not among those, so nothing would end its stream.
        check_access()
        request.environ[KEEP_OPEN](Subscription(channel, tokens, news, page_role))
    opening = f"retry: {_RECONNECT_MS}\n{stream_message(channel, news)}"
    # An iterator gets no Content-Length, and the header tells nginx to pass each message on at once.
    return Response(iter([opening]), mimetype=_EVENT_STREAM, headers={"X-Accel-Buffering": "no"})


def wants_stream() -> bool:
    return request.accept_mimetypes.best == _EVENT_STREAM


def stream_message(channel: Channel, news: News) -> str:
    return f"data: {json.dumps(_with_the_time(channel, news))}\n\n"


def trouble(store: Store) -> News:
    """Returns what a page must warn of, which is usually nothing."""
    return {} if store.connections.is_in_place else {"trouble": str(DatabaseGone())}


def _with_the_time(channel: Channel, news: News) -> News:
    """Adds the time for a page that shows a round clock."""
    return {**news, "now": time.time()} if channel.tournament_id else news
