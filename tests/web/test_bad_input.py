import io
import random
import re
from collections import Counter

from scorekeeper.engine.rules.settings import SETTINGS

NAMES = """a a_by b b_by at bid0 bid1 bid2 bid3 cards choice claimer date day dealer deleted do editing h0 h1 hand
    held key lead leader merge name new_name notes offence offered out page pasted player0 points q reason
    record remove role rules save_as seat shape shown table taps team team0 title to took0 took1 withdraw
    aim bags0 before first from_hand game how keep_dealers meaning names points0 points1 sets0 words"""
FIELDS = NAMES.split() + [f"rule.{name}" for name in list(SETTINGS)[:8]]
VALUES = [
    *(
        "",
        "0",
        "1",
        "3",
        "-1",
        "9" * 30,
        "²",
        "nil",
        "nil@9",
        "b6",
        "x\0",
        "\U0001f0a1",
        "AS AS",
        "AH 2H 3H 4H",
        "BJ",
        "solo",
    ),
    *("add:AS", "add:", "undo", "judge", "swap", "set:at:9", "set:out:0", "hint", "apply", "preview", "save", "renege"),
    *("bid:1", "tricks:2", "ask", "substitute", "wrong_seats", "winners stay", "last hand", "dealt", "book", "enter"),
    *("standard", "6-trios", "0001-01-01", "Trick ? (Seat 1): AH", "Claim: Seat 1", "Players: A, B", "[1]", "[{}]"),
    '[{"id": 1, "hand": 1, "kind": "bid", "seats": [9], "key": "1"}]',
    '[{"id": 1, "hand": 3, "kind": "tricks", "seats": [], "key": "1"}]',
]


def send_nonsense(host, game, seeds):
    rules = [
        rule
        for rule in host.client.application.url_map.iter_rules()
        if not re.search(r"pdf|delete|backup|static|join|calendars", rule.rule)
    ]
    statuses = Counter()
    for seed in seeds:
        rng = random.Random(seed)
        rule = rules[seed % len(rules)]
        path = re.sub(r"<int:\w+>", rng.choice("01239"), rule.rule).replace("/games/<game_id>", game)
        values = rng.sample(VALUES, 4)
        fields = {name: rng.choice(values) for name in rng.sample(FIELDS, rng.choice([4, 15, 40]))}
        posts = "POST" in rule.methods
        response = (
            host.client.post(path, data=host.form(game) | fields) if posts else host.get(path, query_string=fields)
        )
        statuses[response.status_code] += 1
    return statuses


def test_nonsense_in_any_field_never_crashes_a_page(host, start):
    game = start("4 3 nil 5/5 3 0 5/Penalty: Ben, renege", "//Thrown in", "3 ? ? ?")
    # Both are there, so the nonsense got past the CSRF check and into the pages.
    assert {303, 422} <= send_nonsense(host, game, range(900)).keys() <= {200, 303, 307, 404, 409, 422}
    assert host.read(game)


def test_a_file_in_place_of_a_name_is_no_name(host, loaded):
    game = host.post("/games/new", player0=(io.BytesIO(b"Ann"), "ann.txt")).location
    assert loaded(game).game.table.players[0] == "Seat 1"
