"""The champions' panel, and the picture of the standings."""

import random
import re

import pytest

from scorekeeper.printing import events as printed
from scorekeeper.tournaments import results
from scorekeeper.tournaments.match import NEITHER_SHOWED, MatchResult
from scorekeeper.tournaments.reports.leaders import leaders_of
from tests.support.events import FORMATS, event_of, match_of, night, won


def test_a_watcher_can_share_the_standings_and_then_the_champions(hall):
    tournament = hall(3, format="round robin")
    watcher = tournament.watcher()
    picture = f"{tournament.path}/picture"
    assert f'href="{picture}" data-picture' in watcher.page(tournament.path, show="standings").text
    assert "No scores yet" in watcher.read(picture)
    tournament.slip("Kings", 260, "Queens", 100)
    assert "Kings lead" in watcher.read(picture)
    tournament.slip("Aces", 250, "Queens", 100)
    tournament.slip("Kings", 270, "Aces", 100)
    assert "Champions Kings 2 wins and no losses 2nd Aces 3rd Queens Share Print" in watcher.read(tournament.path)
    assert "Won–lost 1 Kings 2–0 2 Aces 1–1 3 Queens 0–2" in watcher.read(picture)


def test_the_picture_of_a_crowd_lists_the_best_and_counts_the_rest(store, host):
    event_id = store.events.create(event_of("swiss, 3 rounds", 128), "key", "host")
    page = host.page(f"/events/{event_id}/picture").text
    assert (len(re.findall(r">Team \d+<", page)), "and 96 more teams" in page) == (32, True)


def test_the_picture_opens_before_the_start_and_keeps_names_as_text(hall):
    draft = hall(start=False)
    assert "Not started" in draft.organizer.read(f"{draft.path}/picture")
    tournament = hall(name="<b>Lodge</b>")
    assert "&lt;b&gt;Lodge" in tournament.organizer.page(f"{tournament.path}/picture").text


def test_the_final_is_told_only_if_it_was_played():
    event = won(won(event_of("single elimination", 4), "Aces", "Jacks"), "Kings", "Queens")
    final = match_of(event, "Aces", "Kings")
    assert leaders_of(event).headline == "2 teams left"
    assert leaders_of(won(event, "Kings", "Aces")).how_they_won == "Beat Aces in the final, 300 to 200"
    assert leaders_of(results.with_result(event, final, MatchResult("Aces"))).how_they_won == "2 wins and no losses"
    assert leaders_of(results.with_result(event, final, NEITHER_SHOWED)).headline == "No champions"


@pytest.mark.parametrize("stages", FORMATS.values(), ids=FORMATS)
def test_champions_are_named_only_at_the_end_and_head_the_table(stages):
    for event in night(random.Random(3), event_of(stages, 7), upsets=4):
        leaders = leaders_of(event)
        assert leaders.champions in ("", leaders.placings[0].name if event.is_over else "")
    assert len(leaders.placings) == len(event.teams)


def test_a_tournament_that_says_books_never_sees_tricks(hall):
    tournament = hall(4, format="games then knockout", rules="jokers", top="2")
    assert tournament.event.stage.table.word == "book"
    pages = [tournament.read(tab) for tab in ("tables", "standings", "bracket", "matches", "organise")]
    match = tournament.match(*tournament.event.at_tables[1].teams)
    for path in ("stages/1", "stages/2", "teams", "history", "tv", "picture", match):
        pages.append(tournament.organizer.read(f"{tournament.path}/{path}"))
    pages.append(printed.rule_card(tournament.event).html())
    pages.append(printed.slips(tournament.event, tournament.event.unfinished).html())
    assert [re.findall(".{0,30}trick.{0,30}", page.lower()) for page in pages] == [[]] * len(pages)
