"""Every way in which one legal sheet can come out, as far as a tally can tell them apart.

Colors are independent of each other except where a bonus row joins them into a *group*, and except
for the ending. So each group's counts are listed by their *ends*, the marks in and beside locking
cells, and then every choice of ends that a game's ending allows is put together.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from qwixx.rules.ending import ending_fault
from qwixx.rules.layout import Layout, Track
from qwixx.rules.marks import locked_rows
from qwixx.rules.rule_sets import RuleSet
from qwixx.rules.scoring import count_crosses, row_score

Ends = tuple[int, ...]


class Reading(NamedTuple):
    """One way to read a final sheet: its locked rows and its penalties, which can end a game."""

    locked: frozenset[str]
    penalties: int


class Group(NamedTuple):
    """Colors that share a bonus row, or one color alone, and the counts that each end allows."""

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
    shared = [_group(layout, bonus.neighbors, bonus) for bonus in layout.bonuses]
    taken = {color for group in shared for color in group.colors}
    return (*shared, *(_group(layout, (row,)) for row in layout.colors if row.name not in taken))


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
        for each, gross in product(readings, sums):
            found[gross + each.penalties * layout.penalty_points].add(each)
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


def _group(layout: Layout, rows: tuple[Track, ...], bonus: Track | None = None) -> Group:
    counts = defaultdict(set)
    for states in product(*(_row_states(layout, row) for row in rows)):
        marks = [0] * len(layout.tracks)
        ends = [0] * len(layout.tracks)
        for row, (plain, lock) in zip(rows, states, strict=True):
            marks[row.index], ends[row.index] = (1 << plain) - 1 | lock, lock
        for plain, beside_locks in _bonus_states(layout, bonus, states):
            if bonus:
                marks[bonus.index] = (1 << plain) - 1 | beside_locks
                ends[bonus.index] = beside_locks
            crosses = count_crosses(layout, marks)
            scored = tuple(row_score(layout, crosses[row.name]).crosses for row in rows)
            counts[tuple(ends)].add(scored)
    return Group(tuple(row.name for row in rows), dict(counts))


def _row_states(layout: Layout, row: Track) -> Iterator[tuple[int, int]]:
    """Each number of crosses before the locking cells, with each lock that it allows, or none."""
    for plain in range(len(row.numbers) - layout.locking_cells + 1):
        yield plain, 0
        if plain >= layout.crosses_to_lock:
            yield from ((plain, row.bits[number]) for number in row.crossed(row.lock_bits))


def _bonus_states(
    layout: Layout, bonus: Track | None, beside: tuple[tuple[int, int], ...]
) -> Iterator[tuple[int, int]]:
    """The same for a bonus row. It has most room when its neighbors cross different numbers."""
    if bonus is None:
        return iter([(0, 0)])
    room = min(len(bonus.numbers) - layout.locking_cells, sum(plain for plain, _ in beside))
    beside_locks = {0}
    for _, lock in beside:
        beside_locks |= {bits | lock for bits in beside_locks}
    return product(range(room + 1), beside_locks)
