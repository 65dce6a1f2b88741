"""Records and sheets of a game that is stored already."""

import re

import pytest

from tests.support.records import PLAYERS, game_of, record

A = "7 6/7 6"
B = "5 6/6 7"
C = "4 8/4 9"


def with_id(*hands, header=PLAYERS, **rules):
    return record(*hands, header=f"Id: lake\n{header}", **rules)


@pytest.mark.parametrize("export", ["record", "csv"])
def test_a_later_export_continues_the_game_and_an_earlier_one_changes_nothing(here, there, export):
    game = here.play(here.start(), A)
    early = getattr(here, export)(game)
    first = there.take_file(early)
    late = getattr(here, export)(here.play(game, B, C))
    answers = [there.take_file(file) for file in (late, early, late)]
    assert there.hands() == [3]
    assert [each["relation"] for each in answers] == ["further on", "behind", "same"]
    assert {(each["id"], each["keep"], each["duplicate"]) for each in answers} == {(first["id"], first["keep"], True)}
    assert there.record(first["id"]) == here.record(game)


@pytest.mark.parametrize(
    ("stored", "arriving", "relation"),
    [
        (with_id(), with_id(A), "further on"),
        (with_id(A, "? 3 ? ?"), with_id(A, "2 3 4 3/7 6"), "further on"),
        (with_id(A, "2 3 4 3"), with_id(A, "2 3 4 3/7 6", B), "further on"),
        (with_id(A, "7 6"), with_id(A, A), "further on"),
        (with_id(A, "? 3 ? ?"), with_id(A, "2 4 4 3/7 6"), "different"),
        (with_id(A, "2 3 4 3//Penalty: Ben, renege"), with_id(A, "2 3 4 3/7 6"), "different"),
        (with_id(A), with_id(A) + "End: called", "further on"),
        (with_id(A) + "End: called", with_id(A, B), "different"),
        (with_id(A, B), with_id(A, C, B), "different"),
        (with_id(A), with_id(f"{A}/Note: Close"), "different"),
        (with_id(A), with_id(A, B, nil=50), "different"),
        (with_id(A), with_id(A, B, header="Players: Anne, Ben, Cal, Dee"), "different"),
        (with_id(A), with_id(A).replace("Id: lake", "ID:  Lake "), "same"),
        (with_id(A), with_id(A).replace("lake", "pond"), "new"),
        (with_id(A), record(A), "same"),
        (record(A), record(A, B), "new"),
        (record(A, target=300), record(A, target=301), "new"),
    ],
    ids=lambda text: "" if "\n" in text else text,
)
def test_how_one_record_stands_to_another(here, there, stored, arriving, relation):
    here.take_file(stored)
    assert here.take_file(arriving)["relation"] == relation
    there.take_file(arriving)
    assert there.take_file(stored)["relation"] == relation.replace("further on", "behind")


def test_a_record_that_differs_replaces_the_game_only_on_request_and_undo_goes_back(here):
    first = here.take_file(with_id(A, B))
    before = here.everything()
    assert "--replace" in here.take_file(with_id(C))["warnings"][0]
    assert here.everything() == before
    replaced = here.take_file(with_id(C), "--replace")
    assert (replaced["keep"], replaced["warnings"], here.hands()) == (first["keep"], [], [1])
    here.undo(first["id"])
    assert here.stored()[0].game == game_of(A, B)


@pytest.mark.parametrize("export", ["record", "csv"])
def test_an_export_that_has_lost_its_id_is_known_by_its_content(here, export):
    game = here.play(here.start(), A)
    file = getattr(here, export)(game)
    text = file if isinstance(file, str) else file.decode("utf-8-sig")
    without, removed = re.subn(r"(?m)^Id: .*\n", "", text)
    assert (removed, here.take_file(without)["id"]) == (1, game)


def test_a_typed_record_never_takes_back_what_was_entered_since(here):
    game = here.take_file(record(A, B))["id"]
    here.undo(game)
    again = here.take_file(record(A, B))
    assert (again["relation"], again["warnings"], here.hands()) == ("behind", [], [1])


def test_a_file_takes_its_game_out_of_the_bin(here):
    game = here.take_file(with_id(A))["id"]
    here.games.set_binned(game, True)
    here.take_file(with_id(A, B))
    assert (here.hands(), here.hands(binned=True)) == ([2], [])


@pytest.mark.parametrize("token", ["two words", "a,b", "x" * 81])
def test_an_id_that_the_app_cannot_have_written_is_refused(here, token):
    assert here.take_file(f"{PLAYERS}\nId: {token}\n")["error"]["line"] == 2
