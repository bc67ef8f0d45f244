"""Whether one cross may be made: the cell must be free, and the dice must show its number.

These functions answer with codes and build no message, so they are cheap to ask. `marks` is one
player's crosses, an integer for each row, and `locked` the set of closed rows; see `Track`.
"""

from collections.abc import Sequence

from qwixx.rules.findings import Code
from qwixx.rules.layout import Layout, Track
from qwixx.rules.values import Cross, Dice

Marks = Sequence[int]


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
    if bit & crossed:
        return (Code.ALREADY_CROSSED,)
    faults = () if bit > crossed else (Code.NOT_LEFT_TO_RIGHT,)
    if bit & row.lock_bits and crosses_before_lock(row, crossed) < layout.crosses_to_lock:
        return (*faults, Code.LOCK_TOO_EARLY)
    if row.neighbors and not neighbors_with(row, number, marks):
        return (*faults, Code.BONUS_WITHOUT_NEIGHBOR)
    return faults


def crosses_before_lock(row: Track, crossed: int) -> int:
    return (crossed & ~row.lock_bits).bit_count()


def neighbors_with(bonus: Track, number: int, marks: Marks) -> list[Track]:
    """The rows beside a bonus row in which this number is crossed."""
    return [row for row in bonus.neighbors if marks[row.index] & row.bits[number]]


def lucky_crosses(layout: Layout, marks: Marks, locked: int) -> list[Cross]:
    """What a lucky number offers: the next cell of each open row with the fewest crosses."""
    rows = [(row, marks[row.index]) for row in layout.colors if not locked & row.flag]
    fewest = min((crossed.bit_count() for _, crossed in rows), default=0)
    return [
        Cross(row.name, row.numbers[crossed.bit_length()])
        for row, crossed in rows
        if crossed.bit_count() == fewest and crossed.bit_length() < len(row.numbers)
    ]


def is_lucky(cross: Cross, dice: Dice) -> bool:
    """Tell whether a legal white cross uses a lucky number, as it is not the dice's sum."""
    return cross.number != dice.white[0] + dice.white[1]


def dice_for(row: Track, number: int, marks: Marks) -> Sequence[str]:
    """The colored dice that may cross this cell: its own, or for a bonus cell its neighbors'."""
    if not row.neighbors:
        return (row.dice[number],)
    return [each.dice[number] for each in neighbors_with(row, number, marks) or row.neighbors]


def in_play(layout: Layout, dice: Sequence[str], locked: int) -> Sequence[str]:
    """Those of the colored dice that no lock has removed."""
    return [die for die in dice if not locked & layout.tracks[die].flag] if locked else dice


def color_fault(
    layout: Layout, row: Track, number: int, marks: Marks, locked: int, dice: Dice
) -> Code | None:
    """What keeps the dice from giving this cell's number in the color action."""
    fault = Code.DIE_REMOVED
    for die in in_play(layout, dice_for(row, number, marks), locked):
        pips = getattr(dice, die)
        if pips is None:
            fault = Code.MISSING_DIE
        elif number - pips in dice.white:
            return None
        elif fault is not Code.MISSING_DIE:
            fault = Code.WRONG_COLOR_SUM
    return fault


def white_options(
    layout: Layout, marks: Marks, locked: int, dice: Dice, lucky: Sequence[int]
) -> list[Cross]:
    """Every cross that a player may make in the white action."""
    number = dice.white[0] + dice.white[1]
    options = [
        Cross(name, number)
        for name, row in layout.tracks.items()
        if not cell_faults(layout, row, number, marks, locked)
    ]
    if number in lucky:
        options += [
            cross
            for cross in lucky_crosses(layout, marks, locked)
            if cross.number != number
            and not cell_faults(layout, layout.tracks[cross.row], cross.number, marks, locked)
        ]
    return options


def color_options(layout: Layout, marks: Marks, locked: int, dice: Dice) -> list[Cross]:
    """Every cross that the active player may make in the color action."""
    sums = {white + pips for white in dice.white for pips in dice[1:] if isinstance(pips, int)}
    return [
        Cross(name, number)
        for name, row in layout.tracks.items()
        for number in row.numbers[marks[row.index].bit_length() :]
        if number in sums
        and not color_fault(layout, row, number, marks, locked, dice)
        and not cell_faults(layout, row, number, marks, locked)
    ]


def after_cross(
    layout: Layout, cross: Cross | None, marks: Marks, locked: int
) -> tuple[Marks, int]:
    """Return the marks and the closed rows as they would be after a legal cross."""
    if cross is None:
        return marks, locked
    row, changed = layout.tracks[cross.row], list(marks)
    bit = row.bits[cross.number]
    changed[row.index] |= bit
    return changed, locked | row.flag if bit & row.lock_bits else locked


def skipped(before: int, after: int) -> int:
    """How many free cells a row lost, uncrossed, between two states."""
    return after.bit_length() - before.bit_length() - (after ^ before).bit_count()
