"""The ways to fill a sheet that give a tally's figures, as numbers of crosses in each row.

Of each reading only the barest and the fullest way are kept. A game leaves a sheet so much room
that one of the two fits if any does.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from operator import add, itemgetter
from typing import NamedTuple, TypeVar

from qwixx.rules.layout import Layout
from qwixx.rules.proofs.sheet_evidence import SheetEvidence
from qwixx.rules.reachable import Reading
from qwixx.rules.rows import Track
from qwixx.rules.values import FinalSheet, Sheet

K = TypeVar("K")

# How many cells of each track are crossed, apart from its locking cells.
Filling = tuple[int, ...]


class Outline(NamedTuple):
    """A sheet without its numbers. `crosses` counts the locking numbers too, and `plain` not."""

    crosses: int
    penalties: int
    plain: Filling
    locked: int

    @property
    def marks(self) -> int:
        return self.crosses + self.penalties

    @property
    def actions(self) -> int:
        """How many of the player's actions the sheet takes. A penalty takes both of a turn."""
        return self.crosses + 2 * self.penalties


class Share(NamedTuple):
    """What a sheet adds to the game's ending: the rows that it locks, and the last penalty."""

    locked: int
    is_out: bool


# The shares, and the outlines within each, come by the fewest actions.
Outlines = Mapping[Share, Sequence[Outline]]


def outlines_of(sheet: FinalSheet, evidence: SheetEvidence, layout: Layout) -> Outlines:
    """List the outlines of a legal sheet. One that shows its crosses has only its own."""
    if isinstance(sheet, Sheet):
        return _by_share([outline_of_crosses(sheet, layout)], layout)
    if sheet.total is not None:
        return _outlines_of_total(sheet.total, evidence.readings.every, layout)
    if sheet.counts is None:
        figures = sheet.points or {}
        points = {row.name: figures.get(row.name, 0) for row in layout.colors}
    else:
        points = {row.name: layout.scoring[sheet.counts.get(row.name, 0)] for row in layout.colors}
    outlines = [
        _outline(filling, locked, reading.penalties)
        for reading in evidence.readings.every
        for locked in [layout.flags(reading.locked)]
        for filling in _fillings_of_rows(points, locked, layout)
    ]
    return _by_share(outlines, layout)


def plain_numbers(row: Track) -> tuple[int, ...]:
    """The numbers of a row that do not lock it, left to right."""
    return row.numbers[: len(row.numbers) - row.lock_bits.bit_count()]


def outline_of_crosses(sheet: Sheet, layout: Layout) -> Outline:
    """The one outline of a legal sheet that shows its crosses."""
    plain, locked = [], 0
    for name, row in layout.tracks.items():
        numbers = sheet.rows.get(name, ())
        locks = any(number in numbers for number in row.crossed(row.lock_bits))
        plain.append(len(numbers) - locks)
        locked |= row.flag * locks
    return _outline(tuple(plain), locked, sheet.penalties)


@lru_cache(maxsize=256)  # a file has the same few totals thousands of times
def _outlines_of_total(total: int, readings: frozenset[Reading], layout: Layout) -> Outlines:
    outlines = []
    for reading in readings:
        locked = layout.flags(reading.locked)
        points = total - reading.penalties * layout.penalty_points
        for filling in _fillings_by_points(locked, layout).get(points, ()):
            outlines.append(_outline(filling, locked, reading.penalties))
    return _by_share(outlines, layout)


def _outline(plain: Filling, locked: int, penalties: int) -> Outline:
    return Outline(sum(plain) + locked.bit_count(), penalties, plain, locked)


def _by_share(outlines: list[Outline], layout: Layout) -> Outlines:
    shares: dict[Share, list[Outline]] = {}
    for outline in sorted(outlines, key=lambda each: (each.actions, each.locked.bit_count(), each)):
        share = Share(outline.locked, outline.penalties >= layout.penalties_to_end)
        shares.setdefault(share, []).append(outline)
    return shares


def _fillings_of_rows(points: Mapping[str, int], locked: int, layout: Layout) -> set[Filling]:
    """The barest and the fullest filling in which each color scores these points."""
    parts = [
        fillings.get(tuple([points[name] for name in colors]), ())
        for colors, fillings in _groups(locked, layout)
    ]
    if not all(parts):
        return set()
    return {tuple(map(sum, zip(*[part[end] for part in parts], strict=True))) for end in (0, -1)}


@lru_cache(maxsize=256)
def _fillings_by_points(locked: int, layout: Layout) -> Mapping[int, Sequence[Filling]]:
    """The barest and the fullest filling for each sum of the colors' points."""
    found: Mapping[int, Sequence[Filling]] = {0: [(0,) * len(layout.tracks)]}
    for _, group in _groups(locked, layout):
        more = _extremes((sum(points), each) for points in group for each in group[points])
        found = _extremes(
            (so_far + points, tuple(map(add, found[so_far][end], more[points][end])))
            for so_far, points, end in product(found, more, (0, -1))
        )
    return found


class _Group(NamedTuple):
    """Colors that share a bonus row, or one color alone, and their fillings by their points."""

    colors: tuple[str, ...]
    fillings: Mapping[tuple[int, ...], Sequence[Filling]]


@lru_cache(maxsize=256)
def _groups(locked: int, layout: Layout) -> list[_Group]:
    bonuses: dict[tuple[str, ...], str | None] = {
        bonus.neighbors: bonus.name for bonus in layout.bonus_rows
    }
    shared = {name for colors in bonuses for name in colors}
    bonuses |= {(row.name,): None for row in layout.colors if row.name not in shared}
    return [
        _Group(colors, _extremes(_group_fillings(colors, bonus, locked, layout)))
        for colors, bonus in bonuses.items()
    ]


def _group_fillings(
    colors: tuple[str, ...], bonus: str | None, locked: int, layout: Layout
) -> Iterator[tuple[tuple[int, ...], Filling]]:
    """Each filling of a group, with its colors' points. None goes beyond the scoring table."""
    rows = [layout.tracks[name] for name in colors]
    locks = [bool(locked & row.flag) for row in rows]
    room = len(plain_numbers(rows[0]))
    choices = [range(lock * layout.crosses_to_lock, room + 1) for lock in locks]
    for plain in product(*choices):
        for extra in range(min(room, sum(plain)) + 1 if bonus else 1):
            # A lock scores twice: once for its number, and once for its symbol.
            scored = [own + 2 * lock + extra for own, lock in zip(plain, locks, strict=True)]
            if max(scored) < len(layout.scoring):
                filled = {bonus or "": extra, **dict(zip(colors, plain, strict=True))}
                filling = tuple(filled.get(name, 0) for name in layout.tracks)
                yield tuple(layout.scoring[count] for count in scored), filling


def _extremes(fillings: Iterable[tuple[K, Filling]]) -> dict[K, Sequence[Filling]]:
    """Keep the barest and the fullest filling under each key, or the one that is both."""
    grouped: dict[K, list[Filling]] = {}
    # Among equals, fill the top rows. Sheets that are alike can use the same white sums.
    for key, filling in sorted(fillings, key=itemgetter(1), reverse=True):
        grouped.setdefault(key, []).append(filling)
    return {
        key: list(dict.fromkeys([min(each, key=sum), max(each, key=sum)]))
        for key, each in grouped.items()
    }
