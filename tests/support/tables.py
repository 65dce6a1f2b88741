"""Seeded random tables and games for property tests."""

import random
from contextlib import suppress

from scorekeeper.engine.errors import GameError, RuleError
from scorekeeper.engine.log import changes, keypad
from scorekeeper.engine.log.game_log import GameLog, entries_for
from scorekeeper.engine.log.players import Meaning, change_names
from scorekeeper.engine.rules.prices import Offence
from scorekeeper.engine.rules.setting_texts import with_settings
from scorekeeper.engine.rules.setting_types import Cards, Number, Prices, Tricks, teams_possible
from scorekeeper.engine.rules.settings import SETTINGS, Rules
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Adjustment, Game, Hand, Penalty, Start, Stop
from scorekeeper.engine.scoring.scoresheet import score_game

NAMES = ("Ann", "Ben", "Cal", "Dee", "Eli", "Fay")
_PRICES = ["give 3", "give 0", "lose 2", "lose 20", "points 50", "set", "game", "raise 3", "award"]
# Only where the values that suit any setting of its type would make poor games.
_SAMPLES = {
    "top_trumps": ["none", "BJ LJ", "BJ LJ 2D 2S", "AH", "LJ 5S"],
    "removed": ["none", "2C", "2C 2H", "3D 3H 3C"],
    "bid_rule": ["free", "free", "free", "suicide", "suicide", "whiz", "mirrors", "mirrors"],
    "board": ["0", "0", "1", "4"],
    "blind_min": ["off", "0", "6"],
    "blind_deficit": ["0", "100"],
    "bag_points": ["1", "0", "-10"],
    "bag_limit": ["off", "1", "5", "10"],
    "target": ["off", "150", "500"],
    "floor": ["off", "-200", "-900"],
    "hands": ["off", "off", "3"],
    "sets_to_lose": ["off", "off", "3"],
    "sets_in_a_row_to_lose": ["off", "off", "2"],
    "first_hand_minimum": ["off", "off", "off", "2"],
}


def sample_texts(setting):
    """Values that a setting accepts. A new setting gets some from its type."""
    if setting.name in _SAMPLES:
        return _SAMPLES[setting.name]
    match setting.type:
        case Number(least, most, may_be_off):
            usual = (0, 2, 4) if isinstance(setting.type, Tricks) else (0, 50, 200)
            numbers = [str(min(max(number, least), most)) for number in usual]
            return [*numbers, "off"] if may_be_off else numbers
        case Cards(examples):
            return ["none", *examples]
        case Prices(when_off):
            return [*_PRICES, "off"] if when_off else _PRICES
    return list(setting.type.choices)


def random_table(rng):
    players = rng.choice([2, 3, 4, 4, 4, 5, 6, 6])
    texts = {name: rng.choice(sample_texts(setting)) for name, setting in SETTINGS.items()}
    texts["teams"] = rng.choice(teams_possible(players))
    try:
        return Table(NAMES[:players], with_settings(Rules(), texts))
    except RuleError:
        return random_table(rng)


def new_log(rng, table=None):
    table = table or random_table(rng)
    game = Game(table, rng.randrange(table.size), tricks_by_player=rng.random() < 0.3)
    return GameLog.replay(entries_for(game, "Started"))


def random_ask(rng, game):
    """Mostly what is due, and sometimes what a tap on a bid or on another team's tricks leads to."""
    ask = keypad.next_ask(game)
    for _ in range(rng.choice([0, 0, 0, 1, 2])):
        others = keypad.other_counts(game, ask)
        if others and rng.random() < 0.7:
            ask = keypad.aimed(game, keypad.AskKind.TRICKS, rng.choice(others)[0])
        elif not game.bids_itself(ask.hand):
            ask = keypad.aimed(game, keypad.AskKind.BID, rng.randrange(game.table.size))
    return ask


def random_key(rng, game, ask=None):
    ask = ask or keypad.next_ask(game)
    keys = keypad.allowed_keys(game, ask, score_game(game).totals)
    likely = [key for key in keys if key.startswith(("nil", "bn"))] + keys[:5]
    return ask, rng.choice(likely if ask.kind == "bid" and rng.random() < 0.85 else keys)


def _figures(rng, game, least, most):
    return tuple(rng.randint(least, most) for _ in game.table.teams)


def disorder(rng, game):
    """Something that happens at a real table, besides the taps."""
    seat, number, roll = rng.randrange(game.table.size), rng.randint(1, game.open_number), rng.random()
    if roll < 0.2:
        return changes.throw_in(game)
    if roll < 0.6:
        ruling = rng.choice([Penalty(seat, rng.choice(list(Offence))), Adjustment(seat, -30, "late, again")])
        return changes.add_ruling(game, number, ruling)
    if roll < 0.7:
        hand = Hand(points=_figures(rng, game, -90, 90), bags=_figures(rng, game, 1, 3))
        return changes.insert_hand(game, number, hand, keep_dealers=rng.random() < 0.5)
    if roll < 0.8:
        return changes.remove_hand(game, number, was_dealt=rng.random() < 0.5)
    if roll < 0.85:
        return changes.call_last_hand(game)
    names = list(game.latest_table.players)
    names[seat] = f"Sub {rng.randrange(3)}"
    return change_names(game, game, names, Meaning.SUBSTITUTE, number)


def random_log(seed, taps=40, table=None):
    """A game tapped in through the keypad, out of turn at times, with all that interrupts it."""
    rng = random.Random(seed)
    log = new_log(rng, table)
    if rng.random() < 0.2:
        start = Start(_figures(rng, log.game, -90, 90), _figures(rng, log.game, 0, 0), _figures(rng, log.game, 0, 1))
        log = log.add(changes.start_from(log.game, start))
    for _ in range(taps):
        if rng.random() < 0.1:
            with suppress(GameError):
                log = log.add(disorder(rng, log.game))
        else:
            log = log.add(keypad.tap(log.game, *random_key(rng, log.game, random_ask(rng, log.game))))
    if rng.random() < 0.1:
        log = log.add(changes.stop(log.game, Stop(rng.choice([None, 0, 1]))))
    return log
