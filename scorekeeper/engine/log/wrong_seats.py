"""Moves people to the seats that they really had, with all that they did.

What was entered for a whole team is never passed on to other partners: the table is asked for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.play.books import Books, Pile, Played
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.rules.bids import WITH_PARTNER, Bids, bids_on_offer, contract_of, parse_bid
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game, Hand, Penalty, Ruling, Start, Stop, Took
from scorekeeper.engine.scoring.penalties import ruling_text
from scorekeeper.engine.typed import parse_number
from scorekeeper.engine.words import capitalised, count, figure

from .texts import points_text, took_text
from .trick_counts import Seats

_T = TypeVar("_T")


@dataclass(frozen=True)
class QuestionTopic:
    """What some questions are about."""

    title: str
    entered: str
    """What stands there now, as a reminder."""
    hand: int | None = None


@dataclass(frozen=True)
class FigureQuestion:
    topic: QuestionTopic
    text: str
    choices: Mapping[str, str]
    """Each answer with its label. Without any, the answer is a whole number."""
    key: str

    def accepts(self, answer: str) -> bool:
        return answer in self.choices if self.choices else bool(answer)


@dataclass
class AnswerSheet:
    """Hands out the answers that the table has given, and keeps a list of every question that was put."""

    answers: Mapping[str, str] = field(default_factory=dict)
    """By their questions' keys."""
    questions: list[FigureQuestion] = field(default_factory=list)

    def ask(self, topic: QuestionTopic, key: str, text: str, choices: Mapping[str, str]) -> str | None:
        """The answer, or None until there is one. The key need only be unique within its topic."""
        question = FigureQuestion(topic, text, choices, f"{topic.title} {key}".lower().replace(" ", "-"))
        self.questions.append(question)
        answer = self.answers.get(question.key, "")
        return answer if question.accepts(answer) else None

    def ask_number(
        self, topic: QuestionTopic, key: str, text: str, choices: Mapping[str, str] | None = None
    ) -> int | None:
        answer = self.ask(topic, key, text, choices or {})
        return None if answer is None else parse_number(answer)

    def check_answered(self) -> None:
        for question in self.questions:
            if not question.accepts(self.answers.get(question.key, "")):
                raise GameError(f"{question.topic.title} still needs an answer to “{question.text}”.")


def reseated(game: Game, order: Sequence[int], unknowns: AnswerSheet | None = None) -> Game:
    """`order` gives the old seat of whoever now has each one.

    A hand lacks any figure that `unknowns` has no answer for, so check that all are answered before storing the game.
    """
    move = _Move(game, order)
    table = game.table
    partners = NewPartners(game, move.teams, unknowns or AnswerSheet())
    start = partners.start()
    hands = tuple(move.hand(partners.hand(number)) for number in range(1, len(game.hands) + 1))
    stop = partners.stop()
    return replace(
        game,
        table=replace(table, players=move.by_seat(table.players), team_names=move.team_names()),
        dealer=order.index(game.dealer),
        hands=hands,
        stop=stop and replace(stop, conceded_by=move.seat(stop.conceded_by)),
        start=start,
    )


