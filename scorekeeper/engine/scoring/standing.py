"""Where the teams stand between hands, and whether that ends the game."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import count, figure, listing

from .game import End, Game, Hand, Start, Stop
from .hand_score import TeamScore

_BAGS_OF_A_HAND = 3
_TIME_WAS_CALLED = "Time was called."


@dataclass(frozen=True)
class Standing:
    """Each team's points, bags and sets between two hands."""

    totals: tuple[int, ...]
    bags: tuple[int, ...]
    sets: tuple[int, ...]
    sets_in_a_row: tuple[int, ...]
    forfeited: frozenset[int] = frozenset()
    hands_scored: int = 0
    reneges: tuple[int, ...] = ()
    carried_in: bool = False
    out_on_first_hand: frozenset[int] = frozenset()
    time_called: bool = False
    time_is_up: bool = False
    """A hand has been scored since time was called."""

    @classmethod
    def at_start(cls, game: Game) -> "Standing":
        zeros = (0,) * len(game.table.teams)
        start = game.start or Start(zeros, zeros, zeros)
        return cls(start.totals, start.bags, start.sets, zeros, reneges=zeros, carried_in=game.start is not None)

    def after(self, table: Table, hand: Hand, scores: Sequence[TeamScore]) -> "Standing":
        runs = (run + 1 if score.was_set else 0 for run, score in zip(self.sets_in_a_row, scores, strict=True))
        time_called = self.time_called or hand.time_called
        return Standing(
            totals=tuple(total + score.points for total, score in zip(self.totals, scores, strict=True)),
            bags=tuple(score.bags for score in scores),
            sets=tuple(sets + 1 if score.was_set else sets for sets, score in zip(self.sets, scores, strict=True)),
            sets_in_a_row=self.sets_in_a_row if hand.thrown_in else tuple(runs),
            forfeited=self.forfeited | {team for team, score in enumerate(scores) if score.forfeited},
            hands_scored=self.hands_scored if hand.thrown_in else self.hands_scored + 1,
            reneges=tuple(score.reneges for score in scores),
            carried_in=self.carried_in,
            out_on_first_hand=self.out_on_first_hand or self._under_the_minimum(table, hand),
            time_called=time_called,
            time_is_up=self.time_is_up or (time_called and not hand.thrown_in),
        )

    def _under_the_minimum(self, table: Table, hand: Hand) -> frozenset[int]:
        least = table.rules.first_hand_minimum
        if not least or self.hands_scored or self.carried_in or not hand.took:
            return frozenset()
        return frozenset(team for team, seats in enumerate(table.teams) if hand.tricks_of(seats) < least)


def bags_threaten(rules: Rules, bags: int) -> bool:
    """Whether one ordinary hand could bring the bag penalty."""
    return bool(bags and rules.bag_penalty and rules.bag_limit and rules.bag_limit - bags <= _BAGS_OF_A_HAND)


@dataclass(frozen=True)
class Outcome:
    """How a game ended."""

    end: End
    winner: int | None
    """None in a draw."""
    reason: str

    def headline(self, table: Table) -> str:
        return "A tie" if self.winner is None else f"{table.labels[self.winner]} won"


def ending_after(table: Table, standing: Standing, scores: Sequence[TeamScore]) -> Outcome | None:
    """Returns how the game ends after the hand that gave `scores`, or None if it goes on.

    An outcome with no winner is a tie, which is played off. docs/rules.md gives the order of the causes.
    """
    rules = table.rules
    teams = set(range(len(table.teams)))

    def reaching(figures: Sequence[int], limit: int | None) -> set[int]:
        return {team for team in teams if limit is not None and figures[team] >= limit}

    set_often = reaching(standing.sets, rules.sets_to_lose)
    set_out = set_often | reaching(standing.sets_in_a_row, rules.sets_in_a_row_to_lose)
    floored = {team for team in teams if rules.floor is not None and standing.totals[team] <= rules.floor}
    causes = {
        End.FORFEIT: set(standing.forfeited),
        End.BOSTON: {team for team in teams if scores[team].outright == End.BOSTON},
        End.DOUBLE_BLIND_NIL: {team for team in teams if scores[team].outright == End.DOUBLE_BLIND_NIL},
        End.FIRST_HAND: set(standing.out_on_first_hand),
        End.SETS: set_out,
        End.TARGET: reaching(standing.totals, rules.target),
        End.FLOOR: floored,
        End.HANDS: teams if rules.hands is not None and standing.hands_scored >= rules.hands else set(),
        End.CALLED: teams if standing.time_is_up else set(),
    }
    end = next((end for end, concerned in causes.items() if concerned), None)
    if end is None:
        return None
    playing = teams - standing.forfeited
    outright = (causes[End.BOSTON] | causes[End.DOUBLE_BLIND_NIL]) & playing
    still_in = playing - set_out - standing.out_on_first_hand - floored
    winner = _sole_leader(standing, outright or still_in or playing or teams)
    if end == End.BOSTON and winner in causes[End.DOUBLE_BLIND_NIL]:
        # Both won outright, and the end is named for the one that came out ahead.
        end = End.DOUBLE_BLIND_NIL
    return Outcome(
        end, winner, _reason(table, end, set_often or set_out if end == End.SETS else causes[end], set_often)
    )


def start_problem(game: Game) -> str | None:
    """Why the starting score leaves nothing to play, if it does. A tie at the end still has to be played off."""
    no_scores = [TeamScore() for _ in game.table.teams]
    ending = ending_after(game.table, Standing.at_start(game), no_scores)
    if ending is None or ending.winner is None:
        return None
    return f"At the starting score the game is already over: {ending.reason}"


def outcome_of_stop(table: Table, standing: Standing, stop: Stop) -> Outcome:
    teams = set(range(len(table.teams)))
    if stop.conceded_by is None:
        return Outcome(End.CALLED, _sole_leader(standing, teams), _TIME_WAS_CALLED)
    team = table.team_of(stop.conceded_by)
    winner = _sole_leader(standing, teams - {team})
    if stop.is_reported:
        return Outcome(End.REPORTED, winner, "The result was typed in.")
    return Outcome(End.CONCEDED, winner, f"{table.labels[team]} conceded.")


def _sole_leader(standing: Standing, teams: set[int]) -> int | None:
    best = max(standing.totals[team] for team in teams)
    leaders = [team for team in teams if standing.totals[team] == best]
    return leaders[0] if len(leaders) == 1 else None


def _reason(table: Table, end: End, concerned: set[int], set_often: set[int]) -> str:
    rules = table.rules
    who = listing([table.labels[team] for team in sorted(concerned)])
    in_a_row = f"{count(rules.sets_in_a_row_to_lose or 0, 'time')} in a row"
    return {
        End.FORFEIT: f"{who} forfeited the game.",
        End.BOSTON: f"{who} took every {table.word}: a Boston.",
        End.DOUBLE_BLIND_NIL: f"{who} made a double blind Nil.",
        End.FIRST_HAND: f"{who} took fewer than {count(rules.first_hand_minimum or 0, table.word)} in the first hand.",
        End.SETS: f"{who} got set {count(rules.sets_to_lose or 0, 'time') if set_often else in_a_row}.",
        End.TARGET: f"{who} reached {rules.target}.",
        End.FLOOR: f"{who} fell to {figure(rules.floor or 0)} or below.",
        End.HANDS: f"The game ends after {count(rules.hands or 0, 'hand')}.",
        End.CALLED: _TIME_WAS_CALLED,
    }[end]
