"""Numbers of a sheet's own, for which the white action may take the emptiest row, as on Longo."""

from collections.abc import Iterable, Iterator

from qwixx.rules.findings import Finding, Flaw
from qwixx.rules.mechanism import Lock, Mechanism
from qwixx.rules.printing import Printing, Setting
from qwixx.rules.rows import Marks, Track
from qwixx.rules.values import Cross, Dice, FinalSheet, Sheet
from qwixx.rules.wording import listed


class LuckyNumbers(Mechanism):
    """Its slot has a bit for each of the sheet's lucky numbers."""

    slots = 1
    fields = ("lucky_numbers",)
    locks_on_any_roll = True

    def __init__(self, count: int) -> None:
        self._count = count

    def printing(self) -> Printing:
        numbers = Setting("lucky_numbers", "Lucky numbers", tuple(self.layout.sums), self._count)
        return Printing(settings=(numbers,))

    def flaws(self, sheet: FinalSheet, locked: int | None) -> Iterator[Flaw]:
        numbers, sums = sheet.lucky_numbers, self.layout.sums
        if numbers and not len(numbers) == self._count == len(set(numbers).intersection(sums)):
            detail = f"A sheet has {self._count} different lucky numbers, from 2 to {sums[-1]}."
            yield Flaw("/lucky_numbers", detail)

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
            cells = listed((f"{each.row} {each.number}" for each in offered), "or")
            facts = [{"row": each.row, "number": each.number} for each in offered]
            more = f"as a lucky number that offers only {cells}"
            return _with(fault, more, lucky_crosses=facts)
        if is_offered and not lucky:
            return _with(fault, "no lucky numbers were given for this sheet", lucky_numbers=[])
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


def _with(fault: Finding, more: str, **details: object) -> Finding:
    message = f"{fault.message.removesuffix('.')}, and {more}."
    return fault._replace(message=message, details={**fault.details, **details})
