"""Measures the computer player in whole games against two simple players."""

import random
from collections.abc import Callable
from functools import partial

from scorekeeper.coach.playing.player import choose_card
from scorekeeper.coach.view import SEATS, Choice, Player, SeatView
from scorekeeper.engine.cards import SPADES, Card
from scorekeeper.engine.play.legal import legal_after
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game
from scorekeeper.practice.loop import play_game

from .coach_deals import deal
from .coach_intervals import share_text


def _legal(view: SeatView) -> list[Card]:
    return legal_after(view.table, view.finished, view.held, view.trick)


def random_player(seed: int) -> Player:
    chance = random.Random(seed)
    return lambda view: Choice(chance.choice(_legal(view)), "Any legal card.")


def cheap_winner(view: SeatView) -> Choice:
    """Wins as cheaply as it can, else plays lowest. On lead, a winner is the highest card left in a suit."""
    deck = view.table.deck
    cards = sorted(_legal(view), key=lambda card: (deck.suit[card] == SPADES, deck.rank[card]))
    if view.trick:
        rivals = [view.trick[deck.winning_place(view.trick)]]
        winners = [card for card in cards if deck.beats(card, rivals[0])]
    else:
        gone = {card for trick in view.finished for card in trick.cards}.union(view.held)
        rivals = [card for card in deck.cards if card not in gone]
        winners = [
            card
            for card in cards
            if not any(deck.suit[rival] == deck.suit[card] and deck.beats(rival, card) for rival in rivals)
        ]
    return Choice((winners or cards)[0], "The cheapest winner, or else the lowest card.")


def coach_wins(table: Table, seed: int, coach_team: int, rival: Player) -> bool:
    """One game. The deals depend on the seed alone, and the coach bids for all four seats."""
    players = [choose_card if table.team_of(seat) == coach_team else rival for seat in range(SEATS)]
    outcome = play_game(Game(table, dealer=seed % SEATS), partial(deal, table, seed), players).outcome
    return outcome is not None and outcome.winner == coach_team


def report_games(name: str, table: Table, seeds: range, rival: Callable[[int], Player]) -> None:
    wins = sum(coach_wins(table, seed, team, rival(seed)) for seed in seeds for team in (0, 1))
    # The two games of a seed share their deals, so the interval counts them as one trial.
    print(f"  {name}: {share_text(wins / 2, len(seeds))} of {2 * len(seeds):,} games")
