import json
import re

import pytest

from tests.support import FIXTURES
from tests.support.records import game_of
from tests.support.visitor import choice_in, nth_tap, outbox_of, taps_of_hand

MINE = taps_of_hand(1, "22229", "mine")


def first_taps(count, phone="t"):
    return [{**nth_tap(index), "id": f"{phone}{index}"} for index in range(count)]


def undo_of(tap, tap_id="undo"):
    return {**tap, "id": tap_id, "key": "undo", "before": tap["after"], "after": tap["before"]}


@pytest.fixture
def game(start):
    return start()


@pytest.fixture
def send(host, game):
    return lambda taps, to=game, **more: host.post(f"{to}/taps", to, outbox=outbox_of(taps), **more).json


def test_taps_arrive_once_however_often_they_are_sent(send, game, loaded):
    assert [send(first_taps(count))["clash"] for count in (3, 7, 7)] == [None] * 3
    assert (loaded(game).game, loaded(game).version) == (game_of("3 3 3 3/6 7", "? 3 3 ?"), 8)


@pytest.mark.parametrize(("label", "hand"), [("Use mine", "2 2 2 2/9 4"), ("Use theirs", "3 3 3 3/6 7")])
def test_taps_wait_for_a_choice_where_a_hand_differs(send, game, loaded, label, hand):
    send(first_taps(10))
    question = send(MINE)["clash"]
    assert loaded(game).version == 11
    assert [send(MINE, choice=choice_in(question, label))["clash"] for _ in range(2)] == [None, None]
    assert loaded(game).game == game_of(hand, "3 3 3 3/7 6")


def test_only_the_figures_that_differ_are_marked(send):
    send(first_taps(5))
    [row] = [row for row in send(taps_of_hand(1, "34336", "mine"))["clash"].split("<tr>") if "<mark>" in row]
    assert ("Ben bid" in row, re.findall("<mark>(.*?)<", row)) == (True, ["4", "3"])


def test_a_missed_hand_is_pointed_out_before_either_can_be_lost(send, game, loaded):
    send(first_taps(5))
    taps = [*MINE, *taps_of_hand(2, "33336", "mine")]
    question = send(taps)["clash"]
    assert question.index("missed a hand") < question.index("Keep both") < question.index("Use mine")
    send(taps, choice=choice_in(question, "Keep both"))
    assert loaded(game).game == game_of("2 2 2 2/9 4", "3 3 3 3/6 7")


def test_the_question_shows_what_would_become_of_a_result(send, start):
    game = start(hands=1)
    send(first_taps(5), game)
    assert "Ben &amp; Dee won, 61 to 60. <b>With mine: Ann &amp; Cal won, 45 to 40." in send(MINE, game)["clash"]


def test_a_replaced_hand_is_told_on_the_game_page_and_the_scoreboard(host, send, game):
    send(first_taps(5))
    send(MINE, choice=choice_in(send(MINE)["clash"], "Use mine"))
    send(taps_of_hand(2, "3", "later"))
    assert all(
        "Hand 1 corrected: Ann's bid 3 → 2, Ben's bid 3 → 2" in host.read(page) for page in (game, f"{game}/board")
    )


def test_an_answer_to_no_question_changes_nothing(send, game, loaded):
    send(first_taps(5))
    assert ("Use mine" in send(MINE, choice="replace")["clash"], loaded(game).version) == (True, 6)


def test_taps_are_not_doubled_when_another_phone_entered_the_same(send, game, loaded):
    send(first_taps(6))
    receipt = send(first_taps(5, "same"))
    assert (receipt["clash"], "Already entered" in receipt["notice"], loaded(game).version) == (None, True, 7)


@pytest.mark.parametrize("entered_elsewhere", [1, 5, 7])
def test_taps_carry_on_from_where_another_phone_entered_the_same(send, game, loaded, entered_elsewhere):
    send(first_taps(entered_elsewhere))
    assert send(first_taps(10, "same"))["clash"] is None
    assert loaded(game).game == game_of("3 3 3 3/6 7", "3 3 3 3/7 6")


def test_an_undo_takes_back_what_it_was_aimed_at_and_not_their_latest(send, game, loaded):
    send(first_taps(3))
    send([undo_of(nth_tap(1))])
    assert loaded(game).game == game_of("3 ? 3 ?")


def test_a_new_name_is_no_reason_to_ask(host, send, game, loaded):
    host.post(f"{game}/details", player0="Annie")
    assert (send(MINE)["clash"], loaded(game).sheet.totals) == (None, (45, 40))


def test_two_undos_at_once_take_back_one_entry(send, game, loaded):
    send(first_taps(2))
    send([undo_of(nth_tap(1))])
    assert send([undo_of(nth_tap(1), "again")])["clash"] is None
    assert loaded(game).game == game_of("3 ? ? ?")


