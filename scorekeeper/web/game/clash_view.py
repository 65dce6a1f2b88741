"""What a phone asks when its taps do not simply fit: two versions of one hand, side by side."""

from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from flask import render_template

from scorekeeper.engine.entry.merging.disputes import Answers, Dispute
from scorekeeper.engine.entry.merging.figures import tricks_of
from scorekeeper.engine.entry.merging.joining import Side
from scorekeeper.engine.entry.merging.reconciling import ADD, Disputed, Stranded
from scorekeeper.engine.scoring.game import Game, Hand
from scorekeeper.engine.words import count, signed
from scorekeeper.formats.short_names import shortened
from scorekeeper.formats.summaries import seat_bid, team_bid

_LETTERS_IN_A_LABEL = 16
_Figures = dict[str, str]


@dataclass(frozen=True)
class Line:
    label: str
    mine: str
    theirs: str
    differs: bool


def read_answers(choice: str) -> Answers:
    """Each button carries the answers so far, so the server remembers none."""
    return dict(parse_qsl(choice))


def clash_html(clash: Disputed | Stranded, answers: Answers, is_over: bool) -> str:
    def choice(answer: str) -> str:
        return urlencode({**answers, clash.key: answer})

    if isinstance(clash, Stranded):
        return render_template("game/stranded.html", stranded=clash, add=choice(ADD))
    dispute = clash.disputes[0]
    lines = list(_lines(clash.game, dispute))
    return render_template(
        "game/clash.html",
        dispute=dispute,
        lines=lines,
        fills_gaps=any(not (line.differs or (line.mine and line.theirs)) for line in lines),
        later=len(clash.disputes) - 1,
        is_over=is_over,
        choice=choice,
    )


def _lines(game: Game, dispute: Dispute) -> Iterator[Line]:
    """Each column is what its button gives, less the figures that only the other phone has."""
    options = [dispute.options[side].hand for side in Side]
    entered = [dispute.pair.mine, dispute.pair.theirs or Hand()]
    states = [_state(hand) for hand in options]
    if states[0] != states[1]:
        yield Line("The hand", states[0], states[1], differs=True)
    bids_by_team = game.table.rules.bidding == "team" and not any(bid and bid.is_nil for h in options for bid in h.bids)
    mine, theirs, my_own, their_own = (
        _figures(game, dispute.number, hand, bids_by_team) for hand in (*options, *entered)
    )
    for label, my_figure in mine.items():
        if my_figure or theirs[label]:
            differs = my_figure != theirs[label]
            yield Line(label, my_own[label] and my_figure, their_own[label] and theirs[label], differs)


def _state(hand: Hand) -> str:
    if hand.is_finished:
        return "thrown in" if hand.thrown_in else "scored"
    return "in play" if hand.is_begun else "none"


def _figures(game: Game, number: int, hand: Hand, bids_by_team: bool) -> _Figures:
    """Every label that a hand at this table can have, so that two hands line up."""
    table = game.table_at(number)
    names, tricks = shortened(table, _LETTERS_IN_A_LABEL), tricks_of(game, hand)
    teams, seats = list(zip(names.labels, table.teams, strict=True)), list(enumerate(names.players))
    figures = {f"{name} bid": seat_bid(table, hand, seat) for seat, name in seats}
    if bids_by_team:
        figures = {f"{label} bid": team_bid(hand, team) for label, team in teams}
    figures |= {f"{label} took": str(tricks.get(team, "")) for label, team in teams}
    for seat, name in seats:
        is_asked = game.tricks_by_player or hand.nils((seat,))
        figures.setdefault(f"{name} took", str(tricks.get((seat,), "")) if is_asked else "")
    for place, label in enumerate(names.labels):
        bags = f", {count(hand.bags[place], 'bag')}" if hand.bags else ""
        figures[f"{label} scored"] = signed(hand.points[place]) + bags if hand.points else ""
    return figures
