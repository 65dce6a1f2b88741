"""Slips, corrections, and teams that come and go."""

from scorekeeper.store.circles import Circle
from scorekeeper.store.summaries import PLAYER
from tests.support.pages import words


def test_a_slip_is_an_ordinary_game_that_counts_for_its_players(hall, store):
    night = hall("Aces: Ann, Cal\nKings: Ben, Dee")
    done = night.organizer.read(night.slip("Kings", 180, "Aces", 210, winner="Kings").location.partition("?")[0], did=3)
    assert "Kings beat Aces, 180 to 210. Undo" in done
    assert [(each.name, each.won, each.lost) for each in store.careers.ranking(PLAYER, Circle.TOURNAMENTS)] == [
        *(("Ben", 1, 0), ("Dee", 1, 0)),
        *(("Ann", 0, 1), ("Cal", 0, 1)),
    ]
    night.undo()
    assert store.careers.ranking(PLAYER, Circle.TOURNAMENTS) == []
    assert "First bid: Ann" in night.phone_at(1).read()


def test_a_bad_slip_is_refused(hall):
    night = hall()
    assert "tied" in words(night.slip("Aces", 200, "Jacks", 200, refused=422))
    assert "both teams" in words(night.slip("Aces", 200, "Jacks", "", refused=422))
    assert "must be Aces or Jacks" in words(night.slip("Aces", 200, "Jacks", 10, winner="Kings", refused=422))


def test_a_slip_keeps_the_hands_that_the_table_had_scored(hall):
    night = hall()
    phone = night.phone_at(1)
    phone.tap("4", "3", "3", "3", "7", "3")
    before = phone.stored.game
    night.slip("Aces", 120, "Jacks", 255)
    assert (phone.stored.sheet.totals, phone.stored.sheet.rows[0].after.totals) == ((120, 255), (70, 60))
    night.undo()
    assert phone.stored.game == before
    assert "Only the organizer" in phone.refusal("tap", 422, key="redo")


def test_a_slip_for_a_match_that_the_table_has_just_agreed_is_shown_first(hall):
    night = hall()
    phone = night.phone_at(1)
    phone.win()
    phone.agree(0, 1)
    assert "It was: Aces beat Jacks, 260 to −40" in words(night.slip("Aces", 250, "Jacks", 0))
    assert night.slip("Aces", 260, "Jacks", -40).status_code == 303


def finished(hall):
    night = hall()
    for result in (("Aces", 250, "Jacks", 100), ("Kings", 250, "Queens", 90), ("Aces", 300, "Kings", 200)):
        night.slip(*result)
    return night


def test_a_correction_names_the_played_game_that_it_would_set_aside(hall):
    night = finished(hall)
    before, preview = night.event, night.slip("Aces", 100, "Jacks", 250)
    assert "would no longer count Final: Aces beat Kings, 300 to 200" in words(preview)
    assert ("New matches Final: Kings vs Jacks" in words(preview), night.event) == (True, before)
    night.go_ahead(preview)
    assert (night.playing(), "Set aside" in night.read("matches")) == ({1: "Kings vs Jacks"}, True)
    assert len(night.store.listings.all_ids()) == 3
    night.undo()
    assert (night.event, "Set aside" in night.read("matches")) == (before, False)


def test_a_correction_may_let_the_draw_stand(hall):
    night = finished(hall)
    night.go_ahead(night.slip("Aces", 100, "Jacks", 250), way=1)
    assert "Jacks beat Aces, 250 to 100. Aces stayed in the bracket" in night.read("matches")
    assert "Champions Aces" in night.read("tables")


def test_a_preview_that_has_gone_out_of_date_is_shown_again(hall):
    night = hall()
    night.slip("Aces", 250, "Jacks", 100)
    night.slip("Kings", 250, "Queens", 90)
    preview = night.slip("Aces", 100, "Jacks", 250)
    night.phone_at(1).tap("3")
    assert "Final: Aces vs Kings, 0 to 0 so far" in words(night.go_ahead(preview))


def test_a_no_show_forfeits_and_an_open_keypad_is_sent_on(hall):
    night = hall()
    phone = night.phone_at(1)
    night.do(night.match("Aces", "Jacks"), absent="Jacks")
    assert ("Aces beat Jacks, by forfeit" in night.read("matches"), night.store.listings.all_ids()) == (True, [])
    assert phone.person.get(f"{phone.game}/version", headers={"X-Background": "1"}).json["go"] == f"{night.path}?off=1"
    night.undo()
    assert night.phone_at(1).game == phone.game
    phone.tap("3")


def test_a_withdrawal_in_the_middle_of_a_game_is_shown_first(hall):
    night = hall(4, format="round robin")
    phone = night.phone_at(1)
    phone.tap("4", "3", "3", "3", "7")
    preview = night.do("teams/one", team="Aces", do="withdraw")
    assert "Aces vs Jacks, 70 to 60 so far" in words(preview)
    night.go_ahead(preview)
    assert ("Jacks win" in phone.read(), "Withdrew" in night.read("standings")) == (True, True)
    night.do("teams/one", team="Aces", do="back")
    assert sum("Aces" in match.teams for match in night.event.unfinished) == 3
    assert phone.stored.game.stop is None


def test_a_late_team_plays_whoever_had_the_bye(hall):
    night = hall(5, format="games", rounds="2", tables="3")
    night.do("teams", do="add", name="Latecomers", players="Yan & Zoe")
    assert night.playing()[3] == "Tens vs Latecomers"
    assert "Yan" in night.phone_at(3).read()


