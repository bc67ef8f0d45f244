"""A box at each cell for crossing its number again, as on Double A."""

from collections.abc import Iterator, Sequence

from qwixx.rules.crossing import Crossing
from qwixx.rules.findings import Code, Finding, Flaw, finding
from qwixx.rules.mechanism import Mechanism
from qwixx.rules.printing import CellMark, Printing
from qwixx.rules.rows import COLORS, Marks, Track
from qwixx.rules.sentences.words import gettext_noop
from qwixx.rules.shape import key_flaws
from qwixx.rules.values import FinalSheet, Sheet


class SecondCrosses(Mechanism):
    """Only a row's rightmost cross can be made again. Each color has a slot like its row."""

    slots = len(COLORS)
    fields = ("doubles",)

    def printing(self) -> Printing:
        return Printing(
            tuple(
                CellMark(row.name, number, "doubles", gettext_noop("Second cross"), "box")
                for row in self.layout.colors
                for number in row.numbers
                if not row.bits[number] & row.lock_bits
            )
        )

    def flaws(self, sheet: FinalSheet, in_play: bool) -> list[Flaw]:
        doubles = sheet.doubles if isinstance(sheet, Sheet) else None
        return key_flaws(doubles or (), "/doubles", [row.name for row in self.layout.colors])

    def read(self, sheet: Sheet, marks: list[int]) -> Iterator[Finding]:
        for name, numbers in (sheet.doubles or {}).items():
            row = self.layout.tracks[name]
            for position, number in enumerate(numbers):
                bit = row.bits.get(number, 0) & ~row.lock_bits
                if not bit:
                    yield _stray(name, position, number, "no_box")
                elif not bit & marks[row.index]:
                    yield _stray(name, position, number, "not_crossed")
                elif bit & marks[self.slot + row.index]:
                    yield _stray(name, position, number, "listed_twice")
                marks[self.slot + row.index] |= bit

    def write(self, sheet: Sheet, marks: Marks) -> Sheet:
        doubles = {
            row.name: row.crossed(marks[self.slot + row.index]) for row in self.layout.colors
        }
        return sheet._replace(doubles=doubles)

    def cell_faults(
        self, row: Track, number: int, marks: Marks, faults: tuple[Code, ...]
    ) -> tuple[Code, ...]:
        bit = row.bits[number]
        is_rightmost = bit.bit_length() == marks[row.index].bit_length()
        has_free_box = not bit & (row.lock_bits | marks[self.slot + row.index])
        return () if is_rightmost and has_free_box else faults

    def follow(self, crossing: Crossing) -> None:
        if crossing.is_repeat:
            row = self.layout.tracks[crossing.cross.row]
            crossing.marks[self.slot + row.index] |= row.bits[crossing.cross.number]

    def toward_lock(self, row: Track, marks: Marks) -> int:
        return marks[self.slot + row.index].bit_count()

    def add_crosses(self, marks: Marks, counts: dict[str, int]) -> None:
        for row in self.layout.colors:
            counts[row.name] += self.toward_lock(row, marks)

    def fillings(self) -> Iterator[tuple[Sequence[Track], Iterator[Marks]]]:
        for row in self.layout.colors:
            yield (row,), self._fillings(row)

    def rolled_crosses(self, marks: Marks | None, fewest: int, most: int) -> tuple[int, int]:
        # A tally's counts include them already.
        again = sum(self.toward_lock(row, marks) for row in self.layout.colors) if marks else 0
        return fewest + again, most + again

    def _fillings(self, row: Track) -> Iterator[Marks]:
        marks = self.layout.blank_marks()
        for crossed in row.fillings(0):
            plain = (crossed & ~row.lock_bits).bit_count()
            for again in range(plain + 1):
                if not crossed & row.lock_bits or plain + again >= self.layout.crosses_to_lock:
                    marks[row.index], marks[self.slot + row.index] = crossed, (1 << again) - 1
                    yield tuple(marks)


def _stray(row: str, position: int, number: int, reason: str) -> Finding:
    at = f"/doubles/{row}/{position}"
    return finding(Code.ILLEGAL_DOUBLE, at, row=row, number=number, reason=reason)
