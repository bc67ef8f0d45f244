"""The verdict on a table's final sheets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from qwixx.rules import shape
from qwixx.rules.findings import Finding, split_findings
from qwixx.rules.known_layouts import CLASSIC
from qwixx.rules.layout import Layout
from qwixx.rules.proofs.effort import Effort
from qwixx.rules.proofs.endings import known_endings
from qwixx.rules.proofs.objections import FinalTable, objections
from qwixx.rules.proofs.proof import prove
from qwixx.rules.proofs.repair_search import find_repairs
from qwixx.rules.proofs.sheet_evidence import SheetEvidence, perhaps_locked, read_evidence
from qwixx.rules.rule_sets import RELAXED, RuleSet
from qwixx.rules.scoring import places
from qwixx.rules.sheets import check_sheet, on_sheet
from qwixx.rules.values import FinalSheet, Sheet
from qwixx.rules.verdicts import TableVerdict


def adjudicate(
    sheets: Sequence[FinalSheet],
    *,
    layout: Layout = CLASSIC,
    rules: RuleSet = RELAXED,
    ended_early: bool = False,
) -> TableVerdict:
    """Score a table's final sheets, given in any order, and say whether one game can end in them.

    With `ended_early` the game may have been stopped after any turn.
    """
    verdict = adjudicate_table(sheets, layout, rules, ended_early, quick=False)
    if verdict.valid:
        return verdict
    table = FinalTable(sheets, layout, rules, ended_early)
    return replace(verdict, repairs=find_repairs(table, quick=False))


def adjudicate_table(
    sheets: Sequence[FinalSheet],
    layout: Layout,
    rules: RuleSet,
    ended_early: bool = False,
    *,
    quick: bool,
) -> TableVerdict:
    """Do as `adjudicate` does, without looking for repairs.

    With `quick`, raise LongSearch for a table that is hard to prove.
    """
    shape.refuse(shape.table_flaws(sheets, layout))
    checks = [check_sheet(sheet, layout, rules, seat) for seat, sheet in enumerate(sheets)]
    table = FinalTable(sheets, layout, rules, ended_early)
    evidence = read_evidence(sheets, layout, rules)
    of_sheets = [each for check in checks for each in (*check.violations, *check.warnings)]
    violations, warnings = split_findings([*of_sheets, *_beside_locks(table, evidence)])
    violations += objections(table, evidence, violations)
    proof = None if violations else prove(table, evidence, Effort(quick=quick))

    totals = [check.score.total for check in checks if check.score]
    return TableVerdict(
        layout.id,
        rules.id,
        tuple(violations),
        tuple(warnings),
        scores=tuple(check.score for check in checks),
        places=places(totals) if len(totals) == len(sheets) else None,
        ended_by=known_endings(evidence, layout, ended_early),
        reachability="impossible" if violations else "possible" if proof else "undecided",
        proof=proof.game if proof else None,
        proof_seats=proof.seats if proof else None,
        made_up_sheets=table.tallies() if proof else (),
    )


def _beside_locks(table: FinalTable, evidence: Sequence[SheetEvidence]) -> Iterator[Finding]:
    """Ask the mechanisms about each sheet, now that the table shows which rows can be locked."""
    for mechanism in table.layout.hooks:
        closed = perhaps_locked(evidence, table.layout)
        for seat, sheet in enumerate(table.sheets):
            if isinstance(sheet, Sheet) and (marks := evidence[seat].marks):
                yield from on_sheet(mechanism.beside_locks(sheet, marks, closed), seat)
