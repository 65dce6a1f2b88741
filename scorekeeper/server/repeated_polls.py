"""Answers a phone's poll from memory while its game is as it was. In a full hall, that is most of all requests."""

import re
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cachetools import TTLCache
from werkzeug.wrappers import Response

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.store.games import Games, Status
from scorekeeper.web.hosting import ENTRANCE

_POLL = re.compile(r"/games/(\w+)/version")
_ABOUT_ONE_GAME = re.compile(r"/games/\w+/(taps|agree)")
_MOST_PHONES = 2000
_SECONDS = 4
"""How late a phone may learn of what is not in its own game, such as a result at another table."""


@dataclass(frozen=True)
class _Answer:
    status: Status
    headers: list[tuple[str, str]]
    body: bytes


class RepeatedPolls:
    """An answer is repeated only to the cookie that it was given to, so it never tells anybody anything new."""

    def __init__(self, app: WSGIApplication, games: Games) -> None:
        self._app, self._games = app, games
        self._answers: TTLCache[tuple[object, ...], _Answer] = TTLCache(_MOST_PHONES, _SECONDS)
        self._lock = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path, is_a_read = environ["PATH_INFO"], environ["REQUEST_METHOD"] == "GET"
        if is_a_read and (poll := _POLL.fullmatch(path)) and (status := self._status(poll[1])):
            return self._answer(status, environ, start_response)
        body = self._app(environ, start_response)
        if not (is_a_read or _ABOUT_ONE_GAME.fullmatch(path)):
            with self._lock:
                self._answers.clear()
        return body

    def _status(self, game_id: str) -> Status | None:
        try:
            return self._games.status(game_id)
        except ScorekeeperError:
            return None

    def _answer(self, status: Status, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        asker = tuple(environ.get(name) for name in ("PATH_INFO", "HTTP_COOKIE", "HTTP_HOST", ENTRANCE))
        with self._lock:
            known = self._answers.get(asker)
        if known and known.status == status:
            start_response("200 OK", known.headers)
            return [known.body]
        response = Response.from_app(self._app, environ, buffered=True)
        if response.status_code == 200:
            with self._lock:
                self._answers[asker] = _Answer(status, response.headers.to_wsgi_list(), response.get_data())
        return response(environ, start_response)
