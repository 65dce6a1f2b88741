import socket
import sys
from contextlib import ExitStack

import pytest

from tests.support.serving import SCOREKEEPER, Server
from tests.support.visitor import Visitor, nth_tap

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")


def limited(option):
    return ("sh", "-c", f'ulimit {option} 256 && exec "$@"', "sh", *SCOREKEEPER)


def test_a_macs_low_limit_is_raised(tmp_path):
    with Server(tmp_path, program=limited("-Sn")) as server, ExitStack() as stack:
        for _ in range(300):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert Visitor(server.port).get("/version").status == 200


def test_under_a_limit_that_stays_a_crowd_leaves_room_to_save(tmp_path):
    with Server(tmp_path, program=limited("-n")) as server, ExitStack() as stack:
        keeper = Visitor(server.port)
        game = keeper.new_game()
        for _ in range(300):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        # Every request turns the server's loop, which deals with at least one more of the crowd.
        assert {keeper.get("/static/icon.svg").status for _ in range(300)} == {200}
        assert keeper.send_taps(game, [nth_tap(0)]).status == 200
        assert keeper.get(f"{game}/scorecard.pdf").body.startswith(b"%PDF")
