"""Boxed cells that each force a cross in the color of a bar's next field, as on Bonus A."""

from collections.abc import Collection, Iterator

from qwixx.rules.crossing import Crossing
from qwixx.rules.findings import Code, Finding, Flaw, finding, flaw
from qwixx.rules.mechanisms.forced_locks import ForcedLocks
from qwixx.rules.printing import CellMark, Printing, Strip, StripCell
from qwixx.rules.rows import Marks
from qwixx.rules.sentences.words import gettext_noop
from qwixx.rules.values import Cross, FinalSheet, Sheet

_BOXED = {"red": (3, 6, 9), "yellow": (5, 8, 11), "green": (11, 7, 4), "blue": (10, 8, 5)}
_BOXES = tuple(Cross(row, number) for row, numbers in _BOXED.items() for number in numbers)
_COLORS = "red yellow green blue green red blue yellow red yellow blue green"
_BAR = dict(enumerate(_COLORS.split(), 1))


class BonusBar(ForcedLocks):
    """A locked color's fields are passed over. The slot has a bit for each field that is used.

    Each box uses one field, so a sheet needs its `bar` only once a field may have been passed over.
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

    def flaws(self, sheet: FinalSheet, locked: int | None) -> Iterator[Flaw]:
        if not locked or not isinstance(sheet, Sheet) or sheet.bar:
            return
        boxes = sum(box.number in sheet.rows.get(box.row, ()) for box in _BOXES)
        closed = self.layout.names(locked)
        if boxes < len(_BAR) and any(_BAR[field] in closed for field in range(1, boxes + 1)):
            detail = gettext_noop(
                "Give the bar's used fields. Once a row is locked, the crosses do not show which"
                " were passed over."
            )
            yield flaw("/bar", detail)

    def read(self, sheet: Sheet, marks: list[int]) -> Iterator[Finding]:
        boxes = self.most_forced(marks)
        used = sheet.bar or range(1, boxes + 1)
        marks[self.slot] = sum(1 << field for field in _BAR if field in used)
        if marks[self.slot].bit_count() < len(used) or not self._can_use(used, boxes):
            yield finding(Code.IMPOSSIBLE_BAR, "/bar", bar=list(used), boxes=boxes)

    def write(self, sheet: Sheet, marks: Marks) -> Sheet:
        return sheet._replace(bar=tuple(field for field in _BAR if marks[self.slot] >> field & 1))

    def follow(self, crossing: Crossing) -> None:
        cell: Cross | None = crossing.cell
        void = self.layout.names(crossing.locked)
        while cell in _BOXES:
            used = crossing.marks[self.slot]
            field = next((n for n in _BAR if 1 << n > used and _BAR[n] not in void), None)
            if field is None:
                return
            crossing.marks[self.slot] |= 1 << field
            cell = crossing.force_next(self.layout.tracks[_BAR[field]])

    def most_forced(self, marks: Marks | None) -> int:
        return sum(marks is None or self.layout.is_crossed(box, marks) for box in _BOXES)

    def _can_use(self, used: Collection[int], boxes: int) -> bool:
        """Tell whether some locks leave these fields to be used by so many boxes."""
        void: set[str] = set()
        # A box uses no field only when none is left.
        reach = len(_BAR) if len(used) < boxes else max(used, default=0)
        for field in range(1, reach + 1):
            if field not in used:
                void.add(_BAR[field])
            elif _BAR[field] in void:
                return False
        return len(used) <= boxes
