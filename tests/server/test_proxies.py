"""Who is the host without a link, on a real server that phones have not been let into."""

import os
import socket
import subprocess
import sys

import pytest

from tests.support.forked import ForkedServer
from tests.support.serving import PLAIN_HTTP_NAME
from tests.support.visitor import Visitor

# As nginx 1.22 passes a request on when it is given nothing but `proxy_pass`.
PLAIN_NGINX = "HTTP/1.0\r\nHost: 127.0.0.1:{port}\r\nAccept: */*"
FORWARDED = {
    "a plain nginx": PLAIN_NGINX,
    "an added name": f"HTTP/1.1\r\nHost: {PLAIN_HTTP_NAME}:{{port}}",
    "another port": "HTTP/1.1\r\nHost: localhost:81",
    "Apache or Caddy": "HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nX-Forwarded-For: 203.0.113.9",
    "a visitor who claims to be here": "HTTP/1.1\r\nHost: localhost:{port}\r\nX-Forwarded-For: 127.0.0.1",
    "only the scheme": "HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nX-Forwarded-Proto: https",
    "the standard header": "HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nForwarded: for=203.0.113.9",
    "nginx's own header": "HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nX-Real-IP: 203.0.113.9",
    "a cache": "HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nVia: 1.1 varnish",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("data")) as running:
        yield running


def ask(server, path, rest, cookie=""):
    request = f"GET {path} {rest.format(port=server.port)}\r\nCookie: {cookie}\r\nConnection: close\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(request.encode())
        return connection.makefile("rb").read().decode(errors="replace")


def status_of(answer):
    return int(answer.split()[1])


@pytest.mark.parametrize("rest", FORWARDED.values(), ids=FORWARDED)
def test_a_forwarded_request_is_the_host_only_with_the_link(server, rest):
    game = Visitor(server.port).new_game()
    for path in ("/backup", "/history", "/phones", game, f"{game}/version"):
        assert status_of(ask(server, path, "HTTP/1.1\r\nHost: 127.0.0.1:{port}")) == 200
        assert status_of(ask(server, path, rest)) == 403

    cookie = ask(server, server.host_path, rest).split("set-cookie: ")[1].partition(";")[0]
    assert status_of(ask(server, "/backup", rest, cookie)) == 200


@pytest.mark.parametrize("name", ["127.0.0.1:{port}", "localhost:{port}", "[::1]:{port}", "localhost"])
def test_a_script_on_the_laptop_needs_no_link(server, name):
    assert status_of(ask(server, "/history/games.csv", f"HTTP/1.1\r\nHost: {name}")) == 200


def test_an_unknown_name_is_sent_to_the_safe_option(server):
    answer = ask(server, "/", "HTTP/1.1\r\nHost: spades.example.org")
    assert status_of(answer) == 400
    assert "--public-url" in answer


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="only root can act as another account")
def test_a_proxy_that_leaves_no_trace_is_known_by_its_account(server):
    """A plain nginx from 1.29.7 on sends just what a script would, but it runs as `nobody` or `www-data`."""
    script = (
        "import http.client, encodings.idna, os\n"
        "os.setuid(65534)\n"
        f"proxy = http.client.HTTPConnection('127.0.0.1', {server.port})\n"
        "proxy.request('GET', '/backup')\n"
        "print(proxy.getresponse().status)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "403"
