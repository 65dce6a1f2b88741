"""Writes a .spades record. Every setting is spelt out, so later presets cannot change its score."""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.engine.rules.presets import nearest_preset
from scorekeeper.engine.rules.setting_texts import differences, setting_texts
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import Table, implied_placeholders
from scorekeeper.engine.scoring.game import Game, Hand, Penalty
from scorekeeper.engine.words import Word
from scorekeeper.formats.audit import NOTE_START

from .cards import write_play
from .heading import BY_PLAYER, NO_PLACEHOLDERS
from .lines import FORMAT, REPORTED_LOST
from .values import write_bids, write_by_team, write_name, write_text, write_took


def write_record(game: Game) -> str:
    return "\n".join([*header_lines(game), *_play_lines(game)]) + "\n"


def bare_record(game: Game) -> str:
    """The record without what a later version may write differently: the format, the preset, defaults and audits.

    It has no Id either, so it is the same for any two games with the same content.
    """
    hands = (
        replace(hand, notes=tuple(note for note in hand.notes if not note.startswith(NOTE_START)))
        if hand.notes
        else hand
        for hand in game.hands
    )
    game = replace(game, hands=tuple(hands))
    rules = dict(sorted(differences(game.table.rules, Rules()).items()))
    return "\n".join([*_about_lines(game), *_rule_lines(rules), *_play_lines(game)])


def header_lines(game: Game) -> Iterator[str]:
    yield f"Format: {FORMAT}"
    if game.id:
        yield f"Id: {game.id}"
    yield from _about_lines(game)
    yield f"Rules: {nearest_preset(game.table.rules).name}"
    yield from _rule_lines(setting_texts(game.table.rules))


def _about_lines(game: Game) -> Iterator[str]:
    table = game.table
    if game.title:
        yield f"Title: {write_text(game.title)}"
    if game.date:
        yield f"Date: {game.date.isoformat()}"
    yield f"Players: {', '.join(map(write_name, table.players))}"
    if table.team_names:
        yield f"Teams: {', '.join(map(write_name, table.team_names))}"
    placeholders = [name for name in table.players if name in table.placeholders]
    if set(placeholders) != implied_placeholders(table, game.title):
        yield f"Placeholders: {', '.join(map(write_name, placeholders)) or NO_PLACEHOLDERS}"
    yield f"Dealer: {write_name(table.players[game.dealer])}"
    if game.tricks_by_player:
        yield f"Keypad: {BY_PLAYER}"
    if table.word != Word.TRICK:
        yield f"Words: {table.word.plural}"
    if table.rules_name:
        yield f"Rules name: {write_text(table.rules_name)}"
    if start := game.start:
        yield f"Start: {write_by_team(start.totals)}"
        counts = {"bags": start.bags, "sets": start.sets}
        yield from (f"Start {noun}: {write_by_team(each)}" for noun, each in counts.items() if any(each))


def _rule_lines(texts: dict[str, str]) -> list[str]:
    return [f"Rule: {name} = {text}" for name, text in texts.items()]


def _play_lines(game: Game) -> Iterator[str]:
    table = game.table
    for number, hand in enumerate(game.hands, 1):
        yield from ("", f"Hand {number}")
        yield from _lines_of(hand, table)
        table = hand.seated(table)
    if game.stop:
        yield from ("", end_line(game))


def hand_lines(game: Game, number: int) -> Iterator[str]:
    return _lines_of(game.hand(number), game.table_at(number - 1))


def _lines_of(hand: Hand, before: Table) -> Iterator[str]:
    if hand.bids:
        yield f"Bids: {write_bids(hand.bids, before)}"
    if hand.took:
        yield f"Took: {write_took(hand.took, before)}"
    yield from extra_lines(hand, before)


def extra_lines(hand: Hand, before: Table) -> Iterator[str]:
    """Everything about a hand but its bids and tricks. `before` is the table of the hand before."""
    table = hand.seated(before)
    yield from (f"Sub: {write_name(before.players[sub.seat])}, {write_name(sub.name)}" for sub in hand.subs)
    if hand.points:
        yield f"Points: {write_by_team(hand.points)}"
    if hand.bags:
        yield f"Bags: {write_by_team(hand.bags)}"
    if hand.time_called:
        yield "Time called"
    if hand.dealer is not None:
        yield f"Dealer: {write_name(table.players[hand.dealer])}"
    if hand.thrown_in:
        yield "Thrown in"
    yield from write_play(hand.play, table)
    for ruling in hand.rulings:
        name = write_name(table.players[ruling.seat])
        if isinstance(ruling, Penalty):
            yield f"Penalty: {name}, {ruling.ground}"
        else:
            yield f"Adjust: {name}, {ruling.points}, {write_text(ruling.reason)}"
        yield from (f"Evidence: {line}" for line in write_play(ruling.evidence, table))
    yield from (f"Note: {write_text(note)}" for note in hand.notes)


def end_line(game: Game) -> str:
    if game.stop is None or game.stop.conceded_by is None:
        return "End: called"
    how = REPORTED_LOST if game.stop.is_reported else "conceded"
    return f"End: {how}, {write_name(game.latest_table.players[game.stop.conceded_by])}"
