"""The crosses that are open to a player in each action."""

from qwixx.rules.crosses import cell_faults, color_fault
from qwixx.rules.crossing import Crossing
from qwixx.rules.layout import Layout
from qwixx.rules.rows import Marks
from qwixx.rules.values import Cross, CrossWithChoice, Dice


def white_options(layout: Layout, marks: Marks, locked: int, dice: Dice) -> list[Cross]:
    """Every cross that a player may make in the white action."""
    number = dice.white[0] + dice.white[1]
    options = [
        Cross(name, number)
        for name, row in layout.tracks.items()
        if not cell_faults(layout, row, number, marks, locked)
    ]
    for mechanism in layout.hooks:
        options += [
            cross
            for cross in mechanism.white_options(marks, locked, number)
            if not cell_faults(layout, layout.tracks[cross.row], cross.number, marks, locked)
        ]
    return _with_choices(layout, options, marks, locked)


def color_options(layout: Layout, marks: Marks, locked: int, dice: Dice) -> list[Cross]:
    """Every cross that the active player may make in the color action."""
    sums = {white + pips for white in dice.white for pips in dice[1:] if isinstance(pips, int)}
    again = bool(layout.hooks)  # Only a mechanism can open the rightmost cross again.
    options = [
        Cross(name, number)
        for name, row in layout.tracks.items()
        for number in row.numbers[(marks[row.index] >> again).bit_length() :]
        if number in sums
        and not color_fault(layout, row, number, marks, locked, dice)
        and not cell_faults(layout, row, number, marks, locked)
    ]
    return _with_choices(layout, options, marks, locked)


def is_lucky(cross: Cross, dice: Dice) -> bool:
    """Tell whether a legal white cross is another number than the sum, with nothing spent on it."""
    return cross.number != dice.white[0] + dice.white[1] and not isinstance(cross, CrossWithChoice)


def _with_choices(layout: Layout, crosses: list[Cross], marks: Marks, locked: int) -> list[Cross]:
    """List each cross once for each way to play it."""
    if not layout.hooks:
        return crosses
    return [
        each
        for cross in crosses
        for each in Crossing(layout, cross, list(marks), locked).choices or [cross]
    ]
