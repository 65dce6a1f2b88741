import io
import random
from itertools import combinations

import pytest
from pypdf import PdfReader

from scorekeeper.printing import events
from scorekeeper.printing.bracket import ON_A_PAGE, ON_A_TV, bracket_sections
from scorekeeper.printing.pdf import render_pdf
from scorekeeper.tournaments.bracket import bracket_of
from scorekeeper.web.codes import qr_code
from tests.support.events import event_of, night


def pages_of(document, paper="letter"):
    pdf = PdfReader(io.BytesIO(render_pdf(document.html(), paper, document.one_page).content))
    return [" ".join(page.extract_text().split()) for page in pdf.pages]


@pytest.mark.parametrize("space", [ON_A_PAGE, ON_A_TV])
@pytest.mark.parametrize("stage", ["single elimination", "double elimination"])
@pytest.mark.parametrize("teams", [2, 3, 5, 8, 11, 16, 17, 33, 128])
def test_a_bracket_draws_every_match_once_and_none_over_another(teams, stage, space):
    states = list(night(random.Random(teams), event_of(stage, teams)))
    for event in (states[0], states[len(states) // 2], states[-1]):
        sections = bracket_sections(event, 0, space)
        played = sum(not slot.is_bye for slot in bracket_of(event, 0).values())
        assert sorted(box.number for section in sections for box in section.boxes) == list(range(1, played + 1))
        for section in sections:
            assert all(len(box.entrants) == 2 and box.y + 52 <= section.height for box in section.boxes)
            assert all(one.x != other.x or abs(one.y - other.y) > 52 for one, other in combinations(section.boxes, 2))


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
    assert ["The final is to 600" in page for page in pages_of(events.rule_card(event))] == [False, True]
