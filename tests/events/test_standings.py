from scorekeeper.events.telling.ranking import rankings
from tests.support.events import event_of


def lines(event):
    return [(line.name, line.note) for line in rankings(event)[0].lines]


def round_robin(*results, stage="round robin"):
    return event_of(stage, 3, *(f"Result: {result}" for result in results))


def test_three_that_are_level_go_by_margin_and_not_head_to_head():
    event = round_robin("Aces, 300, Kings, 290", "Kings, 300, Queens, 100", "Queens, 300, Aces, 250")
    assert lines(event) == [
        ("Kings", "Ahead of Aces on margin, +190 to −40"),
        ("Aces", "Ahead of Queens on margin, −40 to −150"),
        ("Queens", ""),
    ]


def test_points_and_then_seeding_break_what_margin_does_not():
    event = round_robin("Aces, 300, Kings, 200", "Kings, 400, Queens, 300", "Queens, 300, Aces, 200")
    assert lines(event)[:2] == [
        ("Kings", "Ahead of Queens on seeding, as all else is level"),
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
