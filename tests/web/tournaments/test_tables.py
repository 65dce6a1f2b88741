"""The code on a table: keeping score, agreeing, and the clock."""

from scorekeeper.engine.log.changes import add_ruling
from scorekeeper.engine.scoring.game import Adjustment
from tests.support.events import hour_in
from tests.support.pages import words
from tests.support.visitor import nth_tap


def test_both_teams_agree_which_locks_the_game_and_says_where_to_go(hall):
    night = hall(4, tables="1")
    phone = night.phone_at(1)
    assert "Hand 1 First bid: Aces · 1" in phone.read()
    assert "no winner yet" in words(phone.agree(0, refused=422))
    phone.win()
    phone.agree(0, 0)
    assert (night.playing(), "Waiting for Jacks to agree" in phone.read()) == ({1: "Aces vs Jacks"}, True)
    phone.agree(1)
    assert night.playing() == {1: "Kings vs Queens"}
    assert "Aces Final, against the winner of Kings vs Queens Jacks Knocked out" in phone.read()
    assert "locked" in phone.refusal("tap", 422, key="undo")
    assert "locked" in words(night.organizer.post(f"{phone.game}/tap", phone.game, key="undo", refused=422))
    assert night.phone_at(1).stored.game.table.team_names == ("Kings", "Queens")


def test_an_agreement_is_to_the_score_that_was_seen(hall):
    night = hall()
    phone, other = night.phone_at(1), night.phone_at(1)
    phone.win()
    phone.agree(0)
    stale = other.person.form(other.game)
    phone.tap("undo", "undo", "5", "13")
    assert other.person.client.post(f"{other.game}/agree", data={**stale, "team": 1}).status_code == 409
    phone.agree(1)
    assert night.event.at_tables[1].result is None


def test_two_phones_may_agree_at_once(hall):
    night = hall()
    phones = night.phone_at(1), night.phone_at(1)
    phones[0].win()
    forms = [{**phone.person.form(phone.game), "team": team} for team, phone in enumerate(phones)]
    for phone, form in [*zip(phones, forms, strict=True)] * 2:
        assert phone.person.client.post(f"{phone.game}/agree", data=form).status_code == 303
    assert [stamp.text for stamp in night.store.events.history(night.id)].count("Aces beat Jacks, 260 to −40") == 1


def test_an_unlocked_game_is_corrected_and_agreed_again(hall):
    night = hall()
    phone = night.phone_at(1)
    phone.win()
    phone.agree(0, 1)
    night.do(night.match("Aces", "Jacks"), do="unlock")
    assert "It counts once both teams agree" in phone.read()
    phone.person.post(f"{phone.game}/hands/1/points", points0="140", points1="0")
    assert "260 to −40" in night.read("matches")
    phone.agree(1, 0)
    assert "Aces beat Jacks, 270 to −20" in night.read("matches")
    assert "locked" in phone.refusal("tap", 422, key="undo")


def test_a_table_cannot_turn_a_result_round_once_the_draw_rests_on_it(hall):
    night = hall()
    phone = night.phone_at(1)
    phone.win()
    phone.agree(0, 1)
    night.slip("Kings", 250, "Queens", 100)
    night.do(night.match("Aces", "Jacks"), do="unlock")
    assert "Unlocked, to be corrected" in phone.person.read(f"{night.path}/tables/1")
    phone.tap(*["undo"] * 10)
    phone.win(1)
    phone.agree(0, 1)
    assert ("see the organizer" in phone.read(), night.playing()) == (True, {1: "Aces vs Kings"})
    assert "The table has Jacks winning" in night.organizer.read(f"{night.path}/{night.match('Aces', 'Jacks')}")


def test_a_phone_keeps_score_only_at_the_table_that_it_last_scanned(hall):
    night = hall()
    phone, other = night.phone_at(1), night.phone_at(2)
    assert phone.person.client.post(f"{other.game}/tap").status_code == 403
    phone.person.get(f"/join/{night.token(0)}")
    phone.tap("3")
    phone.person.get(f"/join/{night.token(2)}")
    assert [phone.person.client.post(f"{game}/tap").status_code for game in (phone.game, other.game)] == [403, 400]


def test_a_table_cannot_undo_what_the_organizer_did(hall):
    night = hall()
    phone = night.phone_at(1)
    phone.tap("3")
    for path, fields in (("rules", {"do": "apply", "rule.target": "300"}), ("stop", {"team": "1"})):
        night.organizer.post(f"{phone.game}/{path}", **fields)
        assert "Only the organizer" in phone.refusal("tap", 422, key="undo")


def test_when_the_clock_ends_tables_finish_the_hand_and_a_tie_plays_one_more(hall, wait):
    night = hall(6, format="games", rounds="2")
    ahead, tied = night.phone_at(1), night.phone_at(2)
    night.do("clock", do="start", minutes="30")
    ahead.tap("4", "3")
    tied.tap("3", "3", "3", "3", "7", "3")
    wait(29)
    assert "Time!" not in ahead.read()
    wait(1)
    assert "Finish hand 1" in ahead.read()
    ahead.tap("undo", "undo", "4", "3", "3", "3", "7")
    assert "Aces win, 70 to 60 Time was called" in ahead.read()
    tied.tap("3", "3", "3", "6")
    assert "The lead is tied" in tied.read()
    tied.tap("3", "3", "3", "3", "6")
    assert (tied.stored.sheet.outcome.end, tied.stored.sheet.outcome.winner) == ("called", 1)
    assert "Finish hand 1" in night.phone_at(3).read()


