"""What each final sheet says about its game, whether it shows crosses, counts or only a total.

Doubt goes to the player: whatever a sheet leaves open is taken to be possible.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from qwixx.rules.crosses import lucky_crosses
from qwixx.rules.ending import locks_before_bonuses
from qwixx.rules.layout import Layout, Track
from qwixx.rules.marks import locked_rows, read_sheet
from qwixx.rules.reachable import Reading, scored_crosses
from qwixx.rules.rule_sets import RuleSet
from qwixx.rules.tallies import read_tally
from qwixx.rules.values import Cross, FinalSheet, Score, Sheet, Tally

# A bare total has dozens of readings, and a file has the same few totals thousands of times.
_REMEMBERED = 256


class Size(NamedTuple):
    """With this many penalties, the fewest and most numbers that a sheet can have crossed."""

    penalties: int
    fewest: int
    most: int


class Lock(NamedTuple):
    """The numbers with which a sheet may have locked a row, and the white sums that give them."""

    numbers: Collection[int]
    white_sums: Collection[int]


class SheetEvidence(NamedTuple):
    """One sheet's evidence. `locks` has each row that it may have locked.

    `sizes` is empty if its figures or its penalties cannot be right.
    """

    readings: frozenset[Reading]
    sizes: frozenset[Size]
    locks: Mapping[str, Lock]
    locks_before_bonuses: Sequence[frozenset[str]] = ()

    @property
    def surely_locked(self) -> frozenset[str]:
        return frozenset.intersection(*_range_of(self.readings).locked)

    @property
    def fewest_penalties(self) -> int:
        return _range_of(self.readings).fewest_penalties

    @property
    def most_penalties(self) -> int:
        return _range_of(self.readings).most_penalties


class _ReadingRange(NamedTuple):
    """What a sheet's readings leave open: each choice of locked rows, and the penalties."""

    locked: frozenset[frozenset[str]]
    fewest_penalties: int
    most_penalties: int


@lru_cache(maxsize=_REMEMBERED)
def _range_of(readings: frozenset[Reading]) -> _ReadingRange:
    penalties = [reading.penalties for reading in readings]
    locked = frozenset(reading.locked for reading in readings)
    return _ReadingRange(locked, min(penalties), max(penalties))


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
    if not layout.lucky_numbers:
        return table
    closed = layout.flags(row for evidence in table for row in evidence.locks)
    return [
        _with_luck(evidence, sheet, closed, layout, rules)
        for evidence, sheet in zip(table, sheets, strict=True)
    ]


def most_locked_rows(table: Sequence[SheetEvidence]) -> int:
    """The most rows that the table can have locked, with one reading of each sheet."""
    return _most_rows(tuple(_range_of(each.readings).locked for each in table))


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
    size = Size(sheet.penalties, sum(map(int.bit_count, marks)), sum(map(len, sheet.rows.values())))
    sizes = frozenset([size] if sheet.penalties <= layout.penalties_to_end else [])
    sure = set(layout.names(rightly_locked))
    before_bonuses = [rows for rows in locks_before_bonuses(layout, marks) if rows <= sure]
    return SheetEvidence(readings, sizes, locks, before_bonuses)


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
    return SheetEvidence(readings, sizes, locks)


def _any_reading(tally: Tally, layout: Layout) -> frozenset[Reading]:
    """The extremes for a tally whose figures cannot be right: no lock, and all of them."""
    unknown = tally.penalties is None and tally.total is not None
    return frozenset(
        Reading(frozenset(row.name for row in rows), penalties)
        for rows in ((), layout.colors)
        for penalties in ((0, layout.penalties_to_end) if unknown else (tally.penalties or 0,))
    )


def _size(score: Score, reading: Reading, layout: Layout) -> Size:
    points = score.total - reading.penalties * layout.penalty_points
    if score.rows:
        fewest = most = sum(row.crosses for row in score.rows.values())
    else:
        fewest, most = scored_crosses(layout)[points]
    locks = len(reading.locked)
    if layout.score_cap and points >= layout.scoring[-1]:
        # Crosses beyond the cap leave no trace in the score.
        most = locks + sum(len(row.numbers) for row in layout.tracks.values())
    worth = max((len(bonus.neighbors) for bonus in layout.bonuses), default=1)
    return Size(reading.penalties, (fewest - locks) // worth, most - locks)


def _with_luck(
    evidence: SheetEvidence, sheet: FinalSheet, closed: int, layout: Layout, rules: RuleSet
) -> SheetEvidence:
    """Add the white sums at which a lucky number may have made a lock."""
    lucky = sheet.lucky_numbers or range(2, 2 * layout.die_faces + 1)
    locks = {
        name: Lock(lock.numbers, {*lock.white_sums, *lucky})
        for name, lock in evidence.locks.items()
        if isinstance(sheet, Tally)
        or _lucky_lock(sheet, layout.tracks[name], closed, layout, rules)
    }
    return evidence._replace(locks={**evidence.locks, **locks})


def _lucky_lock(sheet: Sheet, row: Track, closed: int, layout: Layout, rules: RuleSet) -> bool:
    """Whether this lock can have been a lucky cross.

    The rows that nobody locked were open at the time, and were no fuller than they are now.
    """
    marks = read_sheet(sheet, layout, rules)[0]
    lock = Cross(row.name, row.crossed(marks[row.index] & row.lock_bits)[0])
    marks[row.index] &= ~row.lock_bits
    return lock in lucky_crosses(layout, marks, closed & ~row.flag)
