"""Entries as JSON, by way of cattrs.

The stored keys are the names of the dataclasses' fields, so renaming or removing a field needs a migration.
"""

import datetime
import json
from typing import Any, get_type_hints

from cattrs.gen import make_dict_unstructure_fn, override
from cattrs.preconf.json import make_converter

from scorekeeper.engine.log import game_log
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.rules.bids import Bid, parse_bid
from scorekeeper.engine.rules.setting_texts import setting_texts, with_settings
from scorekeeper.engine.rules.settings import SETTINGS, Rules
from scorekeeper.engine.scoring.game import Game, Hand
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.log import Patch, PatchKind
from scorekeeper.tournaments.match import Match
from scorekeeper.tournaments.seasons import NightSummary

from .errors import StoreError

Json = dict[str, Any]
Change = game_log.Change | Patch
"""What an entry does to a game, or to a tournament."""

_KINDS: dict[str, type[Change]] = {
    "set_up": game_log.SetUp,
    "hand": game_log.SetHand,
    "game": game_log.SetGame,
    "rename": game_log.Rename,
    "last_hand": game_log.LastHand,
    "remark": game_log.Remark,
    "undo": game_log.Undo,
    "redo": game_log.Redo,
    "patch": Patch,
}
_KIND_NAMES = {kind: name for name, kind in _KINDS.items()}
_EVENT_PARTS = get_type_hints(Event)
_ZERO_IS_ZERO = Rules(nil=None)  # A stored Nil is always spelled out.


def encode(change: Change) -> str:
    data = {"kind": _KIND_NAMES[type(change)], **_converter.unstructure(change)}
    return json.dumps(data, separators=(",", ":"))


def decode(text: str) -> Any:
    """Returns the change that `encode` was given."""
    data = json.loads(text)
    return _converter.structure(data, _KINDS[data["kind"]])


def decode_game(text: str) -> Game:
    """Returns the game of an encoded `SetGame`."""
    return _converter.structure(json.loads(text), game_log.SetGame).game


def encode_night(night: NightSummary) -> str:
    return _converter.dumps(night)


def decode_night(text: str) -> NightSummary:
    return _converter.loads(text, NightSummary)


def decode_rules(texts: dict[str, str]) -> Rules:
    """A setting that is missing came later, and has its default."""
    # The migrations are checked at the start, but a newer version can write to the folder while this one runs.
    if texts.keys() - SETTINGS.keys():
        raise StoreError("That was saved by a newer Scorekeeper. Update this one, or start it again if you have.")
    return with_settings(Rules(), texts)


def _patch_to_json(patch: Patch) -> Json:
    parts = {name: _converter.unstructure(value, _EVENT_PARTS[name]) for name, value in patch.parts.items()}
    return {"parts": parts, "matches": _converter.unstructure(patch.matches), "step": patch.step}


def _patch_from_json(data: Json, _: type) -> Patch:
    parts = {name: _converter.structure(value, _EVENT_PARTS[name]) for name, value in data["parts"].items()}
    matches = _converter.structure(data["matches"], dict[str, Match | None])
    return Patch(parts, matches, PatchKind(data["step"]))


_converter = make_converter(detailed_validation=False, unstruct_collection_overrides={frozenset: sorted})
_converter.register_unstructure_hook(Rules, setting_texts)
_converter.register_structure_hook(Rules, lambda texts, _: decode_rules(texts))
_converter.register_unstructure_hook(Bid, lambda bid: bid.code)
_converter.register_structure_hook(Bid, lambda code, _: parse_bid(code, _ZERO_IS_ZERO))
_converter.register_unstructure_hook(datetime.time, datetime.time.isoformat)
_converter.register_structure_hook(datetime.time, lambda text, _: datetime.time.fromisoformat(text))
_converter.register_unstructure_hook(Patch, _patch_to_json)
_converter.register_structure_hook(Patch, _patch_from_json)
# Every tap stores a whole hand, most of whose fields are empty.
_converter.register_unstructure_hook_factory(
    lambda kind: kind in (Hand, Play, Match),
    lambda kind: make_dict_unstructure_fn(kind, _converter, _cattrs_omit_if_default=True),
)
# A game's id is stored once, in its row of `games`.
_converter.register_unstructure_hook_factory(
    lambda kind: kind is Game,
    lambda kind: make_dict_unstructure_fn(kind, _converter, id=override(omit=True)),
)