def test_the_organizers_call_of_time_outlasts_a_tables_undo(hall):
    night = hall()
    phone = night.phone_at(1)
    phone.tap("4", "3")
    night.organizer.post(f"{phone.game}/stop", team="last hand")
    phone.tap("undo", "undo")
    assert "Finish hand 1" in phone.read()
    night.organizer.post(f"{phone.game}/stop", team="resume")
    assert "Finish hand" not in phone.read()


def test_the_clock_pauses_and_more_minutes_take_the_call_back(hall, wait):
    night = hall()
    phone = night.phone_at(1)
    night.do("clock", do="start", minutes="10")
    night.do("clock", do="pause")
    wait(60)
    assert "Paused 10:00" in phone.read()
    night.do("clock", do="resume")
    wait(10)
    assert "Time!" in phone.read()
    night.do("clock", do="add")
    phone.tap("4", "3", "3", "3", "7")
    assert phone.stored.sheet.outcome is None
    wait(5)
    assert "Finish hand 2" in phone.read()


def test_a_match_that_waited_for_a_table_gets_its_whole_time(hall, wait):
    night = hall(4, format="games", rounds="1", tables="1")
    night.do("clock", do="start", minutes="30")
    wait(25)
    night.slip("Aces", 250, "Queens", 0)
    wait(29)
    assert "Time!" not in night.phone_at(1).read()
    wait(1)
    assert "Time!" in night.phone_at(1).read()


def test_most_wins_draws_no_game_after_its_hour(hall, wait):
    night = hall(4, format="most wins", until=hour_in(90))
    night.slip("Aces", 250, "Queens", 0)
    night.slip("Kings", 250, "Jacks", 10)
    assert night.playing() == {1: "Aces vs Kings", 2: "Queens vs Jacks"}
    wait(90)
    night.slip("Kings", 250, "Aces", 0)
    night.slip("Jacks", 250, "Queens", 0)
    assert "Champions Kings" in night.read("tables")


def test_a_phone_that_was_cut_off_keeps_the_hands_that_it_played_before_the_call(hall):
    night = hall()
    phone = night.phone_at(1)
    night.do("clock", do="call")
    receipt = phone.send([nth_tap(index) for index in range(12)])
    assert (receipt["clash"], phone.stored.sheet.standing.hands_scored) == (None, 2)
    assert "Finish hand 3" in phone.read()


def test_taps_that_arrive_after_a_slip_are_not_dropped_in_silence(hall):
    night = hall()
    phone = night.phone_at(1)
    phone.send([nth_tap(0)])
    night.slip("Aces", 250, "Jacks", 100)
    receipt = phone.send([nth_tap(1)])
    assert "This game is locked" in receipt["clash"]


def test_a_result_elsewhere_does_not_make_every_phone_reload(hall):
    night = hall(8)
    phone = night.phone_at(1)

    def mark():
        return phone.person.get(f"{phone.game}/version").json["mark"]

    before = mark()
    night.slip("Kings", 250, "Eights", 0)
    assert mark() == before
    night.do("clock", do="start", minutes="30")
    assert mark() != before


def test_find_my_team_is_remembered(hall):
    night = hall(5, format="games", rounds="2")
    watcher = night.watcher()
    assert "Table 2, vs Jacks" in watcher.read(night.path, team="Kings")
    night.slip("Kings", 250, "Jacks", 100)
    assert "Round 2 starts when" in watcher.read(night.path)
    assert "Bye this round" in watcher.read(night.path, team="Tens")
    assert "Lodge night Round 1 of 2" in watcher.read("/")


def test_more_minutes_leave_a_game_that_has_ended_on_time(hall):
    night = hall()
    phone = night.phone_at(1)
    night.do("clock", do="call")
    phone.tap("4", "3", "3", "3", "7")
    for action in ("add", "call", "off"):
        night.do("clock", do=action)
        assert "Aces win" in phone.read()


def test_after_time_only_the_organizer_inserts_a_hand(hall):
    night = hall()
    phone = night.phone_at(1)
    night.do("clock", do="call")
    phone.tap("4", "3", "3", "3", "7")
    forgotten = {"before": "1", "points0": "0", "points1": "90"}
    assert "Time has been called" in phone.refusal("insert", 422, **forgotten)
    night.organizer.post(f"{phone.game}/insert", **forgotten)
    assert "Jacks win" in phone.read()


def test_a_ruling_is_put_before_the_other_team_and_the_organizer(hall):
    night = hall()
    phone = night.phone_at(1)
    gift = add_ruling(phone.stored.game, 1, Adjustment(0, 300, "because"))
    night.store.games.extend(phone.stored, [gift], "gift", "table link")
    phone.tap("4", "3", "3", "3", "7")
    assert "It includes a penalty or adjustment" in phone.read()
    phone.agree(0, 1)
    assert "370 to 60, with 1 ruling" in night.organizer.read(f"{night.path}/history")
    assert "because" in night.organizer.read(f"{night.path}/{night.match('Aces', 'Jacks')}")


def test_swapped_teams_stay_on_the_rounds_clock(hall, wait):
    night = hall()
    night.do("clock", do="start", minutes="30")
    wait(20)
    night.do("teams", do="swap", one="Jacks", other="Queens")
    wait(10)
    assert "Time!" in night.phone_at(1).read()


def test_a_team_with_nobody_to_play_is_shown(hall):
    assert "Waiting for an opponent: Tens" in hall(5, format="most wins").read("tables")


def test_most_wins_shows_its_line_and_why_a_table_stays_free(hall):
    night = hall(9, format="most wins", tables="3")
    assert "Waiting for a table: {}, {} and {}".format(*night.event.fields[0].waiting) in night.read("tables")
    night = hall(4, format="most wins")
    night.slip("Aces", 250, "Queens", 0)
    assert "Waiting for an opponent: Aces and Queens They play when another game ends" in night.read("tables")
