"""Tournaments that the first release stored, exported or read. `answers.json` is what that release said of each."""

import gzip
import json
import random
import uuid
from contextlib import closing

import pytest

from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.formats.tournament.view import event_view
from scorekeeper.formats.tournament.writer import write_event
from scorekeeper.store import Store
from scorekeeper.store.tournaments.events import Change
from scorekeeper.sync.files import arrival_of, import_one
from scorekeeper.tournaments.bracket import bracket_of
from scorekeeper.tournaments.standings import champion, tallies
from tests.support import FIXTURES
from tests.support.events import play_one

FOLDER = FIXTURES / "released-tournaments"
ANSWERS = json.loads((FOLDER / "answers.json").read_text("utf-8"))
TYPED = [name for name in ANSWERS if name.startswith("typed")]
STORED = [name for name in ANSWERS if name not in TYPED]


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    (folder / "scorekeeper.db").write_bytes(gzip.decompress((FOLDER / "scorekeeper.db.gz").read_bytes()))
    with closing(Store(folder)) as store:
        yield store


def record(name):
    return (FOLDER / f"{name}.event").read_text("utf-8")


def facts(event):
    matches = []
    for match in event.in_order:
        place = f"{match.stage} {match.place.side} {match.place.round}.{match.place.number}"
        result = match.result and (match.result.winner, match.result.scores)
        matches.append(f"{place}: {' v '.join(match.teams)}, table {match.table}, {result}")
    slots = bracket_of(event, event.current).values() if event.stage.kind.is_knockout else ()
    view = event_view(event)
    bracket = [" v ".join(map(str, slot.teams)) for slot in slots]
    return {"matches": matches, "next": view["next"], "champion": view["champion"], "bracket": bracket}


def check_plays_on_to_a_champion(store, event_id):
    rng = random.Random(1)
    event = first = store.events.load(event_id).event
    while not event.is_over:
        change = Change(play_one(rng, event), "")
        event = store.events.change(event_id, uuid.uuid4().hex, "host", lambda _, change=change: change).event
    assert champion(event)
    for key, match in first.matches.items():
        assert (event.matches[key].place, event.matches[key].teams) == (match.place, match.teams)
        assert match.result in (None, event.matches[key].result)
    if event.stage.kind.is_knockout:
        figures = tallies(event, event.of_stage(event.current))
        assert {tally.losses for team, tally in figures.items() if team != champion(event)} == {2}
    assert facts(read_event(write_event(event)).event) == facts(event)


@pytest.mark.parametrize("name", STORED)
def test_a_stored_tournament_keeps_every_draw_and_plays_on(released, name):
    (listed,) = (each for each in released.events.listed() if each.title == name)
    assert facts(released.events.load(listed.id).event) == ANSWERS[name]
    assert arrival_of(released, read_event(record(name))).relation == "same"
    check_plays_on_to_a_champion(released, listed.id)


@pytest.mark.parametrize("name", STORED)
def test_an_exported_tournament_keeps_every_draw_and_plays_on(store, name):
    reading = read_event(record(name))
    assert not reading.warnings
    event_id = import_one(store, reading).stored_id
    assert facts(store.events.load(event_id).event) == ANSWERS[name]
    check_plays_on_to_a_champion(store, event_id)


@pytest.mark.parametrize("name", TYPED)
def test_a_record_typed_for_the_first_release_is_read_with_its_draws(name):
    reading = read_event(record(name))
    view = event_view(reading.event)
    records = {row["team"]: f"{row['wins']}-{row['losses']}" for row in view["standings"]}
    assert {"champion": view["champion"], "records": records} == ANSWERS[name]
    assert "the first Scorekeeper" in reading.warnings[0]
    assert facts(read_event(write_event(reading.event)).event) == facts(reading.event)
