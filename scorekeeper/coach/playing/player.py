"""The computer player: picks what to play for, then a card."""

from scorekeeper.coach.view import Choice, SeatView

from .aims import aims_of
from .deductions import Reading
from .ducking import avoid_bags, play_own_nil
from .nil_play import attack_nil, cover_nil
from .winning import play_to_win


def choose_card(view: SeatView) -> Choice:
    reading = Reading(view)
    if len(reading.legal) == 1:
        return Choice(reading.legal[0], "It is the only card you may play.")
    aims = aims_of(view)
    if view.seat in aims.live_nils:
        return play_own_nil(reading)
    if reading.partner in aims.live_nils:
        # High cards are the cover, so they are never thrown away to dodge a bag.
        return cover_nil(reading) or play_to_win(reading)
    # A trick that the Nil bidder is already winning is worth more than any contract's trick.
    for bidder in sorted(aims.live_nils, key=lambda seat: seat != reading.winner):
        can_afford = reading.winner == bidder or not aims.needs_every_chance
        if can_afford and (choice := attack_nil(reading, bidder, aims.wants_tricks)):
            return choice
    return play_to_win(reading) if aims.wants_tricks else avoid_bags(reading)
