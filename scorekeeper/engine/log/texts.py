"""A change put into words, for the game's history."""

from collections.abc import Iterator
from itertools import zip_longest

from scorekeeper.engine.rules.bids import WITH_PARTNER
from scorekeeper.engine.rules.setting_texts import differences
from scorekeeper.engine.rules.setting_types import OneOf
from scorekeeper.engine.rules.settings import SETTINGS, Setting
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game, Hand
from scorekeeper.engine.scoring.scoresheet import Scoresheet
from scorekeeper.engine.words import count, figure, signed


def _bids_text(hand: Hand) -> str:
    return " ".join(str(bid or "?") for bid in hand.bids) or "none"


def took_text(table: Table, hand: Hand) -> str:
    if not hand.took:
        return "none"
    shares: list[tuple[int, ...]] = []
    for team in table.teams:
        together = tuple(seat for seat in team if hand.own_tricks(table, seat) is None)
        shares += [together, *((seat,) for seat in team if seat not in together)]
    return ", ".join(f"{table.label_of(seats)} {hand.tricks_of(seats)}" for seats in shares if seats)


def points_text(table: Table, hand: Hand) -> str:
    if not hand.points:
        return "none"
    return ", ".join(
        f"{label} {signed(points)}" + (f" with {count(bags, 'bag')}" if bags else "")
        for label, points, bags in zip_longest(table.labels, hand.points, hand.bags)
    )


def figures_text(table: Table, hand: Hand) -> str:
    return (
        f"points {points_text(table, hand)}"
        if hand.points
        else f"bids {_bids_text(hand)}; {table.word.plural} {took_text(table, hand)}"
    )


def hand_text(game: Game, number: int) -> str:
    hand = game.hand(number)
    text = figures_text(game.table_at(number), hand) if hand.is_scored else f"bids {_bids_text(hand)}"
    return f"Hand {number}: {'thrown in' if hand.thrown_in else text}"


def result_text(sheet: Scoresheet) -> str:
    """Returns a sentence such as "Ann & Cal won, 512 to 380."."""
    if sheet.outcome is None:
        return "Nobody has won it yet."
    winner = sheet.outcome.winner
    teams = sorted(range(len(sheet.totals)), key=lambda team: (team != winner, -sheet.totals[team]))
    totals = " to ".join(figure(sheet.totals[team]) for team in teams)
    return f"{sheet.outcome.headline(sheet.table)}, {totals}."


def _bid_changes(table: Table, old: Hand, new: Hand) -> Iterator[str]:
    for name, was, now in zip_longest(table.players, old.bids, new.bids):
        if was == now:
            continue
        if now is None:
            yield f"{name}'s bid removed"
        elif now == WITH_PARTNER:
            yield f"{name} bids with the team"
        elif was in (None, WITH_PARTNER):
            yield f"{name} bid {now}"
        else:
            yield f"{name}'s bid {was} → {now}"


def hand_changes(game: Game, number: int, new: Hand) -> Iterator[str]:
    """A long change has its new figures first, since the line under the keypad cuts it short."""
    old = game.hand(number)
    table = game.table_at(number)
    if (old.points, old.bags) != (new.points, new.bags):
        yield f"points {points_text(table, new)} (was {points_text(table, old)})"
    if bids := [*_bid_changes(table, old, new)]:
        yield ", ".join(bids)
    if old.took != new.took:
        yield f"{table.word.plural} {took_text(table, new)} (was {took_text(table, old)})"
    if old.thrown_in != new.thrown_in:
        yield "thrown in" if new.thrown_in else "no longer thrown in"
    if new.dealer is not None and new.dealer != game.dealer_of(number):
        yield f"dealer {table.players[game.dealer_of(number)]} → {table.players[new.dealer]}"
    if old.notes != new.notes:
        yield f"note “{' / '.join(new.notes)}”" if new.notes else "note removed"


def _title_text(game: Game) -> str:
    return f"“{game.title}”" if game.title else "none"


def setup_changes(old: Game, new: Game) -> Iterator[str]:
    if old.table.team_names != new.table.team_names:
        yield f"Teams {', '.join(old.latest_table.labels)} → {', '.join(new.latest_table.labels)}"
    if old.dealer != new.dealer:
        yield f"First dealer {new.table.players[old.dealer]} → {new.table.players[new.dealer]}"
    if old.title != new.title:
        yield f"Title {_title_text(old)} → {_title_text(new)}"
    if old.date != new.date:
        yield f"Date {old.date or 'none'} → {new.date or 'none'}"
    if old.tricks_by_player != new.tricks_by_player:
        yield f"{new.table.word.plural.title()} are entered by {'player' if new.tricks_by_player else 'team'}"
    if old.table.word != new.table.word:
        yield f"The table says {new.table.word.plural}"
    if new.table.rules_name and old.table.rules_name != new.table.rules_name:
        yield f"The rules are called “{new.table.rules_name}”"
    for name in differences(new.table.rules, old.table.rules):
        setting = SETTINGS[name]
        answers = f"{_answer(setting, old.table)} → {_answer(setting, new.table)}"
        yield new.table.word.put_in(f"Rule changed: {setting.question} {answers}")


def _answer(setting: Setting, table: Table) -> str:
    text = setting.text(table.rules)
    return setting.type.choices[text] if isinstance(setting.type, OneOf) else text
