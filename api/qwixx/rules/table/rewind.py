"""Ways to take one turn back.

Only promising turns are proposed, never all, so finding none proves nothing about a table.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from qwixx.rules.rule_sets import RuleSet
from qwixx.rules.table.marks import Mark, TableMarks


class Step(NamedTuple):
    """A turn without its dice. `white`, `color` and `penalty` are the marks that it makes."""

    white_sum: int
    white: int
    color: int = 0
    penalty: int = 0
    color_first: bool = False


def white_actions(
    marks: TableMarks, left: int, active: int, ahead: Mapping[int, int], breadth: int
) -> list[tuple[int, int]]:
    """The `breadth` busiest white sums, each with the crosses that it takes back.

    `ahead` are the sheets with more marks than turns of their own, and each takes the sum if it
    can. The active player's cross is left open, unless it is a lock.
    """
    actions = []
    latest = {sheet: marks.latest(left, sheet) for sheet in ahead}
    for locks, sums in _lock_choices(marks, left):
        rest = left - locks
        crosses = dict.fromkeys(sums, locks)
        takers = dict.fromkeys(sums, 100 * locks.bit_count())
        for sheet in ahead:
            if locks & marks.sheets[sheet]:
                continue
            taken = set()
            for mark in latest[sheet]:
                number = mark.number
                if number in crosses and number not in taken and not rest & mark.later:
                    taken.add(number)
                    takers[number] += ahead[sheet]
                    if sheet != active:
                        crosses[number] += mark.bit
        actions += [(-takers[number], number, crosses[number]) for number in sums]
    return [(number, crosses) for _, number, crosses in sorted(actions)[:breadth]]


def _lock_choices(marks: TableMarks, left: int) -> Iterator[tuple[int, Sequence[int]]]:
    """Each set of locks that can fall in one white action, with the sums that it allows."""
    yield 0, range(2, 2 * marks.layout.die_faces + 1)
    rows = [locks for locks in marks.locks.values() if left & locks]
    for count in range(1, len(rows) + 1):
        for chosen in combinations(rows, count):
            locks = marks.within(sum(chosen))
            one_each = len({lock.sheet for lock in locks}) == len(locks)
            if one_each and len({lock.number for lock in locks}) == 1:
                yield sum(chosen), (locks[0].number,)


def whole_turns(
    marks: TableMarks, rules: RuleSet, left: int, active: int, white_sum: int, white: int
) -> Iterator[Step]:
    """Complete a white action with all that the active player can have done in its turn."""
    reach = marks.layout.die_faces - 1

    def colors(left: int) -> list[Mark]:
        return [
            mark
            for mark in marks.latest(left, active)
            if abs(mark.number - white_sum) <= reach and not (left - mark.bit) & mark.later_by_color
        ]

    def whites(left: int) -> list[int]:
        if white & marks.sheets[active]:
            return [white]
        return [white] + [
            white + mark.bit
            for mark in marks.latest(left, active)
            if mark.number == white_sum and not (left - white - mark.bit) & mark.later
        ]

    for color in colors(left):
        if not color.bit & white:
            for crosses in whites(left - color.bit):
                yield Step(white_sum, crosses, color.bit)
    for crosses in whites(left):
        if crosses & marks.sheets[active]:
            yield Step(white_sum, crosses)
        elif penalties := left & marks.penalties[active]:
            yield Step(white_sum, crosses, penalty=1 << penalties.bit_length() - 1)
        if rules.either_order:
            for color in colors(left - crosses):
                if crosses & color.later_by_color:
                    yield Step(white_sum, crosses, color.bit, color_first=True)
