"""Making the organizer's changes. One that would cost a game, or that corrects a result, is shown first."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

from flask import g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.log.next_game import is_unplayed
from scorekeeper.engine.words import figure
from scorekeeper.store.entries import StoredEvent
from scorekeeper.store.tournaments.events import Change
from scorekeeper.tournaments.reports.effects import Effects, effects
from scorekeeper.web.access import author
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.fields import field
from scorekeeper.web.save import form_key, redirect_to
from scorekeeper.web.services import store


@dataclass(frozen=True)
class Option:
    change: Change
    label: str = "Go ahead"
    about: str = ""


@dataclass(frozen=True)
class Proposal:
    options: tuple[Option, ...]
    """Any after the first are offered only if that one changes the draw."""
    was: str = ""
    """For a correction, the result that it replaces."""
    question: str = ""
    """What to ask, if only the organizer knows which option is right."""


@dataclass(frozen=True)
class OptionPreview:
    option: Option
    effects: Effects

    @property
    def mark(self) -> str:
        """Agreeing to an option holds only while it would do what was shown."""
        shown = self.option.label, self.effects.lost, self.effects.off, self.effects.new, self.effects.champion
        return hashlib.sha256(ascii(shown).encode()).hexdigest()[:12]


class _MustBeShown(Exception):
    def __init__(self, proposal: Proposal, previews: list[OptionPreview]) -> None:
        self.proposal = proposal
        self.previews = previews


def act(
    propose: Callable[[StoredEvent], Change | Proposal],
    again: Callable[[str], str],
    then: str = "room.page",
    **values: object,
) -> ResponseReturnValue:
    """Goes to the page `then`, or shows the same one `again` with the reason."""
    try:
        stored = store().events.change(g.event_id, form_key(), author(), lambda now: _agreed(now, propose(now)))
    except _MustBeShown as asking:
        carried = {name: value for name, value in request.form.items() if name not in ("seen", "csrf_token")}
        template = "tournaments/question.html" if asking.proposal.question else "tournaments/preview.html"
        return render_template(template, proposal=asking.proposal, previews=asking.previews, carried=carried)
    except ScorekeeperError as error:
        g.event = store().events.load(g.event_id)
        return again(str(error)), status_of(error)
    return redirect_to(then, "", did=stored.log.version if stored.last_key == form_key() else None, **values)


def _agreed(stored: StoredEvent, proposed: Change | Proposal) -> Change:
    proposal = proposed if isinstance(proposed, Proposal) else Proposal((Option(proposed),))
    begun = under_way(stored)

    def preview_of(option: Option) -> OptionPreview:
        at_stake = {key: score for key, score in begun.items() if key not in dict(option.change.carried)}
        return OptionPreview(option, effects(stored.event, option.change.event, at_stake))

    first = preview_of(proposal.options[0])
    if not (proposal.was or proposal.question or first.effects.lost):
        return first.option.change
    has_a_choice = proposal.question or first.effects.changes_the_draw
    previews = [first, *map(preview_of, proposal.options[1:] if has_a_choice else ())]
    for preview in previews:
        if preview.mark == field("seen"):
            return preview.option.change
    raise _MustBeShown(proposal, previews)


def under_way(stored: StoredEvent) -> dict[str, str]:
    """Returns the score so far of each match whose game has begun."""
    return {
        key: f"{' to '.join(map(figure, summary.totals))} so far"
        for key, summary in store().match_games.in_play(stored.id).items()
        if not is_unplayed(store().games.load(summary.id).game)
    }


def just_done(stored: StoredEvent) -> bool:
    """Whether the page follows a change that is still the latest, and so can offer to undo it."""
    latest = stored.log.latest
    return latest is not None and field("did") == str(latest.version)
