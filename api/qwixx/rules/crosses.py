"""Whether one cross may be made: the cell must be free, and the dice must show its number.

These functions answer with codes and build no message, so they are cheap to ask. `marks` is one
player's sheet, and `locked` the set of closed rows; see `Track`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from qwixx.rules.findings import Code
from qwixx.rules.rows import Marks, Track
from qwixx.rules.values import Dice

if TYPE_CHECKING:
    from qwixx.rules.layout import Layout


def cell_faults(
    layout: Layout, row: Track, number: int, marks: Marks, locked: int
) -> tuple[Code, ...]:
    """What keeps a player from crossing this cell, whatever the dice show."""
    bit = row.bits.get(number)
    if bit is None:
        return (Code.NUMBER_NOT_IN_ROW,)
    if locked & row.flag:
        return (Code.ROW_LOCKED,)
    crossed = marks[row.index]
    if bit > crossed and not bit & row.lock_bits and not layout.hooks:
        return ()  # Most crosses are of this kind.
    faults: tuple[Code, ...]
    if bit & crossed:
        faults = (Code.ALREADY_CROSSED,)
    else:
        faults = () if bit > crossed else (Code.NOT_LEFT_TO_RIGHT,)
        if bit & row.lock_bits and crosses_before_lock(layout, row, marks) < layout.crosses_to_lock:
            faults += (Code.LOCK_TOO_EARLY,)
    for mechanism in layout.hooks:
        faults = mechanism.cell_faults(row, number, marks, faults)
    return faults


def crosses_before_lock(layout: Layout, row: Track, marks: Marks) -> int:
    crosses = (marks[row.index] & ~row.lock_bits).bit_count()
    for mechanism in layout.hooks:
        crosses += mechanism.toward_lock(row, marks)
    return crosses


def lenders(layout: Layout, row: Track, number: int, marks: Marks) -> list[Track]:
    """The rows whose die a cell takes, if it has none of its own."""
    return [each for mechanism in layout.hooks for each in mechanism.lenders(row, number, marks)]


def dice_for(layout: Layout, row: Track, number: int, marks: Marks) -> Sequence[str]:
    """The colored dice that may cross this cell."""
    if row.dice:
        return (row.dice[number],)
    return [each.dice[number] for each in lenders(layout, row, number, marks)]


def in_play(layout: Layout, dice: Sequence[str], locked: int) -> Sequence[str]:
    """Those of the colored dice that no lock has removed."""
    return [die for die in dice if not locked & layout.tracks[die].flag] if locked else dice


def color_fault(
    layout: Layout, row: Track, number: int, marks: Marks, locked: int, dice: Dice
) -> Code | None:
    """What keeps the dice from giving this cell's number in the color action."""
    fault = Code.DIE_REMOVED
    for die in in_play(layout, dice_for(layout, row, number, marks), locked):
        pips = getattr(dice, die)
        if pips is None:
            fault = Code.MISSING_DIE
        elif number - pips in dice.white:
            return None
        elif fault is not Code.MISSING_DIE:
            fault = Code.WRONG_COLOR_SUM
    return fault


def skipped(layout: Layout, before: Marks, after: Marks, locked: int) -> int:
    """How many free cells a sheet lost, uncrossed, in the rows that were open."""
    lost = 0
    for row in range(len(layout.tracks)):
        reached = 0 if locked >> row & 1 else after[row] >> before[row].bit_length()
        lost += reached.bit_length() - reached.bit_count()
    return lost
