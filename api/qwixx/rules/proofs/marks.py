"""A table's crosses and penalties, and the order in which the search can take them back.

Every mark is one bit, so any set of marks is an integer, and so is any earlier state of the table.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from qwixx.rules.crosses import lenders
from qwixx.rules.ending import ended_by
from qwixx.rules.layout import Layout
from qwixx.rules.rows import Track
from qwixx.rules.values import Sheet


@dataclass(slots=True)
class Mark:
    """One cross.

    It can have been made in a white action only if all of `later` were still to come or fell in
    that action. For a color action the same goes for `later_by_color`, which adds the locks that
    remove its die.
    """

    bit: int
    sheet: int
    row: str
    number: int
    die: str
    later: int
    later_by_color: int = 0


class TableMarks:
    """All that is written on a table's sheets, each of which must be legal by itself."""

    def __init__(self, sheets: Sequence[Sheet], layout: Layout) -> None:
        self.layout = layout
        self.all = 0
        self.crosses: dict[int, Mark] = {}
        self.numbered: dict[tuple[int, int], list[Mark]] = {}  # By sheet and number.
        self.rows: list[list[int]] = []
        self.penalties: list[int] = []
        self.sheets: list[int] = []
        self.locks = {row.name: 0 for row in layout.colors}
        self._latest: dict[int, list[Mark]] = {}
        for index, sheet in enumerate(sheets):
            before = self.all
            self.rows.append([self._add_row(index, sheet, row) for row in layout.tracks.values()])
            self.penalties.append(self._take(sheet.penalties))
            self.sheets.append(self.all - before)
        self.all_locks = sum(self.locks.values())
        for mark in self.crosses.values():
            mark.later |= self.locks.get(mark.row, 0)
            mark.later_by_color = mark.later | self.locks[mark.die]

    def _take(self, count: int) -> int:
        bits = (1 << count) - 1 << self.all.bit_length()
        self.all |= bits
        return bits

    def _add_row(self, index: int, sheet: Sheet, row: Track) -> int:
        numbers = sorted(sheet.rows.get(row.name, ()), key=row.bits.__getitem__)
        bit = self.all + 1
        later = whole_row = self._take(len(numbers))
        for number in numbers:
            later -= bit
            die = row.dice.get(number) or self._follow_lender(bit, index, row, number)
            self.crosses[bit] = mark = Mark(bit, index, row.name, number, die, later)
            self.numbered.setdefault((index, number), []).append(mark)
            if row.bits[number] & row.lock_bits:
                self.locks[row.name] |= bit
            bit <<= 1
        return whole_row

    def _follow_lender(self, bit: int, index: int, row: Track, number: int) -> str:
        """Put a cross without a die after one of the crosses that allow it, and name that die."""
        rows = [each.name for each in lenders(self.layout, row, number, self.layout.blank_marks())]
        lender = next(mark for mark in self.numbered[index, number] if mark.row in rows)
        lender.later |= bit
        return lender.die

    def latest(self, left: int, sheet: int) -> list[Mark]:
        """The rightmost cross that is left in each of a sheet's rows, the fullest row first."""
        left &= self.sheets[sheet]
        if left not in self._latest:
            rows = [left & whole for whole in self.rows[sheet]]
            rows.sort(key=int.bit_count, reverse=True)
            self._latest[left] = [self.crosses[1 << row.bit_length() - 1] for row in rows if row]
        return self._latest[left]

    def within(self, bits: int) -> list[Mark]:
        """The crosses in a set of marks."""
        found = []
        while bits:
            bit = bits & -bits
            bits -= bit
            found.append(self.crosses[bit])
        return found

    def locked_rows(self, left: int) -> int:
        return sum([1 for locks in self.locks.values() if left & locks])

    def is_over(self, left: int) -> bool:
        penalties = max([(left & each).bit_count() for each in self.penalties])
        return bool(ended_by(self.layout, self.locked_rows(left), penalties))
