"""What stages, rounds and matches are called."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.engine.words import capitalised, count, figure, listing, time_of_day
from scorekeeper.tournaments.bracket import rounds_for
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.match import NEITHER_SHOWED, BracketSide, Match, MatchPlace
from scorekeeper.tournaments.series import best_of, decides, games_won
from scorekeeper.tournaments.stages import MOST_TEAMS, Stage, StageKind

_A_WEEK = 7


def stage_name(stage: Stage, teams: int = MOST_TEAMS) -> str:
    """It says nothing of a "top 8" where there are fewer teams than that."""
    name = {
        StageKind.ROUND_ROBIN: f"{stage.pools} pools" if stage.pools else "Round robin",
        StageKind.MIXER: f"{count(stage.rounds or 0, 'round')}, changing partners",
        StageKind.SWISS: f"{count(stage.rounds or 0, 'round' if stage.has_longer_matches else 'game')} each",
        StageKind.MOST_WINS: f"Most wins by {time_of_day(stage.until)}" if stage.until else "Most wins",
        StageKind.SINGLE: "Single elimination",
        StageKind.DOUBLE: "Double elimination",
    }[stage.kind]
    if stage.top and stage.top <= teams:
        name += f" for the top {stage.top}"
    if stage.twice:
        name += ", twice around"
    if (stage.best_of or 1) > 1:
        name += f", best of {stage.best_of}"
    return f"{name}, by points" if stage.by_points else name


def out_of_the_pools(pools: int, top: int) -> str:
    """Like "The 5 pool winners and the 3 best runners-up"."""
    of_each, more = divmod(top, pools)
    parts = []
    if of_each:
        parts.append(f"the top {of_each} of each pool" if of_each > 1 else f"the {pools} pool winners")
    if more:
        kinds = {0: ("pool winner", "pool winners"), 1: ("runner-up", "runners-up")}
        one, several = kinds.get(of_each, (f"{ordinal(of_each + 1)}-place team", f"{ordinal(of_each + 1)}-place teams"))
        parts.append(f"the {more} best {several}" if more > 1 else f"the best {one}")
    return capitalised(listing(parts))


def _rounds_to_come(event: Event, stage: int, place: MatchPlace) -> int:
    return rounds_for(len(event.fields[stage].seeds)) - place.round


def round_name(event: Event, stage: int, place: MatchPlace) -> str:
    kind = event.stages[stage].kind
    to_come = _rounds_to_come(event, stage, place)
    if place.side == BracketSide.THIRD:
        return "Third place"
    if kind == StageKind.SINGLE:
        return {0: "Final", 1: "Semifinal", 2: "Quarterfinal"}.get(to_come, f"Round of {2 << to_come}")
    if kind == StageKind.MOST_WINS:
        return f"Stage {stage + 1}, most wins" if stage else "Most wins"
    if kind != StageKind.DOUBLE:
        word = "week" if event.stages[stage].every == _A_WEEK else "round"
        return f"Stage {stage + 1}, {word} {place.round}" if stage else f"{word.capitalize()} {place.round}"
    if place.side == BracketSide.FINAL:
        return "Final" if place.round == 1 else "Deciding final"
    if place.side == BracketSide.MAIN:
        return f"Winners' round {place.round}" if to_come else "Winners' final"
    is_last = place.round == 2 * rounds_for(len(event.fields[stage].seeds)) - 2
    return "Losers' final" if is_last else f"Losers' round {place.round}"


def round_and_game(event: Event, match: Match) -> str:
    """Like "Round 2", or "Final, game 2"."""
    name = round_name(event, match.stage, match.place)
    return f"{name}, game {match.game}" if best_of(event, match) > 1 else name


def match_score(event: Event, game: Match) -> str:
    """In a match of several games, how it stands after this one, or before it while it has no result."""
    if best_of(event, game) == 1:
        return ""
    won = games_won(event.games_of(game)[: game.game])
    ahead, behind = sorted(game.teams, key=won.__getitem__, reverse=True)
    if not won or (game.result and not game.was_played):
        return "" if game.result else f"Best of {best_of(event, game)}"
    if won[ahead] == won[behind]:
        return f"Tied at {count(won[ahead], 'game')} each"
    verb = "win the match" if decides(event, game) else "lead"
    return f"{event.names[ahead]} {verb} {won[ahead]}–{won[behind]}"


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
        return ". ".join(filter(None, [_what_happened(event, match), match_score(event, match)]))
    leavers = [event.names[team] for team in match.teams if event.is_struck(match.stage, team)]
    text = _what_happened(event, match) if match.was_played else match_name(event, match)
    return f"{text} (not counted: {listing(leavers)} left early)"


def results_text(event: Event, first: Match, games: int) -> str:
    """Tells that many games of one match, from `first` on."""
    played = event.games_of(first)[first.game - 1 :][:games]
    return result_text(event, played[0]) if games == 1 else _several_games(event, played)


def whole_match_text(event: Event, match: Match) -> str:
    """Tells all of a match's games that have a result."""
    played = [game for game in event.games_of(match) if game.result]
    is_simple = len(played) == 1 or not (played[-1].was_played and event.counts(match))
    return result_text(event, played[-1]) if is_simple else _several_games(event, played)


def report_text(event: Event, match: Match) -> str:
    """Tells the scores that one team typed in, as if they counted."""
    played = [replace(match, result=result) for result in (match.report.results if match.report else ())]
    return _what_happened(event, played[0]) if len(played) == 1 else _several_games(event, played)


def _several_games(event: Event, games: Sequence[Match]) -> str:
    """Like "Aces won 2 games and Kings 1: 350 to 220, 180 to 360 and 355 to 90"."""
    won = games_won(games)
    one, other = sorted(games[0].teams, key=won.__getitem__, reverse=True)
    scores = [f"{figure(game.score_of(one))} to {figure(game.score_of(other))}" for game in games]
    return f"{event.names[one]} won {count(won[one], 'game')} and {event.names[other]} {won[other]}: {listing(scores)}"


def _what_happened(event: Event, match: Match) -> str:
    if match.result is None:
        return match_name(event, match)
    if match.result == NEITHER_SHOWED:
        return f"Neither {' nor '.join(event.names[team] for team in match.teams)} showed"
    winner = match.result.winner
    loser = match.other(match.result.winner)
    if match.is_bye:
        return f"{event.names[winner]} {'sat out' if event.is_mixer else 'had a bye'}"
    scores = f"{figure(match.score_of(winner))} to {figure(match.score_of(loser))}"
    return f"{event.names[winner]} beat {event.names[loser]}, {scores if match.was_played else 'by forfeit'}"


def ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
