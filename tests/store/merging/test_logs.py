"""Games that travel in backups."""

import pytest

from scorekeeper.engine.entry.log import Entry, Rewind
from scorekeeper.store.merging.plan import Fate
from scorekeeper.store.summaries import PLAYER
from tests.store.merging.devices import settle

A, B, C = "7 6/7 6", "5 6/6 7", "4 8/4 9"


@pytest.fixture
def game(here, there):
    game_id = there.play(there.start(), A)
    here.take(there)
    return game_id


def test_a_new_game_arrives_whole_with_links_of_its_own(here, there):
    first = there.play(there.start(hands=2), A, B)
    there.next_games.add_waiting(first, ["Eve"])
    second = there.play(there.rematch(first), C)
    there.games.set_binned(there.start("Deleted"), True)
    assert here.take(there).fates == {Fate.NEW: 2, Fate.FOR_THE_BIN: 1}
    for sql in ("SELECT * FROM entries", "SELECT * FROM results", "SELECT * FROM games WHERE NOT binned"):
        assert here.connections.rows(sql) == there.connections.rows(sql)
    assert here.links.games(there.links.of_game(first)["keep"]) == []
    assert here.links.games(here.links.of_game(first)["keep"]) == [first, second]
    here.undo(second)
    assert (here.hands(), here.hands(binned=True)) == ([2, 0], [0])


def test_later_entries_are_appended_and_earlier_ones_change_nothing(here, there, game):
    there.play(game, B, C)
    there.undo(game)
    assert (there.take(here).fates, here.take(there).fates) == ({Fate.KNOWN: 1}, {Fate.LATER: 1})
    assert here.games.load(game).stamps == there.games.load(game).stamps
    assert here.players.career(PLAYER, "ann").tally.hands == 2


@pytest.mark.parametrize("renamed_here", [True, False])
def test_a_rename_reaches_both_sides_and_outlasts_a_set_up_made_without_it(here, there, game, renamed_here):
    renaming, playing = (here, there) if renamed_here else (there, here)
    renaming.players.rename("ann", "Anne")
    playing.set_up(game, title="Friday")
    playing.play(game, B)
    playing.players.rename("ben", "Benny")
    settle(here, there)
    for side in (here, there):
        assert (side.hands(), side.hands(binned=True)) == ([2], [])
        assert side.games.load(game).game.table.players == ("Anne", "Benny", "Cal", "Dee")


def test_an_old_rewind_still_goes_to_its_own_step_after_a_rename(here, there, game):
    here.players.rename("ann", "Anne")
    there.play(game, B, C)
    there.enter(game, lambda _: Entry(Rewind(3), "Back"))
    here.take(there)
    assert here.hands() == there.hands() == [2]


@pytest.mark.parametrize(("theirs", "is_kept"), [((B, C), False), ((B,), True)], ids=["further", "tied"])
def test_of_two_that_parted_one_counts_and_the_other_is_in_the_bin(here, there, game, theirs, is_kept):
    there.play(game, *theirs)
    here.play(game, C)
    assert [each.is_kept for each in here.take(there).differences] == [is_kept]
    assert (here.listings.all_ids() == [game], here.hands(), here.hands(binned=True)) == (
        is_kept,
        [1 + len(theirs)],
        [2],
    )
    assert here.players.career(PLAYER, "ann").tally.hands == 1 + len(theirs)
    settle(here, there)
    assert (len(there.hands()), len(there.hands(binned=True))) == (1, 1)


@pytest.mark.parametrize("goes_first", ["here", "there"])
def test_of_two_as_long_both_sides_keep_the_one_entered_last(here, there, game, goes_first):
    here.play(game, C), there.play(game, B)
    settle(*((here, there) if goes_first == "here" else (there, here)))
    assert [stored.sheet.totals for side in (here, there) for stored in side.stored()] == [(121, 121)] * 2


@pytest.mark.parametrize("merged_before", [False, True])
@pytest.mark.parametrize(("mine", "theirs"), [(1, 2), (2, 1)])
@pytest.mark.parametrize("keep", [False, True])
def test_either_copy_can_be_chosen_now_or_later(here, there, game, merged_before, mine, theirs, keep):
    here.play(game, *[C] * mine), there.play(game, *[B] * theirs)
    if merged_before and mine > theirs:
        here.take(there)
    here.shelf.merge_file(there.file(), {game: keep})
    assert (here.hands(), len(here.hands(binned=True))) == ([1 + (mine if keep else theirs)], 1)
    assert here.players.career(PLAYER, "ann").tally.hands == here.hands()[0]
    again = here.take(there)
    assert (again.changes_anything, len(again.differences)) == (False, keep)


def test_the_copy_in_the_bin_takes_over_when_play_goes_on_in_it(here, there, game):
    there.play(game, B), here.play(game, C)
    here.take(there)
    there.play(game, A)
    assert (here.take(there).fates, here.hands(), here.hands(binned=True)) == ({Fate.DIFFERS: 1}, [3], [2])


def test_the_copy_that_the_host_preferred_stays(here, there, game):
    here.play(game, C), there.play(game, B, B)
    here.take(there)
    here.games.set_binned(here.listings.all_ids()[0], True)
    here.games.set_binned(game, False)
    assert (here.take(there).changes_anything, here.listings.all_ids()) == (False, [game])


@pytest.mark.parametrize("parted", [False, True])
def test_deleting_does_not_travel_and_is_not_taken_back(here, there, game, parted):
    here.play(game, *[C] * parted)
    here.games.set_binned(game, True)
    there.play(game, B, B)
    assert here.take(there).fates == {Fate.DELETED_HERE: 1}
    there.take(here)
    assert (here.hands(), max(here.hands(binned=True)), there.listings.all_ids()) == ([], 3, [game])


def test_history_has_a_days_games_in_the_order_that_they_began(here, there, game):
    second, third = there.start(), here.start()
    settle(here, there)
    for side in (here, there):
        assert [each.id for each in side.listings.search("", 1).games] == [third, second, game]


def test_a_game_keeps_one_next_game(here, there, game):
    mine, theirs = here.rematch(game), there.rematch(game)
    third = there.rematch(theirs)
    here.take(there)
    assert [here.games.status(each).previous for each in (mine, theirs, third)] == [game, None, theirs]


def test_a_copy_that_takes_over_takes_its_place_in_the_run(here, there, game):
    second = there.rematch(game)
    here.take(there)
    third = here.rematch(here.play(second, A))
    there.play(second, B, C)
    here.take(there)
    winner = here.games.status(game).rematch
    assert (winner != second, here.games.status(winner).rematch) == (True, third)
    assert here.links.games(here.links.of_game(winner)["watch"]) == [third, winner]


def test_the_copy_that_was_chosen_on_one_device_is_offered_first_on_the_other(here, there):
    game = here.play(here.start(), A)
    there.take(here)
    here.play(game, B), there.play(game, C, C)
    here.shelf.merge_file(there.file(), {game: True})
    settle(there, here)
    assert here.hands() == there.hands() == [2]
