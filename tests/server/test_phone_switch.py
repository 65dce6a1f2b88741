"""The host's switch, on a real server. Another loopback address stands for the Wi-Fi."""

import re
import socket
import sys
from contextlib import closing, suppress

import pytest

from scorekeeper.server.sockets import PortInUse, listen, listen_beside
from tests.support.forked import ForkedServer
from tests.support.serving import WI_FI
from tests.support.visitor import Visitor, nth_tap

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="a Mac has only one loopback address")


@pytest.fixture
def server(tmp_path):
    with ForkedServer(tmp_path / "data", "--phones-host", WI_FI) as running:
        yield running


@pytest.fixture
def host(server):
    return Visitor(server.port)


def turn(host, to):
    return host.post("/phones/switch", to=to)


def are_shut_out(server):
    with socket.socket() as phone:
        return phone.connect_ex((WI_FI, server.port)) != 0


def test_phones_come_in_under_the_rules_of_lan(server, host):
    game = host.new_game()
    assert are_shut_out(server)
    assert host.post(f"{game}/phones/switch", to="on").location == f"{game}/share"
    assert f"http://{WI_FI}:{server.port}/join/" in host.get(f"{game}/share").text

    links = host.links(game)
    keeper, watcher = (Visitor(server.port, links[role], WI_FI) for role in ("keep", "watch"))
    assert [phone.send_taps(game, [nth_tap(0)]).status for phone in (watcher, keeper)] == [403, 200]
    strangers = Visitor(server.port, address=WI_FI), Visitor(server.port)
    assert [visitor.get(game).status for visitor in strangers] == [403, 403]
    assert [visitor.get("/history").status for visitor in (host, keeper)] == [200, 403]
    assert (turn(keeper, "off").status, "Shut phones out" in keeper.get(f"{game}/share").text) == (403, False)


def test_switching_off_cuts_open_connections_and_links_outlast_it(server, host):
    game = host.new_game()
    for _ in range(3):
        assert [turn(host, "on").status for _ in range(2)] == [303, 303]
        phone = Visitor(server.port, host.links(game)["watch"], WI_FI)
        assert phone.get(game).status == 200
        assert [turn(host, "off").status for _ in range(2)] == [303, 303]
        assert (phone.connection.sock.recv(1), are_shut_out(server)) == (b"", True)
        assert Visitor(server.port).get("/history").status == 200
    turn(host, "on")
    phone.connection.close()
    assert phone.get(game).status == 200


def test_no_request_from_the_wifi_is_taken_for_the_hosts_while_it_goes_off(server, host):
    asking = b"GET /history HTTP/1.1\r\nHost: localhost\r\n\r\n"
    answers = b""
    for _ in range(10):
        turn(host, "on")
        with socket.create_connection((WI_FI, server.port)) as stranger:
            stranger.sendall(asking * 100)
            answers += stranger.recv(65536)
            turn(host, "off")
            with suppress(ConnectionError):
                while chunk := stranger.recv(65536):
                    answers += chunk
    assert set(re.findall(rb"HTTP/1.1 (\d+)", answers)) == {b"403"}


def test_it_is_remembered_either_way(server, host):
    turn(host, "on")
    server.kill()
    server.start()
    assert Visitor(server.port, address=WI_FI).get("/").status == 403
    assert f"http://{WI_FI}:{server.port}{server.host_path}" in server.banner
    assert turn(Visitor(server.port, server.host_path), "off").status == 303
    server.kill()
    server.start()
    assert (are_shut_out(server), Visitor(server.port).get("/").status) == (True, 200)


def test_a_failure_is_explained_and_changes_nothing(server, host):
    with socket.create_server((WI_FI, server.port)):
        reply = turn(host, "on")
    assert (reply.status, "Phones could not be let in. Port" in reply.text) == (422, True)
    assert Visitor(server.port).get("/history").status == 200
    server.kill()
    server.start()
    assert are_shut_out(server)
    assert (turn(Visitor(server.port), "on").status, are_shut_out(server)) == (303, False)


def test_what_cannot_be_remembered_is_not_left_open(server, host, tmp_path):
    (tmp_path / "data/phones-let-in").mkdir()
    assert ("Phones could not be let in" in turn(host, "on").text, are_shut_out(server)) == (True, True)


def test_a_remembered_switch_that_fails_does_not_stop_the_app(server, host):
    turn(host, "on")
    server.kill()
    with socket.create_server((WI_FI, server.port)):
        server.start()
    assert "Only this computer" in server.banner
    assert 'value="on"' in Visitor(server.port).get("/phones").text


def test_it_needs_the_token_of_a_form_and_a_choice(server, host):
    assert host.post("/phones/switch", to="on", csrf_token="").status == 400
    assert (turn(host, "sideways").status, are_shut_out(server)) == (422, True)


def test_the_hosts_own_phone_cannot_shut_itself_out(server, host):
    turn(host, "on")
    phone = Visitor(server.port, re.search(r"/join/[^<]+", host.get("/phones").text)[0], WI_FI)
    assert ("Shut phones out" in phone.get("/phones").text, turn(phone, "off").status) == (False, 422)


def test_the_rules_of_lan_cannot_be_switched_off(tmp_path):
    with ForkedServer(tmp_path, "--lan") as server:
        assert turn(Visitor(server.port, server.host_path), "off").status == 422
        assert Visitor(server.port).get("/").status == 403


def test_a_named_host_is_the_only_address_that_it_listens_on(tmp_path):
    with ForkedServer(tmp_path) as server:
        host = Visitor(server.port)
        assert (turn(host, "on").status, Visitor(server.port).get("/").status, are_shut_out(server)) == (303, 403, True)
        assert (turn(host, "off").status, Visitor(server.port).get("/").status) == (303, 200)


@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux do overlapping addresses clash")
def test_an_overlapping_address_can_be_added_and_the_port_is_still_ours_alone():
    with closing(listen("127.0.0.1", 0)) as first, closing(listen_beside(first, "127.0.0.1")) as second:
        assert second.getsockname() == first.getsockname()
        with pytest.raises(PortInUse):
            listen(*first.getsockname())
