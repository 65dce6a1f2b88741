from scorekeeper.server.network import Network


def test_which_options_call_for_links():
    chosen = [
        ("127.0.0.1", False, None),
        ("192.168.1.9", False, None),
        (None, True, None),
        (None, False, "https://a.test"),
    ]
    assert [Network.choose(host, lan, (), url).needs_links for host, lan, url in chosen] == [False, True, True, True]
