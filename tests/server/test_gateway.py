"""Requests that are slow, large or oddly sent, on a real server."""

import socket
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest

from scorekeeper.web.guards import LARGEST_BACKUP, LARGEST_FORM
from tests.support.serving import Server
from tests.support.visitor import Visitor


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


def post_in_chunks(visitor, path, chunks):
    headers = {"Cookie": visitor._cookie, "Content-Type": "application/x-www-form-urlencoded"}
    visitor.connection.request("POST", path, iter(chunks), headers)
    response = visitor.connection.getresponse()
    response.read()
    return response.status


def test_phones_that_lose_the_wifi_halfway_through_a_request_hold_nobody_up(server):
    half = "POST /games/new HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n"
    half += "Content-Type: application/x-www-form-urlencoded\r\n\r\nnonce="
    with ExitStack() as stack:
        for _ in range(30):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(half.encode())
        assert Visitor(server.port).new_game().startswith("/games/")


def test_a_form_that_a_proxy_sends_in_chunks_is_read_whole(server):
    visitor = Visitor(server.port)
    visitor.new_game()
    form = urlencode({"nonce": "chunked", "csrf_token": visitor._csrf}).encode()
    assert post_in_chunks(visitor, "/games/new", [form[:30], form[30:]]) == 303


@pytest.mark.parametrize(("path", "limit"), [("/games/new", LARGEST_FORM), ("/backups/upload", LARGEST_BACKUP)])
def test_a_body_over_the_limit_is_refused_though_it_names_no_length(server, path, limit):
    assert post_in_chunks(Visitor(server.port), path, [b"x" * (limit // 16)] * 17) == 413


def test_endless_headers_are_refused(server):
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\nCookie: ".ljust(64 * 1024 + 1, b"x"))
        assert connection.recv(12) == b"HTTP/1.1 400"


def test_a_link_is_never_logged(tmp_path, capfd):
    with Server(tmp_path, "--lan") as server:
        assert Visitor(server.port, server.host_path).landed == "/"
        with socket.create_connection(("127.0.0.1", server.port)) as connection:
            connection.sendall(f"GET {server.host_path} nonsense\r\n\r\n".encode())
            assert connection.recv(12) == b"HTTP/1.1 400"
        server.process.terminate()
        printed, _ = server.process.communicate()
    assert printed + capfd.readouterr().err == ""
