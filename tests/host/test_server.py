"""The real program: its options, streams, proxies, log, and stopping."""

import http.client
import json
import signal
import sys
import textwrap

import pytest

from tests.support import ROOT
from tests.support.forked import run_forked
from tests.support.hosted import ForkedHost, GroupVisitor, HostServer
from tests.support.serving import EventStream
from tests.support.visitor import ENDLESS, nth_tap


@pytest.fixture
def server(tmp_path):
    with ForkedHost(tmp_path / "host") as running:
        yield running


def run(*arguments):
    return run_forked(list(map(str, arguments)), "", ROOT, {})


def changed(monkeypatch, code):
    """Has the next `HostServer` run this first."""
    program = textwrap.dedent(code) + "\nfrom scorekeeper.cli import main\nmain()"
    monkeypatch.setattr("tests.support.hosted.SCOREKEEPER", (sys.executable, "-c", program))


def playing(server, **fields):
    visitor = GroupVisitor(server.port)
    return visitor, visitor.new_group(**ENDLESS, **fields)


@pytest.mark.parametrize(
    "url", ["http://spades.test", "spades.test", "https://spades.test/spades", "https://", "https://a:b", "ftp://[::1]"]
)
def test_the_address_is_https_or_loopback(tmp_path, url):
    done = run("host", "--public-url", url, "--data", tmp_path / "host")
    assert (done.returncode, "--public-url must be" in done.stderr) == (2, True)
    assert not (tmp_path / "host").exists()


def test_news_goes_to_its_own_group_alone(server):
    first, first_game = playing(server)
    second, second_game = playing(server)
    streams = [EventStream(first, f"{first.root}/version"), EventStream(first, f"{first_game}/version")]
    elsewhere = EventStream(second, f"{second_game}/version")
    before = [next(stream) for stream in (*streams, elsewhere)]
    first.send_taps(first_game, [nth_tap(0), nth_tap(1)])
    assert all(next(stream) not in before for stream in streams)
    second.send_taps(second_game, [nth_tap(0)])
    assert next(elsewhere)["version"] == 2


def test_streams_end_with_their_link_or_their_group(server):
    owner, game = playing(server)
    member = GroupVisitor(server.port, owner.group_links()["member"])
    members, owners = (EventStream(each, f"{game}/version") for each in (member, owner))
    next(members), next(owners)
    owner.post(f"{owner.root}/group/invite", role="member")
    assert list(members) == []
    owner.send_taps(game, [nth_tap(0)])
    assert next(owners)["version"] == 2
    owner.post(f"{owner.root}/group/delete")
    assert list(owners) == []


def test_past_the_limit_a_stream_is_refused_and_play_goes_on(tmp_path, monkeypatch):
    changed(monkeypatch, "from scorekeeper.host import limits; limits.MOST_STREAMS_OF_A_GROUP = 2")
    with HostServer(tmp_path) as server:
        owner, game = playing(server)
        streams = [EventStream(owner, f"{game}/version") for _ in range(3)]
        assert [stream.response.status for stream in streams] == [200, 200, 429]
        assert "This group has 2 pages open" in json.load(streams[2].response)["message"]
        assert owner.send_taps(game, [nth_tap(0)]).status == 200
        other, other_game = playing(server)
        assert EventStream(other, f"{other_game}/version").response.status == 200
        streams[0].response.close()
        streams[0].connection.close()
        assert 200 in (EventStream(owner, f"{game}/version").response.status for _ in range(200))


@pytest.mark.parametrize(
    ("url", "options", "is_believed"),
    [("https://spades.test", (), True), ("https://spades.test", ("--proxy", "127.0.0.9"), False), ("", (), False)],
)
def test_only_the_proxy_is_believed_about_addresses(tmp_path, monkeypatch, url, options, is_believed):
    changed(monkeypatch, "from scorekeeper.host import limits; limits.WRONG_LINKS = limits.Rate('1 per hour', 'x')")
    with HostServer(tmp_path, *options, public_url=url) as server:
        connection = http.client.HTTPConnection("127.0.0.1", server.port)
        statuses = []
        for forwarded in ("203.0.113.1", "203.0.113.2", "203.0.113.3, 203.0.113.2"):
            connection.request("GET", "/g/abcdefgh/join/guess", headers={"X-Forwarded-For": forwarded})
            response = connection.getresponse()
            response.read()
            statuses.append(response.status)
    assert statuses == [404, 404 if is_believed else 429, 429]