class _Move:
    def __init__(self, game: Game, order: Sequence[int]) -> None:
        self._table = game.table
        self._order = order
        self.teams = [tuple(sorted(order[seat] for seat in seats)) for seats in game.table.teams]
        """The new teams, each as its players' old seats."""
        self._teams_hold = set(self.teams) == set(game.table.teams)

    def seat(self, old: int | None) -> int | None:
        return None if old is None else self._order.index(old)

    def by_seat(self, values: tuple[_T, ...]) -> tuple[_T, ...]:
        return tuple(values[old] for old in self._order) if values else ()

    def team_names(self) -> tuple[str, ...]:
        """They go with their teams. Where partners change, they stay with the seats that they were typed beside."""
        names = self._table.team_names
        if not names or not self._teams_hold:
            return names
        return tuple(names[self._table.teams.index(team)] for team in self.teams)

    def hand(self, hand: Hand) -> Hand:
        play = hand.play
        if play.books and not (self._teams_hold or hand.is_finished):
            play = Play()  # The piles of the old teams could score this hand.
        return replace(
            hand,
            bids=self.by_seat(hand.bids),
            took=self.by_seat(hand.took),
            dealer=self.seat(hand.dealer),
            rulings=tuple(map(self._ruling, hand.rulings)),
            play=self._play(play),
            counts=(),
            subs=tuple(replace(sub, seat=self._order.index(sub.seat)) for sub in hand.subs),
        )

    def _play(self, play: Play) -> Play:
        """A trick's cards were entered as they fell, so only its leader moves."""
        return replace(
            play,
            tricks=tuple(replace(trick, leader=self._order.index(trick.leader)) for trick in play.tricks),
            shows=tuple(replace(shown, seat=self._order.index(shown.seat)) for shown in play.shows),
            claimer=self.seat(play.claimer),
            lead=self.seat(play.lead),
            books=play.books and self._books(play.books),
        )

    def _books(self, books: Books) -> Books:
        piles = (
            Pile(
                self.seat(pile.seat) if self._teams_hold else pile.seat,
                tuple(replace(book, leader=self.seat(book.leader)) for book in pile.books),
            )
            for pile in books.piles
        )
        new = self._order.index
        facts = (replace(fact, seat=new(fact.seat)) if isinstance(fact, Played) else fact for fact in books.facts)
        return Books(tuple(piles), tuple(facts), self.seat(books.first_leader))

    def _ruling(self, ruling: Ruling) -> Ruling:
        return replace(ruling, seat=self._order.index(ruling.seat), evidence=self._play(ruling.evidence))


