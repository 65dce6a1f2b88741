import random
from contextlib import closing, suppress
from dataclasses import replace

import pytest

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.log.changes import correct_hand
from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.stats import skill
from scorekeeper.store import Store
from scorekeeper.store.circles import Circle
from scorekeeper.store.database import backups
from scorekeeper.store.ratings import Ratings, rate_rows
from scorekeeper.store.streams import new_id
from scorekeeper.sync.files import import_one
from tests.support.records import PLAYERS, game_of, record
from tests.support.simulated_club import FIRST_WINS, SECOND_WINS, correlations, play, play_a_season

FOUR = "Ann, Ben, Cal, Dee"
LODGE = """Event: Lodge night
Stage: round robin
Team: Aces, Ann, Zed
Team: Kings, Kim, Ken
Team: Queens
Result: Aces, 510, Kings, 300
Result: Aces, 200, Queens, 500
"""


def ratings(store, circle=Circle.FAMILY):
    return {player.record.name: player.rating for player in store.ratings.players(circle)}


def change(store, game_id, make):
    store.games.append(game_id, store.games.status(game_id).version, new_id(), "host", make)


def correct(store, game_id, hand):
    took = game_of(hand).hand(1)

    def corrected(stored):
        return correct_hand(stored.game, 1, replace(stored.game.hand(1), bids=took.bids, took=took.took))

    change(store, game_id, corrected)


def test_ratings_follow_true_skill_better_than_the_share_of_wins(store):
    skills = play_a_season(store, seed=1, players=18, games=700, among_equals=0.9)
    of_ratings, of_wins = correlations(store, skills)
    assert of_ratings > max(0.9, of_wins)


def test_a_carried_player_is_not_rated_as_the_carrier(store):
    """Ace wins with anybody. Pat wins as often, but only ever beside Ace."""
    rng = random.Random(2)
    others = ["Ann", "Ben", "Cal", "Dee", "Eli", "Fay"]
    for turn in range(90):
        first, second, third, fourth = rng.sample(others, 4)
        ours = [("Ace", third), ("Ace", "Pat"), (third, fourth)][turn % 3]
        has_won = turn % 15 > 1 if "Ace" in ours else rng.random() < 0.5
        play(store, f"{ours[0]}, {first}, {ours[1]}, {second}", FIRST_WINS if has_won else SECOND_WINS)
    players = {player.record.name: player for player in store.ratings.players()}
    assert players["Pat"].record.percent == players["Ace"].record.percent
    assert players["Pat"].rating < players["Ace"].rating - 100


def test_two_wins_do_not_put_a_newcomer_over_a_proven_player(store):
    for turn in range(30):
        others = ["Ben", "Cal", "Dee"] * 2
        play(store, ", ".join(["Ann", *others[turn % 3 :][:3]]), FIRST_WINS if turn % 10 > 2 else SECOND_WINS)
    for _ in range(2):
        play(store, "New, Ben, Cal, Dee")
    best, *rest = store.ratings.players()
    assert (best.record.name, best.is_settled) == ("Ann", True)
    assert [player.record.name for player in rest if not player.is_settled] == ["New"]


def test_the_figures_are_those_of_openskill_used_plainly(store):
    teams = [[skill.skill_of(), skill.skill_of()], [skill.skill_of(), skill.skill_of()]]
    for hand in [FIRST_WINS, SECOND_WINS, FIRST_WINS] * 4:
        play(store, FOUR, hand)
        teams = skill._MODEL.rate(teams, ranks=[1, 2] if hand == FIRST_WINS else [2, 1])
    assert (ratings(store)["Ann"], ratings(store)["Ben"]) == (round(teams[0][0].mu), round(teams[1][0].mu))


def test_an_unnamed_seat_is_a_newcomer(store):
    play(store, FOUR)
    play(store, "Eli, Seat 2, Seat 3, Seat 4")
    play(store, "Seat 1, Seat 2, Seat 3, Seat 4")
    found = ratings(store)
    assert (len(found), found["Eli"]) == (5, found["Ann"])


def test_a_substitute_shares_the_result_and_does_not_make_the_team_stronger(store):
    store.games.import_game(game_of(FIRST_WINS, f"{FIRST_WINS}/Sub: Cal, Eve", hands=2))
    found = ratings(store)
    assert 1500 < found["Eve"] == found["Cal"] == found["Ann"] < 3000 - found["Ben"]


def test_a_draw_brings_the_teams_closer(store):
    for _ in range(10):
        play(store, FOUR)
    before = ratings(store)
    text = record(FIRST_WINS, SECOND_WINS, header=f"Date: 2021-01-01\n{PLAYERS}") + "End: called\n"
    store.games.import_game(game_of(header=text))
    after = ratings(store)
    assert before["Ben"] < after["Ben"] < after["Ann"] < before["Ann"]


