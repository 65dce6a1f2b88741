"""Who meets whom. Each kind of stage gives the matches that can be drawn now, and none once it is complete."""

from scorekeeper.tournaments.bracket import bracket_of
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.match import Match
from scorekeeper.tournaments.stages import StageKind

from . import mixer, most_wins, round_robin, swiss


def draws(event: Event) -> list[Match]:
    if event.fields[-1].is_closed:
        return []
    by_kind = {
        StageKind.ROUND_ROBIN: round_robin.draws,
        StageKind.MIXER: mixer.draws,
        StageKind.SWISS: swiss.draws,
        StageKind.MOST_WINS: most_wins.draws,
    }
    return by_kind.get(event.stage.kind, _knockout)(event)


def _knockout(event: Event) -> list[Match]:
    return [
        event.drawn(slot.place, *filter(None, slot.teams))
        for slot in bracket_of(event, event.current).values()
        if all(slot.teams) and slot.match is None
    ]
