"""A player's or a partnership's card. Each thing on it waits until enough games support it."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.engine.words import Word, count

from .records import ENOUGH_GAMES, Award, Record, best_by_rate, longest_streak, named, percent
from .tallies import Tally

_STREAKS = {"W": "Won", "L": "Lost", "D": "Tied"}


@dataclass(frozen=True)
class Support:
    """How many games went into each of a tally's figures."""

    hands: int
    contracts: int
    bids: int
    counts: int
    nils: int


@dataclass(frozen=True)
class Statistic:
    label: str
    value: str
    basis: str
    """Like "7 of 8 bids"."""
    share: tuple[int, int] | None = None
    """A rate's part and whole."""


@dataclass(frozen=True)
class Career:
    who: str
    name: str
    tally: Tally
    support: Support
    results: str
    """W, L or D for each finished game, oldest first."""
    first_day: datetime.date | None
    """Of those games, where it is known."""
    last_day: datetime.date | None
    partners: list[Record]
    """How a player did with each. A partnership has none."""
    opponents: list[Record]
    """How it did against each. `lost` counts the games that they won."""

    @property
    def record(self) -> Record:
        return Record(self.who, self.name, len(self.results), self.results.count("W"), self.results.count("L"))

    @property
    def is_established(self) -> bool:
        return len(self.results) >= ENOUGH_GAMES

    @property
    def streak(self) -> int:
        return len(self.results) - len(self.results.rstrip(self.results[-1:]))

    @property
    def best_partners(self) -> list[Record]:
        return best_by_rate(self.partners)

    @property
    def nemeses(self) -> list[Record]:
        """Their records against this side."""
        return _with_the_edge([replace(other, won=other.lost, lost=other.won) for other in self.opponents])

    @property
    def favorite_opponents(self) -> list[Record]:
        return _with_the_edge(self.opponents)

    @property
    def awards(self) -> list[Award]:
        """The best first."""
        awards = []
        if partners := self.best_partners:
            text = f"Won {partners[0].won} of {partners[0].games} {'with each' if partners[1:] else 'together'}"
            awards.append(Award("players", "Best partner", _names(partners), text))
        if nemeses := self.nemeses:
            text = f"Lost {nemeses[0].won} of {nemeses[0].games} to {_whom(nemeses)}"
            awards.append(Award("target", "Nemesis", _names(nemeses), text))
        if self.is_established:
            awards.append(self._streaks())
        if self.support.nils >= ENOUGH_GAMES:
            awards.append(self._nils())
        if favorites := self.favorite_opponents:
            text = f"Won {favorites[0].won} of {favorites[0].games} against {_whom(favorites)}"
            awards.append(Award("check", "Favorite opponent", _names(favorites), text))
        if self.is_established and self.tally.comeback:
            awards.append(Award("up", "Biggest comeback", f"Down {self.tally.comeback}", "and still won"))
        return awards

    def figures(self, word: Word) -> list[Statistic]:
        tally = self.tally
        figures = []
        if self.support.contracts >= ENOUGH_GAMES:
            figures.append(_rate("Team bids made", tally.made, tally.contracts, "bid"))
        if self.support.nils >= ENOUGH_GAMES:
            figures.append(_rate("Nils made", *self._nils_made_and_bid(), "Nil"))
        if self.support.bids >= ENOUGH_GAMES:
            figures.append(_average("Average bid", tally.tricks_bid, tally.bids))
        if self.support.counts >= ENOUGH_GAMES:
            figures.append(_average(f"Average {word.plural}", tally.tricks, tally.counts))
        if self.support.hands >= ENOUGH_GAMES:
            figures.append(_average("Average bags", tally.bags, tally.hands))
        return figures

    @property
    def locked(self) -> list[tuple[str, str]]:
        """What more games would add, each with the games that it still needs."""
        # Somebody who only plays alone is not waiting for a best partner, nor a partnership at all.
        may_have_partners = bool(self.partners) or (not self.results and "\n" not in self.who)
        wanted = [("Win rate, streaks and chart", len(self.results), "")]
        if may_have_partners:
            wanted.append(("Best partner", _most_games(self.partners), " with the same partner"))
        wanted.append(("Nemesis", _most_games(self.opponents), " against the same opponent"))
        wanted.append(("Nil record", self.support.nils, " with a Nil bid"))
        wanted.append(("Averages", self.support.hands, " scored hand by hand"))
        locked = []
        for name, games, kind in wanted:
            if games < ENOUGH_GAMES:
                locked.append((name, count(ENOUGH_GAMES - games, "more game" if games else "game") + kind))
        return locked

    def _streaks(self) -> Award:
        verb = _STREAKS[self.results[-1]]
        now = f"{verb} {self.streak} in a row" if self.streak > 1 else f"{verb} the last game"
        longest = longest_streak(self.results)
        text = f"Best: {longest} wins in a row" if longest > 1 else "Best: 1 win" if longest else "No wins yet"
        return Award("flame" if verb == "Won" else "down", "Streak", now, text)

    def _nils_made_and_bid(self) -> tuple[int, int]:
        tally = self.tally
        return tally.nils_made + tally.blind_nils_made, tally.nils + tally.blind_nils

    def _nils(self) -> Award:
        made, bid = self._nils_made_and_bid()
        blind = self.tally.blind_nils
        text = (
            f"Blind: made {self.tally.blind_nils_made} of {blind}"
            if blind
            else f"Went Nil in {self.support.nils} games"
        )
        return Award("star", "Nil record", f"Made {made} of {bid}", text)


def _with_the_edge(records: Sequence[Record]) -> list[Record]:
    ahead = [record for record in records if record.won > record.lost]
    return best_by_rate(ahead)


def _most_games(records: Sequence[Record]) -> int:
    return max((record.games for record in records), default=0)


def _names(records: Sequence[Record]) -> str:
    return named(record.name for record in records)


def _whom(records: Sequence[Record]) -> str:
    return "each" if records[1:] else records[0].name


def _rate(label: str, part: int, whole: int, noun: str) -> Statistic:
    return Statistic(label, f"{percent(part, whole)}%", f"{part} of {count(whole, noun)}", (part, whole))


def _average(label: str, total: int, hands: int) -> Statistic:
    return Statistic(label, f"{total / hands:.1f}", f"over {count(hands, 'hand')}")
