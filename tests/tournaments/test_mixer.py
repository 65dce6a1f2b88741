"""Who partners whom on a club night, who sits out, and who comes out on top."""

import random
from collections import Counter
from itertools import combinations

import pytest

from scorekeeper.formats.errors import FormatError
from scorekeeper.formats.reader import holds_an_event
from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.formats.tournament.view import event_view
from scorekeeper.tournaments import comings_and_goings, results, roster
from scorekeeper.tournaments.comings_and_goings import this_round
from scorekeeper.tournaments.match import entrants_in
from scorekeeper.tournaments.pairings.mixer import rounds_to_come
from scorekeeper.tournaments.reports.leaders import finishes
from scorekeeper.tournaments.reports.whereabouts import whereabouts
from tests.support.events import any_result, event_of, night, record_of, view_of


def played_out(people, rounds, *more):
    *_, last = night(random.Random(people), event_of(f"mixer, {rounds} rounds", people, *more))
    return last


def with_the_round_played(event, rng):
    for match in event.unfinished:
        event = results.with_result(event, match, any_result(rng, match))
    return event


def partnerships(event):
    return Counter(frozenset(entrants_in(side)) for match in event.in_order if not match.is_bye for side in match.teams)


def meetings(event):
    met = Counter()
    for match in event.in_order:
        if not match.is_bye:
            met.update(frozenset((one, other)) for one in match.entrants[:2] for other in match.entrants[2:])
    return [met[frozenset(pair)] for pair in combinations(event.by_key, 2)]


def sitting_out(matches):
    return [match.teams[0] for match in matches if match.is_bye]


@pytest.mark.parametrize("people", [4, 5, 8, 9, 12, 13, 16, 17, 20, 21, 24])
def test_a_full_schedule_is_perfect(people):
    event = played_out(people, people - 1 + people % 4)
    assert partnerships(event) == Counter(map(frozenset, combinations(event.by_key, 2)))
    assert set(meetings(event)) == {2}
    assert sorted(sitting_out(event.in_order)) == (sorted(event.by_key) if people % 4 else [])


@pytest.mark.parametrize(
    ("people", "rounds"), [(6, 7), (7, 7), (7, 10), (10, 9), (11, 11), (14, 13), (15, 7), (18, 9), (26, 25), (128, 7)]
)
def test_other_sizes_repeat_no_partner_and_take_turns_sitting_out(people, rounds):
    event = played_out(people, rounds)
    assert set(partnerships(event).values()) == {1}
    assert max(meetings(event)) <= sum(meetings(event)) / len(meetings(event)) + 2.3
    sat_out = Counter(dict.fromkeys(event.by_key, 0))
    for number in range(1, rounds + 1):
        sat_out.update(sitting_out(match for match in event.in_order if match.place.round == number))
        assert max(sat_out.values()) - min(sat_out.values()) <= 1


@pytest.mark.parametrize("people", [9, 10, 12, 13, 15, 22, 40])
@pytest.mark.parametrize("seed", range(3))
def test_people_come_and_go_between_rounds(people, seed):
    rng = random.Random(seed)
    event = with_the_round_played(event_of("mixer, 6 rounds", people), rng)
    while not event.is_over:
        late = f"Late {len(event.teams)}"
        arrives = rng.random() < 0.6
        if arrives:
            event = comings_and_goings.drawn_again(event, roster.with_new_team(event, late))
        if rng.random() < 0.4:
            leaver = event.by_key[rng.choice(event.still_in(0)[:-1])]
            before = next(row for row in event_view(event)["standings"] if row["team"] == leaver.name)
            event = comings_and_goings.drawn_again(event, roster.without_team(event, leaver))
            after = next(row for row in event_view(event)["standings"] if row["team"] == leaver.name)
            assert {**after, "byes": 0} == {**before, "byes": 0}
        assert sorted(each for match in this_round(event) for each in match.entrants) == sorted(event.still_in(0))
        assert not arrives or whereabouts(event)[late].table
        sat_out = Counter(sitting_out(event.in_order))
        regulars = [sat_out[person] for person in event.still_in(0) if person != late]
        assert max(regulars) <= 1 or min(regulars) >= 1
        event = with_the_round_played(event, rng)
    assert set(partnerships(event).values()) == {1}


@pytest.mark.parametrize("people", [7, 13, 14])
def test_the_chart_is_what_is_later_drawn(people):
    event = event_of("mixer, 9 rounds", people)
    chart = [*event.in_order, *rounds_to_come(event, 50)]
    assert [match.key for match in played_out(people, 9).in_order] == [match.key for match in chart]


@pytest.mark.parametrize("people", [8, 10, 12, 13, 30])
def test_couples_are_kept_together_or_apart(people):
    event = played_out(people, 7, "Together: Ann, Ben", "Together: Cal & Dee", "Apart: Eve, Fay")
    assert not partnerships(event)[frozenset(("Eve", "Fay"))]
    for couple in ({"Ann", "Ben"}, {"Cal", "Dee"}):
        for number in range(1, 8):
            matches = [match for match in event.in_order if match.place.round == number]
            sides = [set(entrants_in(side)) for match in matches for side in match.teams]
            assert couple in sides or couple & set(sitting_out(matches))


def test_a_side_is_named_for_its_players_in_either_order():
    assert view_of("mixer, 3 rounds", 4)["next"] == [["Ann & Cal", "Ben & Dee"]]
    clean = view_of("mixer, 3 rounds", 4, "Result: Ann & Cal, 350, Ben & Dee, 220")
    for typed in ("dee and BEN, 220, Cal&Ann, 350", "Cal / Ann, 350, Ben + Dee, 220"):
        assert view_of("mixer, 3 rounds", 4, f"Result: {typed}") == clean
    assert [(row["team"], row["wins"]) for row in clean["standings"]] == [
        ("Ann", 1),
        ("Cal", 1),
        ("Ben", 0),
        ("Dee", 0),
    ]


