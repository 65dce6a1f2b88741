"""The computer player: picks what to play for, then a card."""

from collections.abc import Sequence

from scorekeeper.coach.view import SEATS, Choice, Player, SeatView
from scorekeeper.engine.play.position import Position
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.rules.bids import Bids

from .aims import aims_of
from .deductions import Deductions
from .ducking import avoid_bags, play_own_nil
from .nil_play import attack_nil, cover_nil
from .winning import play_to_win


def choose_card(view: SeatView) -> Choice:
    known = Deductions(view)
    if len(known.legal) == 1:
        return Choice(known.legal[0], "It is the only card you may play.")
    aims = aims_of(view)
    if known.is_club_round:
        which, card = (
            ("most dangerous", known.legal[-1]) if view.seat in aims.live_nils else ("weakest", known.legal[0])
        )
        return Choice(card, f"Only a club can win the first trick, so throw away your {which} card.")
    if view.seat in aims.live_nils:
        return play_own_nil(known)
    if known.partner in aims.live_nils:
        # High cards are the cover, so they are never thrown away to dodge a bag.
        return cover_nil(known) or play_to_win(known)
    # A trick that the Nil bidder is already winning is worth more than any contract's trick.
    for bidder in sorted(aims.live_nils, key=lambda seat: seat != known.winner):
        can_afford = known.winner == bidder or not aims.needs_every_chance
        if can_afford and (choice := attack_nil(known, bidder, aims.wants_tricks)):
            return choice
    return play_to_win(known) if aims.wants_tricks else avoid_bags(known)


FOUR_COACHES = (choose_card,) * SEATS


def play_rest(
    position: Position, bids: Bids = (), bags: tuple[int, ...] = (), players: Sequence[Player] = FOUR_COACHES
) -> Play:
    """Each player is shown its own seat's view, and never the position."""
    return position.played_out(lambda now: players[now.turn](SeatView.of(now, bids, bags)).card)
