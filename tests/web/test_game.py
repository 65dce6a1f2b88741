import json
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.settings import setting_texts
from tests.support.records import game_of
from tests.support.visitor import nth_tap

HAND = {"bid0": "4", "bid1": "3", "bid2": "3", "bid3": "3", "took0": "7", "took1": "6", "dealer": "3"}


def test_a_new_game_needs_no_typing_and_is_made_once(host, loaded):
    form = host.form("/games/new")
    first, again = (host.client.post("/games/new", data=form).location for _ in range(2))
    assert (first, loaded(first).game.table.labels[0]) == (again, "Seat 1 & Seat 3")


def test_names_table_and_rules_are_remembered(host):
    host.post("/games/new", shape="3-solo", rules="casual", player0="Zoë")
    page = host.get("/games/new").text
    assert all(part in page for part in ('name="player0" value="Zoë"', '"3-solo" selected', '"casual" selected'))


def test_a_refused_new_game_keeps_what_was_typed(host, words):
    response = host.post("/games/new", player0="Ann", player1="ann", player2="Cal")
    assert (response.status_code, "Two players are called" in words(response)) == (422, True)
    assert 'value="Cal"' in response.text


def test_a_resent_tap_counts_once_and_a_stale_one_is_told_what_changed(host, start, loaded, words):
    game = start()
    form = host.form(game)
    assert [host.client.post(f"{game}/tap", data={**form, "key": "4"}).status_code for _ in range(2)] == [303, 303]
    stale = host.client.post(f"{game}/tap", data={**form, "key": "5"})
    assert (stale.status_code, loaded(game).version) == (409, 2)
    assert "changed after this page was loaded: Hand 1: Ann bid 4" in words(stale)


def test_a_correction_rescores_what_follows_and_shows_in_the_history(host, start, loaded):
    game = start("4 3 3 3/6 7", "7 6/7 6")
    host.post(f"{game}/hands/1", **HAND)
    assert loaded(game).sheet.totals == (140, 120)
    assert "Hand 1 corrected: tricks 6 7 – – → 7 6 – –" in host.read(f"{game}/history")


def test_a_refused_correction_keeps_what_was_typed(host, start, words):
    response = host.post(f"{start('7 6/7 6')}/hands/1", **{**HAND, "took0": "8"})
    assert "That makes 14 tricks; a hand has 13" in words(response)
    assert 'name="took0" inputmode="numeric" autocomplete="off" value="8"' in response.text


def test_a_bid_beyond_the_hand_is_offered_alone_and_not_counted_up_to(host, start):
    response = host.post(f"{start('7 6/7 6')}/hands/1", **{**HAND, "bid0": "99999"})
    assert (response.status_code, '"99999" selected' in response.text, '"14"' in response.text) == (422, True, False)


def test_a_correction_survives_later_taps_but_never_overwrites_another(host, start, loaded):
    game = start("4 3 3 3/6 7")
    first, second = (host.form(f"{game}/hands/1") for _ in range(2))
    host.post(f"{game}/tap", game, key="3")
    assert host.client.post(f"{game}/hands/1", data={**first, **HAND}).status_code == 303
    assert host.client.post(f"{game}/hands/1", data={**second, **HAND, "bid0": "9"}).status_code == 409
    assert loaded(game).sheet.totals == (70, 60)


def test_a_correction_can_end_the_game_early_and_undo_brings_hands_back(host, start, loaded):
    game = start("4 3 3 3/6 7", "7 6/7 6", target=70)
    host.post(f"{game}/hands/1", **HAND)
    assert ([row.counted for row in loaded(game).sheet.rows], "not counted" in host.read(game)) == ([True, False], True)
    host.post(f"{game}/tap", game, key="undo")
    assert [row.counted for row in loaded(game).sheet.rows] == [True, True]


def test_names_dealer_stopping_and_rematch(host, start, loaded):
    game = start("7 6/7 6")
    host.post(f"{game}/details", player0="Annie", player1="Ben", player2="Cal", player3="Dee", dealer="0", team0="Aces")
    host.post(f"{game}/stop", team="0")
    assert "Team 2 won Aces conceded." in host.read(game)
    rematch = loaded(host.post(f"{game}/rematch", game).location).game
    assert (rematch.table, rematch.dealer, rematch.hands, rematch.stop) == (loaded(game).game.table, 1, (), None)


