"""Whom Settle it accuses after each ordinary slip, when the table answers its questions truthfully."""

import argparse
import statistics
import tempfile
from pathlib import Path

from flask.testing import FlaskClient

from scorekeeper.engine.scoring.game import Game
from scorekeeper.server.network import Network
from scorekeeper.server.server import on_this_computer
from scorekeeper.store import Store
from scorekeeper.web.app import create_app
from tests.support.disputes import DEALER_ON_RECORD, TABLE, WAYS, dispute

_HANDS = 24
_SLOW_WAY = "shuffled piles"
"""It takes up to a dozen searches a hand, so it gets a quarter of the hands."""


def _row(
    client: FlaskClient, game: str, way: str, slip: str, hands: int, *, has_a_renege: bool, remember_cards: bool
) -> int:
    """Prints one line of the table, and returns how many hands wronged somebody.

    That is a penalty on offer for an innocent player, or any verdict of a renege in a clean hand.
    """
    wronged = convicted = fixed_at_once = 0
    questions = []
    for seed in range(hands):
        outcome, reneger = dispute(
            client, game, seed, way, slip, has_a_renege=has_a_renege, remember_cards=remember_cards
        )
        if has_a_renege:
            wronged += any(reneger not in seats for seats in outcome.offered)
        else:
            wronged += outcome.was_a_renege_declared or bool(outcome.offered)
        convicted += any(reneger in seats for seats in outcome.offered)
        if outcome.answers:
            questions.append(len(outcome.answers))
            fixed_at_once += outcome.answers[0].startswith(("No, ", "Fix that"))
    asked = f"median {statistics.median(questions):g}, most {max(questions)}" if questions else "none"
    print(
        f"  {way}, {slip}: {hands} hands, {len(questions)} questioned, {fixed_at_once} put right by the first tap; "
        f"innocent accused {wronged}, guilty offered {convicted}; questions: {asked}",
        flush=True,
    )
    return wronged


def main(hands: int = _HANDS) -> None:
    wronged = 0
    with tempfile.TemporaryDirectory() as folder, on_this_computer(Network()) as hosting:
        store = Store(Path(folder))
        game = f"/games/{store.games.import_game(Game(TABLE, DEALER_ON_RECORD))[0]}"
        client = create_app(store, hosting).test_client()
        for remember_cards in (True, False):
            memory = (
                "everything" if remember_cards else "the dealer and the order of the books, but not who played what"
            )
            for has_a_renege in (False, True):
                print(f"{'One renege' if has_a_renege else 'Clean hands'}; the table remembers {memory}")
                for way, (_, slips) in WAYS.items():
                    if way == _SLOW_WAY and not remember_cards:
                        continue  # Without memories they almost never name anybody.
                    for slip in ["no slip", *slips]:
                        some = hands // 4 if way == _SLOW_WAY else hands
                        wronged += _row(
                            client, game, way, slip, some, has_a_renege=has_a_renege, remember_cards=remember_cards
                        )
        store.close()
    print(f"Hands in which the innocent were accused: {wronged}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=_HANDS, help="for each line")
    main(parser.parse_args().hands)