def test_two_teams_swap_places(hall):
    night = hall()
    night.do("teams", do="swap", one="Jacks", other="Queens")
    assert night.playing() == {1: "Aces vs Queens", 2: "Kings vs Jacks"}
    phone = night.phone_at(1)
    phone.tap("3")
    night.go_ahead(night.do("teams", do="swap", one="Jacks", other="Queens"))
    assert "This match is off" in phone.read()


def test_a_new_name_reaches_the_games(hall):
    night = hall()
    phone = night.phone_at(1)
    phone.tap("3")
    night.slip("Kings", 250, "Queens", 90)
    night.do("teams/one", team="Aces", name="Acers")
    night.do("teams/one", team="Queens", name="Queen Bees")
    games = night.store.listings.with_ids(night.store.listings.all_ids())
    assert [(game.labels, game.totals) for game in games] == [
        (["Kings", "Queen Bees"], [250, 90]),
        (["Acers", "Jacks"], [0, 0]),
    ]


def test_undo_takes_back_only_what_it_showed(hall):
    night = hall()
    night.slip("Aces", 250, "Jacks", 100)
    night.slip("Kings", 250, "Queens", 90)
    assert "nothing was undone" in words(night.do("undo", of="3", refused=422))


def test_the_standings_say_what_broke_each_tie(hall):
    night = hall(4, format="round robin")
    for result in (
        *(("Aces", 250, "Jacks", 0), ("Kings", 250, "Queens", 240), ("Aces", 250, "Queens", 0)),
        *(("Jacks", 250, "Kings", 240), ("Kings", 250, "Aces", 240), ("Queens", 250, "Jacks", 240)),
    ):
        night.slip(*result)
    page = night.read("standings")
    assert "1 Kings 2–1 +10 740 Ahead of Aces by beating them 2 Aces 2–1 +490" in page
    assert "Ahead of Jacks by beating them" in page


def test_names_stay_text(hall):
    night = hall('<u>x</u>\nx"><script>1</script>', name="<i>Night</i>")
    pages = [f"{night.path}?show={tab}" for tab in ("tables", "standings", "bracket", "matches", "organise")]
    pages += [f"{night.path}/{path}" for path in ("tv", "teams", "history")] + [night.phone_at(1).game, "/events"]
    for path in pages:
        text = night.organizer.get(path).text
        assert not any(markup in text for markup in ("<u>x", "<script>1", "<i>Night")), path


def test_teams_that_sat_at_each_others_tables_may_keep_their_scores(hall):
    night = hall("Aces\nKings\nQueens: Quin, Rae\nJacks")
    phone = night.phone_at(2)
    phone.tap("4", "3", "3", "3", "7")
    night.go_ahead(night.do("teams", do="swap", one="Aces", other="Queens"), way=1)
    moved = night.phone_at(next(table for table, teams in night.playing().items() if "Kings" in teams))
    sheet = moved.stored.sheet
    assert (sheet.table.labels, sheet.totals, "Quin" in sheet.table.players) == (("Kings", "Aces"), (70, 60), False)
    assert "Set aside" not in night.read("matches")
    night.go_ahead(night.undo())
    assert (night.phone_at(2).game, phone.stored.sheet.totals) == (phone.game, (70, 60))


def test_a_correction_in_an_earlier_stage_shows_that_stages_places(hall):
    night = hall(4, format="games then knockout", rounds="1", top="2")
    night.slip("Aces", 250, "Queens", 0)
    night.slip("Kings", 250, "Jacks", 100)
    preview = night.slip("Aces", 0, "Queens", 250)
    assert words(preview).count("Queens: 4th to 1st in “1 game each”") == 2
    night.go_ahead(preview, way=1)
    assert "Queens 1–0 +250 250 Did not advance: the next stage was already set" in night.read("standings")


def test_a_corrected_score_keeps_the_hands_of_a_finished_game(hall):
    night = hall()
    phone = night.phone_at(1)
    phone.win()
    phone.agree(0, 1)
    night.go_ahead(night.slip("Aces", 200, "Jacks", 255))
    sheet = phone.stored.sheet
    assert (sheet.totals, sheet.outcome.winner, sheet.rows[0].after.totals) == ((200, 255), 1, (130, -20))


def test_struck_results_are_shown_first_and_explained_afterwards(hall):
    night = hall(6, format="round robin")
    night.slip("Nines", 250, "Aces", 100)
    preview = night.do("teams/one", team="Nines", do="withdraw")
    assert "would no longer count Round 1: Nines beat Aces, 250 to 100" in words(preview)
    night.go_ahead(preview)
    assert "6 Nines 0–0 0 0 Withdrew after 1 of 5 games, under half" in night.read("standings")
    assert "Nines beat Aces, 250 to 100 (not counted: Nines left early)" in night.read("matches")
    assert "Kings vs Nines" not in night.read("matches")
    assert "Left early, games not counted: Nines" in night.organizer.read(f"{night.path}/tv")


def test_when_both_finalists_leave_nobody_is_crowned(hall):
    night = hall(2)
    for team in ("Aces", "Kings"):
        night.do("teams/one", team=team, do="withdraw")
    assert "No champions" in night.read("tables")
    assert "No champions" in night.organizer.read(f"{night.path}/tv")
    assert [each.state for each in night.store.events.listed()] == ["Finished"]
