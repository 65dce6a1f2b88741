"""Refuses a game that cannot have been played. Every game passes here, from the keypad, a form or a file."""

import time
from contextlib import suppress
from dataclasses import replace

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.play.checks import check_play
from scorekeeper.engine.play.histories import Histories
from scorekeeper.engine.play.misfits import SECONDS_TO_FIT, check_fit
from scorekeeper.engine.rules.bids import check_bids
from scorekeeper.engine.rules.table import Table, check_text
from scorekeeper.engine.words import count

from .game import LONGEST_NOTE, MOST_BAGS, MOST_HANDS, Adjustment, Game, Hand, Took
from .standing import start_problem


def checked(game: Game, *, for_scoring: bool = True) -> Game:
    """Returns the game, with tricks filled in where all the cards are known. Raises GameError at the first fault.

    The referee passes `for_scoring=False`, as it also takes hands that have no bids.
    """
    check_text(game.title, "A title", LONGEST_NOTE, "title")
    check_start(game)
    if len(game.hands) > MOST_HANDS:
        raise GameError(f"A game can have {MOST_HANDS} hands at most.", hand=MOST_HANDS + 1)
    numbers = range(1, len(game.hands) + 1)
    return replace(game, hands=tuple(checked_hand(game, number, for_scoring=for_scoring) for number in numbers))


def check_start(game: Game) -> None:
    start = game.start
    limit = game.table.rules.bag_limit
    if start is None:
        return
    if len(start.totals) != len(game.table.teams):
        raise GameError("The starting score is for different teams.", "start")
    for noun, counts in (("bags", start.bags), ("sets", start.sets)):
        if min(counts) < 0:
            raise GameError(f"Nobody can start with fewer than 0 {noun}.", f"start {noun}")
    if limit and max(start.bags) >= limit:
        message = f"{count(limit, 'bag')} bring the penalty, so a team cannot start with {max(start.bags)}."
        raise GameError(f"{message} Take the penalty off its score, and enter the bags that are left.", "start bags")


def check_start_is_playable(game: Game) -> None:
    """Refuses a typed starting score at which the game is already over. In a file, that is only a warning."""
    if problem := start_problem(game):
        raise GameError(f"{problem} Check the score, or change the rules first.", "start")


def checked_hand(game: Game, number: int, *, for_scoring: bool = True) -> Hand:
    hand = game.hand(number)
    bids_itself = game.bids_itself(number) and not hand.thrown_in
    try:
        table = game.table_at(number)
        dealer = game.dealer_of(number)
        if hand.points or hand.bags:
            _check_points(table, hand)
        if hand.bids:
            if bids_itself and for_scoring:
                raise GameError("The first hand bids itself under these rules, so it takes no bids.", "bids")
            check_bids(table, hand.bids)
        if hand.took:
            _check_took(table, hand)
        _check_extras(table, dealer, hand)
        awaits_tricks = not hand.is_finished and (hand.is_bid or bids_itself)
        if awaits_tricks and (took := took_by_the_cards(table, dealer, hand)):
            hand = replace(hand, took=took, counts=())
        if for_scoring:
            _check_whole(table, hand, bids_itself, is_last=number >= len(game.hands))
        elif hand.play.books:
            # Piles that are only kept must not stand in the way of a new dealer or new rules.
            check_fit(table, dealer, hand.play)
    except GameError as error:
        error.hand = number
        raise
    return hand


def _check_whole(table: Table, hand: Hand, bids_itself: bool, is_last: bool) -> None:
    if hand.took and not (hand.is_bid or bids_itself):
        raise GameError(f"This hand has {table.word.plural}, but its bids are missing.", "took")
    if not hand.is_finished and not is_last:
        missing = table.word.plural if hand.is_bid or bids_itself else "bids"
        raise GameError(f"This hand's {missing} are missing. Only the last hand may be unfinished.")


def _check_took(table: Table, hand: Hand) -> None:
    if hand.thrown_in:
        raise GameError(f"A hand that was thrown in has no {table.word.plural}.", "took")
    if any(tricks is not None and tricks < 0 for tricks in hand.took):
        raise GameError(f"Nobody can take fewer than 0 {table.word.plural}.", "took")
    for label, seats in zip(table.labels, table.teams, strict=True):
        nils = hand.nils(seats)
        dashes = [seat for seat in seats if hand.took[seat] is None]
        carriers = [seat for seat in seats if seat not in dashes and seat not in nils]
        if nils and dashes and (not carriers or set(nils) & set(dashes)):
            name = table.players[next((seat for seat in nils if seat in dashes), nils[0])]
            own = f"{name}'s own {table.word.plural}"
            raise GameError(f"{name} bid Nil, so {own} must be counted separately.", "took")
        if len(dashes) == len(seats):
            raise GameError(f"The {table.word.plural} of {label} are missing.", "took")
    total = hand.tricks_of(tuple(range(table.size)))
    if total != table.tricks:
        raise GameError(f"That makes {total} {table.word.plural}; a hand has {table.tricks}.", "took")


def _check_points(table: Table, hand: Hand) -> None:
    if not hand.points:
        raise GameError(f"Bags are given only with Points. Otherwise they follow from the {table.word.plural}.", "bags")
    if hand.bids or hand.took:
        raise GameError(f"Give a hand either its points, or its bids and {table.word.plural}; not both.", "points")
    if hand.thrown_in:
        raise GameError("A hand that was thrown in has no points.", "points")
    if len(hand.points) != len(table.teams):
        raise GameError("Its points are for different teams.", "points")
    if not all(0 <= bags <= MOST_BAGS for bags in hand.bags):
        raise GameError(f"A team's bags in one hand must be from 0 to {MOST_BAGS}.", "bags")


def _check_extras(table: Table, dealer: int, hand: Hand) -> None:
    if hand.play:
        check_play(table, dealer, hand.play)
    for index, note in enumerate(hand.notes):
        check_text(note, "A note", LONGEST_NOTE, "note", index)
    for index, ruling in enumerate(hand.rulings):
        if isinstance(ruling, Adjustment):
            if not ruling.reason.strip():
                raise GameError("An adjustment needs a reason.", "ruling", index)
            check_text(ruling.reason, "A reason", LONGEST_NOTE, "ruling", index)
        try:
            if ruling.evidence:
                check_play(table, dealer, ruling.evidence)
        except GameError as error:
            raise GameError(f"In the evidence: {error}", "ruling", index) from None


def took_by_the_cards(table: Table, dealer: int, hand: Hand) -> Took:
    """Returns the tricks taken, by the hand's cards, or () if some cards are missing.

    Piles that fit several orders of play give only each team's count.
    """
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
