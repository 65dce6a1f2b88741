import random
from itertools import combinations

import pytest

from scorekeeper.printing import events
from scorekeeper.printing.bracket import ON_A_SCREEN, ON_A_TV, bracket_sections
from scorekeeper.printing.bracket_pages import bracket_pages
from scorekeeper.tournaments.bracket import bracket_of
from scorekeeper.web.codes import qr_code
from tests.support.events import event_of, night
from tests.support.paper import print_out


def pages_of(document, paper="letter"):
    return [page.text for page in print_out(document, paper)]


@pytest.mark.parametrize("space", [ON_A_SCREEN, ON_A_TV])
@pytest.mark.parametrize("stage", ["single elimination", "double elimination"])
@pytest.mark.parametrize("teams", [2, 3, 5, 8, 11, 16, 17, 33, 128])
def test_a_bracket_draws_every_match_once_and_none_over_another(teams, stage, space):
    states = list(night(random.Random(teams), event_of(stage, teams)))
    for event in (states[0], states[len(states) // 2], states[-1]):
        sections = bracket_sections(event, 0, space)
        played = sum(not slot.is_bye for slot in bracket_of(event, 0).values())
        assert sorted(box.number for section in sections for box in section.boxes) == list(range(1, played + 1))
        for section in sections:
            assert all(
                len(box.entrants) == 2 and 0.5 <= box.middle * section.rows <= section.rows - 0.5
                for box in section.boxes
            )
            for one, other in combinations(section.boxes, 2):
                assert one.column != other.column or abs(one.middle - other.middle) * section.rows >= 1


@pytest.mark.parametrize("stage", ["single elimination", "double elimination"])
def test_the_printed_bracket_of_any_size_has_every_match_and_uses_each_page(stage):
    for teams in [*range(2, 36), 48, 63, 64, 65, 66, 96, 97, 128]:
        event = event_of(stage, teams)
        pages = bracket_pages(event, 0)
        numbers = [box.number for page in pages for panel in page for box in panel.section.boxes]
        assert sorted(numbers) == list(range(1, sum(not slot.is_bye for slot in bracket_of(event, 0).values()) + 1))
        assert len(pages) == 1 or teams > 16
        for page in pages:
            assert page[-1].down(1) == "100.00%"
            assert sum(len(panel.section.boxes) for panel in page) >= min(teams - 1, 4), teams
            assert all(40 <= panel.box_height < panel.height / panel.section.rows for panel in page), teams


@pytest.mark.parametrize(
    ("stage", "teams", "paper", "sheets"),
    [
        ("single elimination", 4, "a4", 1),
        ("single elimination", 32, "letter", 1),
        ("single elimination", 128, "a4", 5),
        ("double elimination", 4, "letter", 1),
        ("double elimination", 11, "letter", 1),
        ("double elimination", 16, "a4", 1),
        ("double elimination", 32, "letter", 2),
        ("double elimination", 128, "letter", 8),
    ],
)
def test_a_printed_bracket_fills_its_pages_in_type_of_seven_points_or_more(stage, teams, paper, sheets):
    names = [f"Team: {'Third Street Lodge Spades Club' if number % 2 else 'Aces'} {number}" for number in range(teams)]
    states = list(night(random.Random(teams), event_of(stage, 0, *names)))
    pages = print_out(events.bracket(states[len(states) * 3 // 4], 0), paper)
    assert len(pages) == sheets
    assert min(page.smallest_type for page in pages) >= 7
    assert max(page.widest_gap for page in pages) < 35
    assert sum("Champions" in page.text for page in pages) == 1


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_cards_come_two_to_a_page_and_slips_three(paper):
    event = event_of("swiss, 3 rounds", 10)
    cards = pages_of(events.table_cards(event, {table: qr_code(f"http://a/{table}") for table in range(1, 6)}), paper)
    slips = pages_of(events.slips(event, event.unfinished), paper)
    assert ([page.count("point your camera") for page in cards], [page.count("Signed") for page in slips]) == (
        [2, 2, 1],
        [3, 3],
    )
    assert all(name in " ".join(slips) for name in event.by_key)


def test_the_results_name_the_champions_and_the_rule_card_each_stages_rules():
    stages = ["round robin", "single elimination, top 2\nRules: jokers\nFinal target: 600"]
    *_, event = night(random.Random(1), event_of(stages, 4))
    assert f"Champions {event.in_order[-1].goes_on}" in pages_of(events.results(event))[0]
    assert ["The final is played to 600" in page for page in pages_of(events.rule_card(event))] == [False, True]
