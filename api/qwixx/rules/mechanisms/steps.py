"""A zigzag of framed cells that scores as a fifth row, as on Connected A."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Self

from qwixx.rules.mechanisms.variants import Variants
from qwixx.rules.printing import CellMark, Printing, ScoreLine
from qwixx.rules.rows import Marks
from qwixx.rules.scoring import with_extras
from qwixx.rules.sentences.words import gettext_noop
from qwixx.rules.values import FinalSheet, RowScore, Score, Sheet

if TYPE_CHECKING:
    from qwixx.rules.layout import Layout

_DOWN, _UP = 1, -1
# Each shape's first row, counted from the top, and the way in which it sets off.
_SHAPES = {
    "yellow-down": (1, _DOWN),
    "blue-up": (3, _UP),
    "green-down": (2, _DOWN),
    "yellow-up": (1, _UP),
    "red-down": (0, _DOWN),
    "green-up": (2, _UP),
}


class Steps(Variants):
    """Each column has one step, a row above or below the last. Play is unchanged."""

    def __init__(self) -> None:
        super().__init__(_SHAPES)
        self._steps: dict[str, list[int]] = {}

    def on(self, layout: Layout, slot: int) -> Self:
        own = super().on(layout, slot)
        own._steps = {name: _zigzag(layout, *shape) for name, shape in _SHAPES.items()}
        return own

    def printing(self) -> Printing:
        marks = tuple(
            CellMark(row.name, number, "steps", gettext_noop("Step"), "frame", variant=name)
            for name, steps in self._steps.items()
            for row in self.layout.colors
            for number in row.crossed(steps[row.index])
        )
        return Printing(
            marks,
            settings=(self.setting,),
            score_lines=(ScoreLine("steps", gettext_noop("Steps")),),
        )

    def is_needed(self, sheet: FinalSheet, in_play: bool) -> bool:
        return isinstance(sheet, Sheet)

    def score(self, marks: Marks, score: Score) -> Score:
        steps = self._steps[self.variant(marks)]
        crossed = sum((own & each).bit_count() for own, each in zip(marks, steps, strict=False))
        return with_extras(score, steps=self.layout.scoring[crossed])

    def line_points(
        self, tally: FinalSheet, rows: Mapping[str, RowScore] | None
    ) -> Mapping[str, Collection[int]]:
        names = [tally.variant] if tally.variant else list(_SHAPES)
        counts = {count for name in names for count in self._counts(self._steps[name], rows)}
        return {"steps": [self.layout.scoring[count] for count in counts]}

    def _counts(self, steps: list[int], rows: Mapping[str, RowScore] | None) -> range:
        """How many steps can be crossed. A row's count may include its lock, which is no step."""
        fewest = most = 0
        for row in self.layout.colors:
            own = steps[row.index].bit_count()
            others = len(row.numbers) - own
            fewest += max(0, rows[row.name].crosses - 1 - others) if rows else 0
            most += min(own, rows[row.name].crosses) if rows else own
        return range(fewest, most + 1)


def _zigzag(layout: Layout, row: int, direction: int) -> list[int]:
    """Give each row's steps as marks. The line turns at the top row and at the bottom one."""
    steps = [0] * len(layout.colors)
    for column in range(len(layout.colors[0].numbers)):
        steps[row] |= 1 << column
        if not 0 <= row + direction < len(steps):
            direction = -direction
        row += direction
    return steps
