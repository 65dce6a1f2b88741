from tests.support.serving import Server
from tests.support.visitor import ENDLESS, Visitor, nth_tap


def test_a_repeated_answer_never_hides_a_tap_or_outlives_its_link(tmp_path):
    with Server(tmp_path, "--lan") as server:
        host = Visitor(server.port, server.host_path)
        game = host.new_game(**ENDLESS)
        watcher, stranger = Visitor(server.port, host.links(game)["watch"]), Visitor(server.port)
        for index in range(3):
            assert [watcher.get(f"{game}/version").json["version"] for _ in range(2)] == [index + 1] * 2
            assert stranger.get(f"{game}/version").status == 403
            host.send_taps(game, index + 1, [nth_tap(index)])
        assert watcher.get(f"{game}/version").status == 200
        host.post(f"{game}/share", role="watch")
        assert watcher.get(f"{game}/version").status == 403
