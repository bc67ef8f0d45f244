"""Shorthand for the tests of the rules."""

import pytest

from qwixx.rules import LAYOUTS, RULE_SETS, Cross, Move, Sheet

BIG_POINTS, LONGO = LAYOUTS["big-points"], LAYOUTS["longo"]
MIXX_A, MIXX_B = LAYOUTS["mixx-a"], LAYOUTS["mixx-b"]

# Classic rows with the five crosses that a lock needs, and the same rows locked.
READY_UP, READY_DOWN = (2, 3, 4, 5, 6), (12, 11, 10, 9, 8)
LOCKED_UP, LOCKED_DOWN = (*READY_UP, 12), (*READY_DOWN, 2)

every_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
both_rule_sets = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)


def sheet(penalties=0, **rows):
    return Sheet(rows, penalties)


def move(white=None, color=None, color_first=False):
    """A move from crosses written as "red 5"."""

    def cross(text):
        return text and Cross(text.split()[0], int(text.split()[1]))

    return Move(cross(white), cross(color), color_first)


def faults(verdict):
    return [(finding.code, finding.pointer) for finding in verdict.violations]


def codes(verdict):
    return [finding.code for finding in verdict.violations]
