"""Look for a game that ends in given sheets, by playing it backwards from its last turn.

This is a beam search: it keeps only the most hopeful tables at each turn. It can show that a game
exists, and never that none does.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache, reduce
from math import comb, log2
from operator import and_, or_
from typing import NamedTuple

from qwixx.rules.proofs.effort import Effort
from qwixx.rules.proofs.marks import TableMarks
from qwixx.rules.proofs.rewind import Rewind, Step
from qwixx.rules.proofs.schedules import Schedule, Schedules
from qwixx.rules.rule_sets import RuleSet


class _Pass(NamedTuple):
    """One round of attempts, keeping `width` tables a turn and trying `breadth` sums on each.

    What a pass leaves over of its `budget` of steps goes to the next.
    """

    schedules: Callable[[Schedules], Iterator[Schedule]]
    width: int
    breadth: int
    budget: int


_PASSES = (
    _Pass(Schedules.of_usual_length, width=1, breadth=1, budget=2_000),
    _Pass(Schedules.longest_first, width=2, breadth=3, budget=4_000),
    _Pass(Schedules.longest_first, width=8, breadth=2, budget=6_000),
    _Pass(Schedules.in_every_seating, width=8, breadth=2, budget=28_000),
    _Pass(Schedules.in_every_seating, width=32, breadth=4, budget=30_000),
    _Pass(Schedules.in_every_seating, width=128, breadth=8, budget=0),
)
_BRIEF_PASSES = _PASSES[:2]

# Costs are in thousandths of a bit of surprise.
_HOPELESS = 10**9
_PER_LONG_ROW = 30
_PER_LOCK = 3_000

_Path = tuple[Step, "_Path"] | None


class Search:
    """One search of one table, within one budget."""

    def __init__(self, marks: TableMarks, rules: RuleSet, effort: Effort) -> None:
        self._marks = marks
        self._rules = rules
        self._effort = effort
        self._limit = effort.steps

    def run(self, schedules: Schedules, *, thorough: bool) -> tuple[Schedule, list[Step]] | None:
        """A schedule and the turns that fill it, or None once the budget is spent."""
        for listed, width, breadth, budget in _PASSES if thorough else _BRIEF_PASSES:
            self._limit += budget
            for schedule in listed(schedules):
                steps = self._fill(schedule, width, breadth)
                if steps is not None:
                    return schedule, steps
                if self._is_spent():
                    break
        return None

    def _is_spent(self) -> bool:
        return self._effort.steps >= self._limit

    def _fill(self, schedule: Schedule, width: int, breadth: int) -> list[Step] | None:
        beam: dict[int, _Path] = {self._marks.all: None}
        own_turns = schedule.own_turns(schedule.turns)
        for turn in reversed(range(schedule.turns)):
            if not beam or self._is_spent():
                return None
            active = schedule.active(turn)
            earlier = self._take_back(beam, active, own_turns, breadth)
            own_turns[active] -= 1
            best = sorted(self._costs(earlier, own_turns, turn))[:width]
            beam = {left: earlier[left] for cost, left in best if cost < _HOPELESS}
        return list(_unroll(beam[0])) if 0 in beam else None

    def _take_back(
        self, beam: Mapping[int, _Path], active: int, own_turns: Mapping[int, int], breadth: int
    ) -> dict[int, _Path]:
        """The tables that can have stood before this turn, each with its way to the end."""
        earlier: dict[int, _Path] = {}
        for left, path in beam.items():
            table = Rewind(self._marks, self._rules, left, active, own_turns)
            steps = table.turns(breadth)
            self._effort.spend(table.effort + len(steps))
            for step in steps:
                earlier.setdefault(left - step.white - step.color - step.penalty, (step, path))
        return earlier

    def _costs(
        self, tables: Collection[int], own_turns: Mapping[int, int], turns: int
    ) -> list[tuple[int, int]]:
        """How hard it looks to make each table's marks in this many turns.

        Only the sheets in which the tables differ are weighed, as the others decide nothing.
        """
        differing = reduce(or_, tables, 0) & ~reduce(and_, tables, -1)
        costs = dict.fromkeys(tables, 0)
        for sheet, bits in enumerate(self._marks.sheets):
            if not bits & differing:
                continue
            known: dict[int, int] = {}
            for left in tables:
                if (mine := left & bits) not in known:
                    known[mine] = self._cost(sheet, mine, own_turns[sheet], turns)
                costs[left] += known[mine]
        return list(zip(costs.values(), tables, strict=True))

    def _cost(self, sheet: int, left: int, own_turns: int, turns: int) -> int:
        marks = self._marks
        penalties = (left & marks.penalties[sheet]).bit_count()
        spare = left.bit_count() - own_turns
        if penalties > own_turns or not 0 <= spare <= turns - penalties:
            return _HOPELESS
        cost = _surprise(spare, turns - penalties)
        # Rows of even length keep the most numbers open, and a lock holds up its whole row.
        for row in marks.rows[sheet]:
            length = (left & row).bit_count()
            cost += _PER_LONG_ROW * length * length
        return cost + _PER_LOCK * (left & marks.all_locks).bit_count()


@cache
def _surprise(needed: int, turns: int) -> int:
    """How unlikely enough white sums are to suit a sheet, if each does at even odds."""
    ways = sum(comb(turns, suited) for suited in range(needed, turns + 1))
    return round(1_000 * (turns - log2(ways)))


def _unroll(path: _Path) -> Iterator[Step]:
    while path:
        step, path = path
        yield step
