"""A hand's tricks, where its cards give them."""

import time
from contextlib import suppress

from scorekeeper.engine.play.histories import Histories
from scorekeeper.engine.play.misfits import SECONDS_TO_FIT, check_fit
from scorekeeper.engine.rules.table import Table

from .game import Hand, Took


def took_by_the_cards(table: Table, dealer: int, hand: Hand) -> Took:
    """Empty unless the cards are the whole hand. Piles with several histories give only each team's count."""
    play = hand.play
    if not play.books:
        return play.taken(table) if play.is_complete(table) else ()
    if not play.books.are_whole(table):
        return ()
    check_fit(table, dealer, play)
    histories = Histories(table, dealer, play, time.monotonic() + SECONDS_TO_FIT)
    with suppress(TimeoutError):
        if only := histories.only():
            return histories.as_tricks(only).taken(table)
    if table.rules.has_partners and hand.nils(tuple(range(table.size))):
        return ()
    return tuple(play.books.won_by(table, seat) if seat < len(table.teams) else None for seat in range(table.size))
