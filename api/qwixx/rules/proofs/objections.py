"""A table's final sheets, and the reasons why they cannot come from one game together."""

from collections.abc import Sequence
from typing import NamedTuple

from qwixx.rules.findings import Code, Finding
from qwixx.rules.layout import Layout
from qwixx.rules.proofs.endings import clashes, no_last_turn, unfinished
from qwixx.rules.proofs.schedules import Schedules
from qwixx.rules.proofs.sheet_evidence import SheetEvidence
from qwixx.rules.rule_sets import RuleSet
from qwixx.rules.values import FinalSheet, Sheet

_STEPS_TO_CHECK_A_SHEET = 10


class FinalTable(NamedTuple):
    """Well-formed final sheets, and how their game is said to have been played."""

    sheets: Sequence[FinalSheet]
    layout: Layout
    rules: RuleSet
    ended_early: bool

    def tallies(self) -> tuple[int, ...]:
        """The sheets that give figures instead of crosses."""
        return tuple(at for at, sheet in enumerate(self.sheets) if not isinstance(sheet, Sheet))

    def whole_sheets(self) -> list[Sheet]:
        """The sheets that give their crosses."""
        return [sheet for sheet in self.sheets if isinstance(sheet, Sheet)]

    def in_fixed_order(self) -> list[int]:
        """The sheets sorted by what is on them, so that the order of sending changes no answer."""
        return sorted(range(len(self.sheets)), key=lambda at: self._content(self.sheets[at]))

    def steps_to_check(self) -> int:
        return _STEPS_TO_CHECK_A_SHEET * len(self.sheets)

    def _content(self, sheet: FinalSheet) -> tuple[bool, list[list[int]], int, list[str]]:
        rows, locks = self.layout.tracks, sorted(sheet.locks or ())
        if isinstance(sheet, Sheet):
            return False, [sorted(sheet.rows.get(row, ())) for row in rows], sheet.penalties, locks
        figures = [
            [each.get(row, 0) for row in rows] for each in (sheet.counts, sheet.points) if each
        ]
        total = [] if sheet.total is None else [sheet.total]
        kind = [sheet.counts is None, sheet.penalties is None]
        return True, [total, *figures, [*kind]], sheet.penalties or 0, locks


def objections(
    table: FinalTable, evidence: Sequence[SheetEvidence], faults: Sequence[Finding] = ()
) -> list[Finding]:
    """Every reason against the sheets together. `faults` are those that they have one by one."""
    _, layout, rules, ended_early = table
    found = []
    # A sheet with an impossible ending makes the table's impossible too. Report that only once.
    if all(each.code is not Code.IMPOSSIBLE_ENDING for each in faults):
        found += no_last_turn(evidence, layout, rules)
    found += clashes(evidence, layout)
    if not ended_early:
        found += unfinished(evidence, layout)
    if all(each.sizes for each in evidence):
        found += Schedules(evidence, layout, rules).objections()
    return found
