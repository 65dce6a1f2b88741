"""What a change would do, to be shown before it is made."""

from collections.abc import Mapping
from dataclasses import dataclass

from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.match import Match
from scorekeeper.tournaments.standings import champion, overall, pool_standings

from .rounds import match_name, ordinal, result_text, round_name, stage_name


@dataclass(frozen=True)
class Effects:
    lost: list[str]
    """Games that were played or begun, and would no longer count."""
    off: list[str]
    """Matches of which nothing is known to have been played."""
    new: list[str]
    moves: list[str]
    champion: str

    @property
    def changes_the_draw(self) -> bool:
        return bool(self.lost or self.off)


def effects(old: Event, new: Event, under_way: Mapping[str, str]) -> Effects:
    """`under_way` has the score so far of each match whose game has begun."""
    gone = [match for match in old.in_order if match.key not in new.matches]
    lost = [match for match in gone if match.was_played or match.key in under_way]
    begun = (new.matches[match.key] for match in old.unfinished if match.key in under_way and match.key in new.matches)
    lost += [old.matches[match.key] for match in begun if match.result and not match.was_played]
    lost += [match for match in old.in_order if _is_newly_struck(old, new, match)]
    winner = champion(new)
    return Effects(
        [_line(old, match) + ("" if match.result else f", {under_way[match.key]}") for match in lost],
        [_line(old, match) for match in gone if not (match.was_played or match.key in under_way)],
        [_line(new, match) for match in new.in_order if match.key not in old.matches],
        [move for stage in range(min(len(old.fields), len(new.fields))) for move in _moves(old, new, stage)],
        _title_change(old, new, winner) if winner != champion(old) else "",
    )


def _is_newly_struck(old: Event, new: Event, match: Match) -> bool:
    return match.was_played and match.key in new.matches and old.counts(match) and not new.counts(match)


def _moves(old: Event, new: Event, stage: int) -> list[str]:
    """In a knockout, the matches say it better."""
    if new.stages[stage].kind.is_knockout or old.fields[stage].seeds != new.fields[stage].seeds:
        return []
    before = _places(old, stage)
    where = f" in “{stage_name(new.stages[stage], len(new.teams))}”" if len(new.stages) > 1 else ""
    where = " in their pool" if new.stages[stage].pools else where
    return [
        f"{new.names[team]}: {ordinal(before[team])} to {ordinal(place)}{where}"
        for team, place in _places(new, stage).items()
        if before[team] != place
    ]


def _places(event: Event, stage: int) -> dict[str, int]:
    """Each team's, in its pool."""
    return {rank.team: place for pool in pool_standings(event, stage) for place, rank in enumerate(pool, 1)}


def _line(event: Event, match: Match) -> str:
    text = result_text(event, match)
    if match.is_bye:
        text = f"{match_name(event, match)} sits out" if event.is_mixer else f"a bye for {match_name(event, match)}"
    return f"{round_name(event, match.stage, match.place)}: {text}"


def _title_change(old: Event, new: Event, winner: str | None) -> str:
    if new.is_mixer:
        return f"{new.names[winner]} wins the night." if winner else "The night is no longer decided."
    if winner:
        return f"{new.names[winner]} are the champions."
    why = "nobody has won" if new.is_over else "there is more to play"
    return f"{old.names[overall(old)[0]]} are no longer the champions: {why}."
