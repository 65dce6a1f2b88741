"""What holds for every table and every mix of settings."""

from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.engine.log.game_log import entries_for
from scorekeeper.engine.log.keypad import allowed_keys, next_ask, tap
from scorekeeper.engine.log.wrong_seats import reseated
from scorekeeper.engine.scoring.checks import checked
from scorekeeper.engine.scoring.comparison import under_other_presets
from scorekeeper.engine.scoring.outlook import outlook
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.engine.words import figure
from scorekeeper.formats.json_views import score_view
from scorekeeper.formats.reader import read_game
from scorekeeper.formats.reading import Reading
from scorekeeper.formats.record.writer import write_record
from scorekeeper.formats.sheet.writer import write_csv
from scorekeeper.rulebook.articles import rulebook
from scorekeeper.store import codec
from scorekeeper.store.entries import StoredGame
from scorekeeper.web.game.keypad_view import keypad_of
from tests.support.tables import random_log

# Playing a game takes longer than checking it, and a log never changes, so every test gets the same ones.
logs = st.sampled_from(range(settings().max_examples)).map(cache(random_log))


@given(logs)
def test_lines_add_up(log):
    result = score_view(Reading(log.game))
    totals = list(log.game.start.totals) if log.game.start else [0] * len(result["teams"])
    for hand in result["hands"]:
        for team, points in enumerate(hand["points"]):
            assert sum(line["points"] for line in hand["lines"] if line["team"] == team) == points
            totals[team] += points
        assert hand["totals"] == totals
        assert all(0 <= bags < (log.game.table.rules.bag_limit or 10**6) for bags in hand["bags"])
    assert result["totals"] == totals


@given(logs)
def test_undo_restores_every_earlier_state_and_redo_returns(log):
    states = [step.game for step in log.steps]
    for state in states[-2::-1]:
        log = log.add(log.undo())
        assert log.game is state
    assert not log.can_undo
    for state in states[1:]:
        log = log.add(log.redo())
        assert log.game is state


@given(logs)
def test_records_sheets_and_stored_entries_round_trip(log):
    game = checked(log.game)
    assert read_game(write_record(game)).game == game
    sheet = read_game(write_csv(score_game(game)))
    assert score_view(Reading(sheet.game))["totals"] == list(score_game(game).totals)
    assert (sheet.game.table, sheet.game.stop, sheet.warnings) == (game.table, game.stop, ())
    assert [hand for hand in sheet.game.hands if hand.is_finished] == [hand for hand in game.hands if hand.is_finished]
    assert sheet.audit is None or sheet.audit.hand is None
    for entry in entries_for(game, ""):
        assert codec.decode(codec.encode(entry.change)) == entry.change


def rotated(game):
    """Everybody moves one seat to the right."""
    return reseated(game, [*range(1, game.table.size), 0])


@given(logs)
def test_rotating_the_seats_rotates_the_result(log):
    before, after = score_view(Reading(log.game)), score_view(Reading(checked(rotated(log.game))))
    for key in ("totals", "bags"):
        assert after[key] == before[key][1:] + before[key][:1]
    assert after["end"] == before["end"]
    assert after["winner"] == (None if before["winner"] is None else (before["winner"] - 1) % len(before["teams"]))


@given(logs)
def test_every_open_key_is_accepted_and_there_always_is_one(log):
    ask = next_ask(log.game)
    keys = allowed_keys(log.game, ask, score_game(log.game).totals)
    assert keys
    for key in keys:
        before, after = log.game.hand(ask.hand), checked(log.add(tap(log.game, ask, key)).game).hand(ask.hand)
        assert (after, after.counts) != (before, before.counts)


@given(logs)
def test_every_line_has_an_article_and_every_table_an_outlook(log):
    sheet = score_game(log.game)
    topics = {article.topic for article in rulebook(sheet.table)}
    assert {line.rule for row in sheet.rows for score in row.scores for line in score.lines} <= topics
    for step in log.steps[-8:]:
        view = outlook(score_game(step.game))
        assert view is None or len(view.needs) == len(sheet.totals)
    for row in sheet.rows[:2]:
        assert bool(under_other_presets(row)) == (row.counted and not row.hand.points)


@given(logs)
def test_scoring_from_the_first_changed_hand_gives_what_scoring_afresh_does(log):
    sheet = None
    for step in log.steps:
        sheet, afresh = score_game(step.game, sheet), score_game(step.game)
        assert ([*map(vars, sheet.rows)], sheet.outcome) == ([*map(vars, afresh.rows)], afresh.outcome)


@given(logs)
def test_the_totals_that_a_phone_shows_at_once_are_those_that_its_tap_gives(log):
    game = log.game
    sheet = score_game(game)
    promised = keypad_of(StoredGame("", "", log=log)).plan["totalsAfter"]
    ask = next_ask(game)
    given_by = {}
    for key in () if sheet.outcome or ask.is_bid else allowed_keys(game, ask, sheet.totals):
        after = log.add(tap(game, ask, key)).game
        if after.hand(ask.hand).is_finished:
            given_by[key] = [figure(total) for total in score_game(after).totals]
    assert promised == given_by
