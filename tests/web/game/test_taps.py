import html
import json
import re

import pytest

from tests.support.records import game_of
from tests.support.visitor import nth_tap


def choice(receipt, label):
    return html.unescape(re.search(rf'data-choice="([^"]*)">{label}', receipt["clash"])[1])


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

    @pytest.mark.parametrize(("label", "hand"), [("Use mine", "2 2 2 2/9 4"), ("Use theirs", "3 3 3 3/6 7")])
    def test_wait_for_a_choice_where_a_hand_differs(self, send, game, loaded, label, hand):
        send([nth_tap(index) for index in range(10)])
        clash = send(self.MINE)
        assert (clash["done"], loaded(game).version) == (0, 11)
        assert [send(self.MINE, choice=choice(clash, label))["done"] for _ in range(2)] == [5, 5]
        assert loaded(game).game == game_of(hand, "3 3 3 3/7 6")

    def test_only_the_figures_that_differ_are_marked(self, send):
        send([nth_tap(index) for index in range(5)])
        mine = [{**nth_tap(index), "id": f"mine{index}", "key": key} for index, key in enumerate("34336")]
        [row] = [row for row in send(mine)["clash"].split("<tr>") if "<mark>" in row]
        assert ("Ben bid" in row, re.findall("<mark>(.*?)<", row)) == (True, ["4", "3"])

    def test_a_missed_hand_is_pointed_out_before_either_can_be_lost(self, send, game, loaded):
        send([nth_tap(index) for index in range(5)])
        later = [{**nth_tap(index), "id": f"later{index}", "key": key} for index, key in enumerate("33336", 5)]
        clash = send([*self.MINE, *later])
        assert (
            clash["clash"].index("missed a hand") < clash["clash"].index("Keep both") < clash["clash"].index("Use mine")
        )
        send([*self.MINE, *later], choice=choice(clash, "Keep both"))
        assert loaded(game).game == game_of("2 2 2 2/9 4", "3 3 3 3/6 7")

    def test_the_question_says_when_the_game_has_ended_meanwhile(self, host, start):
        game = start(hands=1)
        for taps in ([nth_tap(index) for index in range(5)], self.MINE):
            receipt = host.post(f"{game}/taps", game, version=1, taps=json.dumps(taps)).json
        assert "can change the result" in receipt["clash"]

    def test_a_replaced_hand_is_told_on_the_game_page_and_the_scoreboard(self, host, send, game):
        send([nth_tap(index) for index in range(5)])
        send(self.MINE, choice=choice(send(self.MINE), "Use mine"))
        assert all("Hand 1 was replaced" in host.read(page) for page in (game, f"{game}/board"))

    def test_the_answers_of_a_page_from_before_an_update_are_asked_again(self, send, game, loaded):
        send([nth_tap(index) for index in range(5)])
        receipt = send(self.MINE, choice="replace", offered=6)
        assert ("data-mine" in receipt["clash"], loaded(game).version) == (True, 6)

    def test_are_not_doubled_when_another_phone_entered_the_same(self, send, game, loaded):
        send([nth_tap(index) for index in range(6)])
        receipt = send([{**nth_tap(index), "id": f"same{index}"} for index in range(5)])
        assert (receipt["done"], "Already entered" in receipt["notice"], loaded(game).version) == (5, True, 7)

    @pytest.mark.parametrize("entered_elsewhere", [1, 5, 7])
    def test_carry_on_from_where_another_phone_entered_the_same(self, send, game, loaded, entered_elsewhere):
        send([nth_tap(index) for index in range(entered_elsewhere)])
        receipt = send([{**nth_tap(index), "id": f"same{index}"} for index in range(10)])
        assert (receipt["done"], loaded(game).game) == (10, game_of("3 3 3 3/6 7", "3 3 3 3/7 6"))

    def test_an_undo_takes_back_what_it_was_aimed_at_and_not_their_latest(self, send, game, loaded):
        send([nth_tap(index) for index in range(3)])
        send([self.UNDO], version=3)
        assert loaded(game).game == game_of("3 ? 3 ?")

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
