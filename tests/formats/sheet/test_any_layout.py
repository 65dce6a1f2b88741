"""Random games, written in each layout with random words, read back as they were played."""

import random

import pytest

from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.formats.reader import read_game
from tests.support.records import sheet_of
from tests.support.sheets import as_text, workbook

NAMES = ("Ann", "Ben", "Cal", "Dee", "Zoë", "Mary Ann", "O'Neil", "José", "Wei", "Bo", "Jo-Jo", "Sam T.")
TABLES = [(4, "pairs")] * 5 + [(6, "pairs"), (6, "trios"), (3, "solo"), (4, "solo"), (5, "solo")]


def random_sheet(rng, tables):
    size, shape = rng.choice(tables)
    hands, tricks = [], 52 // size
    for _ in range(rng.randint(3, 9)):
        winners = rng.choices(range(size), k=tricks)
        took = [winners.count(seat) for seat in range(size)]
        bids = [max(1, each - rng.choice([-1, 0, 0, 1, 1, 2])) for each in took]
        if min(took) < 2 and rng.random() < 0.4:
            bids[took.index(min(took))] = "nil"
        hands.append(f"{' '.join(map(str, bids))}/{' '.join(map(str, took))}")
    sheet = sheet_of(*hands, header=f"Players: {', '.join(rng.sample(NAMES, size))}", teams=shape)
    return sheet if all(row.counted for row in sheet.rows) else random_sheet(rng, tables)


class Writer:
    def __init__(self, rng, sheet):
        self.rng, self.sheet, self.table = rng, sheet, sheet.table
        self.hand, self.bid = rng.choice(["Hand", "Round", "Deal #", "Rd"]), rng.choice(["Bid", "bids", "Books bid"])
        self.took = rng.choice(["Tricks", "Tricks Taken", "books", "Won", "made"])
        self.total = rng.choice(["Total", "Running total", "Score"])
        self.whose = rng.choice(["{0} {1}", "{0}'s {1}", "{0} - {1}", "{1} ({0})"]).format
        joint = rng.choice([" & ", " and ", "/", " + "])
        self.labels = [joint.join(self.table.players[seat] for seat in seats) for seats in self.table.teams]
        self.together = [seat for seats in self.table.teams for seat in seats]

    def across(self, columns):
        """Each column is a heading, and what it holds for a hand."""
        body = ([row.number, *(cell(row) for _, cell in columns)] for row in self.sheet.rows)
        return [[self.hand, *(heading for heading, _ in columns)], *body]

    def of_players(self, seats):
        names, columns = self.table.players, []
        for seat in seats:
            columns.append((self.whose(names[seat], self.bid), lambda row, seat=seat: row.hand.bids[seat].code))
            columns.append((self.whose(names[seat], self.took), lambda row, seat=seat: row.hand.took[seat]))
        return columns

    def total_of(self, team, name):
        return self.whose(name, self.total), lambda row: row.after.totals[team]

    def named_by_the_totals(self):
        columns = self.of_players(self.rng.sample(self.together, self.table.size))
        return self.across(columns + [self.total_of(*each) for each in enumerate(self.labels)])

    def named_by_a_teams_row(self):
        about = [f"Teams: {', '.join(self.labels)}"] if self.table.rules.has_partners else ["Rule", "teams", "solo"]
        return [about, *self.across(self.of_players(self.rng.sample(self.together, self.table.size)))]

    def each_team_before_its_total(self):
        blocks = ([*self.of_players(seats), self.total_of(team, "Team")] for team, seats in enumerate(self.table.teams))
        return self.across([column for block in blocks for column in block])

    def in_seating_order(self):
        seats = range(self.table.size)
        totals = [self.total_of(team, f"Team {team + 1}") for team in range(len(self.labels))]
        return self.across(self.of_players(seats) + totals)

    def teams_above_names_above_figures(self):
        top = [
            f"The {'ABCDEF'[team]}s" if seat == seats[0] else ""
            for team, seats in enumerate(self.table.teams)
            for seat in seats
        ]
        upper = (
            [cell for name in names for cell in (name, "")]
            for names in (top, [self.table.players[seat] for seat in self.together])
        )
        body = self.across(self.of_players(self.together))[1:]
        return [*(["", *row] for row in upper), [self.hand, *[self.bid, self.took] * self.table.size], *body]

    def tricks_by_team(self):
        columns = []
        for team, (name, seats) in enumerate(zip(("Us", "Them"), self.table.teams, strict=True)):
            columns += self.of_players(seats)[::2]
            columns.append((self.whose(name, self.took), lambda row, seats=seats: row.hand.tricks_of(seats)))
            columns.append(self.total_of(team, name))
        return self.across(columns)

    def a_row_for_each_player(self):
        rows = [[self.hand, "Team", "Player", self.bid, self.took, self.total]]
        for row in self.sheet.rows:
            for seat in self.together:
                team, is_first = self.table.team_of(seat), seat < len(self.labels)
                figures = row.hand.bids[seat].code, row.hand.took[seat], row.after.totals[team] if is_first else ""
                rows.append([row.number if seat == 0 else "", f"Team {team + 1}", self.table.players[seat], *figures])
        return rows

    def a_row_for_each_team_with_points(self):
        rows = [[self.hand, "Team", "Hand score"]]
        for row in self.sheet.rows:
            rows += ([row.number, label, score.points] for label, score in zip(self.labels, row.scores, strict=True))
        return rows

    def totals_only(self):
        self.total = "Running total"
        return self.across([self.total_of(*each) for each in enumerate(self.labels)])

    def some_hands_with_totals_only(self):
        self.total = "Total"
        rows, figures = self.named_by_the_totals(), 2 * self.table.size
        rows[-1][1 : 1 + figures] = [""] * figures
        return rows


PARTNERSHIPS = [table for table in TABLES if table[1] != "solo"]
LAYOUTS = {
    Writer.named_by_the_totals: TABLES,
    Writer.named_by_a_teams_row: TABLES,
    Writer.each_team_before_its_total: TABLES,
    Writer.in_seating_order: PARTNERSHIPS,
    Writer.teams_above_names_above_figures: PARTNERSHIPS,
    Writer.tricks_by_team: [(4, "pairs"), (6, "trios")],
    Writer.a_row_for_each_player: TABLES,
    Writer.a_row_for_each_team_with_points: PARTNERSHIPS,
    Writer.totals_only: PARTNERSHIPS,
    Writer.some_hands_with_totals_only: TABLES,
}


def totals_by_side(sheet):
    sides = (frozenset(sheet.table.players[seat] for seat in seats) for seats in sheet.table.teams)
    return {side: [row.after.totals[team] for row in sheet.rows] for team, side in enumerate(sides)}


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)
def test_a_game_reads_back_with_its_partners_and_every_total(layout):
    for seed in range(12):
        rng = random.Random(f"{layout.__name__} {seed}")
        sheet = random_sheet(rng, LAYOUTS[layout])
        rows = rng.choice([[], [["Friday night"], []]]) + layout(Writer(rng, sheet))
        reading = read_game(as_text(rows, rng.choice(",;\t|")) if seed else workbook(Game=rows))
        assert totals_by_side(score_game(reading.game)) == totals_by_side(sheet), as_text(rows)
        assert reading.audit_warnings == (), as_text(rows)
        # Only there does nothing but the order of the columns tell the partners.
        if any("who the partners are" in warning for warning in reading.warnings):
            assert layout is Writer.in_seating_order or not sheet.table.rules.has_partners, as_text(rows)