@pytest.mark.parametrize("bids", ["", "3 ? ? ?", "3 nil 3 3"])
def test_a_thrown_in_hand_shows_on_every_page(host, start, bids):
    game = start(bids)
    host.post(f"{game}/tap", game, key="throw in")
    assert all("thrown in" in host.read(game + page) for page in ("", "/hands/1", "/history"))
    assert "Hand 2 · Ann deals" in host.read(f"{game}/board")


def test_switching_preset_in_mid_game_leaves_the_first_hand_as_it_was_played(host, start, words):
    game = start("7 6/7 6")
    page = host.get(f"{game}/rules?rules=jokers").text
    assert '"no" selected' in page.partition('id="rule-first_hand_bids_itself"')[2].partition("</select>")[0]
    assert "must stay as it was" in words(
        host.post(f"{game}/rules", do="preview", **{"rule.first_hand_bids_itself": "yes"})
    )


def test_users_text_stays_text(host, start):
    game = start(
        "7 6/7 6/Note: <script>x/Adjust: B, 1, <script>x", header="Title: <script>x\nPlayers: '><script>x, B, C, D"
    )
    pages = ["", "/hands/1", "/history", "/board", "/details", "/print", "/settle/replay", "/settle/rulebook", "/coach"]
    for path in [*(game + page for page in pages), "/", "/history", "/players", "/night", "/games/new"]:
        assert "<script>x" not in host.get(path).text, path


def test_changing_the_rules_shows_both_scores_then_logs_it(host, start, loaded, words):
    game, change = start("4 3 nil 5/5 3 0 5"), {"rule.nil": "50"}
    assert "Ann & Cal 141 91" in words(host.post(f"{game}/rules", do="preview", **change))
    assert loaded(game).sheet.totals == (141, 80)
    host.post(f"{game}/rules", do="apply", **change)
    assert (loaded(game).sheet.totals, loaded(game).stamps[-1].text) == ((91, 80), "Rule changed: nil 100 → 50")
    assert "does not fit hand 1" in words(host.post(f"{game}/rules", do="apply", **{"rule.nil": ""}))
    host.post(f"{game}/tap", game, key="undo")
    assert loaded(game).sheet.totals == (141, 80)


@pytest.mark.parametrize(
    ("name", "value", "why"),
    [("board", "14", "above the 13 tricks"), ("floor", "5", "to -1"), ("removed", "2C 2C", "listed twice")],
)
def test_the_editor_gives_the_reason_for_a_refused_setting(host, words, name, value, why):
    response = host.post("/games/new", editing="standard", **{f"rule.{name}": value})
    assert (response.status_code, why in words(response)) == (422, True)


def test_house_rules_are_saved_reused_and_deleted(host, loaded, store):
    typed = {f"rule.{name}": text for name, text in setting_texts(PRESETS["jokers"].rules).items() if " 3" not in text}
    host.post("/games/new", do="save", editing="standard", save_as="Lake", **typed)
    game = host.post("/games/new", rules="Lake").location
    host.post("/rules/delete", "/rules", name="Lake")
    assert (loaded(game).game.table.rules, store.house_rules.all()) == (PRESETS["jokers"].rules, {})


