"""Reading a sheet's crosses into the engine's marks, with every fault, and writing them back."""

from collections.abc import Iterator, Sequence

from qwixx.rules import wording
from qwixx.rules.cross_faults import explain_cell
from qwixx.rules.crosses import Marks, cell_faults, neighbors_with
from qwixx.rules.ending import ending_fault
from qwixx.rules.findings import Code, Finding, finding
from qwixx.rules.layout import Layout, Track
from qwixx.rules.rule_sets import RuleSet
from qwixx.rules.values import Cross, Sheet


def read_sheet(
    sheet: Sheet, layout: Layout, rules: RuleSet
) -> tuple[list[int], int, list[Finding]]:
    """A sheet's marks, the rows that it has rightly locked, and its faults.

    Pointers start from the sheet.
    """
    marks = [0] * len(layout.tracks)
    locked = 0
    faults: list[Finding] = []
    for name, numbers in sheet.rows.items():
        row = layout.tracks[name]
        bits = row.bits
        crossed = 0
        for number in numbers:
            crossed |= bits.get(number, 0)
        marks[row.index] = crossed
        if crossed.bit_count() != len(numbers):
            faults += _stray_numbers(row, numbers, layout, marks)
        if crossed & row.lock_bits:
            early = _early_lock(row, numbers, layout, marks)
            locked |= 0 if early else row.flag
            faults += early + _after_lock(row, numbers, crossed)
    for bonus in layout.bonuses:
        faults += _lone_bonuses(bonus, sheet.rows.get(bonus.name, ()), layout, marks)
    if sheet.locks:
        faults += _lone_locks(sheet.locks, layout, marks)
    if sheet.penalties > layout.penalties_to_end:
        faults.append(too_many_penalties(sheet.penalties, layout))
    if locked.bit_count() >= layout.locks_to_end:
        # A lock that came too early is reported already, and does not count a second time.
        sound = [
            marks[row.index] if locked & row.flag or row.neighbors else 0
            for row in layout.tracks.values()
        ]
        if fault := ending_fault(layout, rules, sound, sheet.penalties):
            faults.append(fault)
    return marks, locked, faults


def write_sheet(before: Sheet, marks: Marks, penalties: int, layout: Layout) -> Sheet:
    """The sheet with these marks. Its claimed score no longer applies, and is dropped."""
    rows = {}
    for name, row in layout.tracks.items():
        rows[name] = row.crossed(marks[row.index])
    locks = None if before.locks is None else locked_rows(layout, marks)
    return Sheet(rows, penalties, before.player, locks, None, before.lucky_numbers)


def locked_rows(layout: Layout, marks: Marks) -> tuple[str, ...]:
    """The rows in which a locking number is crossed."""
    return tuple(row.name for row in layout.colors if marks[row.index] & row.lock_bits)


def too_many_penalties(penalties: int, layout: Layout) -> Finding:
    most = layout.penalties_to_end
    message = f"A sheet cannot have {penalties} penalties: the game ends at {most}."
    return finding(Code.TOO_MANY_PENALTIES, "/penalties", message, penalties=penalties, most=most)


def lone_lock(locks: Sequence[str], row: Track) -> Finding:
    name, numbers = row.name, list(row.crossed(row.lock_bits))
    message = (
        f"The {name} lock is crossed without {name} {wording.listed(numbers, 'or')}, so it "
        "does not score: only the player who locks a row crosses its lock."
    )
    at = f"/locks/{locks.index(name)}"
    return finding(Code.LOCK_WITHOUT_LAST_NUMBER, at, message, row=name, numbers=numbers)


def _stray_numbers(
    row: Track, numbers: Sequence[int], layout: Layout, marks: Marks
) -> Iterator[Finding]:
    seen = set()
    for position, number in enumerate(numbers):
        at = f"/rows/{row.name}/{position}"
        if number not in row.bits:
            yield explain_cell(Code.NUMBER_NOT_IN_ROW, at, Cross(row.name, number), layout, marks)
        elif number in seen:
            message = f"{wording.cell(row.name, number)} is listed twice, and counts once."
            yield finding(Code.DUPLICATE_CROSS, at, message, row=row.name, number=number)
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
            f"{wording.cell(row.name, number)} cannot be crossed: {lock} had locked the row.",
            row=row.name,
            number=number,
            locked_at=lock,
        )
        for number in later
    ]


def _lone_bonuses(
    bonus: Track, numbers: Sequence[int], layout: Layout, marks: Marks
) -> Iterator[Finding]:
    for number in bonus.crossed(marks[bonus.index]):
        if not neighbors_with(bonus, number, marks):
            at, cross = _pointer(bonus, numbers, number), Cross(bonus.name, number)
            yield explain_cell(Code.BONUS_WITHOUT_NEIGHBOR, at, cross, layout, marks)


def _lone_locks(locks: Sequence[str], layout: Layout, marks: Marks) -> Iterator[Finding]:
    for name in dict.fromkeys(locks):
        row = layout.tracks[name]
        if not marks[row.index] & row.lock_bits:
            yield lone_lock(locks, row)


def _pointer(row: Track, numbers: Sequence[int], number: int) -> str:
    return f"/rows/{row.name}/{numbers.index(number)}"
