"""Finds the likeliest single changes after which an impossible table is proven possible."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qwixx.rules.proofs.changes import changes
from qwixx.rules.proofs.effort import Effort
from qwixx.rules.proofs.objections import FinalTable, objections
from qwixx.rules.proofs.proof import prove
from qwixx.rules.proofs.sheet_evidence import SheetEvidence, read_evidence
from qwixx.rules.repairs import Repair, RepairKind
from qwixx.rules.rule_sets import RULE_SETS
from qwixx.rules.sheets import SheetCheck, check_sheet
from qwixx.rules.values import FinalSheet

MOST_REPAIRS = 3

_BUDGET = 25_000
_QUICK_STEPS = 5_000
_STEPS_TO_SCORE = 8
_LIKELIEST_FIRST: tuple[RepairKind, ...] = (
    "change_rules",
    "add_penalty",
    "add_lock",
    "remove_lock",
    "remove_penalty",
    "change_count",
    "change_points",
    "add_cross",
    "remove_cross",
)


class _Candidate(NamedTuple):
    """A repair, and the table after it, which nothing rules out."""

    repair: Repair
    table: FinalTable
    doubt: int = 0
    contradicts_total: bool = False


def find_repairs(table: FinalTable, *, quick: bool) -> tuple[Repair, ...]:
    """List an impossible table's best repairs. With `quick`, raise LongSearch if that is slow."""
    effort = Effort(quick=quick, quick_steps=_QUICK_STEPS)
    found: list[Repair] = []
    for repair, changed, *_ in _best_first([*_other_rules(table), *_changed_sheets(table, effort)]):
        evidence = read_evidence(changed.sheets, changed.layout, changed.rules)
        effort.spend(table.steps_to_check())
        if prove(changed, evidence, effort, thorough=False):
            found.append(repair)
        if len(found) == MOST_REPAIRS or effort.steps > _BUDGET:
            break
    return tuple(found)


def _best_first(candidates: Sequence[_Candidate]) -> list[_Candidate]:
    """Own totals come first. Then each row gets one guess of a kind before any gets a second."""
    guesses: Counter[tuple[object, ...]] = Counter()

    def rank(candidate: _Candidate) -> tuple[bool, bool, int, int]:
        repair = candidate.repair
        guesses[alike := (repair.sheet, repair.row, repair.kind)] += 1
        kind = _LIKELIEST_FIRST.index(repair.kind)
        return not repair.agrees_with_total, candidate.contradicts_total, guesses[alike], kind

    by_doubt = sorted(candidates, key=lambda each: each.doubt)
    ranks = [rank(each) for each in by_doubt]
    return [by_doubt[at] for at in sorted(range(len(ranks)), key=ranks.__getitem__)]


def _other_rules(table: FinalTable) -> Iterator[_Candidate]:
    for rules in RULE_SETS.values():
        other = table._replace(rules=rules)
        if rules.id == table.rules.id or _illegal_sheets(other):
            continue
        if not objections(other, read_evidence(other.sheets, other.layout, rules)):
            yield _Candidate(Repair("change_rules", "/rules", rules=rules.id), other)


def _changed_sheets(table: FinalTable, effort: Effort) -> Iterator[_Candidate]:
    """One change mends only one sheet, so a sheet that is illegal by itself must be that one."""
    illegal = _illegal_sheets(table)
    if len(illegal) <= 1:
        evidence = read_evidence(table.sheets, table.layout, table.rules)
        for at in illegal or table.in_fixed_order():
            yield from _changed_sheet(table, evidence, at, effort)


def _changed_sheet(
    table: FinalTable, evidence: Sequence[SheetEvidence], at: int, effort: Effort
) -> Iterator[_Candidate]:
    sheets, layout, rules, _ = table
    claimed = (sheets[at].claimed or {}).get("total")
    # The objections only count the crosses that lock nothing, so one such change answers for all.
    helps: dict[object, bool] = {}
    for repair, sheet, doubt in changes(sheets[at], at, layout):
        alike = repair.kind if repair.kind in ("add_cross", "remove_cross") else repair
        if not helps.get(alike, True) or effort.steps > _BUDGET:
            continue
        effort.spend(_STEPS_TO_SCORE)
        violations, _, score = _check(sheet, table)
        if violations or not score:
            continue
        changed = table._replace(sheets=[*sheets[:at], sheet, *sheets[at + 1 :]])
        if alike not in helps:
            effort.spend(table.steps_to_check())
            own = read_evidence([sheet], layout, rules)
            helps[alike] = not objections(changed, [*evidence[:at], *own, *evidence[at + 1 :]])
        if helps[alike]:
            agrees = score.total == claimed
            contradicts = claimed is not None and not agrees
            yield _Candidate(repair._replace(agrees_with_total=agrees), changed, doubt, contradicts)


def _illegal_sheets(table: FinalTable) -> list[int]:
    return [at for at, sheet in enumerate(table.sheets) if _check(sheet, table).violations]


def _check(sheet: FinalSheet, table: FinalTable) -> SheetCheck:
    """Judge a sheet without explaining its claims, which is most of the work."""
    return check_sheet(sheet._replace(claimed=None), table.layout, table.rules)
