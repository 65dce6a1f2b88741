"""Cards and reviews, against a count made here from each game's own story."""

import datetime
import random
from dataclasses import dataclass, field
from fractions import Fraction

import pytest

from scorekeeper.stats.periods import Period
from scorekeeper.store.circles import Circle
from scorekeeper.store.summaries import PARTNERS, PLAYER
from tests.support.records import game_of

PEOPLE = ("Ann", "Ben", "Cal", "Dee", "Eli", "Fay", "Gus", "Hal")
# Seats, teams and the rule that makes them.
SHAPES = [(4, 2, "pairs")] * 5 + [(3, 3, "solo"), (6, 3, "pairs"), (6, 2, "trios")]


@dataclass
class Story:
    """What happened, written down as the game is made up, without the scoring code."""

    day: datetime.date | None
    totals: list[int]
    is_finished: bool = True
    team_of: dict[str, int] = field(default_factory=dict)
    lineups: set[frozenset[str]] = field(default_factory=set)
    """Each team whose seats all had names, as it sat in any hand."""
    nils: list[tuple[str, bool]] = field(default_factory=list)
    deficits: dict[str, int] = field(default_factory=dict)

    @property
    def winner(self):
        return self.totals.index(max(self.totals)) if self.totals.count(max(self.totals)) == 1 else None

    def letter(self, name):
        return "D" if self.winner is None else "W" if self.team_of[name] == self.winner else "L"

    def seat(self, seats):
        teams = len(self.totals)
        for team in range(teams):
            names = [name for name in seats[team::teams] if name in PEOPLE]
            self.team_of.update(dict.fromkeys(names, team))
            if len(names) == len(seats) // teams > 1:
                self.lineups.add(frozenset(names))
            for name in names:
                self.deficits[name] = max(self.deficits.get(name, 0), max(self.totals) - self.totals[team])


def a_hand(rng, story, seats):
    """Either points alone, or at four seats a Nil with both teams taking just what they bid."""
    if len(seats) != 4 or rng.random() < 0.6:
        points = [rng.choice([-50, 50, 100]) for _ in story.totals]
        return points, f"//Points: {' '.join(map(str, points))}"
    seat = rng.randrange(4)
    is_made = rng.random() < 0.6
    figures = ["nil", 3, 6, 4] if is_made else ["nil", 3, 6, 3]
    took = [0, 3, 6, 4] if is_made else [1, 3, 6, 3]
    points = [160, 70] if is_made else [-39, 60]
    story.nils.append((seats[seat], is_made))
    bids, tricks = (" ".join(str(each[(place - seat) % 4]) for place in range(4)) for each in (figures, took))
    return points[::-1] if seat % 2 else points, f"{bids}/{tricks}"


def play(rng, store, number, typed):
    size, teams, rule = rng.choice(SHAPES)
    *seats, substitute = rng.sample(PEOPLE[: size + 2], size + 1)
    if rng.random() < 0.2:
        seats[1] = "Seat 2"
    day = datetime.date(2019, rng.choice([11, 12]), rng.randint(1, 4)) if rng.random() < 0.9 else None
    story = Story(day, [0] * teams, is_finished=rng.random() < 0.85)
    header = f"Title: {number}\nPlayers: {', '.join(map(typed, seats))}" + (f"\nDate: {day}" if day else "")
    hands = []
    for hand in range(3):
        change = ""
        if hand == 1 and rng.random() < 0.3:
            change = f"/Sub: {typed(seats[0])}, {typed(substitute)}"
            seats[0] = substitute
        story.seat(seats)
        points, text = a_hand(rng, story, seats)
        story.totals = [total + more for total, more in zip(story.totals, points, strict=True)]
        story.seat(seats)
        hands.append(text + change)
    if story.is_finished:
        hands[-1] += "/End: called"
    game_id, _ = store.games.import_game(game_of(*hands, header=header, teams=rule, target="off", floor="off"))
    assert list(store.games.load(game_id).sheet.totals) == story.totals
    if rng.random() < 0.1:
        store.games.set_binned(game_id, True)
        return None
    return story


