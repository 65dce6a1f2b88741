"""The teams and singles that a sheet's entries come to, once repeats are dropped and partners are put together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import multimode

from scorekeeper.engine.rules.table import LONGEST_NAME
from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import count, listing, quoted
from scorekeeper.formats.errors import FormatError, at_line
from scorekeeper.tournaments.event import Team

from .lines import SignUpLine, partners_in


@dataclass(frozen=True)
class SignUps:
    teams: tuple[Team, ...] = ()
    singles: tuple[str, ...] = ()
    """People with no partner."""
    warnings: tuple[str, ...] = ()

    @property
    def bare_names(self) -> list[str]:
        """The teams without players, which could as well be people."""
        return [team.name for team in self.teams if not team.players]

    def uneven_teams(self) -> list[str]:
        """A warning for each team that names more or fewer players than most do."""
        sizes = [len(team.players) for team in self.teams if team.players]
        commonest = multimode(sizes)
        usual = 2 if 2 in commonest or not sizes else commonest[0]
        odd = [team for team in self.teams if len(team.players) not in (0, usual)]
        return [f"{team.name} has {count(len(team.players), 'player')}, not {usual}." for team in odd]

    def with_bare_names_as_people(self) -> "SignUps":
        teams = tuple(team for team in self.teams if team.players)
        return replace(self, teams=teams, singles=(*self.bare_names, *self.singles))

    def with_singles_as_teams(self) -> "SignUps":
        return replace(self, teams=self.teams + tuple(Team(name, name) for name in self.singles), singles=())

    def with_singles_paired(self, size: int) -> "SignUps":
        """Each `size` singles in turn make a team. Any left over stay single."""
        teams = list(self.teams)
        singles = self.singles
        while len(singles) >= size:
            name = _name_after(singles[:size])
            teams.append(Team(name, name, singles[:size]))
            singles = singles[size:]
        return replace(self, teams=tuple(teams), singles=singles)


def gather(entries: Sequence[SignUpLine], warnings: list[str]) -> SignUps:
    named = []
    pairs = []
    alone = []
    for entry in entries:
        is_called_after_its_players = entry.players and list(entry.players) == partners_in(entry.name)
        if entry.name and not is_called_after_its_players:
            named.append(entry)
        elif len(entry.players) > 1:
            pairs.append(entry)
        else:
            alone.append(entry)
    found = _with_pairs(_named_teams(named, warnings), pairs, warnings)

    teams = []
    for entry in sorted(found, key=lambda entry: entry.line):
        name = entry.name or _name_after(entry.players)
        with at_line(entry.line):
            teams.append(Team(name, name, entry.players))
    singles = _singles(alone, teams, warnings)
    return SignUps(tuple(teams), singles, (*warnings, *_on_several_teams(teams)))


def _name_after(players: Sequence[str]) -> str:
    """Like "Ann & Cal", with the names cut short if they do not fit."""
    room = LONGEST_NAME
    while len(name := " & ".join(player[:room].rstrip() for player in players)) > LONGEST_NAME:
        room -= 1
    return name


def _named_teams(entries: Sequence[SignUpLine], warnings: list[str]) -> list[SignUpLine]:
    """One entry for each team's name, with the players from all of its rows."""
    teams: dict[str, SignUpLine] = {}
    for entry in entries:
        earlier = teams.setdefault(name_key(entry.name), entry)
        if earlier is entry:
            continue
        if both := _as_one(earlier.players, entry.players):
            players = both
        else:
            known = set(map(name_key, earlier.players))
            new = tuple(name for name in entry.players if name_key(name) not in known)
            if len(known) > 1 and len(new) > 1:
                raise FormatError(
                    f"Two teams are called {quoted(entry.name)}. Give each a name of its own.", entry.line
                )
            players = earlier.players + new
        if len(players) == len(earlier.players):
            warnings.append(_repeat(entry, entry.name))
        teams[name_key(entry.name)] = replace(earlier, players=players)
    return list(teams.values())


def _with_pairs(named: Sequence[SignUpLine], pairs: Sequence[SignUpLine], warnings: list[str]) -> list[SignUpLine]:
    """Partners who each signed up, naming the other, are one team."""
    teams = list(named)
    for pair in pairs:
        for place, team in enumerate(teams):
            if both := _as_one(team.players, pair.players):
                teams[place] = replace(team, players=both)
                warnings.append(_repeat(pair, listing(pair.players)))
                break
        else:
            teams.append(pair)
    return teams


def _as_one(players: Sequence[str], others: Sequence[str]) -> tuple[str, ...]:
    """The fuller name of each, if two lists have the same partners: Ann Lee and Cal, then Cal Ray and Ann."""
    if len(players) != len(others) or len(players) < 2:
        return ()
    unmatched = list(others)
    fuller = []
    for player in players:
        same = next((other for other in unmatched if _may_be_one_person(player, other)), None)
        if same is None:
            return ()
        unmatched.remove(same)
        fuller.append(max(player, same, key=len))
    return tuple(fuller)


def _may_be_one_person(name: str, other: str) -> bool:
    shorter, longer = sorted((name_key(name), name_key(other)), key=len)
    return f"{longer} ".startswith(f"{shorter} ")


def _singles(entries: Sequence[SignUpLine], teams: Sequence[Team], warnings: list[str]) -> tuple[str, ...]:
    listed = {name_key(player) for team in teams for player in team.players}
    singles = []
    for entry in entries:
        (name,) = entry.players
        with at_line(entry.line):
            Team(name, name)  # Refuses a name that no tournament could take.
        if name_key(name) in listed:
            warnings.append(_repeat(entry, name))
        else:
            listed.add(name_key(name))
            singles.append(name)
            warnings += _namesakes(name, teams)
    return tuple(singles)


def _namesakes(single: str, teams: Sequence[Team]) -> list[str]:
    warnings = []
    for team in teams:
        for player in team.players:
            if _may_be_one_person(single, player):
                warnings.append(f"{single} has no partner, but may be the {player} of {team.name}.")
    return warnings


def _repeat(entry: SignUpLine, who: str) -> str:
    return f"Line {entry.line} lists {who} again, and was not counted twice."


def _on_several_teams(teams: Sequence[Team]) -> list[str]:
    teams_of: dict[str, list[str]] = {}
    names = {}
    for team in teams:
        for player in team.players:
            teams_of.setdefault(name_key(player), []).append(team.name)
            names[name_key(player)] = player
    several = {names[key]: found for key, found in teams_of.items() if len(found) > 1}
    return [f"{name} is on {len(found)} teams: {', '.join(found)}." for name, found in several.items()]
