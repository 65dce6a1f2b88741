"""Decides what becomes of each game in a backup."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from sqlite_utils import Database

from scorekeeper.engine.scoring.scoresheet import Scoresheet, score_game

from .copies import Copy, Mark, Row, copies_in, replayed
from .corrections import corrections_for
from .differences import Difference, Update, Version, side_by_side
from .events import events_to_add
from .logs import is_within, rows_to_add
from .plan import Fate, Plan
from .progress import progress_to_add
from .records import Standing, level_records, related_records
from .saved_rules import rules_to_add


def plan_merge(here: Database, there: Database, choices: Mapping[str, bool] | None = None) -> Plan:
    plan, ours, theirs = Plan(choices or {}, rules=rules_to_add(here, there)), copies_in(here), copies_in(there)
    plan.progress, plan.events = progress_to_add(here, there), events_to_add(here, there)
    by_root = defaultdict[Mark, list[Copy]](list)
    for copy in ours:
        by_root[copy.root].append(copy)
    plan.put_aside = {own for copy in theirs if copy.binned for own in by_root[copy.root] if is_within(own, copy)}
    # Those in play go first, so that a copy here is continued by one of them and not by one in the bin.
    live_first = sorted(theirs, key=lambda copy: copy.binned)
    unknown = [copy for copy in live_first if not any(is_within(copy, other) for other in by_root[copy.root])]
    level = level_records(ours, [copy for copy in unknown if not by_root[copy.root]])
    related = related_records(ours, [copy for copy in unknown if copy not in level], level)
    for copy in live_first:
        plan.fates[_place(plan, copy, by_root[copy.root], related.get(copy, {}))] += 1
    order = {copy: place for place, copy in enumerate(theirs)}
    plan.arrivals.sort(key=order.__getitem__)
    plan.updates = list(_updates(plan, ours))
    return plan


def _updates(plan: Plan, ours: list[Copy]) -> Iterator[Update]:
    for copy in ours:
        successor = plan.in_place_of(copy)
        is_changed = successor is not copy or copy in plan.continued_by or copy in plan.corrections
        if is_changed and not copy.binned and copy not in plan.asked_about:
            before = _sheet(copy.rows)
            after = _sheet([*successor.rows, *plan.rows_for(successor)])
            if after.game != before.game:
                yield Update(before, Version(after, before.game))


def _sheet(rows: list[Row]) -> Scoresheet:
    return score_game(replayed(rows).game)


def _place(plan: Plan, theirs: Copy, same_log: list[Copy], records: dict[Copy, Standing]) -> Fate:
    kin = [*same_log, *records]
    live = [copy for copy in map(plan.in_place_of, kin) if not plan.is_binned(copy)]
    fuller = [copy for copy in same_log if is_within(theirs, copy)]
    shorter = [copy for copy in same_log if is_within(copy, theirs) and copy not in plan.continued_by]
    plan.homes[theirs.id] = next(iter([*(copy for copy in fuller + shorter if copy in live), *live, *kin, theirs]))
    extended = _extend(plan, fuller or shorter[:1], theirs)
    if fuller and live and not theirs.binned and not set(fuller) & set(live):
        # It lost to another copy before. That stands, unless the host now says otherwise.
        return _offer(plan, theirs, fuller[0], _furthest(plan, live), wins=False)
    if fuller or (not shorter and any(standing <= Standing.BEHIND for standing in records.values())):
        if theirs.binned and not extended:
            return Fate.PASSED_OVER
        return _in_the_bin(theirs) if not live else Fate.LATER if extended else Fate.KNOWN
    copy = shorter[0] if shorter else theirs
    if shorter:
        plan.continued_by[copy] = theirs
        if copy in live:
            live = [other for other in live if other in records]
            if theirs.binned or not live:
                return Fate.LATER
    else:
        plan.arrivals.append(theirs)
    if not (kin or theirs.binned):
        return Fate.NEW
    if theirs.binned or not live:
        plan.bin[copy] = True
        return _in_the_bin(theirs)
    return _choose(plan, theirs, copy, live, records)


def _extend(plan: Plan, ours: list[Copy], theirs: Copy) -> bool:
    additions = {copy: rows for copy in ours if (rows := rows_to_add(copy, theirs))}
    for copy, rows in additions.items():
        plan.additions.setdefault(copy, []).extend(rows)
    return bool(additions)


def _in_the_bin(theirs: Copy) -> Fate:
    return Fate.FOR_THE_BIN if theirs.binned else Fate.DELETED_HERE


def _choose(plan: Plan, theirs: Copy, copy: Copy, live: list[Copy], records: dict[Copy, Standing]) -> Fate:
    """Only one may stay in History. `copy` is the one that will hold the backup's play."""
    rival = _furthest(plan, live)
    standing = Standing.APART if rival in plan.continued_by else records.get(rival, Standing.APART)
    if standing == Standing.APART:
        wins = rival in plan.put_aside or theirs.rank > plan.at_its_fullest(rival).rank
        return _offer(plan, theirs, copy, rival, wins=wins)
    if plan.is_in_history(copy):
        spare, fuller = (copy, rival) if standing == Standing.BEHIND else (rival, copy)
        _swap(plan, spare, fuller)
        return Fate.TWICE
    if standing == Standing.AHEAD:
        _swap(plan, rival, copy)
        return Fate.FULLER
    return Fate.KNOWN


def _furthest(plan: Plan, live: list[Copy]) -> Copy:
    return max(live, key=lambda copy: plan.at_its_fullest(copy).rank)


def _offer(plan: Plan, theirs: Copy, copy: Copy, rival: Copy, *, wins: bool) -> Fate:
    """`wins` says what becomes of the backup's copy if the host has made no choice."""
    gains = {rival: _gained(plan, rival, copy), copy: _gained(plan, copy, rival)}
    here, there = (_sheet([*plan.at_its_fullest(each).rows, *rows]) for each, rows in gains.items())
    is_kept = plan.choices.get(theirs.id, not wins)
    if gains[winner := rival if is_kept else copy]:
        plan.corrections.setdefault(winner, []).extend(gains[winner])
    if is_kept:
        if plan.is_in_history(copy):
            plan.successors[copy] = rival
        plan.bin[copy] = True
    else:
        _swap(plan, rival, copy)
    corrections = [row.text for rows in gains.values() for row in rows]
    if corrections and here.game == there.game:
        return Fate.KNOWN if is_kept and _has_lost(plan, copy) else Fate.CORRECTED
    plan.asked_about.add(rival)
    plan.differences.append(Difference(theirs.id, *side_by_side(here, there), is_kept, corrections))
    return Fate.DIFFERS


def _has_lost(plan: Plan, copy: Copy) -> bool:
    """In an earlier merge, on either device."""
    return (copy.binned or copy in plan.put_aside) and copy not in plan.continued_by


def _gained(plan: Plan, copy: Copy, other: Copy) -> list[Row]:
    """A copy gives up its corrections only once, so that one that was undone stays undone."""
    return [] if _has_lost(plan, other) else corrections_for(*map(plan.at_its_fullest, (copy, other)))


def _swap(plan: Plan, loser: Copy, winner: Copy) -> None:
    plan.bin[loser], plan.bin[winner], plan.successors[loser] = True, False, winner
    plan.successors.pop(winner, None)
