"""Pairs of cells in neighboring rows that are only ever crossed together, as on Connected B."""

from collections.abc import Iterator, Sequence

from qwixx.rules.cross_faults import about_cross
from qwixx.rules.crossing import Crossing
from qwixx.rules.findings import Code, Finding
from qwixx.rules.mechanisms.variants import Variants
from qwixx.rules.printing import CellMark, Printing
from qwixx.rules.rows import COLORS, Marks
from qwixx.rules.sentences.words import gettext_noop
from qwixx.rules.values import Cross, Sheet

# The numbers of each sheet's pairs: red with yellow, yellow with green, and green with blue.
_SHEETS = {
    "a": (((6, 6), (11, 11)), ((3, 11), (8, 6)), ((9, 9), (4, 4))),
    "b": (((4, 4), (9, 9)), ((6, 8), (11, 3)), ((11, 11), (6, 6))),
    "c": (((3, 3), (8, 8)), ((6, 8), (11, 3)), ((10, 10), (5, 5))),
    "d": (((5, 5), (10, 10)), ((3, 11), (8, 6)), ((8, 8), (3, 3))),
    "e": (((6, 6), (9, 9)), ((3, 11), (11, 3)), ((9, 9), (6, 6))),
}
# The other sheets rest on one source, so half a pair on them is no reason to refuse.
_CERTAIN = "a"
_PAIRS_ON_A_SHEET = 6


def _partners(pairs: Sequence[Sequence[tuple[int, int]]]) -> dict[Cross, Cross]:
    partners = {}
    for upper, lower, numbers in zip(COLORS, COLORS[1:], pairs, strict=False):
        for above, below in numbers:
            partners[Cross(upper, above)] = Cross(lower, below)
            partners[Cross(lower, below)] = Cross(upper, above)
    return partners


_PARTNERS = {name: _partners(pairs) for name, pairs in _SHEETS.items()}


class Chains(Variants):
    """A cell's partner is crossed with it, even left of other crosses or in a locked row."""

    def __init__(self) -> None:
        super().__init__(_SHEETS)

    def printing(self) -> Printing:
        marks = tuple(
            CellMark(
                cell.row,
                cell.number,
                "chain",
                gettext_noop("Chained"),
                "link_down" if COLORS.index(partner.row) > COLORS.index(cell.row) else "link_up",
                variant=name,
            )
            for name, partners in _PARTNERS.items()
            for cell, partner in partners.items()
        )
        return Printing(marks, settings=(self.setting,))

    def read(self, sheet: Sheet, marks: list[int]) -> Iterator[Finding]:
        yield from super().read(sheet, marks)
        variant = self.variant(marks)
        for cell, partner in _PARTNERS.get(variant, {}).items():
            if self.layout.is_crossed(cell, marks) and not self.layout.is_crossed(partner, marks):
                at = f"/rows/{cell.row}/{sheet.rows[cell.row].index(cell.number)}"
                yield _half_pair(at, cell, partner, variant)

    def follow(self, crossing: Crossing) -> None:
        partner = _PARTNERS[self.variant(crossing.marks)].get(crossing.cell)
        if partner and not self.layout.is_crossed(partner, crossing.marks):
            crossing.force(partner)

    def rolled_crosses(self, marks: Marks | None, fewest: int, most: int) -> tuple[int, int]:
        if marks is None or self.variant(marks) != _CERTAIN:
            return fewest - min(_PAIRS_ON_A_SHEET, fewest // 2), most
        crossed = {cell for cell in _PARTNERS[_CERTAIN] if self.layout.is_crossed(cell, marks)}
        pairs = sum(_PARTNERS[_CERTAIN][cell] in crossed for cell in crossed) // 2
        return fewest - pairs, most - pairs


def _half_pair(at: str, cell: Cross, partner: Cross, variant: str) -> Finding:
    code = Code.HALF_A_PAIR if variant == _CERTAIN else Code.PERHAPS_HALF_A_PAIR
    return about_cross(code, at, cell, partner=partner._asdict(), variant=variant)