def test_a_name_may_hold_an_ampersand():
    record = "Stage: mixer, 1 round\nPlayer: B & B\nPlayer: Ann\nPlayer: Sandy\nPlayer: Dee\n"
    assert holds_an_event(record)
    event = read_event(record + "Result: Sandy & B & B, 350, Ann and Dee, 220").event
    assert event_view(event)["champion"] == "B & B"


def results_for(view, *scores):
    return [
        f"Result: {one}, {high}, {other}, {low}" for (one, other), (high, low) in zip(view["next"], scores, strict=True)
    ]


def test_a_typed_latecomer_plays_the_next_round_and_a_leaver_does_not():
    lines = results_for(view_of("mixer, 5 rounds", 8), (350, 100), (350, 200))
    view = view_of("mixer, 5 rounds", 8, *lines, "Player: Zed", "Withdrawn: Ann", "Player: Yul")
    playing = " & ".join(side for pair in view["next"] for side in pair).split(" & ")
    assert (len(playing), "Zed" in playing, "Yul" in playing, "Ann" in playing) == (8, True, True, False)
    assert view["standings"][0]["team"] == "Ann"
    again = view_of("mixer, 5 rounds", 8, *lines, "Withdrawn: Ann", "Player: Ann")
    assert again == view_of("mixer, 5 rounds", 8, *lines)


def test_a_latecomer_in_the_middle_of_a_round_moves_nobody():
    first = view_of("mixer, 5 rounds", 9)
    one, other = results_for(first, (350, 100), (350, 200))
    assert view_of("mixer, 5 rounds", 9, one, "Player: Zed")["next"] == first["next"][1:]
    assert "Zed" in str(view_of("mixer, 5 rounds", 9, one, "Player: Zed", other)["next"])


def test_a_fourth_with_no_game_starts_another_table():
    event = roster.with_new_team(event_of("mixer, 3 rounds", 7), "Zed")
    assert (whereabouts(event)["Zed"].table, sitting_out(event.in_order)) == (2, [])


def test_somebody_sitting_out_takes_a_leavers_seat_or_the_game_is_off():
    event = event_of("mixer, 3 rounds", 9)
    assert whereabouts(event)["Ben"].text == "Table 1, with Dee, vs Cal & Eve"
    assert whereabouts(event)["Ann"].text == "Sitting out this round"
    event = roster.without_team(event, event.by_key["Ben"])
    assert whereabouts(event)["Ann"].text == "Table 1, with Dee, vs Cal & Eve"
    event = roster.without_team(event, event.by_key["Ann"])
    assert (sorted(sitting_out(event.in_order)), list(event.at_tables)) == (["Cal", "Dee", "Eve"], [2])


def test_sitting_out_neither_helps_nor_hurts():
    for seed in range(10):
        *_, event = night(random.Random(seed), event_of("mixer, 4 rounds", 7))
        order = []
        for row in event_view(event)["standings"]:
            games = sum(row["team"] in match.entrants and match.was_played for match in event.in_order)
            assert row["wins"] + row["losses"] + row["byes"] == 4
            margin = (row["points_for"] - row["points_against"]) / (games or 1)
            order.append((row["wins"] / (row["wins"] + row["losses"]), margin))
        assert order == sorted(order, reverse=True)


def test_partners_who_tie_share_a_place_in_the_season():
    event = event_of("mixer, 1 round", 5, "Result: Ben & Dee, 350, Cal & Eve, 220")
    places = [(each.name, each.place, each.ahead_of) for each in finishes(event)]
    assert places == [("Ben", 1, 2), ("Dee", 1, 2), ("Cal", 3, 0), ("Eve", 3, 0)]


@pytest.mark.parametrize(
    ("stages", "people", "line", "cause"),
    [
        (["mixer, 3 rounds"], 3, "", "at least four"),
        (["mixer, 3 rounds"], 4, "Team: Aces", "no teams"),
        (["mixer, 3 rounds"], 4, "Player: ann", "Two players are called"),
        (["mixer, 3 rounds"], 4, "Result: Ann, 350, Ben, 220", "is not a pair"),
        (["mixer, 3 rounds"], 4, "Result: Ann & Call, 350, Ben & Dee, 220", 'Did you mean "Cal"'),
        (["mixer, 3 rounds"], 4, "Result: Ann & Ben, 350, Cal & Dee, 220", "Ann: Table 1, with Cal"),
        (["mixer, 3 rounds", "single elimination"], 4, "", "cannot go with"),
        (["round robin"], 4, "Player: Ann", "on no team"),
    ],
)
def test_a_mistake_in_a_record_names_its_cause(stages, people, line, cause):
    with pytest.raises(FormatError, match=cause):
        read_event(record_of(stages, people, line))


def test_endless_comings_and_goings_are_refused():
    lines = ["Result: Ann & Cal, 350, Ben & Dee, 220", *["Withdrawn: Ann", "Player: Ann"] * 5000]
    with pytest.raises(FormatError, match="256 arrivals"):
        read_event(record_of(["mixer, 3 rounds"], 4, *lines))


def test_a_fourth_can_join_three_who_were_left_before_the_first_round():
    four = event_of("mixer, 3 rounds", 4)
    three = comings_and_goings.drawn_again(four, roster.without_team(four, four.by_key["Ann"]))
    assert whereabouts(roster.with_new_team(three, "Zed"))["Zed"].table == 1
