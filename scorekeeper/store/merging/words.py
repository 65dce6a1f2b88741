"""A plan in words that hold both before the merge and after it."""

from scorekeeper.engine.words import count, listing

from .plan import Fate, Plan

_LINES = {
    Fate.NEW: "{games} that {is} new here",
    Fate.LATER: "{games} with later entries",
    Fate.FULLER: "{games} played further than the copy here, which goes to the bin",
    Fate.CORRECTED: "{games} corrected on both sides, with every correction kept",
    Fate.DIFFERS: "{games} that went two ways: one copy counts, and the other is kept in the bin",
    Fate.TWICE: "{games} that {is} here twice: the spare copy goes to the bin",
    Fate.KNOWN: "{games} already here",
    Fate.DELETED_HERE: "{games} in the bin here, and staying there",
    Fate.FOR_THE_BIN: "{games} from its bin, for the bin here",
}


def lines_of(plan: Plan) -> list[str]:
    lines = [
        line.format_map({"games": count(games, "game"), "is": "is" if games == 1 else "are"})
        for fate, line in _LINES.items()
        if (games := plan.fates[fate])
    ]
    lines += [event.text for event in plan.events if event.rows]
    if plan.rules:
        lines.append(f"Saved rules: {listing([f'“{name}”' for name in plan.rules])}")
    if plan.progress:
        lines.append("Practice: its lessons and daily deals")
    return lines


def outcome_of(plan: Plan) -> str:
    if not plan.changes_anything:
        lines = ["That backup has nothing to add", *(lines_of(plan) if plan.differences else ())]
    else:
        lines = ["The backup is merged", *lines_of(plan)]
    return " ".join(f"{line}." for line in lines)
