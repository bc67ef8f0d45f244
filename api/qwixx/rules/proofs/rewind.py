"""Ways to take one turn back.

Only promising turns are proposed, never all, so finding none proves nothing about a table.
"""

from collections.abc import Collection, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from qwixx.rules.ending import ended_by
from qwixx.rules.proofs.marks import Mark, TableMarks
from qwixx.rules.rule_sets import RuleSet

# No cross in a locked row can be taken back before its lock, so locks are tried first.
_LOCK_FIRST = 100


class Step(NamedTuple):
    """A turn without its dice. `white`, `color` and `penalty` are the marks that it makes."""

    white_sum: int
    white: int
    color: int = 0
    penalty: int = 0
    color_first: bool = False


class Rewind:
    """The table after some turn, with the marks `left` on it, and what that turn may have been.

    `own_turns` counts each sheet's own turns so far, this one included. Each needs a mark, and
    only a sheet's *spare* marks, those beyond one for each, can be made in any other way.
    `effort` is the work done so far, in the search's steps.
    """

    def __init__(
        self,
        marks: TableMarks,
        rules: RuleSet,
        left: int,
        active: int,
        own_turns: Mapping[int, int],
    ) -> None:
        self._marks = marks
        self._rules = rules
        self._left = left
        self._active = active
        self._spare = {
            sheet: spare
            for sheet, bits in enumerate(marks.sheets)
            if (spare := (left & bits).bit_count() - own_turns[sheet]) > 0
        }
        self.effort = 0
        penalties = left & marks.penalties[active]
        self._penalty = penalties and 1 << penalties.bit_length() - 1
        self._may_cross = penalties.bit_count() < own_turns[active]

    def turns(self, breadth: int) -> list[Step]:
        """The turns with the `breadth` most wanted white sums."""
        # Every turn makes a mark, so the table is whole only after the last one.
        complete = self._completed_last if self._left == self._marks.all else self._completed
        steps: list[Step] = []
        for _, white_sum, white in sorted(self._white_actions()):
            if found := list(complete(white_sum, white)):
                steps += found
                breadth -= 1
                if not breadth:
                    break
        return steps

    def _white_actions(self) -> list[tuple[int, int, int]]:
        """Each white action as its rank, its sum and the crosses that it takes back.

        The most wanted has the lowest rank. Whoever can take the sum does, in their fullest row.
        The active player's cross is left open, unless it is a lock.
        """
        marks, active = self._marks, self._active
        actions: list[tuple[int, int, int]] = []
        for locks, sums in self._white_locks():
            self.effort += 2 + 2 * len(self._spare)
            rest = self._left - locks
            crosses = dict.fromkeys(sums, locks)
            ranks = dict.fromkeys(sums, -_LOCK_FIRST * locks.bit_count())
            for sheet, spare in self._spare.items():
                if locks & marks.sheets[sheet]:
                    continue
                taken = set()
                for mark in marks.latest(self._left, sheet):
                    number = mark.number
                    if number in ranks and number not in taken and not rest & mark.later:
                        taken.add(number)
                        ranks[number] -= spare
                        crosses[number] += mark.bit if sheet != active else 0
            actions += zip(ranks.values(), sums, crosses.values(), strict=True)
        return actions

    def _white_locks(self) -> Iterator[tuple[int, Collection[int]]]:
        """Each set of locks that can fall in one white action, with the sums that it allows."""
        marks = self._marks
        yield 0, range(2, 2 * marks.layout.die_faces + 1)
        if not self._left & marks.all_locks:
            return
        rows = [locks for locks in marks.locks.values() if self._left & locks]
        for count in range(1, len(rows) + 1):
            for bits in map(sum, combinations(rows, count)):
                locks = marks.within(bits)
                players = {lock.sheet for lock in locks} & {self._active, *self._spare}
                numbers = {lock.number for lock in locks}
                latest = not any((self._left - bits) & lock.later for lock in locks)
                if latest and len(numbers) == 1 and len(players) == len(locks):
                    yield bits, numbers

    def _completed(self, white_sum: int, white: int) -> Iterator[Step]:
        """A white action with each thing that the active player can have done in its turn."""
        self.effort += 2
        left, own = self._left, self._marks.sheets[self._active]
        if self._penalty and not white & own:
            yield Step(white_sum, white, penalty=self._penalty)
        if not self._may_cross:
            return
        twice = self._active in self._spare
        for color in self._colors(left, white_sum):
            if not white & own:
                yield Step(white_sum, white, color.bit)
            if twice and not color.bit & white:
                for crosses in self._with_own(left - color.bit, white_sum, white):
                    yield Step(white_sum, crosses, color.bit)
        for crosses in self._with_own(left, white_sum, white):
            yield Step(white_sum, crosses)
            if twice and self._rules.either_order:
                for color in self._colors(left - crosses, white_sum):
                    if crosses & color.later_by_color:
                        yield Step(white_sum, crosses, color.bit, color_first=True)

    def _completed_last(self, white_sum: int, white: int) -> Iterator[Step]:
        """Complete a white action as `_completed` does, but for the game's last turn.

        The game must not have ended before that turn.
        """
        marks, left = self._marks, self._left
        steps = list(self._completed(white_sum, white))
        self.effort += 2 * len(steps)
        stops_at_once = not self._rules.plays_out_last_turn
        if stops_at_once and ended_by(marks.layout, marks.locked_rows(left), 0):
            steps.append(Step(white_sum, white))
        for step in steps:
            after_white = left - step.color - step.penalty
            too_late = stops_at_once and after_white != left and marks.is_over(after_white)
            if not too_late and not marks.is_over(after_white - step.white):
                yield step

    def _colors(self, left: int, white_sum: int) -> list[Mark]:
        """What the color action can have crossed. One die is free, and one is in the white sum."""
        faces = self._marks.layout.die_faces
        return [
            mark
            for mark in self._marks.latest(left, self._active)
            if abs(mark.number - white_sum) < faces and not (left - mark.bit) & mark.later_by_color
        ]

    def _with_own(self, left: int, white_sum: int, white: int) -> list[int]:
        """The white action with each cross that the active player can have made in it."""
        if white & self._marks.sheets[self._active]:
            return [white]
        return [
            white + mark.bit
            for mark in self._marks.numbered.get((self._active, white_sum), ())
            if left & mark.bit and not (left - white - mark.bit) & mark.later
        ]
