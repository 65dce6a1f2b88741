"""The app behind the shipped Caddyfile, over HTTPS."""

import gzip
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psutil
import pytest
from limits import parse

from scorekeeper.host.folders import GroupFolders
from scorekeeper.host.limits import WRONG_LINKS
from tests.support.caddy import DEPLOY, Caddy
from tests.support.hosted import ForkedHost, GroupVisitor, HostServer, free_port
from tests.support.visitor import ENDLESS, nth_tap


class Player(GroupVisitor):
    """Has made a group, and scored a hand in it."""

    def __init__(self, caddy):
        self.connection = caddy.connect()
        self.game = self.new_group(**ENDLESS)
        self.group = self.root.removeprefix("/g/")
        self.taps = 0
        self.tap(5)

    def tap(self, times=1):
        taps = [nth_tap(self.taps + index) for index in range(times)]
        assert self.send_taps(self.game, taps).status == 200
        self.taps += times

    def record(self):
        reply = self.get(f"{self.game}/record.spades")
        assert reply.status == 200
        return reply.text


@pytest.fixture
def app_port():
    return free_port()


@pytest.fixture
def servers(tmp_path):
    return shutil.copy(DEPLOY / "servers.caddy", tmp_path / "servers.caddy")


@pytest.fixture
def caddy(tmp_path, app_port, servers):
    with Caddy(tmp_path / "caddy", app_port, servers) as running:
        yield running


@pytest.fixture
def host(tmp_path, caddy, app_port):
    with ForkedHost(tmp_path / "data", port=app_port, public_url=caddy.url) as running:
        yield running


def ask(connection, path, method="GET", body=None, **headers):
    connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
    return connection.getresponse()


def test_every_game_comes_back_to_the_same_phones_after_the_data_folder_is_destroyed(caddy, host, storage):
    players = [Player(caddy) for _ in range(4)]
    assert storage.replica(host.data, "copy", "--once").stdout == "Copied 4 groups.\n"
    erased = players.pop()
    GroupFolders(host.data).erase(erased.group)
    for number, player in enumerate(players):
        player.tap(1 + 5 * number)
    records = [player.record() for player in players]
    assert storage.replica(host.data, "copy", "--once").returncode == 0
    assert set(storage.groups()) == {player.group for player in players}

    host.kill()
    shutil.rmtree(host.data)
    host.start()
    assert storage.replica(host.data, "copy", "--once").stdout == "Copied 0 groups.\n"
    assert players[0].get(players[0].game).status == 404

    assert storage.replica(host.data, "restore").stdout == "Restored 3 groups.\n"
    assert [player.record() for player in players] == records
    assert erased.get(erased.game).status == 404
    for player in players:
        player.tap(5)
    assert storage.replica(host.data, "copy", "--once").stdout == "Copied 3 groups.\n"


def test_two_servers_share_one_address_and_a_group_moves_between_them(tmp_path, caddy, host, servers):
    def route(*lines):
        servers.write_text("\n".join(lines))
        caddy.reload()
        for player in players:
            player.connection.close()

    staying = Player(caddy)
    moving = Player(caddy)
    players = [staying, moving]
    with ForkedHost(tmp_path / "second", "--server", "b", public_url=caddy.url) as second:
        shipped = (DEPLOY / "servers.caddy").read_text("utf-8")
        examples = shipped.replace("a1b2c3d4", moving.group).replace("127.0.0.1:8765", f"127.0.0.1:{host.port}")
        examples = examples.replace("10.0.0.2:8765", f"127.0.0.1:{second.port}")
        moved, *letters = [line.removeprefix("# ") for line in examples.splitlines() if line.startswith("# ~")]
        route(*letters, f"default 127.0.0.1:{second.port}")
        players.append(Player(caddy))
        assert [player.group[0] for player in players] == ["a", "a", "b"]
        records = [player.record() for player in players]

        host.kill()
        shutil.copytree(host.data / "groups" / moving.group, second.data / "groups" / moving.group)
        route(moved, *letters, f"default 127.0.0.1:{second.port}")
        assert moving.record() == records[1]
        GroupFolders(host.data).erase(moving.group)
        host.start()

        assert [player.record() for player in players] == records
        for player in players:
            player.tap()
        assert GroupFolders(host.data).ids() == [staying.group]


