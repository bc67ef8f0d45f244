"""Boxed cells that each force a cross in the color of a bar's next field, as on Bonus A."""

from collections.abc import Collection, Iterator

from qwixx.rules.crossing import Crossing
from qwixx.rules.findings import Code, Finding, finding
from qwixx.rules.mechanisms.forced_locks import ForcedLocks
from qwixx.rules.printing import CellMark, Printing, Strip, StripCell
from qwixx.rules.rows import Marks
from qwixx.rules.sentences.words import gettext_noop
from qwixx.rules.values import Cross, Sheet

_BOXED = {"red": (3, 6, 9), "yellow": (5, 8, 11), "green": (11, 7, 4), "blue": (10, 8, 5)}
_BOXES = tuple(Cross(row, number) for row, numbers in _BOXED.items() for number in numbers)
_COLORS = "red yellow green blue green red blue yellow red yellow blue green"
_BAR = dict(enumerate(_COLORS.split(), 1))
# The slot's lowest bit says that the sheet gave no bar, and that its fields follow from the boxes.
_ASSUMED = 1


class BonusBar(ForcedLocks):
    """A locked color's fields are passed over. The slot has a bit for each field that is used.

    Each box uses one field, so a sheet that gives no `bar` is taken to have used the first ones.
    If a lock may have made one of those void, crossing a box warns of that assumption.
    """

    slots = 1
    fields = ("bar",)

    def printing(self) -> Printing:
        boxes = tuple(
            CellMark(box.row, box.number, "bar", gettext_noop("Bonus box"), "frame")
            for box in _BOXES
        )
        bar = Strip(
            "bar",
            gettext_noop("Bonus bar"),
            tuple(StripCell(color=color) for color in _BAR.values()),
        )
        return Printing(boxes, (bar,))

    def read(self, sheet: Sheet, marks: list[int]) -> Iterator[Finding]:
        boxes = self.most_forced(marks)
        used = sheet.bar or range(1, boxes + 1)
        marks[self.slot] = sum(1 << field for field in _BAR if field in used)
        if marks[self.slot].bit_count() < len(used) or _void_colors(used, boxes) is None:
            yield _impossible(used, boxes)
        marks[self.slot] |= _ASSUMED if boxes and not sheet.bar else 0

    def beside_locks(self, sheet: Sheet, marks: Marks, closed: int) -> Iterator[Finding]:
        boxes, locked = self.most_forced(marks), self.layout.names(closed)
        if sheet.bar and not (_void_colors(sheet.bar, boxes) or set()).issubset(locked):
            yield _impossible(sheet.bar, boxes)
        # However many fields were void, those of the open rows up to the last used one were not.
        colors = (_BAR[field] for field in self._used(marks))
        yield from self.missing_crosses(marks, (color for color in colors if color not in locked))

    def write(self, sheet: Sheet, marks: Marks) -> Sheet:
        return sheet if marks[self.slot] & _ASSUMED else sheet._replace(bar=self._used(marks))

    def follow(self, crossing: Crossing) -> None:
        cell: Cross | None = crossing.cell
        marks, void = crossing.marks, self.layout.names(crossing.locked)
        if cell in _BOXES and marks[self.slot] & _ASSUMED:
            marks[self.slot] -= _ASSUMED
            used = self._used(marks)
            if any(_BAR[field] in void for field in used):
                crossing.findings.append(finding(Code.BAR_ASSUMED, crossing.at, bar=list(used)))
        while cell in _BOXES:
            free = (field for field in _BAR if 1 << field > marks[self.slot])
            field = next((field for field in free if _BAR[field] not in void), None)
            if field is None:
                return
            marks[self.slot] |= 1 << field
            cell = crossing.force_next(self.layout.tracks[_BAR[field]])

    def most_forced(self, marks: Marks | None) -> int:
        return sum(marks is None or self.layout.is_crossed(box, marks) for box in _BOXES)

    def _used(self, marks: Marks) -> tuple[int, ...]:
        return tuple(field for field in _BAR if marks[self.slot] >> field & 1)


def _void_colors(used: Collection[int], boxes: int) -> set[str] | None:
    """Find the locks that leave these fields to be used by so many boxes. None if none do."""
    void: set[str] = set()
    # A box uses no field only when none is left.
    reach = len(_BAR) if len(used) < boxes else max(used, default=0)
    for field, color in list(_BAR.items())[:reach]:
        if field not in used:
            void.add(color)
        elif color in void:
            return None
    return void if len(used) <= boxes and len(void) < len(_BOXED) else None


def _impossible(used: Collection[int], boxes: int) -> Finding:
    return finding(Code.IMPOSSIBLE_BAR, "/bar", bar=list(used), boxes=boxes)
