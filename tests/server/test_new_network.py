"""Phones are let in on one network at a time. Loopback addresses stand for the laptop's on each."""

import socket
import sys
from contextlib import closing

import pytest

from scorekeeper.server.network import Network
from scorekeeper.server.sockets import listen
from tests.support.forked import ForkedServer
from tests.support.serving import WI_FI, Server
from tests.support.visitor import Visitor

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="a Mac has only one loopback address")

CAFE = "127.0.0.3"
# The laptop's address is read from a file, and "every address" is only the Wi-Fi's, so that all stays on loopback.
ON_A_MOVING_LAPTOP = """
import pathlib, sys
from scorekeeper.cli import main
from scorekeeper.server import network

address = pathlib.Path(sys.argv.pop(1))
network.likeliest_addresses = lambda: address.read_text().split()
network.EVERY_ADDRESS = address.read_text().split()[0]
main()
"""


def is_listening(address, port):
    with socket.socket() as phone:
        return phone.connect_ex((address, port)) == 0


def test_a_start_on_another_network_leaves_phones_out_until_they_are_asked_for(tmp_path):
    with ForkedServer(tmp_path, "--phones-host", WI_FI) as at_home:
        Visitor(at_home.port).post("/phones/switch", to="on")

    with ForkedServer(tmp_path, "--phones-host", CAFE) as at_the_cafe:
        assert not is_listening(CAFE, at_the_cafe.port)
        assert "Only this computer" in at_the_cafe.banner

    with ForkedServer(tmp_path, "--phones-host", WI_FI) as at_home:
        assert Visitor(at_home.port, at_home.host_path, WI_FI).get("/history").status == 200

    with ForkedServer(tmp_path, "--phones-host", CAFE) as at_the_cafe:
        Visitor(at_the_cafe.port).post("/phones/switch", to="on")
        assert Visitor(at_the_cafe.port, at_the_cafe.host_path, CAFE).get("/history").status == 200


def test_a_switch_that_was_left_on_at_an_unknown_place_is_off(tmp_path):
    (tmp_path / "phones-let-in").touch()
    with ForkedServer(tmp_path, "--phones-host", WI_FI) as server:
        assert not is_listening(WI_FI, server.port)


def test_a_laptop_that_moves_while_it_runs_asks_again(tmp_path):
    address = tmp_path / "address"
    address.write_text(WI_FI)
    program = (sys.executable, "-c", ON_A_MOVING_LAPTOP, str(address))
    with Server(tmp_path / "data", "--phones-host", WI_FI, program=program) as server:
        host = Visitor(server.port)
        host.post("/phones/switch", to="on")
        assert f"http://{WI_FI}:{server.port}/join/" in host.get("/phones").text

        address.write_text(CAFE)
        page = host.get("/phones").text
        assert "/join/" not in page
        assert 'value="on"' in page

        host.post("/phones/switch", to="on")
        assert f"http://{CAFE}:{server.port}/join/" in host.get("/phones").text

        address.write_text("")
        assert "on no network" in host.post("/phones/switch", to="on").text


def test_an_address_that_outlasts_the_wifi_does_not_make_the_cafe_home(monkeypatch):
    monkeypatch.setattr("scorekeeper.server.network.likeliest_addresses", lambda: ["192.168.1.9", "172.17.0.1"])
    at_home = Network.choose(None, True, (), None).as_it_is_now()
    assert at_home.phone_addresses(80) == ["http://192.168.1.9:80", "http://172.17.0.1:80"]

    monkeypatch.setattr("scorekeeper.server.network.likeliest_addresses", lambda: ["192.168.1.9", "10.8.0.2"])
    assert at_home.phone_addresses(80) == ["http://192.168.1.9:80"]

    monkeypatch.setattr("scorekeeper.server.network.likeliest_addresses", lambda: ["10.0.0.7", "172.17.0.1"])
    assert at_home.phone_addresses(80) == []


def test_a_phone_that_comes_by_another_address_is_hung_up_on():
    with (
        closing(listen(CAFE, 0)) as listening,
        socket.create_connection(listening.getsockname()) as phone,
    ):
        listening.only_at = [WI_FI]
        with pytest.raises(ConnectionAbortedError):
            listening.accept()
        assert phone.recv(1) == b""
