"""Making a legal cross, with all that the layout's mechanisms add to it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qwixx.rules.crosses import cell_faults
from qwixx.rules.findings import Finding
from qwixx.rules.rows import Marks, Track
from qwixx.rules.values import Cross

if TYPE_CHECKING:
    from qwixx.rules.layout import Layout


class Crossing:
    """One cross, made on `marks` in place, and what came of it.

    `locked` are the rows closed before it, `locks` those that it locks, and `at` its pointer.
    `choices` has this cross once for each way to play it, if there are several.
    """

    def __init__(
        self, layout: Layout, cross: Cross, marks: list[int], locked: int, at: str = ""
    ) -> None:
        self.layout = layout
        self.cross = cross
        self.marks = marks
        self.locked = locked
        self.at = at
        self.is_repeat = layout.is_crossed(cross, marks)
        self.locks = 0
        self.forced: list[Cross] = []
        self.findings: list[Finding] = []
        self.choices: list[Cross] = []
        self._mark(cross)
        for mechanism in layout.hooks:
            mechanism.follow(self)

    @property
    def cell(self) -> Cross:
        """The cross without any choice."""
        return Cross(self.cross.row, self.cross.number)

    def force(self, cell: Cross) -> None:
        """Cross a further cell, whether or not a player could."""
        self._mark(cell)
        self.forced.append(cell)

    def next_cell(self, row: Track) -> Cross | None:
        """Find the cell just right of a row's last cross, if it may be crossed."""
        number = row.next_number(self.marks[row.index])
        if not number or cell_faults(
            self.layout, row, number, self.marks, self.locked | self.locks
        ):
            return None
        return Cross(row.name, number)

    def force_next(self, row: Track) -> Cross | None:
        """Cross a row's next cell and return it. A cross that is not legal is lost."""
        if cell := self.next_cell(row):
            self.force(cell)
        return cell

    def _mark(self, cell: Cross) -> None:
        row = self.layout.tracks[cell.row]
        bit = row.bits[cell.number]
        self.marks[row.index] |= bit
        if bit & row.lock_bits:
            self.locks |= row.flag


def after_cross(
    layout: Layout, cross: Cross | None, marks: Marks, locked: int
) -> tuple[Marks, int]:
    """Return the marks and the closed rows as they would be after a legal cross."""
    if cross is None:
        return marks, locked
    made = Crossing(layout, cross, list(marks), locked)
    return made.marks, locked | made.locks
