"""What stages, rounds and matches are called."""

from scorekeeper.engine.words import count, figure, listing, time_of_day
from scorekeeper.tournaments.bracket import rounds_for
from scorekeeper.tournaments.event import NEITHER_SHOWED, BracketSide, Event, Match, MatchPlace
from scorekeeper.tournaments.stages import MOST_TEAMS, Stage, StageKind


def stage_name(stage: Stage, teams: int = MOST_TEAMS) -> str:
    """It says nothing of a "top 8" where there are fewer teams than that."""
    name = {
        StageKind.ROUND_ROBIN: "Round robin",
        StageKind.SWISS: f"{count(stage.rounds or 0, 'game')} each",
        StageKind.MOST_WINS: f"Most wins by {time_of_day(stage.until)}" if stage.until else "Most wins",
        StageKind.SINGLE: "Single elimination",
        StageKind.DOUBLE: "Double elimination",
    }[stage.kind]
    if stage.top and stage.top <= teams:
        name += f" for the top {stage.top}"
    return f"{name}, by points" if stage.by_points else name


def _rounds_to_come(event: Event, stage: int, place: MatchPlace) -> int:
    return rounds_for(len(event.fields[stage].seeds)) - place.round


def is_final(event: Event, stage: int, place: MatchPlace) -> bool:
    is_single = event.stages[stage].kind == StageKind.SINGLE
    return not _rounds_to_come(event, stage, place) if is_single else place.side == BracketSide.FINAL


def round_name(event: Event, stage: int, place: MatchPlace) -> str:
    kind = event.stages[stage].kind
    to_come = _rounds_to_come(event, stage, place)
    if kind == StageKind.SINGLE:
        return {0: "Final", 1: "Semifinal", 2: "Quarterfinal"}.get(to_come, f"Round of {2 << to_come}")
    if kind == StageKind.MOST_WINS:
        return f"Stage {stage + 1}, most wins" if stage else "Most wins"
    if kind != StageKind.DOUBLE:
        return f"Stage {stage + 1}, round {place.round}" if stage else f"Round {place.round}"
    if place.side == BracketSide.FINAL:
        return "Final" if place.round == 1 else "Deciding final"
    if place.side == BracketSide.MAIN:
        return f"Winners' round {place.round}" if to_come else "Winners' final"
    is_last = place.round == 2 * rounds_for(len(event.fields[stage].seeds)) - 2
    return "Losers' final" if is_last else f"Losers' round {place.round}"


def is_in_several_rounds(event: Event) -> bool:
    """Whether the tables are playing rounds of different names."""
    return len({round_name(event, match.stage, match.place) for match in event.at_tables.values()}) > 1


def now_playing(event: Event) -> str:
    if not event.unfinished:
        return "Finished" if event.has_started else "Not started"
    if event.stage.kind == StageKind.MOST_WINS or is_in_several_rounds(event):
        return stage_name(event.stage, len(event.fields[-1].teams))
    name = round_name(event, event.current, event.unfinished[0].place)
    return f"{name} of {event.stage.rounds}" if event.stage.rounds else name


def match_name(event: Event, match: Match) -> str:
    return " vs ".join(event.names[team] for team in match.teams)


def result_text(event: Event, match: Match) -> str:
    """Like "Aces beat Kings, 350 to 220". For a match that does not count, it also says why."""
    if event.counts(match):
        return _what_happened(event, match)
    leavers = [event.names[team] for team in match.teams if event.is_struck(match.stage, team)]
    text = _what_happened(event, match) if match.was_played else match_name(event, match)
    return f"{text} (not counted: {listing(leavers)} left early)"


def _what_happened(event: Event, match: Match) -> str:
    if match.result is None:
        return match_name(event, match)
    if match.result == NEITHER_SHOWED:
        return f"Neither {' nor '.join(event.names[team] for team in match.teams)} showed"
    winner = match.result.winner
    loser = match.other(match.result.winner)
    if match.is_bye:
        return f"{event.names[winner]} had a bye"
    scores = f"{figure(match.score_of(winner))} to {figure(match.score_of(loser))}"
    return f"{event.names[winner]} beat {event.names[loser]}, {scores if match.was_played else 'by forfeit'}"


def ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
