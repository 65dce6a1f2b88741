"""What a phone's browser does on the wire: one HTTP/2 connection over TLS, with cookies and compression."""

import asyncio
import gzip
import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any, cast

from h2 import events
from h2.config import H2Configuration
from h2.connection import H2Connection
from h2.exceptions import H2Error

from tests.support.visitor import Reply

_CONFIGURATION = H2Configuration(
    header_encoding="ascii",
    validate_outbound_headers=False,
    validate_inbound_headers=False,
    normalize_inbound_headers=False,
)
_USUAL_HEADERS = {
    "accept-encoding": "gzip, deflate, br, zstd",
    "accept-language": "en-US,en;q=0.9",
    "user-agent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0.0.0 Mobile Safari/537.36",
    "sec-fetch-site": "same-origin",
    "sec-fetch-mode": "cors",
    "sec-fetch-dest": "empty",
}


class Answer:
    """One that may still be arriving."""

    def __init__(self) -> None:
        self.arrivals: asyncio.Queue[events.Event | None] = asyncio.Queue()
        self.headers: dict[str, str] = {}

    async def next_part(self) -> bytes:
        """Returns nothing at its end. Raises if it was cut off."""
        while True:
            match await self.arrivals.get():
                case events.ResponseReceived(headers=headers):
                    self.headers = dict(cast("Any", headers))
                case events.DataReceived(data=data) if data:
                    return data
                case events.StreamEnded():
                    return b""
                case events.StreamReset() | None:
                    raise ConnectionResetError


class _Connection(asyncio.Protocol):
    def __init__(self, cookies: dict[str, str]) -> None:
        self.h2 = H2Connection(_CONFIGURATION)
        self.answers: dict[int, Answer] = {}
        self._cookies = cookies

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast("asyncio.Transport", transport)
        self.h2.initiate_connection()

    def data_received(self, data: bytes) -> None:
        for event in self.h2.receive_data(data):
            if isinstance(event, events.DataReceived):
                self.h2.acknowledge_received_data(event.flow_controlled_length, event.stream_id)
            elif isinstance(event, events.ResponseReceived):
                self._keep_cookies(event.headers)
            if answer := self.answers.get(getattr(event, "stream_id", 0)):
                answer.arrivals.put_nowait(event)
        self.flush()

    def connection_lost(self, error: Exception | None) -> None:
        for answer in self.answers.values():
            answer.arrivals.put_nowait(None)

    def flush(self) -> None:
        if (data := self.h2.data_to_send()) and not self.transport.is_closing():
            self.transport.write(data)

    def _keep_cookies(self, headers: Any) -> None:
        for header, value in headers:
            if header == "set-cookie":
                name, _, content = value.partition(";")[0].partition("=")
                self._cookies[name] = content


class Browser:
    """`source` is the loopback address that it calls from."""

    def __init__(self, port: int, tls: ssl.SSLContext, source: str) -> None:
        self._port = port
        self._tls = tls
        self._source = source
        self._cookies: dict[str, str] = {}
        self._connection: _Connection | None = None

    async def fetch(self, path: str, headers: Mapping[str, str] | None = None, form: str = "") -> Reply:
        async with self.asking(path, headers or {}, form) as answer:
            body = b""
            while part := await answer.next_part():
                body += part
        if "content-encoding" in answer.headers:
            body = gzip.decompress(body)
        return Reply(int(answer.headers[":status"]), body, answer.headers.get("location", ""))

    @asynccontextmanager
    async def asking(self, path: str, headers: Mapping[str, str], form: str = "") -> AsyncIterator[Answer]:
        """Leaving the block gives up whatever has not arrived."""
        connection = await self._connected()
        number = connection.h2.get_next_available_stream_id()
        answer = connection.answers[number] = Answer()
        connection.h2.send_headers(number, self._headers(path, headers, form), end_stream=not form)
        if form:
            connection.h2.send_data(number, form.encode(), end_stream=True)
        connection.flush()
        try:
            yield answer
        finally:
            del connection.answers[number]
            with suppress(H2Error):
                connection.h2.reset_stream(number)
            connection.flush()

    def hang_up(self) -> None:
        if self._connection:
            self._connection.transport.abort()

    async def _connected(self) -> _Connection:
        if self._connection is None or self._connection.transport.is_closing():
            _, self._connection = await asyncio.get_running_loop().create_connection(
                lambda: _Connection(self._cookies), "127.0.0.1", self._port, ssl=self._tls, local_addr=(self._source, 0)
            )
        return self._connection

    def _headers(self, path: str, more: Mapping[str, str], form: str) -> list[tuple[str, str]]:
        headers = {
            ":method": "POST" if form else "GET",
            ":scheme": "https",
            ":authority": f"127.0.0.1:{self._port}",
            ":path": path,
            **_USUAL_HEADERS,
            **more,
        }
        if form:
            headers["content-type"] = "application/x-www-form-urlencoded"
            headers["content-length"] = str(len(form))
        return [*headers.items(), *(("cookie", f"{name}={content}") for name, content in self._cookies.items())]
