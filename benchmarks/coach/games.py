"""Whole games between two kinds of player. The deals depend on the seed alone."""

from functools import partial

from scorekeeper.coach.view import SEATS
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import Scoresheet
from tests.support.computer_games import FOUR_HARD, Player, play_game

from .deals import deal, on_every_core
from .intervals import ratio_text, share_text


def _game(table: Table, seed: int, players: tuple[Player, ...]) -> Scoresheet:
    return play_game(Game(table, dealer=seed % SEATS), partial(deal, table, seed), players)


def _wins_from_both_sides(table: Table, player: Player, rival: Player, seed: int) -> int:
    outcomes = _game(table, seed, (player, rival) * 2).outcome, _game(table, seed, (rival, player) * 2).outcome
    return sum(outcome is not None and outcome.winner == team for team, outcome in enumerate(outcomes))


def report_match(name: str, table: Table, seeds: range, player: Player, rival: Player) -> None:
    wins = on_every_core(partial(_wins_from_both_sides, table, player, rival), seeds)
    # The two games of a seed share their deals, so the interval counts them as one trial.
    is_one_sided = sum(wins) > 0.97 * 2 * len(seeds)
    share = share_text(sum(wins) / 2, len(seeds)) if is_one_sided else ratio_text(wins, [2] * len(seeds))
    print(f"  {name}: {share} of {2 * len(seeds):,} games", flush=True)


def _tallies(table: Table, seed: int) -> tuple[int, ...]:
    """A game's contracts, sets, bids, Nils and Nils made."""
    rows = _game(table, seed, FOUR_HARD).rows
    scores = [score for row in rows for score in row.scores]
    bids = [bid for row in rows for bid in row.hand.bids if bid]
    return (
        sum(score.contract > 0 for score in scores),
        sum(score.was_set for score in scores),
        len(bids),
        sum(bid.is_nil for bid in bids),
        sum(len(score.nils_made) for score in scores),
    )


def report_four_hard(name: str, table: Table, seeds: range) -> None:
    contracts, sets, bids, nils, made = zip(*on_every_core(partial(_tallies, table), seeds), strict=True)
    print(f"  {name}, {len(seeds):,} games: {ratio_text(sets, contracts)} of {sum(contracts):,} contracts set")
    if any(nils):
        print(f"    Nil is {ratio_text(nils, bids)} of bids; {ratio_text(made, nils)} of {sum(nils):,} are made")
