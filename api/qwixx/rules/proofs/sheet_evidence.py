"""What each final sheet says about its game, whether it shows crosses, counts or only a total.

Doubt goes to the player: whatever a sheet leaves open is taken to be possible.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from qwixx.rules.ending import crosses_after_locks, locks_at_once
from qwixx.rules.layout import Layout
from qwixx.rules.marks import locked_rows, read_sheet
from qwixx.rules.mechanism import Lock
from qwixx.rules.reachable import Reading, beside_rows, scored_crosses
from qwixx.rules.rows import Marks
from qwixx.rules.rule_sets import RuleSet
from qwixx.rules.tallies import read_tally
from qwixx.rules.values import FinalSheet, Score, Sheet, Tally

# A bare total has dozens of readings, and a file has the same few totals thousands of times.
_REMEMBERED = 256


class Size(NamedTuple):
    """With this many penalties, the fewest and most crosses that took a sheet an action."""

    penalties: int
    fewest: int
    most: int


class Readings(NamedTuple):
    """Every way to read a sheet, and what they settle or leave open.

    `plainest` has each of the `choices_of_locks` with its fewest penalties, the fewest locks first.
    """

    every: frozenset[Reading]
    choices_of_locks: frozenset[frozenset[str]]
    surely_locked: frozenset[str]
    plainest: Sequence[Reading]
    fewest_penalties: int
    most_penalties: int


@lru_cache(maxsize=_REMEMBERED)
def summed_up(every: frozenset[Reading]) -> Readings:
    penalties = [reading.penalties for reading in every]
    fewest: dict[frozenset[str], Reading] = {}
    for reading in sorted(every, key=lambda each: (len(each.locked), each.penalties)):
        fewest.setdefault(reading.locked, reading)
    sure, plainest = frozenset.intersection(*fewest), list(fewest.values())
    return Readings(every, frozenset(fewest), sure, plainest, min(penalties), max(penalties))


class SheetEvidence(NamedTuple):
    """One sheet's evidence. `locks` has each row that it may have locked.

    `sizes` is empty if its figures or its penalties cannot be right. It is `classic` if each of
    its crosses can have been one action's, in a cell of its own, as the search takes for granted.
    A tally has no `marks`.
    """

    readings: Readings
    sizes: frozenset[Size]
    locks: Mapping[str, Lock]
    crosses_after_locks: Sequence[frozenset[str]] = ()
    classic: bool = True
    locks_at_once: int = 1
    marks: Marks | None = None


def read_evidence(
    sheets: Sequence[FinalSheet], layout: Layout, rules: RuleSet
) -> list[SheetEvidence]:
    """Gather each sheet's evidence. A sheet that is illegal by itself still gives what it can."""
    table = [
        _from_crosses(sheet, layout, rules)
        if isinstance(sheet, Sheet)
        else _from_tally(sheet, layout, rules)
        for sheet in sheets
    ]
    if not any(mechanism.locks_on_any_roll for mechanism in layout.hooks):
        return table
    closed = perhaps_locked(table, layout)
    return [
        _with_other_locks(evidence, sheet, closed, layout)
        for evidence, sheet in zip(table, sheets, strict=True)
    ]


def perhaps_locked(table: Sequence[SheetEvidence], layout: Layout) -> int:
    """The set of rows that any of the sheets may have locked."""
    return layout.flags(row for evidence in table for row in evidence.locks)


def most_locked_rows(table: Sequence[SheetEvidence]) -> int:
    """The most rows that the table can have locked, with one reading of each sheet."""
    return _most_rows(tuple([each.readings.choices_of_locks for each in table]))


@lru_cache(maxsize=_REMEMBERED)
def _most_rows(choices: tuple[frozenset[frozenset[str]], ...]) -> int:
    tables: set[frozenset[str]] = {frozenset()}
    for own in choices:
        tables = {rows | more for rows in tables for more in own}
    return max(map(len, tables))


