"""How often a Nil is made after each level's pass, after a random one, and after none."""

from functools import partial

from scorekeeper.coach import Level, SeatView, choose_card
from scorekeeper.coach.view import SEATS, partner_of
from scorekeeper.engine.play.position import Position
from scorekeeper.engine.rules.bids import BLIND_NIL, Bid
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import Table
from tests.support.computer_games import Computer, Player, passing_round

from .deals import deal, on_every_core
from .intervals import share_text
from .rivals import RandomPasser

# A blind Nil is dealt any hand, so the figures owe nothing to the choice of hands to bid Nil on.
_BIDS = (BLIND_NIL, Bid("number", 3), Bid("number", 4), Bid("number", 3))


def _is_made(cards: int, passer: Player, seed: int) -> bool:
    table = Table(rules=Rules(blind_nil_pass=cards))
    hands, passed = passing_round(table, deal(table, seed), _BIDS, [passer] * SEATS)

    def view(now: Position) -> SeatView:
        return SeatView.of(now, _BIDS, passed=passed[now.turn], received=passed[partner_of(now.turn)])

    play = Position(table, hands, seed % SEATS).played_out(lambda now: choose_card(view(now)).card)
    return play.taken(table)[0] == 0


def report_passes(cards: int, seeds: range) -> None:
    print(f"Blind Nils made with a pass of {cards} cards ({len(seeds):,} deals, all played by Hard)")
    _report("no pass", 0, Computer(), seeds)
    _report("random cards", cards, RandomPasser(), seeds)
    for level in Level:
        _report(f"{level.title()}'s pass", cards, Computer(level), seeds)


def _report(name: str, cards: int, passer: Player, seeds: range) -> None:
    made = on_every_core(partial(_is_made, cards, passer), seeds)
    print(f"  {name}: {share_text(sum(made), len(seeds))}", flush=True)
