"""The scores written on a sheet: whether they are points or running totals, and what they add to its hands."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.bids import Bids, nil_seats
from scorekeeper.engine.rules.settings import POINTS_A_TRICK
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import MOST_BAGS, Game, Hand, Took
from scorekeeper.engine.scoring.hand_score import score_hand
from scorekeeper.engine.scoring.scoresheet import Scoresheet, score_game
from scorekeeper.engine.scoring.standing import Standing
from scorekeeper.engine.typed import LARGEST_NUMBER, name_key, plain_dashes
from scorekeeper.engine.words import count, listing, quoted
from scorekeeper.formats.audit import Figures, PaperScores, agreements, are_its_points
from scorekeeper.formats.errors import FormatError, at_line
from scorekeeper.formats.record.reader import ONE_GAME

from .cells import MOST_COLUMNS, UNSAVED, CsvRow, figure_in, hand_number_in, whole
from .columns import OWNED, SCORES, Column, ColumnKind
from .rows import A_GREAT_HAND, Layout
from .seats import team_called

_MOST_IN_A_HAND = 450
_TRICKS_LEFT_BY_A_NIL = 3
"""A Nil bidder's partner does not bid nearly all the tricks alone."""
_MOST_HIDDEN_BAGS = 4
_GREAT_LOSS = 200
_LONGEST_FINAL = 400
_FIGURE_IN_WORDS = re.compile(r"((?<![\w-])-?[0-9]{1,6}\b|(?<=[0-9]-)[0-9]{1,6}\b)")


class PointsOrTotalsError(FormatError):
    """Nothing on the sheet shows whether these columns hold each hand's points or running totals."""

    def __init__(self, columns: Sequence[Column], line: int) -> None:
        name = "Us" if columns[0].is_nameless else columns[0].person
        headings = f"{quoted(f'{name} hand points')} or {quoted(f'{name} running total')}"
        doubt = f"{quoted(columns[0].heading)} may hold each hand's points or the running total."
        super().__init__(f"{doubt} Head the columns like {headings}, or choose on the Import page.", line)
        self.columns = columns


def read_paper(layout: Layout, sheet: Scoresheet, bare: set[int]) -> PaperScores:
    """The sheet's own figures. Each column of scores in `layout` becomes one of points or of totals.

    `bare` has the numbers of the hands with only their scores, which in `sheet` have no points yet.
    """
    final = _read_final(layout, sheet)
    groups = {kind: layout.header.of_kind(kind) for kind in SCORES}
    figures = {kind: found for kind in SCORES if (found := _read_figures(layout, kind, bare))}
    played = {}
    for row in sheet.rows:
        if row.counted and row.number not in bare:
            played.update({(row.number, team): score.points for team, score in enumerate(row.scores)})
    meanings: dict[ColumnKind, Figures] = {}
    for kind in (ColumnKind.TOTAL, ColumnKind.POINTS, ColumnKind.SCORE):
        if kind not in figures:
            continue
        others = [figures[other] for other in figures if other != kind]
        if all(column.is_certain for column in groups[kind]):
            meaning: ColumnKind | None = kind
        elif not (meaning := _shown_by(figures[kind], played, others, sheet)):
            heading = kind
            if kind == ColumnKind.SCORE and len(meanings) == 1:
                heading = ColumnKind.POINTS if ColumnKind.TOTAL in meanings else ColumnKind.TOTAL
            meaning = _meaning_alone(figures[kind], heading, final, sheet, bare)
        if meaning is None:
            raise PointsOrTotalsError(groups[kind], layout.hands[min(bare - {1}, default=1) - 1].line)
        meanings.setdefault(meaning, figures[kind])
        layout.header = layout.header.with_columns(replace(column, kind=meaning) for column in groups[kind])
    bags = _read_figures(layout, ColumnKind.BAGS, bare)
    paper = PaperScores(meanings.get(ColumnKind.TOTAL, {}), meanings.get(ColumnKind.POINTS, {}), bags, final)
    _check_totals_go_on(layout, paper.totals, sheet, bare)
    return paper