def test_the_log_has_no_links_or_names_even_after_a_crash(tmp_path, monkeypatch, capfd):
    crash = """
        from scorekeeper.web.game import printouts
        printouts.write_record = lambda game, *more, **options: {}[game.table.players[0]]
    """
    changed(monkeypatch, crash)
    with HostServer(tmp_path) as server:
        owner, game = playing(server, player0="Quentin")
        links = owner.group_links().values()
        for link in links:
            GroupVisitor(server.port, link)
        with pytest.raises(RuntimeError):
            owner.get(f"{game}/record.spades")
    log = capfd.readouterr().err + server.banner
    assert "KeyError" in log
    assert not any(secret in log for secret in ["Quentin", *(link.rpartition("/")[2] for link in links)])


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_it_stops_cleanly_with_phones_connected_and_they_carry_on(tmp_path, stop, capfd):
    with HostServer(tmp_path) as server:
        owner, game = playing(server)
        owner.send_taps(game, [nth_tap(0)])
        stream = EventStream(owner, f"{game}/version")
        next(stream)
        server.process.send_signal(stop)
        assert list(stream) == []
        server.process.communicate(timeout=20)
        assert server.process.returncode == 0
        assert [file.name for file in tmp_path.glob("groups/*/scorekeeper.db*")] == ["scorekeeper.db"]

        server.start()
        owner.connection.close()
        assert owner.send_taps(game, [nth_tap(0), nth_tap(1)]).status == 200
        assert next(EventStream(owner, f"{game}/version"))["version"] == 3
    assert "Traceback" not in capfd.readouterr().err


def test_a_second_host_on_the_port_leaves_the_first_alone(server):
    done = run("host", "--public-url", server.url, "--port", server.port, "--data", server.data)
    assert (done.returncode, "already in use" in done.stderr) == (2, True)
    playing(server)


def test_health(server):
    visitor = GroupVisitor(server.port)
    assert visitor.get("/health").text == "ok\n"
    (server.data / "groups").rmdir()
    assert visitor.get("/health").status == 503


def test_the_operators_commands_work_while_it_runs(server):
    small, small_game = playing(server, player0="Quentin")
    large, large_game = playing(server)
    large.send_taps(large_game, [nth_tap(index) for index in range(250)])
    small_id, large_id = (each.root.removeprefix("/g/") for each in (small, large))
    lines = run("groups", "list", "--data", server.data).stdout.splitlines()
    assert [line.split()[0] for line in lines] == [large_id, small_id, "2"]
    assert ("never scored" in lines[0], "never scored" in lines[1], "Quentin" in lines[1]) == (False, True, False)

    assert run("groups", "remove", small_id, "--data", server.data).returncode == 0
    assert [small.send_taps(small_game, [nth_tap(0)]).status, large.get(large_game).status] == [404, 200]
    assert [folder.name for folder in (server.data / "groups").iterdir()] == [large_id]
    assert [run("groups", "remove", each, "--data", server.data).returncode for each in (small_id, "..")] == [2, 2]

    for command, status in (("close-sign-up", 403), ("open-sign-up", 200)):
        run("groups", command, "--data", server.data)
        assert GroupVisitor(server.port).get("/games/new").status == status


def test_a_groups_folder_is_a_laptops(server, tmp_path):
    owner, _ = playing(server, player0="Quentin")
    folder = server.data / "groups" / owner.root.removeprefix("/g/")
    run("export", "--data", folder, "-o", tmp_path / "records")
    assert ["Quentin" in file.read_text() for file in (tmp_path / "records").iterdir()] == [True]
