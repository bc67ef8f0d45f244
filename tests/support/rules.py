"""Shorthand for the tests of the rules."""

from random import Random

import pytest

from qwixx.rules import LAYOUTS, RULE_SETS, Cross, CrossWithChoice, Move, Sheet
from qwixx.rules.simulation import some_blank_sheet
from tests.support.naive_referee import SWAPS

BIG_POINTS, LONGO = LAYOUTS["big-points"], LAYOUTS["longo"]
MIXX_A, MIXX_B = LAYOUTS["mixx-a"], LAYOUTS["mixx-b"]

# Classic rows with the five crosses that a lock needs, and the same rows locked.
READY_UP, READY_DOWN = (2, 3, 4, 5, 6), (12, 11, 10, 9, 8)
LOCKED_UP, LOCKED_DOWN = (*READY_UP, 12), (*READY_DOWN, 2)

every_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
both_rule_sets = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)


def sheet(penalties=0, **rows):
    return Sheet(rows, penalties)


def blank(layout):
    """An empty sheet, with the variant or the lucky numbers that the layout's sheets have."""
    return some_blank_sheet(Random(0), layout)


def every_cross(layout):
    """Each cell, and again with each swap and each choice of row that the layout knows."""
    cells = [Cross(name, n) for name, row in layout.tracks.items() for n in row.numbers]
    swaps = range(1, 10) if "swap" in layout.fields else ()
    rows = layout.row_names if "forced_row" in layout.fields else ()
    return [
        *cells,
        *(CrossWithChoice(*cell, swap=swap) for cell in cells for swap in swaps),
        *(CrossWithChoice(*cell, forced_row=row) for cell in cells for row in rows),
    ]


def may_be_rolled(cross, white_sum):
    return (
        {cross.number, white_sum} == SWAPS[cross.swap] if cross.swap else cross.number == white_sum
    )


def move(white=None, color=None, color_first=False):
    """A move from crosses written as "red 5"."""

    def cross(text):
        return text and Cross(text.split()[0], int(text.split()[1]))

    return Move(cross(white), cross(color), color_first)


def faults(verdict):
    return [(finding.code, finding.pointer) for finding in verdict.violations]


def codes(verdict):
    return [finding.code for finding in verdict.violations]
