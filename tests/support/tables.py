"""Seeded random tables and games for property tests."""

import random

from scorekeeper.engine.entry import changes, keypad
from scorekeeper.engine.entry.log import Log, entries_for
from scorekeeper.engine.errors import RuleError
from scorekeeper.engine.rules.prices import Offence
from scorekeeper.engine.rules.setting_texts import with_settings
from scorekeeper.engine.rules.setting_types import Cards, Number, Prices, Tricks
from scorekeeper.engine.rules.settings import SETTINGS, Rules
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.rules.teams import teams_possible
from scorekeeper.engine.scoring.game import Adjustment, Game, Penalty, Stop
from scorekeeper.engine.scoring.scoresheet import score_game

NAMES = ("Ann", "Ben", "Cal", "Dee", "Eli", "Fay")
_PRICES = ["give 3", "give 0", "lose 2", "lose 20", "points 50", "set", "game"]
# Only where the values that suit any setting of its type would make poor games.
_SAMPLES = {
    "top_trumps": ["none", "BJ LJ", "BJ LJ 2D 2S", "AH", "LJ 5S"],
    "removed": ["none", "2C", "2C 2H", "3D 3H 3C"],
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
        case Prices():
            return _PRICES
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
    return Log.replay(entries_for(game, "Started"))


def random_key(rng, game):
    ask = keypad.next_ask(game)
    keys = keypad.allowed_keys(game, ask, score_game(game).totals)
    likely = [key for key in keys if key.startswith(("nil", "bn"))] + keys[:5]
    return ask, rng.choice(likely if ask.kind == "bid" and rng.random() < 0.85 else keys)


def random_log(seed, taps=40, table=None):
    """A game tapped in through the keypad, with rulings and thrown-in hands."""
    rng = random.Random(seed)
    log = new_log(rng, table)
    for _ in range(taps):
        game, roll = log.game, rng.random()
        seat = rng.randrange(game.table.size)
        if roll < 0.02:
            entry = changes.throw_in(game)
        elif roll < 0.06:
            ruling = rng.choice([Penalty(seat, rng.choice(list(Offence))), Adjustment(seat, -30, "late, again")])
            entry = changes.add_ruling(game, rng.randint(1, game.open_number), ruling)
        else:
            entry = keypad.tap(game, *random_key(rng, game))
        log = log.add(entry)
    if rng.random() < 0.1:
        log = log.add(changes.stop(log.game, Stop(rng.choice([None, 0, 1]))))
    return log
