"""Judging and scoring one sheet by itself."""

from collections.abc import Iterable
from typing import NamedTuple

from qwixx.rules.claimed_scores import claim_warnings
from qwixx.rules.findings import Finding, placed, split_findings
from qwixx.rules.known_layouts import CLASSIC
from qwixx.rules.layout import Layout
from qwixx.rules.marks import locked_rows, read_sheet
from qwixx.rules.rows import Marks
from qwixx.rules.rule_sets import RELAXED, RuleSet
from qwixx.rules.scoring import count_crosses, score_marks
from qwixx.rules.shape import refuse, sheet_flaws
from qwixx.rules.tallies import read_tally
from qwixx.rules.values import FinalSheet, Score, Sheet
from qwixx.rules.verdicts import SheetVerdict


class SheetCheck(NamedTuple):
    violations: tuple[Finding, ...]
    warnings: tuple[Finding, ...]
    score: Score | None


def score_sheet(
    sheet: FinalSheet, *, layout: Layout = CLASSIC, rules: RuleSet = RELAXED
) -> SheetVerdict:
    """Score a sheet or tally, finished or not, and say whether legal play could have made it."""
    refuse(sheet_flaws(sheet, "/sheet", layout))
    return SheetVerdict(layout.id, rules.id, *check_sheet(sheet, layout, rules))


def check_sheet(
    sheet: FinalSheet, layout: Layout, rules: RuleSet, seat: int | None = None
) -> SheetCheck:
    """Judge a well-formed sheet: the one at `/sheet`, or with a `seat` one of `/sheets`."""
    score: Score | None
    if isinstance(sheet, Sheet):
        marks, _, found = read_sheet(sheet, layout, rules)
        score = score_marks(layout, marks, sheet.penalties)
        found += check_claims(sheet, marks, layout)
    else:
        score, readings, found = read_tally(sheet, layout, rules)
        if score and sheet.claimed:
            crosses = {row: part.crosses for row, part in (score.rows or {}).items()}
            locked = {row for reading in readings for row in reading.locked}
            found += claim_warnings(sheet.claimed, score, crosses, locked, layout)
    if not found:
        return SheetCheck((), (), score)
    violations, warnings = split_findings(on_sheet(found, seat))
    return SheetCheck(tuple(violations), tuple(warnings), score)


def check_claims(sheet: Sheet, marks: Marks, layout: Layout) -> list[Finding]:
    if not sheet.claimed:
        return []
    score = score_marks(layout, marks, sheet.penalties)
    crosses = count_crosses(layout, marks)
    return claim_warnings(sheet.claimed, score, crosses, locked_rows(layout, marks), layout)


def on_sheet(findings: Iterable[Finding], seat: int | None) -> list[Finding]:
    """Point findings at their sheet in the request."""
    if seat is None:
        return placed(findings, "/sheet")
    return placed(findings, f"/sheets/{seat}", sheet=seat)