def test_a_locked_database_says_so_and_the_entry_can_be_retried(host, start, store, loaded, words):
    game = start()
    form = {**host.form(game), "key": "4"}
    with closing(sqlite3.connect(store.folder.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = host.client.post(f"{game}/tap", data=form)
    assert (refused.status_code, "locked the database" in words(refused)) == (503, True)
    assert (host.client.post(f"{game}/tap", data=form).status_code, loaded(game).version) == (303, 2)


def test_a_full_disk_says_so_and_the_entry_can_be_retried(host, start, store, loaded, words):
    game = start("7 6/7 6")
    form = {**host.form(f"{game}/hands/1"), **HAND, "notes": "\n".join(["n" * 400] * 40)}
    store.connections.value("PRAGMA max_page_count = 1")
    refused = host.client.post(f"{game}/hands/1", data=form)
    assert (refused.status_code, "disk is full" in words(refused), loaded(game).version) == (503, True, 2)
    store.connections.value("PRAGMA max_page_count = 100000")
    assert (host.client.post(f"{game}/hands/1", data=form).status_code, loaded(game).version) == (303, 3)


class TestTapsKeptOnAPhone:
    MINE = tuple({**nth_tap(index), "id": f"mine{index}", "key": key} for index, key in enumerate("22229"))
    UNDO = {**nth_tap(0), "id": "undo", "key": "undo"}  # noqa: RUF012

    @pytest.fixture
    def game(self, start):
        return start()

    @pytest.fixture
    def send(self, host, game):
        return lambda taps, version=1, **more: (
            host.post(f"{game}/taps", game, version=version, taps=json.dumps(taps), **more).json
        )

    def test_arrive_once_however_often_they_are_sent(self, send, game, loaded):
        receipts = [send([nth_tap(index) for index in range(count)]) for count in (3, 7, 7)]
        assert [(receipt["done"], receipt["version"]) for receipt in receipts] == [(3, 4), (7, 8), (7, 8)]
        assert loaded(game).game == game_of("3 3 3 3/6 7", "? 3 3 ?")

    @pytest.mark.parametrize(
        ("choice", "hands"), [("replace", ["2 2 2 2/9 4"]), ("add", ["3 3 3 3/6 7", "2 2 2 2/9 4"])]
    )
    def test_wait_for_a_choice_when_the_game_has_moved_on(self, send, game, loaded, choice, hands):
        send([nth_tap(index) for index in range(5)])
        clash = send(self.MINE)
        assert (clash["done"], "Ann &amp; Cal took 6" in clash["clash"], loaded(game).version) == (0, True, 6)
        assert send(self.MINE, choice=choice, offered=5)["done"] == 0
        assert [send(self.MINE, choice=choice, offered=6)["done"] for _ in range(2)] == [5, 5]
        assert loaded(game).game == game_of(*hands)

    def test_are_not_doubled_when_another_phone_entered_the_same(self, send, game, loaded):
        send([nth_tap(index) for index in range(6)])
        receipt = send([{**nth_tap(index), "id": f"same{index}"} for index in range(5)])
        assert (receipt["done"], "Already entered" in receipt["notice"], loaded(game).version) == (5, True, 7)

    @pytest.mark.parametrize("entered_elsewhere", [1, 5, 7])
    def test_carry_on_from_where_another_phone_entered_the_same(self, send, game, loaded, entered_elsewhere):
        send([nth_tap(index) for index in range(entered_elsewhere)])
        receipt = send([{**nth_tap(index), "id": f"same{index}"} for index in range(10)])
        assert (receipt["done"], loaded(game).game) == (10, game_of("3 3 3 3/6 7", "3 3 3 3/7 6"))

    def test_keeping_both_never_doubles_the_hand_that_both_entered(self, send, game, loaded):
        send([nth_tap(index) for index in range(10)])
        mine = [{**nth_tap(index), "id": f"mine{index}", "key": key} for index, key in enumerate("3333622229")]
        send(mine, choice="add", offered=11)
        assert loaded(game).game == game_of("3 3 3 3/6 7", "3 3 3 3/7 6", "2 2 2 2/9 4")

    def test_an_undo_is_not_mistaken_for_a_repeat(self, send, game, loaded):
        send([nth_tap(index) for index in range(3)])
        mine = [self.UNDO, {**self.UNDO, "id": "again"}, {**nth_tap(0), "id": "mine"}]
        assert send(mine, version=3)["clash"]
        send(mine, version=3, choice="replace", offered=4)
        assert loaded(game).game == game_of("3 ? ? ?")

    def test_a_new_name_is_no_reason_to_ask(self, host, send, game, loaded):
        host.post(f"{game}/details", player0="Annie")
        assert (send(self.MINE)["done"], loaded(game).sheet.totals) == (5, (45, 40))

    def test_two_undos_at_once_take_back_one_entry(self, send, game, loaded):
        send([nth_tap(0), nth_tap(1)])
        send([self.UNDO], version=3)
        assert send([{**self.UNDO, "id": "again"}], version=3)["clash"] is None
        assert loaded(game).game == game_of("3 ? ? ?")

    def test_a_refused_one_stops_the_rest_and_says_why(self, send):
        receipt = send([nth_tap(0), {**nth_tap(1), "key": "14"}, nth_tap(2)])
        assert (receipt["done"], "a hand has 13 tricks" in receipt["clash"]) == (1, True)

    def test_are_kept_with_a_warning_if_the_game_had_ended(self, host, start):
        game = start(hands=1)
        page = host.post(f"{game}/taps", game, version=1, taps=json.dumps([nth_tap(n) for n in range(10)])).json["page"]
        assert "Hand 2 comes after the end of the game" in page
