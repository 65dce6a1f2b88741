def test_users_text_stays_text(host, start):
    game = start(
        "7 6/7 6/Note: <script>x/Adjust: B, 1, <script>x", header="Title: <script>x\nPlayers: '><script>x, B, C, D"
    )
    pages = ["", "/hands/1", "/history", "/board", "/details", "/print", "/settle/replay", "/settle/rulebook", "/coach"]
    for path in [*(game + page for page in pages), "/", "/history", "/players", "/night", "/games/new"]:
        assert "<script>x" not in host.get(path).text, path
