from scorekeeper.tournaments.reports.ranking import rankings
from tests.support.events import event_of


def lines(event):
    return [(line.name, line.note) for line in rankings(event)[0].lines]


def round_robin(*results, stage="round robin"):
    return event_of(stage, 3, *(f"Result: {result}" for result in results))


def test_three_that_beat_each_other_in_a_ring_go_by_margin():
    event = round_robin("Aces, 300, Kings, 290", "Kings, 300, Queens, 100", "Queens, 300, Aces, 250")
    assert lines(event) == [
        ("Kings", "Ahead of Aces on margin, +190 to −40"),
        ("Aces", "Ahead of Queens on margin, −40 to −150"),
        ("Queens", ""),
    ]


def test_points_and_then_seeding_break_what_margin_does_not():
    event = round_robin("Aces, 300, Kings, 200", "Kings, 400, Queens, 300", "Queens, 300, Aces, 200")
    assert lines(event)[:2] == [
        ("Kings", "Ahead of Queens on seeding, since all else is tied"),
        ("Queens", "Ahead of Aces on points, 600 to 500"),
    ]


def test_by_points_a_team_with_no_win_can_come_first():
    results = "Aces, 510, Queens, 500", "Kings, 510, Queens, 500", "Aces, 200, Kings, 100"
    assert [name for name, _ in lines(round_robin(*results, stage="round robin, by points"))] == [
        "Queens",
        "Aces",
        "Kings",
    ]


def test_by_points_a_bye_is_worth_the_teams_average_game():
    event = round_robin("Aces, 300, Kings, 200", "Aces, 100, Queens, 250", stage="swiss, 2 rounds, by points")
    assert [(line.name, line.rank.points) for line in rankings(event)[0].lines][:2] == [("Queens", 500), ("Aces", 400)]


def beat(winner, *losers, by=10):
    return [f"Result: {winner}, 350, {loser}, {350 - by}" for loser in losers]


def test_three_that_are_level_go_by_their_own_games_before_margin():
    results = [*beat("Aces", "Kings", "Queens"), *beat("Kings", "Queens", "Jacks"), *beat("Tens", "Aces", by=300)]
    results += beat("Queens", "Jacks", "Tens", by=300)
    assert lines(event_of("round robin", 5, *results))[:3] == [
        ("Aces", "Ahead of Kings on wins among the 3 tied teams, 2 to 1"),
        ("Kings", "Ahead of Queens on wins among the 3 tied teams, 1 to 0"),
        ("Queens", ""),
    ]


def test_those_still_level_after_their_own_games_go_by_the_games_between_them():
    among = [*beat("Kings", "Aces", "Queens"), *beat("Aces", "Queens", "Jacks", by=200), *beat("Jacks", "Kings")]
    others = [*beat("Queens", "Jacks", "Tens"), *beat("Jacks", "Tens", by=300)]
    assert lines(event_of("round robin", 5, *among, *others))[:4] == [
        ("Kings", "Ahead of Aces by beating them"),
        ("Aces", "Ahead of Queens on wins among the 4 tied teams, 2 to 1"),
        ("Queens", "Ahead of Jacks by beating them"),
        ("Jacks", ""),
    ]


def test_teams_that_have_not_all_met_go_by_margin():
    results = [*beat("Aces", "Kings"), *beat("Kings", "Jacks", by=100), *beat("Queens", "Jacks", by=50)]
    assert [name for name, _ in lines(event_of("round robin", 4, *results))] == ["Kings", "Queens", "Aces", "Jacks"]


def test_the_cut_passes_over_a_team_that_has_left():
    results = [*beat("Aces", "Kings", "Queens"), "Withdrawn: Aces"]
    event = event_of(["round robin", "single elimination, top 2"], 5, *results)
    assert [line.is_above_the_cut for line in rankings(event)[0].lines] == [False, False, True, False, False]


def test_two_teams_that_both_stayed_away_have_not_met_for_head_to_head():
    results = [
        "Absent: Aces, Kings",
        *beat("Aces", "Queens"),
        *beat("Queens", "Kings"),
        *beat("Kings", "Jacks", by=200),
        *beat("Jacks", "Aces"),
        "Result: Jacks, 0, Queens, 0, Jacks",
    ]
    assert [name for name, _ in lines(event_of("round robin", 4, *results))] == ["Jacks", "Kings", "Aces", "Queens"]