def test_pages_are_compressed_and_news_is_not_held_back(caddy, host):
    player = Player(caddy)
    page = ask(caddy.connect(), player.game, Cookie=player._cookie, Accept_Encoding="gzip")
    assert b"Hand 2" in gzip.decompress(page.read())
    stream = ask(
        caddy.connect(),
        f"{player.game}/version",
        Cookie=player._cookie,
        Accept="text/event-stream",
        Accept_Encoding="gzip",
    )
    news = (line for line in stream if line.startswith(b"data: {"))
    first = next(news)
    player.tap()
    assert next(news) != first


def test_a_tap_made_while_the_app_restarts_waits_for_it(tmp_path, caddy, app_port):
    with HostServer(tmp_path / "data", port=app_port, public_url=caddy.url) as host, ThreadPoolExecutor() as pool:
        player = Player(caddy)
        stream = ask(caddy.connect(), f"{player.game}/version", Cookie=player._cookie, Accept="text/event-stream")
        host.process.terminate()
        host.process.communicate()
        assert host.process.returncode == 0
        stream.read()
        tapping = pool.submit(player.tap, 5)
        host.start()
        tapping.result()
        assert "Hand 3" in player.get(player.game).text


def test_a_forged_address_does_not_get_round_a_limit(caddy, host):
    wrong = f"{Player(caddy).root}/join/wrong"
    guesser = caddy.connect("127.0.0.2")
    statuses = []
    for number in range(parse(WRONG_LINKS.allowed).amount + 1):
        response = ask(guesser, wrong, X_Forwarded_For=f"127.1.{number // 256}.{number % 256}")
        response.read()
        statuses.append(response.status)
    assert statuses.index(429) == len(statuses) - 1
    assert ask(caddy.connect("127.0.0.3"), wrong, X_Forwarded_For="127.0.0.2").status == statuses[0]


def bytes_passed_on(caddy, app, path):
    """Of a body of 1 MB. This app has no limit of its own."""

    def receive():
        connection, _ = app.accept()
        received = 0
        with connection:
            while received < 2**20 and (more := connection.recv(2**16)):
                received += more.count(b"\0")
        return received

    with ThreadPoolExecutor() as pool, closing(caddy.connect()) as connection:
        receiving = pool.submit(receive)
        with suppress(OSError):
            connection.request("POST", path, bytes(2**20))
        return receiving.result()


def test_only_uploads_may_be_large(caddy, app_port):
    with socket.create_server(("127.0.0.1", app_port)) as app:
        for path in ("/g/a1234567/import", "/g/a1234567/backups/upload"):
            assert bytes_passed_on(caddy, app, path) == 2**20
        for path in ("/g/a1234567/games/1/taps", "/import"):
            assert bytes_passed_on(caddy, app, path) <= 300 * 1024


def test_the_log_of_a_failed_request_has_no_link_query_cookie_or_address(caddy, app_port):
    with socket.create_server(("127.0.0.1", app_port)) as app:
        connection = caddy.connect("127.0.0.2")
        headers = {"Cookie": "scorekeeper=SECRET", "Referer": f"{caddy.url}/join/SECRET"}
        connection.request("POST", "/g/a1234567/join/SECRET?name=SECRET", "SECRET", headers)
        app.accept()[0].close()
        assert connection.getresponse().status == 502
    assert {each.laddr.ip for each in psutil.Process(caddy.process.pid).net_connections()} == {"127.0.0.1"}
    connection.close()
    caddy.process.terminate()
    caddy.process.wait()
    log = caddy.log.read_text("utf-8")
    assert '"status":502' in log
    assert "SECRET" not in log
    assert "127.0.0.2" not in log