def _read_figures(layout: Layout, kind: ColumnKind, bare: set[int]) -> Figures:
    """The figures in one kind of column. If partners each have a column and these differ, they are all ignored."""
    columns = layout.header.of_kind(kind)
    is_strict = kind == ColumnKind.TOTAL or (kind == ColumnKind.SCORE and not layout.header.of_kind(ColumnKind.TOTAL))
    figures: dict[tuple[int, int], int] = {}
    for column in columns:
        if column.team is None:
            if kind in SCORES:
                layout.warnings.append(f"The column {quoted(column.heading)} names no team, and was not checked.")
            continue
        for number, row in enumerate(layout.hands, 1):
            cell = row.cell(column.index)
            figure = figure_in(cell)
            if figure is None and (is_strict or number in bare) and whole(cell) not in ("", "-", UNSAVED):
                message = f"In {quoted(column.heading)}: {quoted(cell)} is not a whole number."
                raise FormatError(message, row.line_of(column.index))
            if figure is not None and figures.setdefault((number, column.team), figure) != figure:
                layout.header = layout.header.with_columns(replace(each, kind=ColumnKind.IGNORED) for each in columns)
                return {}
    return figures


def _rises(totals: Figures, sheet: Scoresheet) -> Figures:
    """Each hand's points, if these figures are running totals."""
    rises = {}
    for (number, team), total in totals.items():
        rises[number, team] = total - totals.get((number - 1, team), sheet.rows[number - 1].before.totals[team])
    return rises


def _matches(some: Figures, others: Figures) -> int:
    return sum(others.get(place) == figure for place, figure in some.items())


def _shown_by(
    figures: Figures, played: Figures, other_columns: Sequence[Figures], sheet: Scoresheet
) -> ColumnKind | None:
    """What the figures are, if the points of the hands with bids and tricks show it, or another column does."""
    rises = _rises(figures, sheet)
    lead = _matches(rises, played) - _matches(figures, played)
    for other in other_columns:
        lead = lead or _matches(rises, other) - _matches(figures, _rises(other, sheet))
    if lead == 0:
        return None
    return ColumnKind.TOTAL if lead > 0 else ColumnKind.POINTS


def _meaning_alone(
    figures: Figures, heading: ColumnKind, final: dict[int, int], sheet: Scoresheet, bare: set[int]
) -> ColumnKind | None:
    """What the final score or the heading says that the figures are. None if that leaves a doubt.

    People write "points" over totals, and the reverse. So a heading is doubted if the figures make
    as many possible hands when they are read the other way. That test only ever leads to a question.
    """
    rises = _rises(figures, sheet)
    by_final = _meaning_by_final(figures, final, sheet)
    meaning = by_final or heading
    in_question = {
        number for number, team in figures if number in bare and rises[number, team] != figures[number, team]
    }
    if not in_question:
        return ColumnKind.TOTAL if meaning == ColumnKind.SCORE else meaning
    if meaning == ColumnKind.SCORE:
        if max(map(abs, figures.values())) <= _MOST_IN_A_HAND:
            return None
        meaning = ColumnKind.TOTAL
    this_way, other_way = (figures, rises) if meaning == ColumnKind.POINTS else (rises, figures)
    hands = in_question & _possible_hands(this_way, sheet)
    other_hands = in_question & _possible_hands(other_way, sheet)
    # A spreadsheet will add up a column of running totals too, so even a final score can mislead.
    if by_final:
        return None if len(other_hands) > len(hands) + 1 else meaning
    return None if len(other_hands) >= max(len(hands), 1) else meaning


def _meaning_by_final(figures: Figures, final: dict[int, int], sheet: Scoresheet) -> ColumnKind | None:
    """Totals if the final score repeats the last figures, points if it is their sum, and None if both or neither."""
    is_last = True
    is_sum = True
    for team, total in final.items():
        own = [figure for (_, whose), figure in sorted(figures.items()) if whose == team]
        is_last &= own[-1:] == [total]
        is_sum &= sheet.rows[0].before.totals[team] + sum(own) == total
    if is_last == is_sum:
        return None
    return ColumnKind.TOTAL if is_last else ColumnKind.POINTS


