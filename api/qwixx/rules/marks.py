"""Reading a sheet's crosses into the engine's marks, with every fault, and writing them back."""

from collections.abc import Iterator, Sequence

from qwixx.rules.cross_faults import explain_cell
from qwixx.rules.crosses import cell_faults
from qwixx.rules.ending import ending_fault
from qwixx.rules.findings import Code, Finding, finding
from qwixx.rules.layout import Layout
from qwixx.rules.rows import Marks, Track
from qwixx.rules.rule_sets import RuleSet
from qwixx.rules.values import Cross, Sheet


def read_sheet(
    sheet: Sheet, layout: Layout, rules: RuleSet
) -> tuple[list[int], int, list[Finding]]:
    """A sheet's marks, the rows that it has rightly locked, and its findings.

    Pointers start from the sheet.
    """
    marks = layout.blank_marks()
    to_check = []
    for name, numbers in sheet.rows.items():
        row = layout.tracks[name]
        bits = row.bits
        crossed = 0
        for number in numbers:
            crossed |= bits.get(number, 0)
        marks[row.index] = crossed
        if crossed & row.lock_bits or crossed.bit_count() != len(numbers):
            to_check.append(row)
    # Mechanisms read first, as a lock may rest on what they keep.
    of_mechanisms: list[Finding] = []
    for mechanism in layout.hooks:
        of_mechanisms += mechanism.read(sheet, marks)
    locked = 0
    faults: list[Finding] = []
    for row in to_check:
        numbers, crossed = sheet.rows[row.name], marks[row.index]
        if crossed.bit_count() != len(numbers):
            faults += _stray_numbers(row, numbers, layout, marks)
        if crossed & row.lock_bits:
            early = _early_lock(row, numbers, layout, marks)
            locked |= 0 if early else row.flag
            faults += early + _after_lock(row, numbers, crossed)
    faults += of_mechanisms
    if sheet.locks:
        faults += _lone_locks(sheet.locks, layout, marks)
    if sheet.penalties > layout.penalties_to_end:
        faults.append(too_many_penalties(sheet.penalties, layout))
    if locked.bit_count() >= layout.locks_to_end:
        # A lock that came too early is reported already, and does not count a second time.
        sound = marks.copy()
        for row in layout.colors:
            sound[row.index] *= bool(locked & row.flag)
        if fault := ending_fault(layout, rules, sound, sheet.penalties, marks):
            faults.append(fault)
    return marks, locked, faults


def write_sheet(before: Sheet, marks: Marks, penalties: int, layout: Layout) -> Sheet:
    """The sheet with these marks. Its claimed score no longer applies, and is dropped."""
    rows = {}
    for name, row in layout.tracks.items():
        rows[name] = row.crossed(marks[row.index])
    locks = None if before.locks is None else locked_rows(layout, marks)
    if not layout.hooks:
        return Sheet(rows, penalties, before.player, locks)
    sheet = before._replace(rows=rows, penalties=penalties, locks=locks, claimed=None)
    for mechanism in layout.hooks:
        sheet = mechanism.write(sheet, marks)
    return sheet


def locked_rows(layout: Layout, marks: Marks) -> tuple[str, ...]:
    """The rows in which a locking number is crossed."""
    return tuple(row.name for row in layout.colors if marks[row.index] & row.lock_bits)


def too_many_penalties(penalties: int, layout: Layout) -> Finding:
    most = layout.penalties_to_end
    return finding(Code.TOO_MANY_PENALTIES, "/penalties", penalties=penalties, most=most)


def lone_lock(locks: Sequence[str], row: Track) -> Finding:
    at, numbers = f"/locks/{locks.index(row.name)}", list(row.crossed(row.lock_bits))
    return finding(Code.LOCK_WITHOUT_LAST_NUMBER, at, row=row.name, numbers=numbers)


def _stray_numbers(
    row: Track, numbers: Sequence[int], layout: Layout, marks: Marks
) -> Iterator[Finding]:
    seen = set()
    for position, number in enumerate(numbers):
        at = f"/rows/{row.name}/{position}"
        if number not in row.bits:
            yield explain_cell(Code.NUMBER_NOT_IN_ROW, at, Cross(row.name, number), layout, marks)
        elif number in seen:
            yield finding(Code.DUPLICATE_CROSS, at, row=row.name, number=number)
        seen.add(number)


def _early_lock(row: Track, numbers: Sequence[int], layout: Layout, marks: Marks) -> list[Finding]:
    """Check that enough crosses came before a row's locking cross."""
    before = list(marks)
    before[row.index] &= ~row.lock_bits
    number = row.crossed(marks[row.index] & row.lock_bits)[0]
    return [
        explain_cell(code, _pointer(row, numbers, number), Cross(row.name, number), layout, before)
        for code in cell_faults(layout, row, number, before, 0)
    ]


def _after_lock(row: Track, numbers: Sequence[int], crossed: int) -> list[Finding]:
    lock, *later = row.crossed(crossed & row.lock_bits)
    return [
        finding(
            Code.CROSS_AFTER_LOCK,
            _pointer(row, numbers, number),
            row=row.name,
            number=number,
            locked_at=lock,
        )
        for number in later
    ]


def _lone_locks(locks: Sequence[str], layout: Layout, marks: Marks) -> Iterator[Finding]:
    for name in dict.fromkeys(locks):
        row = layout.tracks[name]
        if not marks[row.index] & row.lock_bits:
            yield lone_lock(locks, row)


def _pointer(row: Track, numbers: Sequence[int], number: int) -> str:
    return f"/rows/{row.name}/{numbers.index(number)}"