@pytest.fixture(params=range(5))
def stories(request, store):
    """In the order of play. Ann is sometimes typed as Annie, and merged afterward."""
    rng = random.Random(request.param)
    made = []
    with store.connections.writing():
        for number in range(rng.choice([8, 40, 40])):
            spelling = {"Ann": rng.choice(["Ann", "Annie"])}
            made.append(play(rng, store, number, lambda name, spelling=spelling: spelling.get(name, name)))
    store.players.rename("annie", "Ann")
    return sorted(filter(None, made), key=lambda story: story.day or datetime.date.max)


def counted(letters):
    return len(letters), letters.count("W"), letters.count("L")


def by_name(records):
    return {record.name: (record.games, record.won, record.lost) for record in records}


def top(merits):
    return {name for name, merit in merits.items() if merit == max(merits.values())}


def best_rates(counts):
    return top({name: (Fraction(won, games), games) for name, (games, won, _) in counts.items() if games >= 3 and won})


def most_in_a_row(letters):
    return max(length for length in range(len(letters) + 1) if "W" * length in letters)


def pairs_in(finished):
    letters = {}
    for story in finished:
        for lineup in story.lineups:
            letters.setdefault(" & ".join(sorted(lineup)), []).append(story.letter(min(lineup)))
    return {name: counted(each) for name, each in letters.items()}


def test_every_card_agrees_with_the_count(store, stories):
    finished = [story for story in stories if story.is_finished]
    for name in {name for story in stories for name in story.team_of}:
        career = store.careers.of(PLAYER, name.lower())
        theirs = [story for story in finished if name in story.team_of]
        letters = "".join(story.letter(name) for story in theirs)
        assert (career.results, by_name([career.record])) == (letters, {name: counted(letters)})

        partners = {}
        opponents = {}
        for other in set(PEOPLE) - {name}:
            if together := [story for story in theirs if any({name, other} <= each for each in story.lineups)]:
                partners[other] = counted([story.letter(name) for story in together])
            if met := [each for each in theirs if each.team_of.get(other) not in (None, each.team_of[name])]:
                wins = [sum(story.letter(who) == "W" for story in met) for who in (name, other)]
                opponents[other] = (len(met), *wins)
        assert (by_name(career.partners), by_name(career.opponents)) == (partners, opponents)
        assert set(by_name(career.best_partners)) == best_rates(partners)
        ahead = {other: (games, lost, won) for other, (games, won, lost) in opponents.items() if lost > won}
        assert set(by_name(career.nemeses)) == best_rates(ahead)

        awards = {award.label: award for award in career.awards}
        nils = [[made for who, made in story.nils if who == name] for story in stories]
        record = f"Made {sum(map(sum, nils))} of {sum(map(len, nils))}" if sum(map(bool, nils)) >= 3 else None
        assert (awards["Nil record"].answer if "Nil record" in awards else None) == record
        assert ("Streak" in awards) == (len(letters) >= 3)
        if len(letters) >= 3 and most_in_a_row(letters) > 1:
            assert awards["Streak"].text == f"Best: {most_in_a_row(letters)} wins in a row"
    ranked = by_name(store.careers.ranking(PARTNERS))
    assert {name: figures for name, figures in ranked.items() if figures[0]} == pairs_in(finished)


@pytest.mark.parametrize("period", [Period(2019), Period(2019, 12)])
def test_a_review_agrees_with_the_count(store, stories, period):
    games = [each for each in stories if each.is_finished and each.day and period.month in (None, each.day.month)]
    review = store.reviews.of(Circle.FAMILY, period)
    letters = {name: "".join(story.letter(name) for story in games if name in story.team_of) for name in PEOPLE}
    standings = {name: counted(each) for name, each in letters.items() if each}
    assert (review.games, by_name(review.standings)) == (len(games), standings)
    assert by_name(review.partnerships) == pairs_in(games)
    leaders = top({name: (won, -played) for name, (played, won, _) in standings.items() if won})
    assert set(by_name(review.champions)) == {name for name in leaders if standings[name][0] >= 3}
    for season in review.seasons:
        nils = [made for story in games for who, made in story.nils if who == season.record.name]
        expected = most_in_a_row(letters[season.record.name]), len(nils), sum(nils)
        assert (season.longest_streak, season.nils, season.nils_made) == expected
    wins = []
    for story in games:
        if winners := [name for name in story.team_of if story.letter(name) == "W"]:
            *_, second, first = sorted(story.totals)
            wins.append((first, first - second, max(story.deficits[name] for name in winners)))
    assert sorted((win.points, win.margin, win.comeback) for win in review.wins) == sorted(wins)
