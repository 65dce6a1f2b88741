"""Making the organiser's changes. One that would cost a game, or that corrects a result, is shown first."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

from flask import g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.entry.next_game import is_unplayed
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.words import figure
from scorekeeper.events.event import Event
from scorekeeper.events.telling.effects import Effects, effects
from scorekeeper.store.event_entries import StoredEvent
from scorekeeper.store.events.logs import Change
from scorekeeper.web.access import author
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.query import field
from scorekeeper.web.saving import form_key, see
from scorekeeper.web.services import store


@dataclass(frozen=True)
class Proposal:
    change: Change
    was: str = ""
    """For a correction, the result that it replaces."""
    with_the_draw_kept: Event | None = None


@dataclass(frozen=True)
class Way:
    event: Event
    effects: Effects

    @property
    def seal(self) -> str:
        """Agreeing to a way holds only while it would do what was shown."""
        shown = self.effects.lost, self.effects.off, self.effects.new, self.effects.champion
        return hashlib.sha256(ascii(shown).encode()).hexdigest()[:12]


class _MustBeShown(Exception):
    def __init__(self, proposal: Proposal, ways: list[Way]) -> None:
        self.proposal, self.ways = proposal, ways


def act(
    propose: Callable[[StoredEvent], Change | Proposal], again: Callable[[str], str], then: str = "room.page"
) -> ResponseReturnValue:
    """Goes to the page `then`, or shows the same one `again` with the reason."""
    try:
        stored = store().events.change(g.event_id, form_key(), author(), lambda now: _agreed(now, propose(now)))
    except _MustBeShown as asking:
        carried = {name: value for name, value in request.form.items() if name not in ("seal", "csrf_token")}
        return render_template("events/preview.html", proposal=asking.proposal, ways=asking.ways, carried=carried)
    except ScorekeeperError as error:
        g.event = store().events.load(g.event_id)
        return again(str(error)), status_of(error)
    return see(then, did=stored.log.version if stored.last_key == form_key() else None)


def _agreed(stored: StoredEvent, proposed: Change | Proposal) -> Change:
    proposal = proposed if isinstance(proposed, Proposal) else Proposal(proposed)
    change, begun = proposal.change, _under_way(stored)
    ways = [Way(change.event, effects(stored.event, change.event, begun))]
    if not (proposal.was or ways[0].effects.lost):
        return change
    if proposal.with_the_draw_kept and ways[0].effects.changes_the_draw:
        ways.append(Way(proposal.with_the_draw_kept, effects(stored.event, proposal.with_the_draw_kept, begun)))
    for way in ways:
        if way.seal == field("seal"):
            return Change(way.event, change.text + ("" if way is ways[0] else "; the draw stands"), change.step)
    raise _MustBeShown(proposal, ways)


def _under_way(stored: StoredEvent) -> dict[str, str]:
    return {
        key: f"{' to '.join(map(figure, summary.totals))} so far"
        for key, summary in store().match_games.in_play(stored.id).items()
        if not is_unplayed(store().games.load(summary.id).game)
    }


def just_done(stored: StoredEvent) -> bool:
    """Whether the page follows a change that is still the latest, and so can offer to undo it."""
    latest = stored.log.latest
    return latest is not None and field("did") == str(latest.version)