def _possible_hands(points: Figures, sheet: Scoresheet) -> set[int]:
    """The numbers of the hands whose points the teams could have scored with all the tricks between them."""
    table = sheet.table
    # Many tables give no points for bags, and few sheets say so.
    shows_bags = table.rules.bag_points == 1 and any(figure % 10 for figure in points.values())
    bags = list(sheet.rows[0].before.bags)
    possible = set()
    for row in sheet.rows:
        sums = {0}
        for team in range(len(table.teams)):
            figure = points.get((row.number, team))
            bags[team] += figure % 10 if figure is not None else row.scores[team].new_bags
            may_be_penalized = bags[team] >= (table.rules.bag_limit or 0)
            taken = () if figure is None else _tricks_behind(figure, table, shows_bags, may_be_penalized)
            sums = {so_far + tricks for so_far in sums for tricks in taken}
        if table.tricks in sums:
            possible.add(row.number)
    return possible


def _tricks_behind(points: int, table: Table, shows_bags: bool, may_be_penalized: bool) -> set[int]:
    """How many tricks a team may have taken to score this: 8 for 71, and up to 5 for -60."""
    rules = table.rules
    nil = rules.nil or 0
    penalties = (0, rules.bag_penalty) if may_be_penalized else (0,)
    tricks: set[int] = set()
    for for_nil, penalty in product((0, nil, -nil), penalties):
        bid, bags = divmod(points - for_nil + penalty, POINTS_A_TRICK)
        if abs(bid) > (table.tricks - _TRICKS_LEFT_BY_A_NIL if for_nil else table.tricks):
            continue
        if bid < 0 and (bags == 0 or for_nil < 0):
            tricks.update(range(bags, -bid + bags))
        elif bid >= 0:
            tricks.update([bid + bags] if shows_bags else range(bid, bid + _MOST_HIDDEN_BAGS + 1))
    return tricks


def _check_totals_go_on(layout: Layout, totals: Figures, sheet: Scoresheet, bare: set[int]) -> None:
    """Where hands have no numbers, totals that start afresh are the only sign of a second game."""
    teams = range(len(sheet.table.teams))
    after_gaps = set(layout.after_gaps)
    for row, source in zip(sheet.rows[1:], layout.hands[1:], strict=True):
        before = [totals.get((row.number - 1, team), 0) for team in teams]
        now = [totals.get((row.number, team), 0) for team in teams]
        if not any(before) or hand_number_in(layout.number_of(source)) is not None:
            continue
        if row.number in bare:
            falls = [before[team] - now[team] for team in teams]
            has_fallen = min(falls) > 0 or max(falls) > _GREAT_LOSS
            starts_afresh = source in after_gaps and has_fallen and max(map(abs, now)) <= A_GREAT_HAND
        else:
            starts_afresh = row.counted and bool(row.hand.took) and now == [score.points for score in row.scores]
        if starts_afresh:
            raise FormatError(f"The totals start over here. {ONE_GAME} If not, number the hands.", source.line)


def _read_final(layout: Layout, sheet: Scoresheet) -> dict[int, int]:
    """The final score by team. Empty if the sheet does not give it clearly."""
    row = layout.final
    if row is None:
        return {}
    final = {}
    for kind in SCORES:
        for column in layout.header.of_kind(kind):
            if column.team is not None and (figure := figure_in(row.cell(column.index))) is not None:
                final[column.team] = figure
        if final:
            return final
    places = [index for index, cell in enumerate(row.cells[:MOST_COLUMNS]) if figure_in(cell) is not None]
    sums = (sum(figure_in(hand.cell(index)) or 0 for hand in layout.hands) for index in places)
    # A row that only adds up the bids or the tricks above it gives no score.
    if not places or any(figure_in(row.cell(index)) != total for index, total in zip(places, sums, strict=True)):
        with at_line(row.line):
            final = _final_in_words(layout, row, places, sheet)
    if not final:
        layout.warnings.append(f"Row {row.number} sums up the sheet, and was not read.")
    return final


