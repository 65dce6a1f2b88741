"""Whole hands with a Nil on each side, in which every seat meets every place in a trick."""

import pytest

from scorekeeper.coach import Level, choose_card
from scorekeeper.coach.playing.deductions import Deductions
from scorekeeper.engine.play.tricks import Play
from tests.coach.deals import STANDARD, moments


def choices_while_a_nil_is_winning():
    for seed in range(40):
        for _, view in moments(STANDARD, seed, ("nil nil 5 5", "nil 5 5 nil")[seed // 4 % 2]):
            taken, known = Play(view.finished).taken(STANDARD), Deductions(view)
            nils = [seat for seat, bid in enumerate(view.bids) if bid.is_nil and not taken[seat]]
            if len(nils) == 2 and known.winner in nils and view.seat not in nils and known.winners and known.losers:
                yield view, known


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD, Level.EXPERT])
def test_it_overtakes_its_own_nil_and_never_theirs(level):
    met = set()
    for view, known in choices_while_a_nil_is_winning():
        is_ours = known.winner == known.partner
        # Theirs led a card so low that ours, which plays last, may not get under it.
        if len(view.trick) == 1 and known.below(known.best) < 4:
            continue
        # Ours led, and Expert may see that theirs, which plays last, will have to go over it.
        if level == Level.EXPERT and is_ours and any(view.bids[seat].is_nil for seat in known.still_to_play):
            continue
        met.add((is_ours, len(view.trick)))
        assert (choose_card(view, level).card in known.winners) == is_ours, view
    assert met >= {(False, 2), (False, 3), (True, 3)}
