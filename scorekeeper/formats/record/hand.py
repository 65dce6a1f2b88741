"""The lines of one hand of a record."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.prices import TEAM_RENEGE, Offence
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import (
    Adjustment,
    Game,
    Hand,
    Penalty,
    Ruling,
    Sub,
    with_subs,
)
from scorekeeper.engine.typed import did_you_mean, parse_number, spelling_key
from scorekeeper.engine.words import listing, quoted
from scorekeeper.formats.errors import at_line

from .cards import read_play
from .lines import CARD_KEYWORDS, Line, parse_line
from .values import read_bids, read_by_team, read_text, read_took, split_fields


def read_hand(game: Game, number: int, block: Sequence[Line]) -> Hand:
    before = game.table_at(number - 1)
    hand = Hand(subs=_read_subs([line for line in block if line.keyword == "sub"], before))
    table = hand.seated(before)
    notes: list[str] = []
    rulings: list[tuple[Ruling, list[Line]]] = []
    for line in block:
        with at_line(line.number):
            if line.keyword == "note":
                notes.append(read_text(line.value))
            elif line.keyword in ("penalty", "adjust"):
                rulings.append((_read_ruling(line, table), []))
            elif line.keyword == "evidence":
                cards = parse_line(line.number, line.value)
                if not rulings or cards is None or cards.keyword not in CARD_KEYWORDS:
                    raise GameError("Evidence follows a Penalty or Adjust line, and holds a line about cards.")
                rulings[-1][1].append(cards)
            else:
                hand = _with_line(hand, line, table)
    dealer = game.dealer_of(number) if hand.dealer is None else hand.dealer
    return replace(
        hand,
        bags=hand.bags if any(hand.bags) or not hand.points else (),
        notes=tuple(notes),
        play=read_play([line for line in block if line.keyword in CARD_KEYWORDS], table, dealer),
        rulings=tuple(replace(ruling, evidence=read_play(cards, table, dealer)) for ruling, cards in rulings),
    )


def _with_line(hand: Hand, line: Line, table: Table) -> Hand:
    """The lines that a hand has at most one of."""
    match line.keyword:
        case "bids":
            return replace(hand, bids=read_bids(line.value, table))
        case "took":
            return replace(hand, took=read_took(line.value, table))
        case "points":
            return replace(hand, points=read_by_team(line.value, table))
        case "bags":
            return replace(hand, bags=read_by_team(line.value, table))
        case "dealer":
            return replace(hand, dealer=table.seat_named(read_text(line.value)))
        case "thrown in":
            return replace(hand, thrown_in=True)
        case "time called":
            return replace(hand, time_called=True)
    return hand


def _read_subs(lines: Sequence[Line], before: Table) -> tuple[Sub, ...]:
    """They happen together, so two can trade seats."""
    subs: list[Sub] = []
    for line in lines:
        with at_line(line.number):
            names = split_fields(line.value)
            if len(names) != 2:
                raise GameError('A substitute needs who leaves and who comes in, like "Sub: Cal, Eve".')
            seat = before.seat_named(names[0])
            if spelling_key(names[0]) == spelling_key(names[1]) or any(sub.seat == seat for sub in subs):
                raise GameError(f"{before.players[seat]}'s seat goes to one other person, once in a hand.")
            subs.append(Sub(seat, names[1]))
    if subs:
        with at_line(lines[-1].number):
            with_subs(before, subs)
    return tuple(subs)


def _read_ruling(line: Line, table: Table) -> Ruling:
    if line.keyword == "adjust":
        fields = split_fields(line.value, most=3)
        if len(fields) != 3:
            raise GameError('An adjustment needs a name, points and a reason, like "Adjust: Ann, -30, late".')
        if re.match(r"\d{3}\s*[,;]", fields[2]) and f"{fields[1]},{fields[2][:3]}" in line.value:
            raise GameError("Write the points without a thousands comma, like 1000.")
        return Adjustment(table.seat_named(fields[0]), parse_number(fields[1]), fields[2])
    fields = split_fields(line.value, most=2)
    if len(fields) != 2:
        raise GameError('A penalty needs a name and an offense, like "Penalty: Ben, renege".')
    seat = table.seat_named(fields[0])
    offence = fields[1].lower().replace(" ", "_").replace("-", "_")
    if offence == TEAM_RENEGE:
        return Penalty(seat, Offence.RENEGE, by_team=True)
    known = [each.value for each in Offence]
    if offence not in known:
        raise GameError(
            f"{quoted(fields[1])} is not an offense; use {listing(known, 'or')}.{did_you_mean(offence, known)}"
        )
    return Penalty(seat, Offence(offence))
