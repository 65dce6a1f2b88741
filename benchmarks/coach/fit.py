"""Refits the coach's weights on simulated play: python -m benchmarks.coach.fit

Run it after any change to the player or to the kinds of card that the bid counts.

Run it after changing Hard's play or the kinds of card that are counted, then measure again.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from scorekeeper.coach.bidding import weights
from scorekeeper.coach.bidding.expected_tricks import CUSHION
from scorekeeper.coach.bidding.holding import Holding, holdings_of
from scorekeeper.coach.bidding.nil_odds import is_nil_conceivable, side_factors, trump_factors
from scorekeeper.coach.bidding.trick_count import SURE, assets_of, count_tricks
from scorekeeper.coach.playing.player import play_rest
from scorekeeper.coach.view import SEATS, partner_of
from scorekeeper.engine.cards import SPADES
from scorekeeper.engine.play.position import Deal, Position
from scorekeeper.engine.rules.bids import NIL, Bid, nil_seats
from scorekeeper.engine.rules.table import Table

from .deals import TUNING, deal, on_every_core, tricks_taken

TRICK_SEEDS = TUNING[:20_000]
NIL_SEEDS = TUNING[100_000:120_000]
TABLE = Table()
# Hands that count less than this try Nil, and partners that both count less than the second try it together.
_COUNT_FOR_NIL, _COUNT_FOR_TWO_NILS = 3, 2.2

Sample = tuple[list[str], float]


def _listed(samples_of: Callable[[int], Iterator[Sample]], seed: int) -> list[Sample]:
    return list(samples_of(seed))


def gathered(samples_of: Callable[[int], Iterator[Sample]], seeds: range) -> list[Sample]:
    return [sample for samples in on_every_core(partial(_listed, samples_of), seeds) for sample in samples]


def trick_samples(seed: int) -> Iterator[Sample]:
    """Each team's assets, and the tricks it took beyond its sure trumps."""
    hands = deal(TABLE, seed)
    taken = tricks_taken(TABLE, hands, seed % SEATS)
    for seats in TABLE.teams:
        kinds = [asset.kind for seat in seats for asset in assets_of(holdings_of(TABLE.deck, hands[seat]))]
        yield [kind for kind in kinds if kind != SURE], sum(taken[s] for s in seats) - kinds.count(SURE)


def fit_tricks(samples: list[Sample]) -> dict[str, float]:
    """Least squares by coordinate descent. Values stay within 0 and 1, so that they read as chances."""
    together: dict[str, Counter[str]] = {}
    targets: dict[str, float] = {}
    for kinds, tricks in samples:
        for kind in kinds:
            together.setdefault(kind, Counter()).update(kinds)
            targets[kind] = targets.get(kind, 0.0) + tricks
    values = dict.fromkeys(together, 0.0)
    for _ in range(2000):
        for kind, row in together.items():
            shortfall = targets[kind] - sum(times * values[other] for other, times in row.items())
            values[kind] = min(1.0, max(0.0, values[kind] + shortfall / row[kind]))
    return values


def nil_samples(seed: int) -> Iterator[Sample]:
    """Each seat that could think of Nil tries it in turn, and so does each such pair. The others bid their count."""
    hands = deal(TABLE, seed)
    holdings = [holdings_of(TABLE.deck, hand) for hand in hands]
    counts = [sum(count_tricks(TABLE.deck, held).values()) for held in holdings]
    able = [seat for seat in range(SEATS) if is_nil_conceivable(holdings[seat]) and counts[seat] < _COUNT_FOR_NIL]
    pairs = [team for team in TABLE.teams if all(s in able and counts[s] < _COUNT_FOR_TWO_NILS for s in team)]
    for nils in [(seat,) for seat in able] + pairs:
        bids = [NIL if s in nils else Bid("number", max(1, round(counts[s] - CUSHION))) for s in range(SEATS)]
        yield from _nil_tried(hands, holdings, bids, seed % SEATS)


def _nil_tried(hands: Deal, holdings: list[dict[str, Holding]], bids: list[Bid], leader: int) -> Iterator[Sample]:
    """Each Nil gives one sample for its trumps and, unless a trump broke it, one for its side suits."""
    play = play_rest(Position(TABLE, hands, leader), tuple(bids))
    for seat in nil_seats(bids, range(SEATS)):
        partner = bids[partner_of(seat)].tricks or None
        won = [trick.winning_card(TABLE) for trick in play.tricks if trick.winner(TABLE) == seat]
        broken_by_trump = bool(won) and TABLE.deck.suit[won[0]] == SPADES
        yield [kind for _, kind in trump_factors(holdings[seat], partner)], not broken_by_trump
        if not broken_by_trump:
            yield [kind for _, kind in side_factors(holdings[seat], partner)], not won


def fit_nil(samples: list[Sample]) -> dict[str, float]:
    """Logistic regression, one weight at a time, with a light pull toward zero for rare kinds."""
    rows: dict[str, Counter[int]] = {}
    for index, (kinds, _) in enumerate(samples):
        for kind in kinds:
            rows.setdefault(kind, Counter())[index] += 1
    values, log_odds, pull = dict.fromkeys(rows, 0.0), [0.0] * len(samples), 2.0
    for _ in range(40):
        for kind, row in rows.items():
            slope, curve = -pull * values[kind], pull
            for index, times in row.items():
                chance = 1 / (1 + math.exp(-log_odds[index]))
                slope += times * (samples[index][1] - chance)
                curve += times * times * chance * (1 - chance)
            step = max(-1.0, min(1.0, slope / curve))
            values[kind] += step
            for index, times in row.items():
                log_odds[index] += times * step
    return values


def as_source(name: str, values: Mapping[str, float]) -> str:
    lines = "".join(f'    "{kind}": {round(values[kind], 2) + 0.0},\n' for kind in sorted(values))
    return f"\n{name} = {{\n{lines}}}\n"


def main() -> None:
    tricks = fit_tricks(gathered(trick_samples, TRICK_SEEDS))
    nil = fit_nil(gathered(nil_samples, NIL_SEEDS))
    header = '"""Fitted on simulated play. Written by `python -m benchmarks.coach.fit`; do not edit."""\n'
    source = header + as_source("TRICK_VALUES", tricks) + as_source("NIL_LOG_ODDS", nil)
    Path(weights.__file__).write_text(source, "utf-8")
    print(f"Wrote {len(tricks) + len(nil)} weights to {weights.__file__}")


if __name__ == "__main__":
    main()