def _from_crosses(sheet: Sheet, layout: Layout, rules: RuleSet) -> SheetEvidence:
    marks, rightly_locked, _ = read_sheet(sheet, layout, rules)
    locks = {}
    for name in locked_rows(layout, marks):
        row = layout.tracks[name]
        numbers = row.crossed(marks[row.index] & row.lock_bits)
        locks[name] = Lock(numbers, numbers)
    # A lock that came too early is reported already. Allow both readings, so it causes no more.
    readings = frozenset(
        Reading(frozenset(rows), sheet.penalties) for rows in (locks, layout.names(rightly_locked))
    )
    # Likewise, a stray or repeated number may stand for a cross that was mistyped.
    crossed = sum(marks[row.index].bit_count() for row in layout.tracks.values())
    size = _rolled(
        Size(sheet.penalties, crossed, sum(map(len, sheet.rows.values()))), marks, layout
    )
    sizes = frozenset([size] if sheet.penalties <= layout.penalties_to_end else [])
    sure = set(layout.names(rightly_locked))
    after_locks = [rows for rows in crosses_after_locks(layout, marks) if rows <= sure]
    classic, at_once = size.fewest == crossed, locks_at_once(layout, marks)
    return SheetEvidence(summed_up(readings), sizes, locks, after_locks, classic, at_once, marks)


def _from_tally(tally: Tally, layout: Layout, rules: RuleSet) -> SheetEvidence:
    if tally.total is not None and not tally.locks:
        return _from_total(tally.total, tally.penalties, layout, rules)
    return _from_figures(tally, layout, rules)


@lru_cache(maxsize=_REMEMBERED)
def _from_total(total: int, penalties: int | None, layout: Layout, rules: RuleSet) -> SheetEvidence:
    return _from_figures(Tally(total=total, penalties=penalties), layout, rules)


def _from_figures(tally: Tally, layout: Layout, rules: RuleSet) -> SheetEvidence:
    score, readings, _ = read_tally(tally, layout, rules)
    sizes = frozenset(_size(score, reading, layout) for reading in readings if score)
    readings = readings or _any_reading(tally, layout)
    locks = {}
    for name in {name for reading in readings for name in reading.locked}:
        row = layout.tracks[name]
        locks[name] = Lock(row.crossed(row.lock_bits), row.crossed(row.lock_bits))
    return SheetEvidence(
        summed_up(readings), sizes, locks, locks_at_once=locks_at_once(layout, None)
    )


def _any_reading(tally: Tally, layout: Layout) -> frozenset[Reading]:
    """The extremes for a tally whose figures cannot be right: no lock, and all of them."""
    unknown = tally.penalties is None and tally.total is not None
    return frozenset(
        Reading(frozenset(row.name for row in rows), penalties)
        for rows in ((), layout.colors)
        for penalties in ((0, layout.penalties_to_end) if unknown else (tally.penalties or 0,))
    )


def _size(score: Score, reading: Reading, layout: Layout) -> Size:
    if score.rows:
        points = sum(row.points for row in score.rows.values())
        fewest = most = sum(row.crosses for row in score.rows.values())
    else:
        crosses = scored_crosses(layout)
        sums = {score.total - rest for rest in beside_rows(layout, reading.penalties)}
        ranges = {points: crosses[points] for points in sums if points in crosses}
        points = max(ranges)
        fewest, most = min(ranges.values())[0], max(each for _, each in ranges.values())
    locks = len(reading.locked)
    if layout.score_cap and points >= layout.scoring[-1]:
        # Crosses beyond the cap leave no trace in the score.
        boxes = sum(mark.shape == "box" for mark in layout.printing.cell_marks)
        most = locks + boxes + sum(len(row.numbers) for row in layout.tracks.values())
    return _rolled(Size(reading.penalties, fewest - locks, most - locks), None, layout)


def _rolled(size: Size, marks: Marks | None, layout: Layout) -> Size:
    """Turn a range of crosses on the paper into one of crosses that took an action."""
    for mechanism in layout.hooks:
        size = Size(size.penalties, *mechanism.rolled_crosses(marks, size.fewest, size.most))
    return size


def _with_other_locks(
    evidence: SheetEvidence, sheet: FinalSheet, closed: int, layout: Layout
) -> SheetEvidence:
    """Add the rolls at which a mechanism may have made a lock."""
    locks = dict(evidence.locks)
    for mechanism in layout.hooks:
        for name, lock in locks.items():
            other = mechanism.other_lock(sheet, evidence.marks, layout.tracks[name], closed)
            locks[name] = Lock(
                {*lock.numbers, *other.numbers}, {*lock.white_sums, *other.white_sums}
            )
    return evidence._replace(locks=locks)
