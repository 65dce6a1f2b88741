NASTY = "'\"><script>x"


def test_users_text_stays_text(host, start, store, loaded):
    quoted = '"' + NASTY.replace('"', '""') + '"'
    header = f"Date: 2026-01-09\nRules name: {quoted}\nTitle: {quoted}"
    header += f"\nPlayers: {quoted}, B, C, D\nTeams: {quoted}, Them"
    game = start(f'7 6/7 6/Note: {quoted}/Adjust: B, 1, {quoted}/Sub: D, {quoted[:-1]}y"', header=header, hands=1)
    store.house_rules.save(NASTY, loaded(game).game.table.rules)
    pages = "hands/1 history board details print stop ruling rules coach settle/replay settle/rulebook settle/renege"
    pages += " settle/piles settle/claim settle/piles?p0=KH+5H+9H+3S/AH+3H+6H+2H/&done=1&order=yes&open=0"
    pages += " next start insert hands/1/remove hands/1/points"
    store.next_games.add_waiting(game.split("/")[2], [f"{NASTY}z"])
    elsewhere = ["/", "/history", "/players", "/players/statistics?name=b", "/night", "/games/new", "/rules"]
    elsewhere += ["/night/picture", "/review", "/review/picture"]
    for path in [game, *(f"{game}/{page}" for page in pages.split()), *elsewhere]:
        page = host.page(path).text
        assert ("<script>x" in page, "&lt;script&gt;x" in page) == (False, True), path
