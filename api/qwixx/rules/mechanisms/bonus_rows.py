"""Rows between the colors, whose crosses score for both neighbors, as on Big Points."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, NamedTuple, Self

from qwixx.rules.cross_faults import about_cross
from qwixx.rules.findings import Code, Finding
from qwixx.rules.mechanism import Mechanism
from qwixx.rules.rows import Marks, Track
from qwixx.rules.values import Cross, Sheet

if TYPE_CHECKING:
    from qwixx.rules.layout import Layout


class BonusRow(NamedTuple):
    """A row that never locks, and whose crosses score for the rows beside it."""

    name: str
    numbers: tuple[int, ...]
    neighbors: tuple[str, ...]


class BonusRows(Mechanism):
    """A bonus cell is open once its number is crossed beside it, and takes that row's die."""

    def __init__(self, rows: Sequence[BonusRow]) -> None:
        self._rows = rows
        self._neighbors: dict[Track, list[Track]] = {}

    def rows(self) -> Mapping[str, Sequence[int]]:
        return {row.name: row.numbers for row in self._rows}

    def on(self, layout: Layout, slot: int) -> Self:
        # Judging a last turn takes it that a lock removes the die for the bonus cell beside it.
        free = {
            row.name: row.numbers
            for row in layout.colors
            if all(row.dice[number] == row.name for number in row.crossed(row.lock_bits))
        }
        for bonus in self._rows:
            if any(free.pop(row, None) != bonus.numbers for row in bonus.neighbors):
                raise ValueError(
                    f"{bonus.name} needs neighbors of its own, which have its numbers and lock "
                    "with their own die."
                )
        own, tracks = super().on(layout, slot), layout.tracks
        own._neighbors = {tracks[b.name]: [tracks[row] for row in b.neighbors] for b in self._rows}
        return own

    def read(self, sheet: Sheet, marks: list[int]) -> Iterator[Finding]:
        for bonus in self._neighbors:
            for number in bonus.crossed(marks[bonus.index]):
                if not self._crossed_beside(bonus, number, marks):
                    at = f"/rows/{bonus.name}/{sheet.rows[bonus.name].index(number)}"
                    yield self._alone(at, Cross(bonus.name, number))

    def cell_faults(
        self, row: Track, number: int, marks: Marks, faults: tuple[Code, ...]
    ) -> tuple[Code, ...]:
        if row.dice or Code.ALREADY_CROSSED in faults or self._crossed_beside(row, number, marks):
            return faults
        return (*faults, Code.BONUS_WITHOUT_NEIGHBOR)

    def explain(self, code: Code, at: str, cross: Cross) -> Finding | None:
        return self._alone(at, cross) if code is Code.BONUS_WITHOUT_NEIGHBOR else None

    def lenders(self, row: Track, number: int, marks: Marks) -> Sequence[Track]:
        return self._crossed_beside(row, number, marks) or self._neighbors[row]

    def add_crosses(self, marks: Marks, counts: dict[str, int]) -> None:
        for bonus, neighbors in self._neighbors.items():
            for row in neighbors:
                counts[row.name] += marks[bonus.index].bit_count()

    def fillings(self) -> Iterator[tuple[Sequence[Track], Iterator[Marks]]]:
        for bonus, neighbors in self._neighbors.items():
            yield neighbors, self._fillings(bonus, neighbors)

    def rolled_crosses(self, marks: Marks | None, fewest: int, most: int) -> tuple[int, int]:
        # A tally counts a bonus cross once for each neighbor.
        worth = max(map(len, self._neighbors.values())) if marks is None else 1
        return fewest // worth, most

    def crosses_after_locks(self, marks: Marks) -> Iterator[frozenset[str]]:
        # The lock removed its row's die, so the bonus cell beside it took a later white action.
        for bonus in self._neighbors:
            for number in bonus.crossed(marks[bonus.index] & bonus.end_bits):
                if rows := self._crossed_beside(bonus, number, marks):
                    yield frozenset(row.name for row in rows)

    def _crossed_beside(self, bonus: Track, number: int, marks: Marks) -> list[Track]:
        return [row for row in self._neighbors[bonus] if marks[row.index] & row.bits[number]]

    def _alone(self, at: str, cross: Cross) -> Finding:
        names = [row.name for row in self._neighbors[self.layout.tracks[cross.row]]]
        return about_cross(Code.BONUS_WITHOUT_NEIGHBOR, at, cross, neighbors=names)

    def _fillings(self, bonus: Track, neighbors: Sequence[Track]) -> Iterator[Marks]:
        """Fill a bonus row in every way. It has most room when its neighbors' numbers differ."""
        layout = self.layout
        for beside in product(*(row.fillings(layout.crosses_to_lock) for row in neighbors)):
            marks, ends = layout.blank_marks(), {0}
            for row, crossed in zip(neighbors, beside, strict=True):
                marks[row.index] = crossed
                ends |= {bits | crossed & row.lock_bits for bits in ends}
            room = sum((crossed & ~bonus.end_bits).bit_count() for crossed in beside)
            for plain, end in product(bonus.fillings(0), ends):
                if plain.bit_count() <= room:
                    marks[bonus.index] = plain | end
                    yield tuple(marks)
