"""Random hands from OpenSpiel, an independent Spades engine."""

import re

import pytest

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel is not installed on Windows")


def random_hands(rng, count):
    """Bids, cards in the order played, tricks taken and scores. Seat 0 bids and leads first."""
    game = pyspiel.load_game("spades")
    for _ in range(count):
        state, bids, cards = game.new_initial_state(), [0] * 4, []
        while not state.is_terminal():
            actions = state.legal_actions()
            if len(state.history()) >= 56:
                action = rng.choice(actions)
                cards.append(state.action_to_string(state.current_player(), action)[::-1])
            elif state.is_chance_node():
                action = rng.choice(actions)
            else:
                action = rng.choice(actions[:6])
                bids[state.current_player()] = action - 52
            state.apply_action(action)
        took = tuple(map(int, re.search(r"Tricks taken:\D+(.*)", str(state))[1].split()))
        yield bids, cards, took, [int(score) for score in state.returns()[:2]]