class NewPartners:
    """Figures that go by team come back in the order of `teams`. A team that is unchanged keeps its own."""

    def __init__(self, game: Game, teams: Sequence[Seats], unknowns: AnswerSheet) -> None:
        self._game = game
        self._teams = teams
        self._new_teams = sorted(set(teams) - set(game.table.teams))
        self._unknowns = unknowns

    def start(self) -> Start | None:
        start = self._game.start
        table = self._game.table
        if start is None:
            return None
        totals = [f"{label} {figure(total)}" for label, total in zip(table.labels, start.totals, strict=True)]
        topic = QuestionTopic("The starting score", ", ".join(totals))
        zeros = (0,) * len(self._teams)
        return Start(
            self._by_team(table, topic, "Points", start.totals) or zeros,
            self._by_team(table, topic, "Bags", start.bags) or zeros,
            self._by_team(table, topic, "Sets", start.sets) or zeros,
        )

    def hand(self, number: int) -> Hand:
        hand = self._game.hand(number)
        table = self._game.table_at(number)
        topic = QuestionTopic(f"Hand {number}", _entered(table, hand), number)
        return replace(
            hand,
            bids=self._bids(table, topic, hand),
            took=self._took(table, topic, hand),
            points=self._by_team(table, topic, "Points", hand.points),
            bags=self._by_team(table, topic, "Bags", hand.bags),
            rulings=tuple(self._ruling(table, topic, place, ruling) for place, ruling in enumerate(hand.rulings)),
        )

    def stop(self) -> Stop | None:
        stop = self._game.stop
        table = self._game.latest_table
        if stop is None or stop.conceded_by is None:
            return stop
        topic = QuestionTopic("The end", f"{table.labels[table.team_of(stop.conceded_by)]} conceded")
        return replace(stop, conceded_by=self._team(table, topic, "conceded", "Who conceded?", stop.conceded_by))

    def _by_team(self, table: Table, topic: QuestionTopic, noun: str, figures: tuple[int, ...]) -> tuple[int, ...]:
        """Empty until each new team's figure is known. Where every team had 0, they all still have."""
        if not any(figures):
            return figures
        known = dict(zip(table.teams, figures, strict=True))
        for team in self._new_teams:
            answer = self._unknowns.ask_number(topic, f"{noun} {team[0]}", f"{noun} for {table.names(team)}")
            if answer is not None:
                known[team] = answer
        if not all(team in known for team in self._teams):
            return ()
        return tuple(known[team] for team in self._teams)

    def _ruling(self, table: Table, topic: QuestionTopic, place: int, ruling: Ruling) -> Ruling:
        if not (isinstance(ruling, Penalty) and ruling.by_team):
            return ruling
        return replace(ruling, seat=self._team(table, topic, f"renege {place}", "Which team reneged?", ruling.seat))

    def _team(self, table: Table, topic: QuestionTopic, key: str, text: str, seat: int) -> int:
        """A seat of the team that takes the place of this seat's old team."""
        if table.teams[table.team_of(seat)] in self._teams:
            return seat
        choices = {str(team[0]): table.names(team) for team in self._new_teams}
        answer = self._unknowns.ask_number(topic, key, text, choices)
        return seat if answer is None else answer

    def _bids(self, table: Table, topic: QuestionTopic, hand: Hand) -> Bids:
        """A figure that old partners shared is asked for again. In a hand that is not scored, the keypad will ask."""
        bids = list(hand.bids)
        sharing_teams = {table.team_of(seat) for seat, bid in enumerate(hand.bids) if bid == WITH_PARTNER}
        for team in self._new_teams:
            bidders = tuple(seat for seat in team if seat not in hand.nils(team))
            if not any(table.team_of(seat) in sharing_teams for seat in bidders):
                continue
            choices = {bid.code: capitalised(str(bid)) for bid in bids_on_offer(table) if bid.is_figure}
            text = f"Bid for {table.names(bidders)}"
            answer = self._unknowns.ask(topic, f"bid {team[0]}", text, choices) if hand.took else None
            for seat in bidders:
                bids[seat] = WITH_PARTNER if answer else None
            if answer:
                bids[bidders[0]] = parse_bid(answer, table.rules)
        return tuple(bids) if any(bids) else ()

    def _took(self, table: Table, topic: QuestionTopic, hand: Hand) -> Took:
        """Empty until all are known. The last count that is needed is the rest of the hand, and is not asked for."""
        if not hand.took:
            return ()
        counted_alone = self._counted_alone(table, hand)
        took = list(hand.took)
        nils: list[Seats] = []
        teams: list[Seats] = []
        for team in self._new_teams:
            if counted_alone.issuperset(team):
                continue
            nils += [(seat,) for seat in hand.nils(team) if seat not in counted_alone]
            if hand.nils(team) != team:
                teams.append(team)
            for seat in set(team) - counted_alone.intersection(hand.nils(team)):
                took[seat] = None
        needed = [*nils, *teams]
        answers = {seats: self._ask_tricks(table, topic, seats) for seats in needed[:-1]}
        for seats, tricks in answers.items():
            if tricks is None:
                return ()
            by_nils = sum(took[seat] or 0 for seat in seats)
            if tricks < by_nils:
                raise GameError(f"{topic.title}: {table.names(seats)} took at least the {by_nils} of their Nil.")
            _put(took, seats, tricks - by_nils)
        total = sum(filter(None, took))
        if total > table.tricks:
            raise GameError(
                f"{topic.title}: that makes at least {count(total, table.word)}; a hand has {table.tricks}."
            )
        if needed:
            _put(took, needed[-1], table.tricks - total)
        return tuple(took)

    def _ask_tricks(self, table: Table, topic: QuestionTopic, seats: Seats) -> int | None:
        key = f"tricks {' '.join(map(str, seats))}"
        text = f"{table.word.plural.title()} for {table.names(seats)}"
        choices = {str(tricks): str(tricks) for tricks in range(table.tricks + 1)}
        return self._unknowns.ask_number(topic, key, text, choices)

    def _counted_alone(self, table: Table, hand: Hand) -> set[int]:
        """The seats whose own tricks were entered, and were not merely what was left of a team's."""
        one_figure_a_team = True
        for team in table.teams:
            figures = [seat for seat in team if hand.took[seat] is not None and seat not in hand.nils(team)]
            one_figure_a_team = one_figure_a_team and len(figures) <= 1
        if one_figure_a_team and not self._game.tricks_by_player:
            return {seat for team in table.teams for seat in hand.nils(team)[: len(team) - 1]}
        return {seat for seat in range(table.size) if hand.own_tricks(table, seat) is not None}


def _put(took: list[int | None], seats: Seats, tricks: int) -> None:
    """Gives the tricks to the first of these seats that has no figure."""
    took[next(seat for seat in seats if took[seat] is None)] = tricks


def _entered(table: Table, hand: Hand) -> str:
    """What a hand says about the old teams."""
    parts = []
    if WITH_PARTNER in hand.bids:
        bids = [
            f"{label} {contract_of(hand.bids, team)}" for label, team in zip(table.labels, table.teams, strict=True)
        ]
        parts.append(f"bids {', '.join(bids)}")
    if hand.took:
        parts.append(f"{table.word.plural} {took_text(table, hand)}")
    if hand.points:
        parts.append(points_text(table, hand))
    parts += [ruling_text(table, ruling) for ruling in hand.rulings]
    return "; ".join(parts)
