"""Numbers of a sheet's own, for which the white action may take the emptiest row, as on Longo."""

from collections.abc import Iterable, Iterator

from qwixx.rules.cross_faults import wrong_white_sum
from qwixx.rules.findings import Finding, Flaw, flaw
from qwixx.rules.mechanism import Lock, Mechanism
from qwixx.rules.printing import Printing, Setting
from qwixx.rules.rows import Marks, Track
from qwixx.rules.sentences.words import gettext_noop
from qwixx.rules.values import Cross, Dice, FinalSheet, Sheet


class LuckyNumbers(Mechanism):
    """Its slot has a bit for each of the sheet's lucky numbers."""

    slots = 1
    fields = ("lucky_numbers",)
    locks_on_any_roll = True

    def __init__(self, count: int) -> None:
        self._count = count

    def printing(self) -> Printing:
        numbers = Setting(
            "lucky_numbers", gettext_noop("Lucky numbers"), tuple(self.layout.sums), self._count
        )
        return Printing(settings=(numbers,))

    def flaws(self, sheet: FinalSheet, in_play: bool) -> Iterator[Flaw]:
        numbers, sums = sheet.lucky_numbers, self.layout.sums
        if numbers and not len(numbers) == self._count == len(set(numbers).intersection(sums)):
            detail = gettext_noop(
                "A sheet has %(count)s different lucky numbers, from 2 to %(most)s."
            )
            yield flaw("/lucky_numbers", detail, count=self._count, most=sums[-1])

    def read(self, sheet: Sheet, marks: list[int]) -> Iterable[Finding]:
        marks[self.slot] = sum(1 << number for number in sheet.lucky_numbers or ())
        return ()

    def white_options(self, marks: Marks, locked: int, white_sum: int) -> Iterable[Cross]:
        if not marks[self.slot] >> white_sum & 1:
            return ()
        return [cross for cross in self._offered(marks, locked) if cross.number != white_sum]

    def white_fault(
        self, cross: Cross, marks: Marks, locked: int, dice: Dice, fault: Finding | None
    ) -> Finding | None:
        if fault is None:
            return None
        lucky, offered = marks[self.slot], self._offered(marks, locked)
        is_offered = Cross(cross.row, cross.number) in offered
        if lucky >> sum(dice.white) & 1:
            if is_offered:
                return None
            facts = [each._asdict() for each in offered]
            return wrong_white_sum(cross, dice, lucky_crosses=facts)
        if is_offered and not lucky:
            return wrong_white_sum(cross, dice, lucky_numbers=[])
        return fault

    def other_lock(self, sheet: FinalSheet, marks: Marks | None, row: Track, closed: int) -> Lock:
        if marks is not None:
            # The rows that nobody locked were open at the time, and were no fuller than now.
            lock = Cross(row.name, row.crossed(marks[row.index] & row.lock_bits)[0])
            before = list(marks)
            before[row.index] &= ~row.lock_bits
            if lock not in self._offered(before, closed & ~row.flag):
                return Lock()
        return Lock(white_sums=sheet.lucky_numbers or self.layout.sums)

    def _offered(self, marks: Marks, locked: int) -> list[Cross]:
        """List the next cell of each open row with the fewest crosses."""
        rows = [(row, marks[row.index]) for row in self.layout.colors if not locked & row.flag]
        fewest = min((crossed.bit_count() for _, crossed in rows), default=0)
        return [
            Cross(row.name, number)
            for row, crossed in rows
            if crossed.bit_count() == fewest and (number := row.next_number(crossed))
        ]
