"""Every way in which one legal sheet can come out, as far as a tally can tell them apart.

Colors are independent of each other except where a mechanism joins them into a *group*, and except
for the ending. So each group's counts are listed by their *ends*, the marks in the locking columns,
and then every choice of ends that a game's ending allows is put together. Further score lines are
taken to be independent of the rows, which allows some totals that no sheet has.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from qwixx.rules.ending import ending_fault
from qwixx.rules.layout import Layout
from qwixx.rules.marks import locked_rows
from qwixx.rules.rows import Marks, Track
from qwixx.rules.rule_sets import RuleSet
from qwixx.rules.scoring import count_crosses, row_score
from qwixx.rules.values import RowScore, Tally

Ends = tuple[int, ...]


class Reading(NamedTuple):
    """One way to read a final sheet: its locked rows and its penalties, which can end a game."""

    locked: frozenset[str]
    penalties: int


class Group(NamedTuple):
    """Colors that a mechanism joins, or one color alone, and the counts that each end allows."""

    colors: tuple[str, ...]
    counts: Mapping[Ends, set[tuple[int, ...]]]

    def ends_for(self, counts: Mapping[str, int]) -> list[Ends]:
        """The ends that these counts allow, those with the fewest marks first."""
        own = tuple(counts[color] for color in self.colors)
        fitting = [ends for ends, allowed in self.counts.items() if own in allowed]
        return sorted(fitting, key=lambda ends: sum(map(int.bit_count, ends)))


def joined(parts: tuple[Ends, ...]) -> Ends:
    """The ends of a whole sheet, from those of its groups."""
    return tuple(map(sum, zip(*parts, strict=True)))


def reading(layout: Layout, ends: Ends, penalties: int) -> Reading:
    return Reading(frozenset(locked_rows(layout, ends)), penalties)


@lru_cache(maxsize=32)
def groups(layout: Layout) -> tuple[Group, ...]:
    shared = [_group(layout, *each) for mechanism in layout.hooks for each in mechanism.fillings()]
    taken = {color for group in shared for color in group.colors}
    alone = [row for row in layout.colors if row.name not in taken]
    return (*shared, *(_group(layout, (row,), _fillings(layout, row)) for row in alone))


def frees_penalties(layout: Layout, rows: Mapping[str, RowScore] | None) -> bool:
    """Whether penalties can cost nothing beside these rows, or beside any."""
    return any(mechanism.frees_penalties(rows) for mechanism in layout.hooks)


@lru_cache(maxsize=256)
def beside_rows(layout: Layout, penalties: int) -> frozenset[int]:
    """Every sum of points that a sheet with this many penalties can have outside its rows."""
    sums = {penalties * layout.penalty_points}
    if frees_penalties(layout, None):
        sums.add(0)
    for mechanism in layout.hooks:
        for points in mechanism.line_points(Tally(), None).values():
            sums = {so_far + more for so_far in sums for more in points}
    return frozenset(sums)


@lru_cache(maxsize=32)
def totals(layout: Layout, rules: RuleSet) -> Mapping[int, frozenset[Reading]]:
    """Every total that a legal sheet can have, and the readings that give it."""
    found = defaultdict(set)
    points = [
        {ends: {sum(layout.scoring[n] for n in each) for each in counts} for ends, counts in by_end}
        for by_end in (group.counts.items() for group in groups(layout))
    ]
    for parts in product(*points):
        ends = joined(parts)
        readings = [
            reading(layout, ends, penalties)
            for penalties in range(layout.penalties_to_end + 1)
            if not ending_fault(layout, rules, ends, penalties)
        ]
        sums = {0} if readings else set()
        for by_end, part in zip(points, parts, strict=True):
            sums = {so_far + more for so_far in sums for more in by_end[part]}
        for each in readings:
            for total in set(map(sum, product(sums, beside_rows(layout, each.penalties)))):
                found[total].add(each)
    return {total: frozenset(readings) for total, readings in sorted(found.items())}


@lru_cache(maxsize=32)
def scored_crosses(layout: Layout) -> Mapping[int, tuple[int, int]]:
    """Each sum of the rows' points, legal or not, with the fewest and most crosses that make it."""
    sums = {(0, 0)}
    for _ in layout.colors:
        sums = {
            (points + more, n + k) for points, n in sums for k, more in enumerate(layout.scoring)
        }
    most = dict(sorted(sums))
    fewest = dict(sorted(sums, reverse=True))
    return {points: (fewest[points], most[points]) for points in most}


def _group(layout: Layout, rows: Sequence[Track], fillings: Iterable[Marks]) -> Group:
    counts = defaultdict(set)
    for marks in fillings:
        ends = tuple(marks[row.index] & row.end_bits for row in layout.tracks.values())
        crosses = count_crosses(layout, marks)
        counts[ends].add(tuple(row_score(layout, crosses[row.name]).crosses for row in rows))
    return Group(tuple(row.name for row in rows), dict(counts))


def _fillings(layout: Layout, row: Track) -> Iterator[Marks]:
    for crossed in row.fillings(layout.crosses_to_lock):
        marks = layout.blank_marks()
        marks[row.index] = crossed
        yield marks