def test_a_forfeit_with_no_play_and_an_unfinished_game_change_nothing(store):
    store.games.import_game(game_of(header=f"{PLAYERS}\nEnd: conceded, Ben"))
    store.games.import_game(game_of(FIRST_WINS, header="Players: Ann, Eli, Fay, Gus"))
    assert ratings(store) == dict.fromkeys(FOUR.split(", "), 1500)


@pytest.mark.parametrize(
    ("names", "hand", "teams", "best_first"),
    [
        ("Ann, Ben, Cal", "4 7 6/4 7 6", "solo", ["Ben", "Cal", "Ann"]),
        ("Ann, Ben, Cal", "5 7 5/5 7 5", "solo", ["Ben", "Ann Cal"]),
        (f"{FOUR}, Eli, Fay", "1 1 2 1 2 1/1 1 3 1 1 1", "pairs", ["Cal Fay", "Ann Dee", "Ben Eli"]),
        (f"{FOUR}, Eli, Fay", "1 2 1 2 1 1/1 2 1 2 1 1", "trios", ["Ben Dee Fay", "Ann Cal Eli"]),
    ],
)
def test_other_tables_are_rated_by_where_each_team_finished(store, names, hand, teams, best_first):
    play(store, names, hand, teams=teams)
    by_rating = {}
    for name, rating in ratings(store).items():
        by_rating.setdefault(rating, []).append(name)
    assert [" ".join(tied) for tied in by_rating.values()] == best_first


def test_tournaments_are_rated_apart_and_a_slip_counts(store):
    play(store, "Ben, Ann, Cal, Dee")
    at_home = ratings(store)
    import_one(store, read_event(LODGE))
    assert ratings(store) == at_home
    rated = {player.record.name: player.rated_games for player in store.ratings.players(Circle.TOURNAMENTS)}
    assert rated == {"Ann": 2, "Zed": 2, "Kim": 1, "Ken": 1}


def test_only_the_games_from_the_first_change_on_are_rated_again(store):
    counts = []

    def counting(rows, earlier, kept):
        counts.append(len(rows))
        return rate_rows(rows, earlier, kept)

    games = [play(store, FOUR) for _ in range(6)]
    for write in (
        lambda: None,
        lambda: store.games.import_game(game_of("4 3")),
        lambda: play(store, FOUR),
        lambda: correct(store, games[4], SECOND_WINS),
    ):
        write()
        store.ratings.players(rate=counting)
    assert counts == [6, 1, 3]


@pytest.mark.parametrize("seed", range(3))
def test_ratings_always_equal_those_worked_out_from_nothing(store, tmp_path, seed):
    rng = random.Random(seed)
    names = [f"Player {number}" for number in range(12)]
    event = import_one(store, read_event(LODGE)).stored_id

    def any_game():
        return rng.choice(store.connections.rows("SELECT id FROM games ORDER BY number"))[0]

    def add():
        play(store, ", ".join(rng.sample(names, 4)), rng.choice([FIRST_WINS, SECOND_WINS]), day=rng.randrange(30))

    def move_to_a_tournament():
        with store.connections.writing() as db:
            db.execute("INSERT OR IGNORE INTO event_games VALUES (?, ?, ?, 1)", [any_game(), event, new_id()])

    writes = [
        add,
        add,
        add,
        lambda: correct(store, any_game(), rng.choice([FIRST_WINS, SECOND_WINS])),
        lambda: change(store, any_game(), lambda stored: stored.log.undo()),
        lambda: store.games.set_binned(any_game(), rng.random() < 0.5),
        lambda: store.players.rename(rng.choice(names).lower(), rng.choice(names)),
        lambda: store.players.rename(rng.choice(names).lower(), f"Guest {rng.randrange(2)}"),
        move_to_a_tournament,
    ]
    seen = set()
    for step in range(80):
        if step == 30:
            backups.back_up(store.folder, tmp_path / "earlier.db")
        if step == 60:
            backups.restore(store.folder, tmp_path / "earlier.db")
        else:
            # Some are refused, such as a merge of two who have shared a table.
            with suppress(ScorekeeperError):
                rng.choice(writes)()
        for circle in Circle:
            assert store.ratings.players(circle) == Ratings(store.connections, store.careers).players(circle)
        seen.add(tuple(ratings(store).items()))
    assert len(seen) > 30


def test_a_merge_joins_two_ratings_even_when_another_process_makes_it(store):
    play(store, FOUR)
    play(store, "Annie, Ben, Cal, Dee")
    apart = ratings(store)
    with closing(Store(store.folder.path)) as other:
        other.players.rename("annie", "Ann")
    merged = ratings(store)
    assert ("Annie" in merged, merged["Ann"] > apart["Ann"]) == (False, True)