def _final_in_words(layout: Layout, row: CsvRow, places: Sequence[int], sheet: Scoresheet) -> dict[int, int]:
    """With no column of their own, the scores follow the teams' names, or stand under their players, or just follow."""
    first, *others = row.filled[:MOST_COLUMNS]
    text = plain_dashes(" , ".join([first.partition(":")[2], *others])[:_LONGEST_FINAL])
    parts = _FIGURE_IN_WORDS.split(text)
    *names, after = (re.sub(r"^(?:to|vs?\.?|and)(?: |$)", "", part.strip(" ,;:=-/")) for part in parts[::2])
    scores = [int(part) for part in parts[1::2]]
    teams = set(range(len(sheet.totals)))
    if len(scores) != len(teams) or after:
        return {}
    owned = layout.header.of_kind(*OWNED)
    if any(names):
        headed = {name_key(column.person): column.team for column in owned if column.name}
        order = [headed.get(name_key(name), team_called(sheet.table, name)) for name in names]
    else:
        under = {column.index: column.team for column in owned}
        order = [under.get(place) for place in places]
        # Figures that run on from the word are under somebody by chance, and the winner's often comes first.
        if set(order) != teams or all(row.cells[: max(places)]):
            return dict(enumerate(sheet.totals if sorted(sheet.totals) == sorted(scores) else scores))
    return {team: scores[order.index(team)] for team in teams} if set(order) == teams else {}


def completed(layout: Layout, sheet: Scoresheet, paper: PaperScores, bare: set[int], shares_tricks: bool) -> Scoresheet:
    """The game with what only the paper's scores tell: the points and bags of bare hands, and how Nils went."""
    if not (bare or shares_tricks):
        return sheet
    game = sheet.game
    has_bags = any(number in bare for number, _ in paper.bags)
    ways = [paper.bags, _new_bags(paper.bags, game)] if has_bags else [{}, _last_digits(paper, sheet)]
    sheets = [score_game(_filled(layout, sheet, paper, bare, bags, shares_tricks)) for bags in ways[: 2 if bare else 1]]
    fits = [_fit(each, paper, bags) for each, bags in zip(sheets, ways, strict=False)]
    best = sheets[fits.index(max(fits))]
    if bare and not has_bags and best is sheets[0] and game.table.rules.bag_limit:
        first = min(bare)
        which = f"Hand {first} has" if len(bare) == 1 else f"{count(len(bare), 'hand')}, from hand {first}, have"
        layout.warnings.append(f"{which} only points, with no bags to count toward the penalty.")
    elif has_bags and fits[0] == fits[1] and sheets[0].standing.bags != sheets[1].standing.bags:
        layout.warnings.append("The bags were read as each hand's own, not as a running count.")
    for row in best.rows if shares_tricks else ():
        nils = row.hand.nils(tuple(range(row.table.size))) if row.hand.took and row.counted else ()
        if failed := [f"{row.table.players[seat]} {row.hand.took[seat]}" for seat in nils if row.hand.took[seat]]:
            given = f"so it was read with the fewest {row.table.word.plural} that fit: {listing(failed)}"
            layout.warnings.append(f"Hand {row.number}'s score shows a failed Nil, {given}.")
    return best


def _new_bags(counts: Figures, game: Game) -> Figures:
    """Each hand's bags, if the column is a running count. That drops when it brings the penalty."""
    latest = list(Standing.at_start(game).bags)
    limit = game.table.rules.bag_limit
    new = {}
    for (number, team), bags in sorted(counts.items()):
        rise = bags - latest[team]
        latest[team] = bags
        new[number, team] = rise % limit if rise < 0 and limit else rise
    return new


def _last_digits(paper: PaperScores, sheet: Scoresheet) -> Figures:
    """Each hand's bags, where a bag is worth one point and all else is in tens."""
    points = {**_rises(paper.totals, sheet), **paper.points} if sheet.table.rules.bag_points == 1 else {}
    return {place: figure % 10 for place, figure in points.items()}


