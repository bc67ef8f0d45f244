"""The sentence and the facts for each fault of one cross. `crosses` decides what is a fault."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qwixx.rules import wording
from qwixx.rules.crosses import crosses_before_lock, dice_for, in_play
from qwixx.rules.findings import Code, Finding, finding
from qwixx.rules.rows import Marks
from qwixx.rules.values import Cross, Dice
from qwixx.rules.wording import listed, spoken

if TYPE_CHECKING:
    from qwixx.rules.layout import Layout


def refused(code: Code, at: str, cross: Cross, reason: str, /, **details: object) -> Finding:
    row, number = cross.row, cross.number
    message = f"{wording.cell(row, number)} cannot be crossed: {reason}."
    return finding(code, at, message, row=row, number=number, **details)


def explain_cell(code: Code, at: str, cross: Cross, layout: Layout, marks: Marks) -> Finding:
    """Build the finding for a fault that `cell_faults` reported."""
    row = layout.tracks[cross.row]
    crossed = marks[row.index]
    match code:
        case Code.NUMBER_NOT_IN_ROW:
            return refused(code, at, cross, "the row has no such number")
        case Code.ROW_LOCKED:
            return refused(code, at, cross, f"the {row.name} row is locked")
        case Code.ALREADY_CROSSED:
            return refused(code, at, cross, "it already is")
        case Code.NOT_LEFT_TO_RIGHT:
            last = row.crossed(crossed)[-1]
            reason = f"{spoken(row.name)} {last}, further right, already is"
            return refused(code, at, cross, reason, rightmost=last)
        case Code.LOCK_TOO_EARLY:
            needed, made = layout.crosses_to_lock, crosses_before_lock(layout, row, marks)
            reason = f"locking the row takes {wording.crosses(needed)} first, and it has {made}"
            return refused(code, at, cross, reason, crosses=made, needed=needed)
        case _:
            return next(filter(None, (each.explain(code, at, cross) for each in layout.hooks)))


def wrong_white_sum(cross: Cross, dice: Dice) -> Finding:
    first, second = dice.white
    reason = f"the white dice, {first} and {second}, make {first + second}"
    facts = {"white": [first, second], "sums": [first + second]}
    return refused(Code.WRONG_WHITE_SUM, "/white", cross, reason, **facts)


def explain_color(
    code: Code, cross: Cross, layout: Layout, marks: Marks, locked: int, dice: Dice
) -> Finding:
    """Build the finding for a fault that `color_fault` reported."""
    fitting = dice_for(layout, layout.tracks[cross.row], cross.number, marks)
    if code is Code.DIE_REMOVED:
        reason = f"it takes the {listed(fitting, 'or')} die, which a lock has removed"
        return refused(code, "/color", cross, reason, dice=list(fitting))
    usable = in_play(layout, fitting, locked)
    if code is Code.MISSING_DIE:
        missing = [die for die in usable if getattr(dice, die) is None]
        reason = f"it takes the {listed(missing, 'or')} die, which the roll leaves out"
        return refused(code, "/color", cross, reason, dice=missing)
    sums = sorted({white + getattr(dice, die) for white in dice.white for die in usable})
    reason = f"a white die and the {listed(usable, 'or')} die make {listed(sums, 'or')}"
    return refused(
        code, "/color", cross, reason, dice=list(usable), white=list(dice.white), sums=sums
    )


def impossible_die(at: str, die: str, pips: int, layout: Layout) -> Finding:
    faces = layout.die_faces
    message = f"The {die} die cannot show {pips}: its faces are 1 to {faces}."
    return finding(Code.IMPOSSIBLE_DIE, at, message, die=die, value=pips, faces=faces)
