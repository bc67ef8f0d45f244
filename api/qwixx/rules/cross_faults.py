"""The facts for each fault of one cross. `crosses` decides what is a fault."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qwixx.rules.crosses import crosses_before_lock, dice_for, in_play
from qwixx.rules.findings import Code, Finding, finding
from qwixx.rules.rows import Marks
from qwixx.rules.values import Cross, Dice

if TYPE_CHECKING:
    from qwixx.rules.layout import Layout


def about_cross(code: Code, at: str, cross: Cross, /, **details: object) -> Finding:
    return finding(code, at, row=cross.row, number=cross.number, **details)


def explain_cell(code: Code, at: str, cross: Cross, layout: Layout, marks: Marks) -> Finding:
    """Build the finding for a fault that `cell_faults` reported."""
    row = layout.tracks[cross.row]
    if code is Code.NOT_LEFT_TO_RIGHT:
        return about_cross(code, at, cross, rightmost=row.crossed(marks[row.index])[-1])
    if code is Code.LOCK_TOO_EARLY:
        made = crosses_before_lock(layout, row, marks)
        return about_cross(code, at, cross, crosses=made, needed=layout.crosses_to_lock)
    explained = (mechanism.explain(code, at, cross) for mechanism in layout.hooks)
    return next(filter(None, explained), None) or about_cross(code, at, cross)


def wrong_white_sum(cross: Cross, dice: Dice, **details: object) -> Finding:
    facts = {"white": list(dice.white), "sums": [sum(dice.white)], **details}
    return about_cross(Code.WRONG_WHITE_SUM, "/white", cross, **facts)


def explain_color(
    code: Code, cross: Cross, layout: Layout, marks: Marks, locked: int, dice: Dice
) -> Finding:
    """Build the finding for a fault that `color_fault` reported."""
    fitting = dice_for(layout, layout.tracks[cross.row], cross.number, marks)
    if code is Code.DIE_REMOVED:
        return about_cross(code, "/color", cross, dice=list(fitting))
    usable = in_play(layout, fitting, locked)
    if code is Code.MISSING_DIE:
        missing = [die for die in usable if getattr(dice, die) is None]
        return about_cross(code, "/color", cross, dice=missing)
    sums = sorted({white + getattr(dice, die) for white in dice.white for die in usable})
    return about_cross(code, "/color", cross, dice=list(usable), white=list(dice.white), sums=sums)


def impossible_die(at: str, die: str, pips: int, layout: Layout) -> Finding:
    return finding(Code.IMPOSSIBLE_DIE, at, die=die, value=pips, faces=layout.die_faces)