def _fit(sheet: Scoresheet, paper: PaperScores, bags: Figures) -> tuple[int, int]:
    """How many of the paper's scores the game bears out, and how many of its bags."""
    scores = sum(total == sheet.totals[team] for team, total in paper.final.items())
    scores += sum(sum(agreements(row, paper)) for row in sheet.rows)
    bags_that_fit = 0
    for number, team in paper.bags:
        row = sheet.rows[number - 1]
        score = row.scores[team]
        bags_that_fit += bags.get((number, team)) == (score.points % 10 if row.hand.points else score.new_bags)
    return scores, bags_that_fit


def _filled(
    layout: Layout, sheet: Scoresheet, paper: PaperScores, bare: set[int], bags: Figures, shares_tricks: bool
) -> Game:
    game = sheet.game
    table = game.table
    standing = Standing.at_start(game)
    hands = []
    for row in sheet.rows:
        hand = row.hand
        number = row.number
        with at_line(layout.hands[number - 1].line):
            if number in bare:
                hand = _with_points(table, hand, number, paper, bags, standing)
            elif shares_tricks and row.counted and hand.took:
                hand = _with_nils_settled(game, hand, number, paper, standing)
        if hand.is_finished:
            scores = score_hand(table, hand, standing.bags, game.bids_itself(number), standing.reneges)
            standing = standing.after(table, hand, scores)
        hands.append(hand)
    return replace(game, hands=tuple(hands))


def _with_points(table: Table, hand: Hand, number: int, paper: PaperScores, bags: Figures, before: Standing) -> Hand:
    new_bags = tuple(min(max(bags.get((number, team), 0), 0), MOST_BAGS) for team in range(len(table.teams)))
    hand = replace(hand, bags=new_bags if any(new_bags) else ())
    points = []
    # The paper's figure already holds whatever penalties the rules will add.
    for team, penalties in enumerate(score_hand(table, hand, before.bags, reneges=before.reneges)):
        added = paper.points.get((number, team))
        rise = paper.rise(number, team, before.totals[team])
        # A column of points may leave a bag penalty to the total.
        if added is None or rise == added - table.rules.bag_penalty:
            added = rise
        if added is None:
            raise GameError(f"This hand has no tricks, and no score for {table.labels[team]}.")
        points.append(added - penalties.points)
        if abs(points[-1]) > LARGEST_NUMBER:
            raise GameError(f"This hand's points for {table.labels[team]} are beyond {LARGEST_NUMBER:,}.")
    return replace(hand, points=tuple(points))


def _with_nils_settled(game: Game, hand: Hand, number: int, paper: PaperScores, before: Standing) -> Hand:
    """Gives each Nil the fewest of its team's tricks that lead to the paper's score."""
    table = game.table
    for team, seats in enumerate(table.teams):
        if not (hand.nils(seats) and hand.tricks_of(seats)):
            continue
        written = (paper.points.get((number, team)), paper.rise(number, team, before.totals[team]))
        for took in ways_to_share(hand.bids, hand.took, seats):
            hand = replace(hand, took=took)
            score = score_hand(table, hand, before.bags, game.bids_itself(number), before.reneges)[team]
            if any(figure is not None and are_its_points(figure, score) for figure in written):
                break
        else:
            name = table.players[hand.nils(seats)[0]]
            tricks = table.word.plural
            cure = f"Give each player a column of {tricks}, with a dash where a partner's covers it."
            raise GameError(f"{name} bid Nil, and neither the team's {tricks} nor its score show how that went. {cure}")
    return hand


def ways_to_share(bids: Bids, took: Took, seats: Sequence[int]) -> Iterator[Took]:
    """The ways to share a team's tricks between its Nils and the rest, with the fewest for the Nils first."""
    nils = nil_seats(bids, seats)
    tricks = sum(took[seat] or 0 for seat in seats)
    *apart, last = [*nils, *[seat for seat in seats if seat not in nils][:1]]
    for own in product(range(tricks + 1), repeat=len(apart)):
        if sum(own) <= tricks:
            shared = dict.fromkeys(seats) | dict(zip(apart, own, strict=True)) | {last: tricks - sum(own)}
            yield tuple(shared.get(seat, figure) for seat, figure in enumerate(took))