def test_a_figure_that_the_rules_refuse_is_not_stored_and_the_phone_is_told_why(send, game, loaded):
    assert "a hand has 13 tricks" in send([{**nth_tap(0), "key": "14", "after": {"bid:0": "14"}}])["clash"]
    assert loaded(game).version == 1


@pytest.mark.parametrize(
    "wrong",
    [{"after": {"bid:9": "3"}}, {"after": ["3"]}, {"before": {"lead:0": "3"}}, {"ahead": None}, {"id": "x" * 99}],
    ids=str,
)
def test_taps_that_cannot_be_read_are_refused(host, game, wrong):
    refusal = host.post(f"{game}/taps", game, outbox=outbox_of([{**nth_tap(0), **wrong}]), refused=422)
    assert "could not be read" in refusal.text


def test_hands_after_the_end_are_kept_uncounted_if_the_user_says_so(send, start):
    game = start(hands=1)
    question = send(first_taps(10), game)["clash"]
    assert "That game has ended" in question
    page = send(first_taps(10), game, choice=choice_in(question, "Add it to this game"))["page"]
    assert "Hand 2 comes after the end of the game" in page


def test_the_question_after_the_end_says_what_becomes_of_a_repeat_and_of_later_hands(host, send, start):
    first = start(hands=1)
    send(first_taps(5), first)
    second = host.post(f"{first}/rematch", first).location
    send(taps_of_hand(1, "33337", "theirs"), second)
    question = send(first_taps(15, "mine"), first)["clash"]
    assert "It will count once" in question
    assert "This phone also has 1 later hand" in question


def test_a_game_that_the_table_has_left_takes_no_taps(host, send, start, loaded):
    first = start("3 3 3 3/6 7", hands=1)
    second = host.post(f"{first}/rematch", first).location
    host.post(f"{second}/tap", second, key="3")
    host.post(f"{first}/hands/1", remove="never dealt")
    assert "This game was left unfinished" in host.read(first)
    assert "An earlier game was changed. Nobody has won it yet." in host.read(second)
    host.post(f"{first}/tap", first, key="3", refused=422)
    assert "Put it in the next game" in send([nth_tap(0)], first)["clash"]
    assert not loaded(first).game.hand(1).is_begun

    mark = host.get(f"{first}/version").json["mark"]
    send([undo_of({**nth_tap(0), "after": {"bid:1": "3"}})], second)
    assert host.get(f"{first}/version").json["mark"] != mark
    assert "First bid" in host.read(first)


@pytest.mark.parametrize(
    ("keys", "heading"), [("43336", "Hand 1: which is right?"), ("22229", "Where does this hand go?")]
)
def test_one_wrong_bid_is_not_taken_for_the_next_games_hand(host, send, start, keys, heading):
    game = start("3 3 3 3/6 7", hands=1)
    host.post(f"{game}/rematch", game)
    question = send(taps_of_hand(1, keys, "mine"), game)["clash"]
    assert heading in question
    assert "Put it in the next game" in question


def test_the_phones_of_a_deleted_rematch_go_to_the_tables_latest_game(store, start, person):
    first = start("3 3 3 3/6 7", hands=1)
    phone = person(store.links.of_game(first.split("/")[2])["keep"])
    second = phone.post(f"{first}/rematch", first).location
    store.games.set_binned(second.split("/")[2], True)
    assert phone.get(f"{second}/version", headers={"X-Background": "1"}).json["go"] == first
    third = phone.post(f"{first}/rematch", first).location
    assert phone.get(second).location == third


class TestTapsKeptUnderTheFirstRelease:
    KEPT = json.loads((FIXTURES / "releases/1/waiting-taps.json").read_text("utf-8"))

    def post(self, host, game, **changed):
        return host.post(f"{game}/taps", game, outbox=json.dumps(self.KEPT | changed)).json

    def test_arrive_once_although_a_hand_was_entered_elsewhere(self, host, game, loaded):
        for key in ("4", "3", "nil", "5", "5", "0"):
            host.post(f"{game}/tap", game, key=key)
        assert [self.post(host, game)["clash"] for _ in range(2)] == [None, None]
        assert loaded(game).game == game_of("4 3 nil 5/5 8 0 -", "? 2 ? ?")

    def test_can_undo_a_correction(self, host, start, loaded):
        game = start("3 3 3 3/6 7")
        host.post(f"{game}/tap", game, key="throw in")
        self.post(host, game, version=3, taps=self.KEPT["taps"][-1:])
        assert loaded(game).game == game_of("3 3 3 3/6 7")

    def test_are_listed_with_the_reason_if_their_version_is_gone(self, host, game):
        assert "a backup is restored" in self.post(host, game, version=99)["clash"]
