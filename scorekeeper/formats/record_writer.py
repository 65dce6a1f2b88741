"""Writes a .spades record. Every setting is spelt out, so later presets cannot change its score."""

from collections.abc import Iterator

from scorekeeper.engine.game import Game, Hand, Penalty
from scorekeeper.engine.presets import nearest_preset
from scorekeeper.engine.settings import setting_texts
from scorekeeper.engine.table import Table

from .record_cards import write_play
from .record_lines import FORMAT
from .record_reader import BY_PLAYER
from .values import write_bids, write_name, write_text, write_took


def write_record(game: Game) -> str:
    lines = list(header_lines(game))
    for number, hand in enumerate(game.hands, 1):
        lines += ["", f"Hand {number}"]
        if hand.bids:
            lines.append(f"Bids: {write_bids(hand.bids, game.table)}")
        if hand.took:
            lines.append(f"Took: {write_took(hand.took, game.table)}")
        lines += extra_lines(hand, game.table)
    if game.stop:
        lines += ["", end_line(game)]
    return "\n".join(lines) + "\n"


def header_lines(game: Game) -> Iterator[str]:
    table = game.table
    yield f"Format: {FORMAT}"
    if game.title:
        yield f"Title: {write_text(game.title)}"
    if game.date:
        yield f"Date: {game.date.isoformat()}"
    yield f"Players: {', '.join(map(write_name, table.players))}"
    if table.team_names:
        yield f"Teams: {', '.join(map(write_name, table.team_names))}"
    yield f"Dealer: {write_name(table.players[game.dealer])}"
    if game.tricks_by_player:
        yield f"Keypad: {BY_PLAYER}"
    yield f"Rules: {nearest_preset(table.rules).name}"
    for name, text in setting_texts(table.rules).items():
        yield f"Rule: {name} = {text}"


def extra_lines(hand: Hand, table: Table) -> Iterator[str]:
    """Everything about a hand but its bids and tricks."""
    if hand.dealer is not None:
        yield f"Dealer: {write_name(table.players[hand.dealer])}"
    if hand.thrown_in:
        yield "Thrown in"
    yield from write_play(hand.play, table)
    for ruling in hand.rulings:
        name = write_name(table.players[ruling.seat])
        if isinstance(ruling, Penalty):
            yield f"Penalty: {name}, {ruling.offence}"
        else:
            yield f"Adjust: {name}, {ruling.points}, {write_text(ruling.reason)}"
        yield from (f"Evidence: {line}" for line in write_play(ruling.evidence, table))
    yield from (f"Note: {write_text(note)}" for note in hand.notes)


def end_line(game: Game) -> str:
    if game.stop is None or game.stop.conceded_by is None:
        return "End: called"
    return f"End: conceded, {write_name(game.table.players[game.stop.conceded_by])}"
