import pytest

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.stats.records import longest_streak
from scorekeeper.store.summaries import PARTNERS, PLAYER
from tests.support.records import game_of


@pytest.fixture
def season(store):
    games = [
        game_of("4 3 nil 5/5 3 0 5", hands=1),
        game_of("9 4/6 7", "bn 3 6 3/0 3 7 3", hands=2, header="Players: ANN, Ben, Cal, Dee"),
        game_of("8 5/7 6", hands=1, header="Players: ann, Cal, Seat 3, Ben"),
    ]
    return [store.games.import_game(game)[0] for game in games]


def test_statistics(store, season):
    assert [(side.name, side.games, side.won) for side in store.careers.ranking(PLAYER)] == [
        ("Cal", 3, 3),
        ("ann", 3, 2),
        ("Ben", 3, 1),
        ("Dee", 2, 0),
    ]
    ann = store.careers.of(PLAYER, "ann")
    assert (ann.results, ann.streak, longest_streak(ann.results), ann.tally.comeback) == ("WWL", 1, 2, 133)
    assert (ann.tally.contracts, ann.tally.made, ann.tally.blind_nils, ann.tally.blind_nils_made) == (4, 2, 1, 1)
    assert {(other.who, other.won, other.lost) for other in ann.opponents} == {
        ("ben", 2, 1),
        ("dee", 2, 0),
        ("cal", 0, 1),
    }
    assert [side.name for side in store.careers.ranking(PARTNERS)] == ["ANN & Cal", "Ben & Cal", "Ben & Dee"]


def test_a_players_own_figures_are_never_invented(store, season):
    ann, pair = store.careers.of(PLAYER, "ann").tally, store.careers.of(PARTNERS, "ann\ncal").tally
    assert (ann.hands, ann.counts, ann.tricks, ann.bids, ann.tricks_bid) == (4, 0, 0, 1, 4)
    assert (pair.hands, pair.counts, pair.tricks, pair.bids, pair.tricks_bid) == (3, 3, 18, 3, 19)


def test_undo_and_the_bin_show_in_statistics_at_once(store, season):
    store.games.append(season[0], 2, "key", "host", lambda stored: stored.log.undo())
    assert store.careers.of(PLAYER, "ann").results == "WL"
    store.games.set_binned(season[2], True)
    assert store.careers.of(PLAYER, "ann").results == "W"
    store.games.set_binned(season[2], False)
    assert store.careers.of(PLAYER, "ann").results == "WL"


def test_rename_and_merge(store, season):
    store.games.import_game(game_of("7 6/7 6", hands=1, header="Players: Annie, Eli, Fay, Gus"))
    assert store.players.rename("ann", "Annie") == 3
    assert store.careers.of(PLAYER, "ann") is None
    assert store.careers.of(PLAYER, "annie").results == "WWLW"
    with pytest.raises(ScorekeeperError, match="same table"):
        store.players.rename("annie", "Gus")
    assert store.games.load(season[0]).game.table.players[0] == "Annie"
