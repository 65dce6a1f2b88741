"""Games that travelled as a record or a CSV before they came in a backup."""

import pytest

from scorekeeper.formats.sheet.writer import write_csv
from scorekeeper.store.merging import records
from scorekeeper.store.merging.plan import Fate
from scorekeeper.store.summaries import rebuild_summaries
from tests.store.merging.devices import Device, settle
from tests.support.records import game_of

A, B, C = "7 6/7 6", "5 6/6 7", "4 8/4 9"


@pytest.mark.parametrize("as_csv", [False, True])
@pytest.mark.parametrize("renamer", [None, 0, 1])
@pytest.mark.parametrize("later", [(0, 0), (2, 0), (0, 2), (1, 2)], ids=str)
def test_a_record_is_the_same_game_wherever_play_went_on(here, there, as_csv, renamer, later):
    original = there.play(there.start(), A, "4 3 nil 5/5 3 0 5")
    copy = here.take_record(there, original, *[write_csv] * as_csv)
    if renamer is not None:
        (here, there)[renamer].players.rename("ann", "Anne")
    here.play(copy, *[B] * later[0]), there.play(original, *[C] * later[1])
    settle(here, there)
    assert here.hands() == there.hands() == [2 + max(later)]
    assert len(here.hands(binned=True)) <= any(later)


def test_a_hand_undone_after_the_record_was_taken_stays_undone(here, there):
    original = there.play(there.start(), A, B)
    here.take_record(there, original)
    there.undo(original)
    assert (there.take(here).fates, here.take(there).fates) == ({Fate.KNOWN: 1}, {Fate.FULLER: 1})
    assert here.hands() == there.hands() == [1]


def test_a_record_goes_on_from_a_game_that_was_left_in_mid_hand(here, there, tmp_path):
    original = there.play(there.start(), A, "5 ?")
    here.take(there)
    there.play(original, B, C)
    third = Device(tmp_path / "third")
    third.take_record(there, original)
    assert (here.take(third).fates, here.hands()) == ({Fate.FULLER: 1}, [3])
    third.close()


def test_games_that_are_alike_are_never_one(here, there):
    here.play(here.start(), A), there.play(there.start(), A)
    settle(here, there)
    assert here.hands() == there.hands() == [1, 1]


@pytest.mark.parametrize("later", [0, 1])
def test_a_record_stands_for_only_one_of_two_like_games(here, there, later):
    twins = [there.play(there.start(), A) for _ in range(2)]
    here.take_record(there, twins[0])
    for twin in twins:
        there.play(twin, *[B] * later)
    settle(here, there)
    assert here.hands() == there.hands() == [1 + later] * 2


def test_the_same_figures_with_other_players_are_another_game(here, there):
    here.games.import_game(game_of(A, header="Players: Ann, Cal, Ben, Dee", target="off", floor="off"))
    there.play(there.start(), A, B)
    assert here.take(there).fates == {Fate.NEW: 1}


def test_two_games_begun_from_one_empty_sheet_are_two_and_survive_an_upgrade(here, there):
    for side, hand in ((here, A), (there, B)):
        side.play(side.games.import_game(game_of())[0], hand)
    settle(here, there)
    with here.connections.writing() as db:
        rebuild_summaries(db)
    assert [game.is_dated for game in here.listings.search("", 1).games] == [False, False]


def test_a_sheet_imported_again_finds_the_copy_that_counts(here, there):
    here.games.import_game(game_of(A))
    further = there.play(there.games.import_game(game_of(A))[0], B)
    here.take(there)
    assert (here.games.import_game(game_of(A)), here.hands()) == ((further, True), [2])


def test_a_preview_of_new_or_known_games_replays_none(here, there, monkeypatch):
    here.games.import_game(game_of(C))
    here.take_record(there, there.play(there.start("Known"), A))
    there.play(there.start("New"), A)
    there.games.import_game(game_of(B))
    monkeypatch.delattr(records, "read_entries")
    with there.file().open("rb") as file:
        assert here.shelf.preview_merge(here.shelf.take_in(file, "phone.db")).fates == {Fate.NEW: 2, Fate.KNOWN: 1}


@pytest.mark.parametrize("later", [(0, 0), (1, 0), (0, 1), (1, 2)], ids=str)
def test_a_game_that_is_here_by_its_log_and_as_a_later_record_counts_once(here, there, later):
    original = there.play(there.start(), A)
    here.take(there)
    record = here.take_record(there, there.play(original, B))
    here.play(record, *[B] * later[0]), there.play(original, *[C] * later[1])
    here.take(there)
    assert here.hands() == [2 + max(later)]
    settle(here, there)
    assert here.hands() == there.hands() == [2 + max(later)]


def test_a_backup_of_the_record_that_was_chosen_asks_nothing(here, there):
    original = there.play(there.start(), A)
    here.take(there)
    here.other_copies.import_in_place_of(there.games.load(there.play(original, B)).game, original)
    assert (here.take(there).fates, here.hands()) == ({Fate.KNOWN: 1}, [2])
